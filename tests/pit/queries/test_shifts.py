from datetime import datetime

from assistant.pit import schema
from assistant.pit.clock import Span
from assistant.pit.index.rebuild import rebuild
from assistant.pit.queries.closing_sheet import closing_sheet
from assistant.pit.queries.shifts import Takings, estimated_floats, shifts_in
from tests.pit.playing import LOSS, WIN, rows, write_past

BLACKJACK = ["AS 9H KD", "8C"]


def asked(served, query, *arguments):
    assert served.house.pit.catch_up(60)
    with served.house.pit.database.reading() as connection:
        return query(connection, *arguments)


def shifts(served):
    return asked(served, shifts_in, Span(0, 1e10))


def test_a_float_follows_the_bank_and_the_cards_and_tells_what_it_lacks(serve, either_config):
    served = serve(either_config)
    served.send(*LOSS)
    assert asked(served, estimated_floats) == {}
    served.send("bank open 1000", "bank fill 500", "bank credit 100", "bank cash 200", *LOSS, *LOSS, *WIN)
    assert asked(served, estimated_floats) == {"1": ("EUR", 100_000, 121_000, 0)}
    served.send("play 1", *BLACKJACK, "amount 1 100", "play 1", *LOSS[1:])
    assert asked(served, estimated_floats) == {"1": ("EUR", 100_000, 121_000, 2)}
    served.send("void 2 because the stake was refused")
    assert asked(served, estimated_floats)["1"].estimate == 120_000
    served.send("bank close 900")
    assert asked(served, estimated_floats) == {}


def test_the_win_is_set_against_the_cards_only_where_both_are_sure(serve, either_config):
    served = serve(either_config)
    counts = ["bank close 815", "bank drop 200"]  # A win of 15.
    served.send(LOSS[0], "bank open 1000", *LOSS[1:], *LOSS, *WIN, "void 3 because misdealt", *counts)
    served.send(*WIN)  # Between shifts.
    served.send("bank open 1000", *LOSS, "repeat", *LOSS[1:], *counts)
    served.send("bank open 1000", *LOSS, "bank cash 200", counts[0])
    served.send("bank open 1000", *LOSS, *WIN[:2], "abandon", *counts)
    served.send("bank open 1000", *counts)
    served.send("bank open 1000", *LOSS, *WIN[:2], *counts, *WIN[2:])
    told = [(shift.cards.house, shift.cards.exact, shift.difference) for shift in shifts(served)]
    assert told == [
        (2000, True, -500),
        (2000, False, None),  # A stake was only repeated.
        (1000, True, None),  # The drop was not counted.
        (1000, False, None),
        (0, True, None),  # No card was followed.
        (1000, False, None),  # It was closed in mid-round.
    ]
    before = rows(served, schema.shifts)
    with served.house.pit.database.writing() as connection:
        rebuild(connection)
    assert rows(served, schema.shifts) == before


def test_a_shift_whose_closing_is_reversed_ends_where_the_next_opens(serve):
    served = serve()
    served.send("bank open 1000", *LOSS, "bank close 1010", "bank open 2000", *WIN)
    served.send("bank 1 reverse 2 because miscounted")
    assert [(shift.ended, shift.cards.house) for shift in shifts(served)] == [(None, 1000), (None, -1000)]
    assert asked(served, estimated_floats) == {"1": ("EUR", 200_000, 199_000, 0)}


def test_only_counted_shifts_make_a_total_and_a_hold(serve):
    served = serve()
    served.send("bank open 1000", "bank close 700", "bank drop 400", "bank tips 30")
    served.send("bank open 1000", "bank close 950", "bank drop 0")
    served.send("bank open 1000", "bank cash 900", "bank close 800", "bank tips 5")
    served.send("bank open 1000", "bank close 600")
    served.send("bank open 1000", "bank drop 300")
    takings = [shift.takings for shift in shifts(served)]
    assert [each.hold for each in takings] == [25, None, None, None, None]
    assert Takings.total(takings) == (5, 3, 40_000, 5000, 3500)
    assert Takings.total(takings).hold == 12.5
    assert Takings.total(takings[3:]) == (2, 2, None, None, None)


def test_a_ruling_paid_on_a_later_day_and_a_mispay_written_off_explain_the_differences(serve, either_config):
    """The loser of round 1 had won, and gets 20 from the next day's tray. The loser of round 2 is paid."""
    first = [
        "bank open 1000",
        *LOSS,
        "bank close 1010",
        "bank drop 0",
        "amend 1 holds 1 TS TD because misread",
    ]
    second = ["bank open 1000", *LOSS, "owed 1 1 paid", *LOSS, "incident 3 mispay 1 due -10 paid 0 recovered"]
    second += ["bank close 980", "bank drop 0", "incident 2 mispay 1 due -10 paid 10 written-off"]
    days = ["2025-01-10T20:00+01:00", "2025-01-11T20:00+01:00"]
    write_past(either_config, *zip(days, (first, second), strict=True))
    served, starts = serve(either_config), [datetime.fromisoformat(day).timestamp() for day in days]
    sheets = [asked(served, closing_sheet, Span(start, start + 9000), "1") for start in starts]
    told = [(sheet.shifts[0].row.difference, sheet.shifts[0].explained) for sheet in sheets]
    assert told == [(2000, (2000, 0, 0, ())), (-4000, (-2000, -2000, 0, ()))]
