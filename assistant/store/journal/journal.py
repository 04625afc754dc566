"""A table's append-only, hash-chained record.

`append` chains an entry in memory and `commit` puts all that were appended on disk together, so an input
and the result it caused are never parted by a crash. Reads see what is committed.
"""

import json
import os
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from functools import lru_cache
from itertools import groupby, islice
from pathlib import Path
from typing import Any, NamedTuple, Self
from uuid import uuid4

import sqlalchemy as sa
from filelock import FileLock, Timeout
from pydantic_core import from_json
from sqlalchemy.exc import DBAPIError

from assistant.errors import BadInput
from assistant.game import Report
from assistant.store.database import empty_the_log, migrate, open_sqlite
from assistant.store.journal.entries import FORMAT_VERSION, NO_HASH, SEPARATOR, Entry, Kind, chain_hash, seal

_REVISIONS = Path(__file__).parent / "migrations"
_ENTRIES = sa.Table(
    "entries",
    sa.MetaData(),
    *(
        sa.Column(name, sa.Integer if kind is int else sa.Text, nullable=False, primary_key=name == "seq")
        for name, kind in Entry.__annotations__.items()
    ),
    sa.Index("entries_by_command", "command"),
    sa.Index("entries_by_round", "kind", "round"),
)
_INSERT = f"INSERT INTO entries ({', '.join(Entry._fields)}) VALUES ({', '.join('?' * len(Entry._fields))})"
# Built once, as they run for every key: building a statement costs more than running it.
_AFTER = sa.select(_ENTRIES).where(_ENTRIES.c.seq > sa.bindparam("after"))
_AFTER = _AFTER.order_by(_ENTRIES.c.seq).limit(sa.bindparam("size"))
_OF_COMMAND = (
    sa.select(_ENTRIES).filter_by(command=sa.bindparam("id"), source=sa.bindparam("source")).limit(1)
)
_PAGE = 5000


class NotSaved(Exception):
    """The disk refused. What was appended is still pending: commit again later, or discard it."""


class Origin(NamedTuple):
    """Which command an entry belongs to, where it came from and who gave it."""

    command: str = ""
    source: str = "table"
    actor: str = ""


def utc_now() -> datetime:
    return datetime.now(UTC)


@lru_cache(maxsize=1)
def _written(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds")


class Journal:
    def __init__(
        self,
        path: Path | None = None,
        *,
        readonly: bool = False,
        table: str = "1",
        clock: Callable[[], datetime] = utc_now,
    ) -> None:
        """With no `path` the journal is in memory. `table` is named in a new journal's first entry."""
        self.path = path
        self.clock = clock
        self._pending: list[Entry] = []
        self._last: Entry | None = None
        with ExitStack() as resources:
            try:
                if path and not readonly:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    resources.enter_context(FileLock(f"{path}.lock", timeout=0, thread_local=False))
                self._engine = open_sqlite(path, readonly=readonly)
                resources.callback(self._engine.dispose)
                if path is None:
                    _ENTRIES.create(self._engine)
                elif not readonly:
                    migrate(self._engine, _REVISIONS)
                    resources.callback(empty_the_log, self._engine)
                self._last = self._committed = self.latest()
                if self._last is None and not readonly:
                    self._open({"table": table})
            except Timeout:
                raise BadInput(f"{path}: another dealer-assistant is running this table") from None
            except DBAPIError as error:
                raise BadInput(f"{path}: cannot open the journal: {error.orig}") from None
            except (OSError, NotSaved, BadInput) as error:
                raise BadInput(f"{path}: cannot open the journal: {error}") from None
            self._resources = resources.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._resources.close()

    # Writing

    def append(
        self,
        kind: Kind,
        text: str,
        origin: Origin,
        round: int = 0,
        picture: str = "",
        version: int = FORMAT_VERSION,
    ) -> Entry:
        return self._chain(self.uuid, kind, text, origin, round, picture, version)

    def commit(self) -> bool:
        """Says whether there was anything to write."""
        if not self._pending:
            return False
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(_INSERT, self._pending)
        except DBAPIError as error:
            raise NotSaved(f"the journal cannot be written: {error.orig}") from None
        self._pending = []
        self._committed = self._last
        return True

    def discard(self) -> None:
        """Forgets what was appended since the last commit."""
        self._pending = []
        self._last = self._committed

    def continue_as_new(self, reason: str) -> None:
        """Goes on under a new UUID, so that entries lost since a backup are never mistaken for new ones."""
        first = json.loads(self.first().text)
        self._open({"table": first["table"], "continues": self.uuid, "reason": reason})

    def _open(self, details: dict[str, str]) -> None:
        self._chain(str(uuid4()), "opening", json.dumps(details), Origin(), 0, "", FORMAT_VERSION)
        self.commit()

    def _chain(
        self, uuid: str, kind: Kind, text: str, origin: Origin, round: int, picture: str, version: int
    ) -> Entry:
        command, source, actor = origin
        if SEPARATOR in command or SEPARATOR in actor:
            raise BadInput("a command's id and its actor may hold no control characters")
        seq, previous = (self._last.seq + 1, self._last.hash) if self._last else (1, NO_HASH)
        time = _written(self.clock())
        heading = (uuid, seq, command, time, source, actor, version, kind, round)
        salt = os.urandom(12).hex()
        digest = chain_hash(heading, seal(salt, text, picture), previous)
        self._last = Entry._make((*heading, text, picture, salt, previous, digest))
        self._pending.append(self._last)
        return self._last

    # Reading

    @property
    def head(self) -> Entry:
        """The last entry that this object opened on or appended. For another writer's, see `latest`."""
        if self._last is None:
            raise BadInput(f"{self.path}: the journal is empty")
        return self._last

    @property
    def uuid(self) -> str:
        return self.head.journal

    def first(self) -> Entry:
        return next(self.entries(limit=1))

    def latest(self, kind: Kind | None = None, *, up_to_round: int | None = None) -> Entry | None:
        """The last entry; or the last of a kind in the highest round, up to the one given."""
        query = sa.select(_ENTRIES)
        if kind:
            query = query.where(_ENTRIES.c.kind == kind).order_by(_ENTRIES.c.round.desc())
        if up_to_round is not None:
            query = query.where(_ENTRIES.c.round <= up_to_round)
        return next(iter(self._select(query.order_by(_ENTRIES.c.seq.desc()).limit(1))), None)

    def entries(self, after: int = 0, limit: int | None = None) -> Iterator[Entry]:
        """In order, and a page at a time, so that a long read holds neither memory nor a snapshot."""
        while limit is None or limit > 0:
            size = min(_PAGE, limit or _PAGE)
            page = self._select(_AFTER, after=after, size=size)
            yield from page
            if len(page) < size:
                return
            after = page[-1].seq
            limit = None if limit is None else limit - size

    def round_entries(self, round: int) -> list[Entry]:
        """Everything journalled for one round, later rulings on it included."""
        kinds = _ENTRIES.c.kind.in_(["checkpoint", "input", "result", "picture"])
        query = sa.select(_ENTRIES).where(kinds, _ENTRIES.c.round == round)
        return sorted(self._select(query), key=lambda entry: entry.seq)

    def of_kind(self, kind: Kind, starting: str = "") -> list[Entry]:
        """Oldest first. For the kinds that belong to no round, which are few."""
        which = _ENTRIES.c.kind == kind, _ENTRIES.c.text.startswith(starting, autoescape=True)
        return self._select(sa.select(_ENTRIES).where(*which).order_by(_ENTRIES.c.seq))

    def has_command(self, id: str, source: str) -> bool:
        """Each source names its own commands, so a sender's id is never taken for a reader's or the pit's."""
        return bool(self._select(_OF_COMMAND, id=id, source=source))

    def results(self, limit: int) -> list[Report]:
        """The latest finished rounds as they were last shown, oldest first."""
        with closing(self._last_shown(_ENTRIES.c.round.desc())) as reports:
            return list(islice(reports, limit))[::-1]

    def final_results(self) -> Iterator[Report]:
        """Every finished round as it was last shown, oldest first."""
        return self._last_shown(_ENTRIES.c.round.asc())

    def _last_shown(self, order: sa.ColumnElement[Any]) -> Generator[Report, None, None]:
        query = sa.select(_ENTRIES.c.round, _ENTRIES.c.seq, _ENTRIES.c.text)
        query = query.where(_ENTRIES.c.kind == "result").order_by(order)
        with self._engine.connect() as connection, connection.execute(query) as rows:
            for _, versions in groupby(rows, key=lambda row: row.round):
                report = from_json(max(versions, key=lambda row: row.seq).text)
                if report["status"] != "withdrawn":
                    yield report

    def _select(self, query: sa.Select[Any], **values: object) -> list[Entry]:
        with self._engine.connect() as connection:
            return list(map(Entry._make, connection.execute(query, values)))
