"""When a round counts as left in doubt. Until then, the doubt is the croupier's to answer."""

import sqlalchemy as sa

from assistant.game import inputs as i
from assistant.game import parse
from assistant.game.views.report_types import DoubtReport
from assistant.pit import replica
from assistant.pit.clock import moment_of
from assistant.pit.index.rows import RoundRow
from assistant.pit.schema import entries, rounds
from assistant.store.journal.entries import Entry

ANSWER_SECONDS = 60  # About one round at a full table.

WAITING = sa.select(rounds).where(rounds.c.doubted_since.is_not(None))


def left_at(connection: sa.Connection, round: RoundRow, since: float) -> float:
    """When the cards were swept, the next round's came or the time ran out. It may be still to come."""
    due = since + ANSWER_SECONDS
    nearby = entries.c.kind == "input", entries.c.round.between(round.number, round.number + 1)
    moves = (
        e for e in replica.chain_entries(connection, round.journal, *nearby) if _moves_on(e, round.number)
    )
    return min([due, *(moment for entry in moves if (moment := moment_of(entry.time)) >= since)])


def _moves_on(entry: Entry, number: int) -> bool:
    if entry.round == number:
        return i.SWEEP in parse(entry.text)
    return any(isinstance(input, i.Draw) for input in parse(entry.text))


def has_grown(before: list[DoubtReport], now: list[DoubtReport]) -> bool:
    """Then whoever acknowledged the alert has not seen all of it."""
    told, found = (
        {(doubt["kind"], box) for doubt in doubts for box in doubt["boxes"]} for doubts in (before, now)
    )
    return not found <= told
