"""A ruling made in the pit is a request. Its table pulls it and journals it once, as its only writer."""

import hashlib
import time
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future
from typing import Any

import sqlalchemy as sa

from assistant.errors import BadInput
from assistant.game import inputs as i
from assistant.game import parse
from assistant.pit.database import Database, insert
from assistant.pit.index.indexer import version_of
from assistant.pit.schema import Record, requests
from assistant.store.journal.entries import Entry
from assistant.store.journal.journal import Journal, NotSaved
from assistant.table.commands import Command
from assistant.table.history import refuse_idle_ruling, ruling_in
from assistant.table.live import LiveTable

SOURCE = "pit"


class Outdated(BadInput):
    """The round is no longer the one that the supervisor judged."""


def request(connection: sa.Connection, id: str, round: Record, version: str, line: str, actor: str) -> None:
    """The same `id` with the same line changes nothing. With another, it replaces one still pending."""
    line = str(ruling_in(line, round.number))
    own_id = f"{SOURCE}:{id}:{hashlib.sha256(line.encode()).hexdigest()[:16]}"
    earlier = requests.c.id.startswith(_sender(own_id), autoescape=True), requests.c.id != own_id
    connection.execute(
        requests.delete().where(requests.c.round_id == round.id, requests.c.state == "pending", *earlier)
    )
    asked = insert(connection, requests).values(
        id=own_id,
        table_id=round.table_id,
        round_id=round.id,
        number=round.number,
        version=version,
        line=line,
        actor=actor,
        time=time.time(),
        state="pending",
        refusal="",
    )
    connection.execute(asked.on_conflict_do_nothing())


def _sender(id: str) -> str:
    """The part of an id that all wordings of one request share."""
    return ":".join(id.split(":")[:2]) + ":"


def mark_journalled(connection: sa.Connection, new: Sequence[Entry]) -> None:
    """A request is done when its entry comes back, together with the result that it gave."""
    if ids := {entry.command for entry in new if entry.source == SOURCE}:
        connection.execute(requests.update().where(requests.c.id.in_(ids)).values(state="done"))


def pending_at(table_ids: Iterable[str]) -> sa.Select[Any]:
    ours = requests.c.table_id.in_(list(table_ids))
    return sa.select(requests).where(requests.c.state == "pending", ours)


class Courier:
    """Takes pending requests to this machine's tables, and their refusals back."""

    def __init__(self, tables: Mapping[str, LiveTable]) -> None:
        self._tables = tables
        self._handed: dict[str, Future[None]] = {}

    def deliver(self, database: Database) -> None:
        with database.reading() as connection:
            pending = connection.execute(pending_at(self._tables).order_by(requests.c.time)).all()
        self._handed = {row.id: self._handed.get(row.id) or self._hand_over(row) for row in pending}
        for id, answer in list(self._handed.items()):
            refusal = answer.exception() if answer.done() else None
            if isinstance(refusal, NotSaved):
                del self._handed[id]  # It stays pending until the disk has room.
            elif refusal:
                state = "outdated" if isinstance(refusal, Outdated) else "refused"
                refused = requests.update().where(requests.c.id == id, requests.c.state == "pending")
                with database.writing() as connection:
                    connection.execute(refused.values(state=state, refusal=str(refusal)))

    def _hand_over(self, asked: Record) -> Future[None]:
        def still_as_judged(journal: Journal) -> None:
            if not _is_as_judged(asked, journal.round_entries(asked.number)):
                raise Outdated(f"round {asked.number} changed after it was judged")
            refuse_idle_ruling(asked.line, journal)

        command = Command(asked.id, asked.line, SOURCE, asked.actor, supervisor=True, guard=still_as_judged)
        return self._tables[asked.table_id].submit(command)


def _is_as_judged(asked: Record, record: Sequence[Entry]) -> bool:
    judged = next((entry.seq for entry in record if entry.hash.startswith(asked.version)), 0)
    since = [entry for entry in record if entry.seq > judged and entry.kind == "input"]
    harmless = {entry.command for entry in since if _may_follow(asked, entry)}
    others = (entry for entry in record if entry.seq <= judged or entry.command not in harmless)
    return bool(version_of(others) == asked.version)


def _may_follow(asked: Record, entry: Entry) -> bool:
    """Whether the request still means the same after this entry."""
    match parse(asked.line)[0], parse(entry.text)[0]:
        case i.BalanceEntry() as later, i.BalanceEntry() as earlier:
            return later.box != earlier.box or isinstance(earlier, i.DebtClosed)
        case i.Ruling(kind="void") | i.Ruling(amendment=i.Holds() | i.Stake()), _:
            # These say how things are, so they can overrule an earlier wording whose answer was lost.
            return entry.source == SOURCE and entry.command.startswith(_sender(asked.id))
    return False
