"""Noticing that a table has started a new journal, though the pit holds an earlier one.

A table cannot tell by itself: to it, a deleted or emptied journal looks like its first night.
"""

from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from assistant.pit.database import now
from assistant.pit.schema import Record, entries, journals
from assistant.pit.sync.status import STALE_SECONDS

_own, _earlier = journals.alias(), journals.alias()


def _opened(journal: sa.FromClause) -> sa.ScalarSelect[str]:
    opening = entries.c.journal == journal.c.uuid, entries.c.seq == journal.c.first_seq
    return sa.select(entries.c.time).where(*opening).scalar_subquery()


_LOST = sa.select(_own.c.uuid.label("successor"), _earlier.c.uuid, _earlier.c.head_seq).where(
    _earlier.c.table_id == _own.c.table_id,
    _earlier.c.uuid != _own.c.uuid,
    _earlier.c.status.is_not(None),  # Nothing continues it, and no supervisor has given it up.
    _own.c.continues.is_(None),  # A restore is deliberate, and `verify` says what it left out.
    _opened(_earlier) < _opened(_own),  # Or putting the lost one back would make its stand-in lost.
)


def lost_before(connection: sa.Connection, successors: Collection[str]) -> list[Record]:
    """The journals that these ones took the place of, without continuing them."""
    return _not_fed(connection, _LOST.where(_own.c.uuid.in_(successors)))


def lost_at(connection: sa.Connection, table_id: str) -> list[Record]:
    """The journals that a table has lost, given that it now has none."""
    last = sa.select(_earlier).where(_earlier.c.table_id == table_id, _earlier.c.status.is_not(None))
    return _not_fed(connection, last)


def _not_fed(connection: sa.Connection, query: sa.Select[Any]) -> list[Record]:
    if connection.dialect.name != "sqlite":  # One that is still fed is another machine's, under the same id.
        query = query.where(now(connection) - _earlier.c.seen > STALE_SECONDS)
    return list(connection.execute(query))


def give_up(connection: sa.Connection, successor: str) -> list[str]:
    """Stops reporting the journals lost before this one, and names them. The pit keeps its copies."""
    lost = [journal.uuid for journal in lost_before(connection, [successor])]
    connection.execute(journals.update().where(journals.c.uuid.in_(lost)).values(status=None))
    return lost
