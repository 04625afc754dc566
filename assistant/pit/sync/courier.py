"""Takes the pit's pending requests to this machine's tables, and their refusals back."""

from collections.abc import Mapping
from concurrent.futures import Future

from assistant.pit.database import Database
from assistant.pit.schema import Record, requests
from assistant.pit.sync import logbook, rulings
from assistant.pit.sync.feed import Feed
from assistant.pit.sync.requests import Outdated, pending_at
from assistant.store.journal.journal import NotSaved


class Courier:
    def __init__(self, feeds: Mapping[str, Feed]) -> None:
        self._feeds = feeds
        self._handed: dict[str, Future[None]] = {}

    def deliver(self, database: Database) -> None:
        with database.reading() as connection:
            pending = connection.execute(pending_at(self._feeds).order_by(requests.c.time)).all()
        self._handed = {row.id: self._handed.get(row.id) or self._hand_over(row) for row in pending}
        for row in (row for row in pending if self._handed[row.id].done()):
            refusal = self._handed[row.id].exception()
            if isinstance(refusal, NotSaved):
                del self._handed[row.id]  # It stays pending until the disk has room.
            elif refusal:
                _end(
                    database, row.id, "outdated" if isinstance(refusal, Outdated) else "refused", str(refusal)
                )
            elif self._feeds[row.table_id].caught_up:  # It was journalled before, so no entry is to come.
                _end(database, row.id, "done")

    def _hand_over(self, asked: Record) -> Future[None]:
        command = rulings.command_for(asked) if asked.kind == "ruling" else logbook.command_for(asked)
        return self._feeds[asked.table_id].table.submit(command)


def _end(database: Database, id: str, state: str, refusal: str = "") -> None:
    still_pending = requests.update().where(requests.c.id == id, requests.c.state == "pending")
    with database.writing() as connection:
        connection.execute(still_pending.values(state=state, refusal=refusal))
