import pytest

from assistant.bank.lines import parse_bank
from assistant.errors import BadInput
from assistant.table.lines import parse_line


@pytest.mark.parametrize(
    ("typed", "written", "total"),
    [
        ("bank open 10000", "bank open 10000", 1_000_000),
        ("bank open 100x200 0.50x40", "bank open 100x200 0.50x40", 2_002_000),
        ("BANK Close 0,5X3 €25×4 25x1", "bank close 25x5 0.50x3", 12_650),
        ("bank 12 open 500 eur", "bank 12 open 500 EUR", 50_000),
        ("bank fill 100x20 SLIP A-17", "bank fill 100x20 slip A-17", 200_000),
        ("bank cash 12,5", "bank cash 12.50", 1250),
        ("bank tips 0", "bank tips 0", 0),
        ("bank close 100x0", "bank close 100x0", 0),
    ],
)
def test_a_line_as_people_type_it(typed, written, total):
    line = parse_bank(typed)
    assert (str(line), line.chips.total) == (written, total)
    assert parse_bank(written) == line


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("bank", "something is missing"),
        ("bank fill", "something is missing"),
        ("bank fil 5", "did you mean 'fill'"),
        ("bank fill 0", "more than zero"),
        ("bank credit 5x0", "more than zero"),
        ("bank cash -5", "not an amount"),
        ("bank open 10,000", "no thousands separator"),
        ("bank open 10 000", "one sum with no spaces"),
        ("bank open 100x20 500", "one sum with no spaces"),
        ("bank open 100x2.5", "not an amount"),
        ("bank open 999999999x2", "nine digits"),
        ("bank open " + "1x1 " * 41, "at most 40"),
        ("bank open 1x999999 1x1", "at most 999999"),
        ("bank fill 5 slip A#1", "cannot hold a `#`"),
        ("bank drop 5 slip 3", "not a denomination"),
        ("bank reverse 2", "needs a reason"),
        ("bank reverse 2 because", "something is missing"),
    ],
)
def test_a_malformed_line_names_its_cause(typed, cause):
    with pytest.raises(BadInput, match=cause):
        parse_bank(typed)


def test_a_reason_keeps_its_hash_through_a_table_log():
    written = str(parse_bank("bank 3 reverse 2 because slip #17 was # 71"))
    assert parse_line(f"{written} # a comment")[0].reason == "slip #17 was # 71"
