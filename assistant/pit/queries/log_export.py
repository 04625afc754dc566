"""A table's rounds, shifts and logbook as a table log, which `replay` reads back to the same rounds."""

import heapq
from collections.abc import Iterator
from itertools import islice

import sqlalchemy as sa

from assistant.game import RulesChange
from assistant.game import inputs as i
from assistant.game.notation import FORMAT
from assistant.pit import replica
from assistant.pit.clock import HouseClock, Span, moment_of
from assistant.pit.database import Database
from assistant.pit.index.indexer import ID_LENGTH
from assistant.pit.queries.excerpt import Excerpt
from assistant.pit.schema import entries
from assistant.pit.sync.public_checkpoint import game_before
from assistant.store.journal.entries import Entry

_PAGE = 5000


def table_log(database: Database, clock: HouseClock, table_id: str, span: Span) -> Iterator[bytes]:
    with database.reading() as connection:
        excerpt = Excerpt(connection, table_id, span)
        besides, impossible = excerpt.bank_and_logbook(), excerpt.found_impossible()
    yield _text(_heading(excerpt, table_id))
    in_order = heapq.merge(_of_rounds(database, excerpt), besides, key=lambda entry: entry.seq)
    version = FORMAT
    while page := list(islice(in_order, _PAGE)):
        lines = []
        for entry in page:
            if entry.kind == "input" and entry.version != version:
                version = entry.version
                lines.append(str(i.Format(version)))
            lines += _lines(entry, clock)
            for card in impossible.get(entry.seq, ()):
                lines.append(
                    f"{i.DuplicateTag(card)!s:<20} # Impossible, by a count that includes hidden cards"
                )
        yield _text(lines)


def _of_rounds(database: Database, excerpt: Excerpt) -> Iterator[Entry]:
    """A page at a time, so that a slow download holds no connection."""
    query = sa.select(*replica.ENTRY_COLUMNS).order_by(entries.c.seq).limit(_PAGE)
    query = query.where(
        entries.c.round.between(excerpt.opening.round, excerpt.last),
        entries.c.kind.in_(("checkpoint", "input")),
    )
    for journal, last_seq in reversed(excerpt.lineage.items()):
        its_own = query.where(entries.c.journal == journal, entries.c.seq <= min(last_seq, excerpt.last_seq))
        after = excerpt.opening.seq - 1
        while True:
            with database.reading() as connection:
                page = connection.execute(its_own.where(entries.c.seq > after)).all()
            if not page:
                break
            yield from map(Entry._make, page)
            after = page[-1].seq


def _heading(excerpt: Excerpt, table_id: str) -> list[str]:
    game = game_before(excerpt.opening)
    lines = [
        f"# Table {table_id}, rounds {excerpt.first} to {excerpt.last}. Times are on the CCTV's clock.",
        "# A card that is still hidden, burned or face down, is written `down` or `??`.",
    ]
    if excerpt.left_out:
        lines.append(f"# {excerpt.left_out} more rounds of these days are in another journal.")
    lines.append(str(RulesChange(game.rules)))
    if excerpt.opening.round:
        lines.append(f"round {excerpt.first}")
    if game.table_state.dealer:
        lines.append(f"dealer {game.table_state.dealer}")
    return lines + ["burn next"] * game.burns_owed


def _lines(entry: Entry, clock: HouseClock) -> list[str]:
    time = clock.cctv(moment_of(entry.time))
    if entry.kind == "checkpoint":
        return ["", f"# Round {entry.round}, {time:%Y-%m-%d %H:%M:%S %Z}"] if entry.round else []
    author = " ".join(f"{entry.source} {entry.actor}".split())
    id = f", id {entry.hash[:ID_LENGTH]}" if entry.text.startswith("incident ") else ""  # A strike names it.
    return [f"{entry.text:<20} # {time:%H:%M:%S} {author}{id}"]


def _text(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
