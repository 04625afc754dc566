"""The one thread that carries things between this machine and the pit. No table ever waits for it."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import sqlalchemy as sa

from assistant.pit.database import Database, Unreachable, insert, now
from assistant.pit.index import doubts
from assistant.pit.schema import accounts as shared_accounts
from assistant.pit.schema import journals, rounds
from assistant.pit.sync import logbook, lost_journals, pictures, requests
from assistant.pit.sync.courier import Courier
from assistant.pit.sync.feed import Feed
from assistant.store.accounts.accounts import Accounts
from assistant.store.accounts.database import AccountsDamaged
from assistant.table.live import LiveTable

log = logging.getLogger(__name__)

PASS_SECONDS = 0.15
HEARTBEAT_SECONDS = 2.0
_RETRY_SECONDS = 1.0
_LAST_PASSES_SECONDS = 3.0
_RECOVERED_SECONDS = 10.0  # Longer than any wait before a failed job is tried again.


@dataclass
class _Chore:
    every: float
    do: Callable[[], None]
    due: float = 0.0


class Feeder:
    def __init__(self, database: Database, tables: Mapping[str, LiveTable], accounts: Accounts) -> None:
        self._database = database
        self._accounts = accounts
        self._tables = tables
        self._doubted = doubts.WAITING.where(rounds.c.table_id.in_(list(tables)))
        self._errands = sa.select(
            logbook.unsent_at(tables).exists(),
            requests.pending_at(tables).exists(),
            pictures.wanted_of(tables).exists(),
            self._doubted.exists(),
        )
        self._feeds = [Feed(table) for table in tables.values()]
        self._courier = Courier({feed.table.id: feed for feed in self._feeds})
        self._chores = [_Chore(600, partial(pictures.drop_old_copies, database))]
        if tables:
            self._chores += [
                _Chore(HEARTBEAT_SECONDS, self._beat),
                _Chore(0.5, self._run_errands),
            ]
        if database.shared:
            self._chores.append(_Chore(3, self._share_accounts))
        self.trouble = ""
        self._logged: set[str] = set()
        self._troubled_at = 0.0
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="pit feeder", daemon=True)

    @property
    def caught_up(self) -> bool:
        return all(feed.caught_up for feed in self._feeds)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Feeds what is left if that is quick. If not, it goes after the next start."""
        self._stopping.set()
        self._thread.join(_LAST_PASSES_SECONDS)

    def _run(self) -> None:
        while not self._stopping.wait(self._pass()):
            pass
        deadline = time.monotonic() + _LAST_PASSES_SECONDS - 1
        while not self.trouble and any(feed.behind for feed in self._feeds) and time.monotonic() < deadline:
            self._pass()
        for feed in self._feeds:
            feed.close()

    def _pass(self) -> float:
        """Returns how long to rest before the next."""
        jobs: list[Callable[[], None]] = [partial(f.send, self._database) for f in self._feeds if f.behind]
        jobs += [partial(self._do, chore) for chore in self._chores if time.monotonic() >= chore.due]
        trouble = ""
        for job in jobs:
            try:
                job()
            except Unreachable as error:
                trouble = str(error)
                for feed in self._feeds:  # The database may come back empty, or from an older backup.
                    feed.forget()
                break
            except AccountsDamaged as error:
                trouble = str(error)
            except Exception as error:  # One table's fault must not cut off the others.
                trouble = f"{type(error).__name__} in the feed"
                if trouble not in self._logged:
                    log.exception("The pit's feed met a fault")
        if jobs:
            self._note(trouble)
        if self.trouble:
            return _RETRY_SECONDS
        return 0 if any(feed.behind and not feed.live for feed in self._feeds) else PASS_SECONDS

    def _do(self, chore: _Chore) -> None:
        chore.do()
        chore.due = time.monotonic() + chore.every

    def _note(self, trouble: str) -> None:
        """A fault that only some jobs meet comes and goes with each pass, so each is logged once."""
        if complaint := self._database.damage or trouble:
            if complaint not in self._logged:
                log.warning("The pit is in trouble, and the tables play on: %s", complaint)
            self._logged.add(complaint)
            self._troubled_at = time.monotonic()
        elif self._logged and time.monotonic() - self._troubled_at > _RECOVERED_SECONDS:
            log.info("The pit is being fed again")
            self._logged.clear()
        self.trouble = trouble

    def _run_errands(self) -> None:
        """There are seldom any, so one question asks after every kind."""
        with self._database.reading() as connection:
            any_unsent, any_request, any_picture, any_doubt = connection.execute(self._errands).one()
        if any_unsent:
            with self._database.writing() as connection:
                logbook.send_acknowledgements(connection, self._tables)
        if any_unsent or any_request:
            self._courier.deliver(self._database)
        if any_picture:
            pictures.supply(self._database, self._tables)
        if any_doubt:
            self.raise_doubts()

    def raise_doubts(self) -> None:
        with self._database.reading() as connection:
            doubted = {round.table_id for round in connection.execute(self._doubted)}
        for feed in self._feeds:
            if feed.table.id in doubted:
                feed.raise_doubts(self._database)

    def _beat(self) -> None:
        if live := [feed for feed in self._feeds if feed.live]:
            ours = journals.update().where(journals.c.uuid.in_([feed.uuid for feed in live]))
            with self._database.writing() as connection:
                beating = ours.values(seen=now(connection)).returning(journals.c.uuid)
                known = set(connection.scalars(beating))
                lost = lost_journals.lost_before(connection, known)
            for feed in live:
                feed.note_lost([journal for journal in lost if journal.successor == feed.uuid])
                if feed.uuid not in known:  # The database was replaced, and another thread met the break.
                    feed.forget()

    def _share_accounts(self) -> None:
        """Both ways, newest wins, so that logins and PINs need nothing but this machine."""
        with self._database.reading() as connection:
            theirs = [
                (key, changed, record)
                for key, changed, record in connection.execute(shared_accounts.select())
            ]
        self._accounts.merge(theirs)
        known = {key: changed for key, changed, _ in theirs}
        for key, changed, record in self._accounts.shared():
            if changed > known.get(key, 0):
                with self._database.writing() as connection:
                    _offer_account(connection, key, changed, record)


def _offer_account(connection: sa.Connection, key: str, changed: float, record: str) -> None:
    values = {"changed": changed, "record": record}
    offer = insert(connection, shared_accounts).values(key=key, **values)
    newer = shared_accounts.c.changed < changed
    connection.execute(offer.on_conflict_do_update(index_elements=["key"], set_=values, where=newer))
