from pathlib import Path

import pytest

from assistant.errors import BadInput
from assistant.readers.serial.capture import is_capture, replay_capture
from assistant.readers.serial.settings import PROTOCOLS
from assistant.readers.sightings import Gap, Passed
from tests.readers.serial.support import cards

CAPTURES = Path(__file__).parents[3] / "fixtures" / "captures"
HEADER = '{"capture": 1, "dialect": {"protocol": "lines"}}\n'
ACE = '{"at": 1, "hex": "41 53 0a"}\n'


def dealt(path, protocol=None):
    return [sighting.card for sighting in replay_capture(path, protocol) if isinstance(sighting, Passed)]


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_stored_captures_replay_with_nothing_else(protocol):
    assert is_capture(CAPTURES / f"{protocol}.capture")
    assert dealt(CAPTURES / f"{protocol}.capture") == cards("AS 9H KD 8C")


@pytest.mark.parametrize("text", ["41 53\n0A\n", "# a dump\r\n0x41, 0x53,\r\n\r\n0x0a", "41530a"])
def test_a_hex_dump_needs_its_protocol(tmp_path, text):
    (path := tmp_path / "shoe.HEX").write_text(text, "utf-16")
    assert is_capture(path)
    assert dealt(path, "lines") == cards("AS")
    with pytest.raises(BadInput, match="give --protocol"):
        dealt(path)


def test_a_table_log_that_looks_like_hex_is_no_capture(tmp_path):
    (tmp_path / "log.txt").write_text("2C AD 4D\n")
    assert not is_capture(tmp_path / "log.txt")


def test_a_capture_cut_short_keeps_its_cards_and_flags_the_rest(tmp_path):
    (path := tmp_path / "x").write_text(HEADER + ACE + '{"at": 2, "he')
    assert [type(sighting) for sighting in replay_capture(path, None)] == [Passed, Gap]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('{"capture": 2}\n', "line 1: not a capture of version 1"),
        (HEADER + '{"at": 1, "hex": "4"}\n', "line 2: .* is not a time with bytes"),
        (HEADER + '{"at": NaN, "hex": "41"}\n', "line 2"),
        (HEADER + ACE + '{"at": 0, "hex": "41"}\n', "line 3: its time is before"),
        (HEADER + '{"at": 1, "hex": "ff fe 0a"}\n', "holds no lines message"),
        ('{"capture": 1, "dialect": []}\n', "first line is damaged"),
        ('{"capture": 1, "dialect": {"protocol": "betek"}}\n', "did you mean 'beetek'"),
    ],
)
def test_a_bad_capture_is_refused_with_its_cause(tmp_path, text, complaint):
    (path := tmp_path / "x").write_text(text)
    with pytest.raises(BadInput, match=complaint):
        dealt(path)


def test_a_card_is_timed_by_its_first_byte_even_when_one_read_ends_it_and_holds_the_next(tmp_path):
    reads = [(1.0, b"A"), (1.1, b"S"), (1.6, b"\r\nKD\r\n7"), (1.9, b"C\n")]
    lines = ['{"capture": 1}', *(f'{{"at": {at}, "hex": "{data.hex()}"}}' for at, data in reads)]
    (path := tmp_path / "a.capture").write_text("\n".join(lines) + "\n")
    found = [(str(passed.card), passed.at) for passed in replay_capture(path, "lines")]
    assert found == [("AS", 1.0), ("KD", 1.6), ("7C", 1.6)]
