"""One table's journal on its way to the pit.

The feed keeps nothing on disk. After a start or any failure it asks the pit how far it got, so whatever
was lost on the way is sent again and nothing is sent twice.
"""

import json
import logging
import time
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from assistant.pit import replica
from assistant.pit.database import Database, now
from assistant.pit.dealers import joint_name
from assistant.pit.index.acknowledgements import index_acknowledgements
from assistant.pit.index.alert_types import Alert
from assistant.pit.index.indexer import RoundIndexer
from assistant.pit.index.logbook import index_logbook
from assistant.pit.index.shifts import index_shifts
from assistant.pit.replica import BrokenChain, Copy
from assistant.pit.schema import Record, entries, journals
from assistant.pit.sync import pictures, requests
from assistant.pit.sync.public_checkpoint import public_part
from assistant.pit.sync.status import alerts_in_play, status_of, unshown_hints
from assistant.store.journal.entries import Entry
from assistant.store.journal.journal import Journal
from assistant.table.live import LiveTable
from assistant.table.snapshot import LiveView

log = logging.getLogger(__name__)

BATCH = 1000  # Entries a transaction, so that one table's backlog does not hold up the others' alerts.
_RETRY_SECONDS = 2
_RETRY_BROKEN_SECONDS = 60

_SHOW = journals.update().where(journals.c.uuid == sa.bindparam("journal"))


class _InPlay(NamedTuple):
    round: int
    dealer: str
    alerts: list[Alert]


class Feed:
    def __init__(self, table: LiveTable) -> None:
        self.table = table
        self._journal = Journal(table.journal_path, readonly=True)
        self.uuid = self._journal.uuid
        self.live = False  # The pit has had all of the journal, if not its very last entries.
        self._sent: int | None = None
        self._sent_view: LiveView | None = None
        self._sent_in_play: _InPlay | None = None
        self._sealed: set[int] = set()
        self._retry_at = 0.0
        self._lost = False

    @property
    def behind(self) -> bool:
        return self._sent_view is not self.table.view and time.monotonic() >= self._retry_at

    @property
    def caught_up(self) -> bool:
        return self.live and not self.behind

    def close(self) -> None:
        self._journal.close()

    def send(self, database: Database) -> None:
        """Sends one batch, and with the last of them what the table shows now."""
        snapshot = self.table.snapshot
        view, hidden = snapshot.view, snapshot.hidden
        try:
            with database.writing() as connection:
                whole = self._send(connection, view, hidden)
            if whole:
                self._sent_view, self.live = view, True
        except BrokenChain as error:
            self._rest(_RETRY_BROKEN_SECONDS)
            log.error("Table %s cannot feed the pit: %s", self.table.id, error)
            with database.writing() as connection:
                self._show_broken(connection, view, str(error))
        except BaseException:
            self._rest(_RETRY_SECONDS)  # If the fault is this table's alone, the others get their turn.
            raise

    def raise_doubts(self, database: Database) -> None:
        """Only once the pit has the whole journal, or it would tell of doubts that were answered since."""
        if self.live:
            with database.writing() as connection:
                index = RoundIndexer(connection, self.table.id)
                index.raise_doubts(shadow=self.table.view["table"]["shadow"])
                for round_id in index.save():
                    pictures.ask_for(connection, round_id)

    def note_lost(self, lost: Sequence[Record]) -> None:
        """Tells the log and the table of the journals that this one took the place of."""
        if bool(lost) == self._lost:
            return
        self._lost = bool(lost)
        self.table.note_lost_journal(self._lost)
        for journal in lost:
            log.error(
                "Table %s began a new record at round 1: %s was missing or empty, though the pit holds %d "
                "entries of its journal %s. Stop the service and put that file back or restore a backup; "
                "or accept the new record on /pit.",
                self.table.id,
                self.table.journal_path,
                journal.head_seq,
                journal.uuid,
            )

    def forget(self) -> None:
        """The next `send` asks the pit how far it got."""
        self._sent = self._sent_view = self._sent_in_play = None
        self.live = False

    def _rest(self, seconds: float) -> None:
        self.forget()
        self._retry_at = time.monotonic() + seconds

    def _send(self, connection: sa.Connection, view: LiveView, hidden: Mapping[int, str]) -> bool:
        head = view["seq"]
        if self._sent is None:
            self._sent = self._locate(connection, head)
        batch = list(self._journal.entries(self._sent, min(BATCH, head - self._sent)))
        if not batch and self._sent < head:
            raise BrokenChain(f"entry {self._sent + 1} is missing")
        index = RoundIndexer(connection, self.table.id)
        new = replica.receive(connection, self.table.id, [_copy(entry, hidden) for entry in batch])
        index.add(new)
        index_shifts(connection, self.table.id, new)
        index_logbook(connection, self.table.id, new)
        requests.mark_journalled(connection, new)
        self._sent = batch[-1].seq if batch else self._sent
        self._sealed |= {entry.seq for entry in batch if entry.seq in hidden}
        for seq in self._sealed - hidden.keys():
            replica.reveal(connection, self._entry(seq))
        self._sealed &= hidden.keys()
        if whole := self._sent >= head:
            self._show(connection, index, view)
        for round_id in index.save():
            pictures.ask_for(connection, round_id)  # Now, in case the table is off when someone looks.
        index_acknowledgements(connection, self.table.id, new)
        return whole

    def _show(self, connection: sa.Connection, index: RoundIndexer, view: LiveView) -> None:
        in_play = _InPlay(view["round"] or 0, joint_name(view["dealers"]), alerts_in_play(view))
        sent = self._sent_in_play or in_play._replace(round=in_play.round + 1)
        if sent.round > in_play.round:  # An undo has taken that whole round back.
            index.show(self.uuid, sent.round, sent.dealer, [], time.time())
        if in_play.round and in_play != sent:
            index.show(self.uuid, *in_play, time.time())
        if hints := unshown_hints(view):
            index.note_hints(self.uuid, in_play.round, hints, time.time())
        shown = {"journal": self.uuid, "status": json.dumps(status_of(view)), "problem": None}
        if self.live:
            connection.execute(_SHOW, shown)
        else:
            connection.execute(_SHOW.values(seen=now(connection)), shown)
            replaced = list(replica.lineage(connection, self.uuid))[1:]
            connection.execute(journals.update().where(journals.c.uuid.in_(replaced)).values(status=None))
        self._sent_in_play = in_play

    def _show_broken(self, connection: sa.Connection, view: LiveView, problem: str) -> None:
        """On the floor even if the pit has taken nothing else from this table."""
        shown = _SHOW.values(problem=problem, status=json.dumps(status_of(view)), seen=now(connection))
        if not connection.execute(shown, {"journal": self.uuid}).rowcount:
            opening = self._entry(1)
            replica.receive(connection, self.table.id, [Copy(opening)])
            connection.execute(shown, {"journal": opening.journal})

    def _locate(self, connection: sa.Connection, head: int) -> int:
        """The last entry that the pit holds."""

        def missing(seq: int) -> bool:
            entry = self._entry(seq)
            return replica.held_hash(connection, entry.journal, seq) != entry.hash

        query = sa.select(journals.c.head_seq).where(journals.c.uuid == self.uuid)
        held: int | None = connection.scalar(query)
        if held is not None and (held > head or missing(held)):
            raise BrokenChain(f"the journal lacks entry {held} as the pit holds it")
        if held is None:  # After a restore, the pit holds some of the journals that this one continues.
            held = bisect_left(range(1, head + 1), True, key=missing)
        journal = self._entry(held).journal if held else self.uuid
        sealed = entries.c.seal.is_not(None), entries.c.kind == "input", entries.c.seq <= held
        self._sealed = {entry.seq for entry in replica.chain_entries(connection, journal, *sealed)}
        return held

    def _entry(self, seq: int) -> Entry:
        entry = next(self._journal.entries(seq - 1, 1), None)
        if entry is None or entry.seq != seq:
            raise BrokenChain(f"entry {seq} is missing")
        return entry


def _copy(entry: Entry, hidden: Mapping[int, str]) -> Copy:
    """A checkpoint tells what is left in the shoe, so it stays sealed for good."""
    if entry.kind == "checkpoint":
        return Copy.sealed(entry, public_part(entry, hidden))
    return Copy.sealed(entry, hidden[entry.seq]) if entry.seq in hidden else Copy(entry)
