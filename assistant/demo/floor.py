"""The rest of the demo's pit: simulated tables with serial shoes, shifts, a few mistakes and a past."""

import random
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta

from assistant.cards import DECK
from assistant.config import Config, TableConfig
from assistant.demo.croupier import DemoCroupier
from assistant.demo.tray import Tray
from assistant.readers.serial.simulator import Simulator
from assistant.rulesfile import load_rules
from assistant.store.journal.journal import Journal, utc_now
from assistant.table.commands import Command
from assistant.table.live import LiveTable
from assistant.table.simulation import Simulation
from assistant.table.table import Table

_CARDS = {str(card) for card in DECK}
_SECONDS_A_LINE = 1.6
_SECONDS_TO_PAY = 7.0
_ROUNDS_A_DEALER = 20


def _rounds(settings: TableConfig, seed: int, tray: Tray) -> Iterator[list[str]]:
    """Endless play. Now and then the dealer draws a card too many or too few, or a card is misread."""
    chance = random.Random(seed)
    simulation = Simulation(load_rules(settings.rules), seed=seed, boxes=chance.randint(2, 6))
    while True:
        for index in range(_ROUNDS_A_DEALER):
            lines = [*tray.before_round(), *simulation.round()]
            tray.settle(simulation.truth)
            luck, wrong_card = chance.random(), str(chance.choice(DECK))
            if luck < 0.025:
                lines.append(wrong_card)
            elif luck < 0.035:
                lines.pop()
            elif luck < 0.06 and lines[-1] in _CARDS:
                lines[-1:] = [wrong_card, "undo", lines[-1]]
            yield lines if index else [f"dealer D{chance.randint(11, 18)}", *lines]


def write_history(config: Config, settings: TableConfig, seed: int, *, changes_shift: bool) -> Tray:
    """Four hours of an evening that is over, and the last hour. Gives the tray of the shift that is open.

    If the table `changes_shift`, the last hour's is closed and counted too, and a new one has just begun.
    """
    present = utc_now()
    evening = (present - timedelta(hours=30)).astimezone(config.zone).replace(hour=21, minute=seed)
    now = evening.astimezone(UTC)

    def clock() -> datetime:
        return now

    tray = Tray(seed)
    rounds = _rounds(settings, seed, tray)
    with Journal(config.folder_of(settings.id) / "journal.sqlite", table=settings.id, clock=clock) as journal:
        table = Table(journal, load_rules(settings.rules))

        def enter(lines: Iterable[str]) -> None:
            nonlocal now
            for line in lines:
                now += timedelta(seconds=_SECONDS_A_LINE)
                table.enter(Command(f"history:{journal.head.seq}", line, source="demo"))
            now += timedelta(seconds=_SECONDS_TO_PAY)

        def play(hours: int) -> None:
            until = now + timedelta(hours=hours)
            enter(tray.open())
            while now < until:
                enter(next(rounds))

        play(hours=4)
        enter(tray.close())
        now = present - timedelta(minutes=63)
        play(hours=1)
        if changes_shift:
            enter([*tray.close(), *tray.open()])
        journal.commit()
    return tray


class SimulatedTable(DemoCroupier):
    """Cards go through a simulated serial shoe and its real driver; decisions are keyed."""

    def __init__(self, table: LiveTable, shoe: Simulator, tray: Tray, seed: int) -> None:
        super().__init__(table)
        self._shoe = shoe
        self._tray = tray
        self._seed = seed

    def work(self) -> None:
        while not self._shoe.wait_for_host(timeout=0.1):
            self.pause(0.1)
        self.key("shuffle")
        self.key("burn none")
        for lines in _rounds(self.table.settings, self._seed, self._tray):
            for line in lines:
                if line in _CARDS:
                    self._shoe.send(line)
                elif self._has_a_shift or not line.startswith("bank"):
                    self.key(line)
                self.pause(_SECONDS_A_LINE * random.uniform(0.4, 1.6))
            self.pause(_SECONDS_TO_PAY)

    @property
    def _has_a_shift(self) -> bool:
        """A visitor may have closed it."""
        shift = self.table.view["shift"]
        return shift is not None and shift["open"]
