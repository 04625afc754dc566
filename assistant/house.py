"""All that one service runs: its tables, their set-up, accounts, the pit, reviews and housekeeping."""

import logging
import threading
from contextlib import ExitStack
from functools import partial
from typing import Self

from assistant.config import Config
from assistant.errors import BadInput
from assistant.pit.queries.recorded import recorded_rounds
from assistant.pit.queries.records import disputed_rounds
from assistant.pit.service import Pit
from assistant.review.queue.reviews import Reviews
from assistant.setup.session import SetupSession
from assistant.store.accounts.accounts import Accounts
from assistant.store.retention import sweep_pictures
from assistant.table.equipment import equip
from assistant.table.live import LiveTable
from assistant.table.practice.runs import Runs

log = logging.getLogger(__name__)

_SWEEP_SECONDS = 600


class House:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.tables: dict[str, LiveTable] = {}
        self._closing = threading.Event()
        with ExitStack() as resources:
            try:
                config.data.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise BadInput(f"{config.data}: cannot be the data folder: {error.strerror}") from None
            self.accounts = Accounts(config.data)
            resources.callback(self.accounts.close)
            tables = resources.enter_context(ExitStack())
            for settings in config.tables:
                table = LiveTable(settings, config.folder_of(settings.id), config.language, config.controls)
                tables.callback(table.stop)
                self.tables[settings.id] = table
            self.practice = {id: Runs() for id, table in self.tables.items() if table.settings.practice}
            self.real_tables = {id: table for id, table in self.tables.items() if id not in self.practice}
            self.pit = Pit(config, self.real_tables, self.accounts)
            self.pit.start()
            resources.callback(self.pit.stop)
            resources.callback(tables.close)  # Before the pit, which then feeds their last entries.
            for table in self.tables.values():
                equip(table)
            self.setups = {table.id: SetupSession(table) for table in self.tables.values()}
            for setup in self.setups.values():
                resources.callback(setup.close)
            self.reviews = Reviews(config, partial(recorded_rounds, self.pit.database, self.pit.clock))
            self.reviews.open()
            resources.callback(self.reviews.close)
            resources.callback(self._closing.set)
            threading.Thread(target=self._keep_house, name="housekeeping", daemon=True).start()
            self._resources = resources.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._resources.close()

    def _keep_house(self) -> None:
        config = self.config
        quota = int(config.picture_quota_gb * 1e9)
        while not self._closing.wait(_SWEEP_SECONDS):
            for table in self.tables.values():
                try:
                    disputed = set() if table.settings.practice else disputed_rounds(config, table.id)
                    sweep_pictures(
                        table.folder, days=config.picture_days, quota_bytes=quota, disputed=disputed
                    )
                except (BadInput, OSError) as error:
                    log.warning("Table %s keeps its old pictures for now: %s", table.id, error)
