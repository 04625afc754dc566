"""Pictures stay at their table until the pit asks for them. It can ask only for those no longer sealed."""

import time
from collections.abc import Iterable, Mapping
from hashlib import sha256

import sqlalchemy as sa

from assistant.pit import replica
from assistant.pit.database import Database, insert
from assistant.pit.schema import alerts, entries, pictures, rounds
from assistant.table.live import LiveTable

COPY_SECONDS = 24 * 3600  # How long the pit keeps its copy, unless the round still has an open alert.
_AT_ONCE = 40


def ask_for(connection: sa.Connection, round_id: str) -> None:
    round = connection.execute(sa.select(rounds).where(rounds.c.id == round_id)).one()
    pictured = entries.c.round == round.number, entries.c.picture != ""
    digests = {entry.picture for entry in replica.chain_entries(connection, round.journal, *pictured)}
    wish = {"table_id": round.table_id, "round_id": round_id, "asked": time.time(), "state": "wanted"}
    if digests:
        rows = [{"digest": digest, **wish} for digest in sorted(digests)]
        connection.execute(insert(connection, pictures).on_conflict_do_nothing(), rows)


def fetch(database: Database, digest: str) -> bytes | None:
    with database.reading() as connection:
        jpeg: bytes | None = connection.scalar(sa.select(pictures.c.jpeg).where(pictures.c.digest == digest))
    return jpeg


def wanted_of(table_ids: Iterable[str]) -> sa.Select[str, str]:
    ours = pictures.c.table_id.in_(list(table_ids))
    return sa.select(pictures.c.digest, pictures.c.table_id).where(pictures.c.state == "wanted", ours)


def supply(database: Database, tables: Mapping[str, LiveTable]) -> None:
    with database.reading() as connection:
        rows = connection.execute(wanted_of(tables).order_by(pictures.c.asked.desc()).limit(_AT_ONCE)).all()
    for digest, table_id in rows:
        jpeg = _read(tables[table_id], digest)
        answer = {"state": "here" if jpeg else "gone", "jpeg": jpeg}
        with database.writing() as connection:
            connection.execute(pictures.update().where(pictures.c.digest == digest).values(answer))


def _read(table: LiveTable, digest: str) -> bytes | None:
    """A picture that was altered proves nothing, and counts as gone."""
    try:
        jpeg = table.pictures.path(digest).read_bytes()
    except OSError:
        return None
    return jpeg if sha256(jpeg).hexdigest() == digest else None


def drop_old_copies(database: Database) -> None:
    still_open = sa.select(alerts.c.round_id).where(alerts.c.open == sa.true())
    old = pictures.c.asked < time.time() - COPY_SECONDS
    with database.writing() as connection:
        connection.execute(pictures.delete().where(old, pictures.c.round_id.not_in(still_open)))
