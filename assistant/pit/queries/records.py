"""What the pit can tell those who check, sweep or repair a table's own record."""

import sqlalchemy as sa

from assistant.config import Config
from assistant.pit.database import Database
from assistant.pit.queries.reports import natural
from assistant.pit.schema import Record, alerts, entries, journals, kept_rounds, requests, rounds


def heads(connection: sa.Connection) -> list[Record]:
    """Each journal's last entry as the pit holds it, with its time."""
    last = (entries.c.journal == journals.c.uuid) & (entries.c.seq == journals.c.head_seq)
    time = sa.select(entries.c.time).where(last).scalar_subquery()  # For a join, SQLite reads every entry.
    rows = connection.execute(sa.select(journals, time.label("time")))
    return sorted((row for row in rows if row.time), key=lambda row: (natural(row.table_id), row.time))


def journal_heads(config: Config) -> dict[str, tuple[int, str]]:
    with Database(config) as database, database.reading() as connection:
        return {head.uuid: (head.head_seq, head.head_hash) for head in heads(connection)}


def disputed_rounds(config: Config, table_id: str) -> set[int]:
    """Rounds with an alert, a ruling, a request for one, or a supervisor's mark."""
    of_table = sa.select(rounds.c.number).where(rounds.c.table_id == table_id)
    disputed = sa.union(
        sa.select(alerts.c.number).where(alerts.c.table_id == table_id, alerts.c.kind != "doubt"),
        sa.select(requests.c.number).where(requests.c.table_id == table_id),
        of_table.where(rounds.c.ruled == sa.true()),
        of_table.where(rounds.c.id.in_(sa.select(kept_rounds.c.round_id))),
    )
    with Database(config) as database, database.reading() as connection:
        return set(connection.scalars(disputed))


def check_database(config: Config) -> str:
    with Database(config) as database, database.reading() as connection:
        count = connection.scalar(sa.select(sa.func.count(journals.c.table_id.distinct())))
        return f"{database.name} holds the record of {count} table{'' if count == 1 else 's'}"
