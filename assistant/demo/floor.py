"""The rest of the demo's pit: simulated tables with serial shoes, a few mistakes and a past."""

import random
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from assistant.cards import DECK
from assistant.config import Config, TableConfig
from assistant.demo.croupier import DemoCroupier
from assistant.demo.players import Simulation
from assistant.readers.serial.simulator import Simulator
from assistant.rulesfile import load_rules
from assistant.store.journal.journal import Journal, utc_now
from assistant.table.commands import Command
from assistant.table.live import LiveTable
from assistant.table.table import Table

_CARDS = {str(card) for card in DECK}
_SECONDS_A_LINE = 1.6
_SECONDS_TO_PAY = 7.0
_ROUNDS_A_SHIFT = 20


def _rounds(settings: TableConfig, seed: int) -> Iterator[list[str]]:
    """Endless play. Now and then the dealer draws a card too many or too few, or a card is misread."""
    chance = random.Random(seed)
    simulation = Simulation(load_rules(settings.rules), seed=seed, boxes=chance.randint(2, 6))
    while True:
        for index in range(_ROUNDS_A_SHIFT):
            lines = simulation.round()
            luck, wrong_card = chance.random(), str(chance.choice(DECK))
            if luck < 0.025:
                lines.append(wrong_card)
            elif luck < 0.035:
                lines.pop()
            elif luck < 0.06 and lines[-1] in _CARDS:
                lines[-1:] = [wrong_card, "undo", lines[-1]]
            yield lines if index else [f"dealer D{chance.randint(11, 18)}", *lines]


def write_history(config: Config, settings: TableConfig, seed: int) -> None:
    """Four hours of an evening that is over, and the last hour."""
    present = utc_now()
    evening = (present - timedelta(hours=30)).astimezone(config.zone).replace(hour=21, minute=seed)
    now = evening.astimezone(UTC)

    def clock() -> datetime:
        return now

    rounds = _rounds(settings, seed)
    with Journal(config.folder_of(settings.id) / "journal.sqlite", table=settings.id, clock=clock) as journal:
        table = Table(journal, load_rules(settings.rules))
        for start, hours in ((now, 4), (present - timedelta(minutes=63), 1)):
            now = start
            while now < start + timedelta(hours=hours):
                for line in next(rounds):
                    now += timedelta(seconds=_SECONDS_A_LINE)
                    table.enter(Command(f"history:{journal.head.seq}", line, source="demo"))
                now += timedelta(seconds=_SECONDS_TO_PAY)
        journal.commit()


class SimulatedTable(DemoCroupier):
    """Cards go through a simulated serial shoe and its real driver; decisions are keyed."""

    def __init__(self, table: LiveTable, shoe: Simulator, seed: int) -> None:
        super().__init__(table)
        self._shoe = shoe
        self._seed = seed

    def work(self) -> None:
        while not self._shoe.wait_for_host(timeout=0.1):
            self.pause(0.1)
        self.key("shuffle")
        self.key("burn none")
        for lines in _rounds(self.table.settings, self._seed):
            for line in lines:
                if line in _CARDS:
                    self._shoe.send(line)
                else:
                    self.key(line)
                self.pause(_SECONDS_A_LINE * random.uniform(0.4, 1.6))
            self.pause(_SECONDS_TO_PAY)
