"""The pit as one running service has it: a feed from its own tables, and a view of everyone's."""

import time
from collections.abc import Mapping
from datetime import datetime

from assistant.config import Config
from assistant.pit.clock import HouseClock
from assistant.pit.database import Database
from assistant.pit.index.acknowledgements import acknowledge
from assistant.pit.queries.floor import Floor
from assistant.pit.schema import alerts, logbook
from assistant.pit.sync.feeder import Feeder
from assistant.store.accounts.accounts import Accounts
from assistant.table.live import LiveTable


class Pit:
    def __init__(self, config: Config, tables: Mapping[str, LiveTable], accounts: Accounts) -> None:
        self.clock = HouseClock.of(config)
        self.database = Database(config)
        self.feeder = Feeder(self.database, tables, accounts)
        self.floor = Floor(self.database, self.clock, tables, config.low_float_percent)

    def start(self) -> None:
        self.feeder.start()
        self.floor.start()

    def stop(self) -> None:
        self.floor.stop()
        self.feeder.stop()
        self.database.close()

    def catch_up(self, timeout: float = 30) -> bool:
        """Waits until the pit has all that this machine's tables have journalled."""
        deadline = time.monotonic() + timeout
        while not self.feeder.caught_up:
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.02)
        return True

    def acknowledge_before(self, when: datetime, actor: str) -> None:
        self.feeder.raise_doubts()  # They follow the journal by a pass, and are dated when they were left.
        with self.database.writing() as connection:
            acknowledge(connection, alerts.c.raised < when.timestamp(), actor)
            acknowledge(connection, logbook.c.time < when.timestamp(), actor, among=logbook)
