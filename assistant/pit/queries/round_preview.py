"""What a ruling would do to a round, worked out from the pit's copy of its journal."""

from collections.abc import Iterator

import sqlalchemy as sa

from assistant.game import Input
from assistant.game.ruling_preview import RulingPreview, preview
from assistant.pit import replica
from assistant.pit.index.indexer import version_of
from assistant.pit.schema import Record, entries
from assistant.store.journal.entries import Entry
from assistant.table import history

_PAGE = 200  # Entries. A round and the next one seldom have more.


class VersionedPreview(RulingPreview):
    version: str  # Of the round that was judged. The ruling is sent with it.


def try_ruling(connection: sa.Connection, round: Record, ruling: Input | None) -> VersionedPreview:
    record = replica.chain_entries(connection, round.journal, entries.c.round == round.number)
    start = [entry for entry in record if entry.kind == "checkpoint"][-1]
    game = history.refold(start, _entries_after(connection, round.journal, start.seq), record)
    last = connection.scalar(sa.select(sa.func.max(entries.c.seq)).where(entries.c.journal == round.journal))
    tried = preview(game, history.round_in(game, round.number), ruling, (last or 0) + 1)
    return {**tried, "version": version_of(record)}


def _entries_after(connection: sa.Connection, journal: str, seq: int) -> Iterator[Entry]:
    while page := replica.chain_entries(connection, journal, entries.c.seq.between(seq + 1, seq + _PAGE)):
        yield from page
        seq = page[-1].seq
