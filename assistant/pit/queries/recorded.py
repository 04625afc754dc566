"""A table's rounds as they were last shown, for a review to line its footage up with."""

import json

import sqlalchemy as sa

from assistant.pit.clock import HouseClock
from assistant.pit.database import Database
from assistant.pit.schema import entries, rounds
from assistant.review.queue.lineup import Recorded


def recorded_rounds(
    database: Database, clock: HouseClock, table_id: str, start: float, end: float
) -> list[Recorded]:
    """Times are by the CCTV's clock."""
    own = entries.alias()
    last_result = (
        sa.select(own.c.text)
        .where(own.c.journal == rounds.c.journal, own.c.round == rounds.c.number, own.c.kind == "result")
        .order_by(own.c.seq.desc())
        .limit(1)
    )
    shown = rounds.c.began.between(start - clock.cctv_offset, end - clock.cctv_offset)
    query = sa.select(rounds.c.id, rounds.c.began, last_result.scalar_subquery())
    with database.reading() as connection:
        rows = connection.execute(
            query.where(rounds.c.table_id == table_id, shown).order_by(rounds.c.began)
        ).all()
    found = (Recorded(id, began + clock.cctv_offset, json.loads(text)) for id, began, text in rows if text)
    return [round for round in found if round.report.get("boxes")]  # A withdrawn result has none.
