"""Each table's figures by the quarter hour."""

from collections.abc import Collection

import sqlalchemy as sa

from assistant.pit.clock import Span
from assistant.pit.figures import QUARTER, Figures
from assistant.pit.index.shift_tallies import tally_shifts
from assistant.pit.schema import rounds, tallies


def _tallying() -> sa.Insert:
    quarter = sa.bindparam("quarter", type_=sa.BigInteger)
    keys = [rounds.c.table_id, rounds.c.dealer, rounds.c.shoe, rounds.c.currency]
    sums = sa.select(quarter, *keys, *(sa.func.sum(rounds.c[name]) for name in Figures._fields)).where(
        rounds.c.table_id == sa.bindparam("table"),
        rounds.c.began >= sa.bindparam("start"),
        rounds.c.began < sa.bindparam("end"),
        rounds.c.status != "playing",
    )
    return tallies.insert().from_select(tallies.c.keys(), sums.group_by(*keys))


_TALLY = _tallying()
_UNTALLY = tallies.delete().where(
    tallies.c.quarter == sa.bindparam("quarter"), tallies.c.table_id == sa.bindparam("table")
)


def tally(connection: sa.Connection, table_id: str, quarters: Collection[int]) -> None:
    """Adds up these quarter hours and their shifts afresh, so that no amendment can leave a total adrift."""
    spans = [
        {"table": table_id, "quarter": quarter, "start": quarter * QUARTER, "end": (quarter + 1) * QUARTER}
        for quarter in quarters
    ]
    connection.execute(_UNTALLY, spans)
    connection.execute(_TALLY, spans)
    tally_shifts(connection, table_id, Span(min(quarters) * QUARTER, (max(quarters) + 1) * QUARTER))
