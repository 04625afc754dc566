from datetime import date

from assistant.pit.queries.incidents import incidents_in
from tests.pit.playing import LOSS, rounds, write_past


def incidents(served, day, table_id=None):
    pit = served.house.pit
    assert pit.catch_up(60)
    with pit.database.reading() as connection:
        return incidents_in(connection, pit.clock.span(day), table_id)


def test_a_days_incidents_include_one_journalled_later_and_are_marked_by_a_later_strike(serve, config):
    day = [*LOSS, "incident 1 mispay 1 due -10 paid 10 recovered", "incident complaint Too slow"]
    morrow = ["incident at 2025-01-10T23:00:00Z note Sent while the table was off", "incident note Later"]
    write_past(config, ("2025-01-10T21:00+00:00", day), ("2025-01-11T21:00+00:00", morrow))
    served = serve(config)
    mispay, complaint, note = incidents(served, date(2025, 1, 10))
    assert (mispay.overpaid, mispay.currency, mispay.round_id) == (2000, "EUR", rounds(served)[0].id)
    assert [each.kind for each in (mispay, complaint, note)] == ["mispay", "complaint", "note"]
    served.send(f"strike {complaint.id} because wrong table", f"strike {complaint.id} because again")
    struck = [each.struck and each.struck.reason for each in incidents(served, date(2025, 1, 10), "1")]
    assert struck == [None, "wrong table", None]
    assert incidents(served, date(2025, 1, 10), "2") == []
