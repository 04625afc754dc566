"""In a child process: follows the footage through a table, and tells each round once it is complete."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from typing import NamedTuple

from assistant.errors import BadInput
from assistant.game import Rules, parse
from assistant.game import inputs as i
from assistant.readers.sightings import Gap, Health
from assistant.review.queue.child import Tell
from assistant.review.queue.footage import Footage
from assistant.review.queue.rounds import FOOTAGE, FoundRound
from assistant.review.replay import unshuffled
from assistant.store.journal.journal import Journal
from assistant.table.commands import Command
from assistant.table.table import Table

# In seconds. Stakes and cards may lie for hours, and a clip must stay short.
MARGIN = 3.0
BEFORE_THE_CARDS = 12.0
AFTER_THE_CARDS = 120.0
LONGEST_CLIP = 600.0
CARD_IN_HAND = 1.5  # A card is in the picture for this long before it is entered.
_PROGRESS_EVERY = 2.0


class Digests(NamedTuple):
    sha256: list[str]


class Outside(NamedTuple):
    cards: int


class Reached(NamedTuple):
    second: float


class Blind(NamedTuple):
    second: float


@dataclass(frozen=True)
class ReadingJob:
    footage: Footage
    layout: Path
    rules: dict[str, object]
    house_deck: Path | None
    double_sideways: bool
    last_span: tuple[float, float] | None  # Of the last round that is stored, to go on from.
    looks_outside: bool  # The reader sees only the areas, so a box that has none would go unnoticed.

    def __call__(self, tell: Tell) -> None:
        # These bring in the recogniser, which the serving process need not hold in memory.
        from assistant.follow.table.follower import TableFollower
        from assistant.readers.table_camera.camera import table_sightings
        from assistant.readers.table_camera.layout import Layout
        from assistant.setup.auto.glance import cards_outside

        self.footage.check()
        if not all(source.sha256 for source in self.footage.sources):
            tell(Digests(self.footage.digests()))
        # The last round is read again, so that the next is met as it would have been with no break.
        start, stored_until = self.last_span or (0.0, -inf)
        reached, told = start, -inf

        def progress(second: float, _: float | None) -> None:
            nonlocal reached, told
            reached = second
            if second - told >= _PROGRESS_EVERY:
                told = second
                tell(Reached(second))

        follower = TableFollower(double_sideways=self.double_sideways)
        table = Table(Journal(), unshuffled(Rules.from_dict(self.rules)), follower)
        cutter = RoundCutter(table, stored_until)
        files, areas, fps = self.footage.paths, Layout.load(self.layout), self.footage.fps
        fault = None
        try:
            if self.looks_outside:
                tell(Outside(cards_outside(files, areas, self.house_deck, fps)))
            for sighting in table_sightings(files, areas, progress, None, self.house_deck, fps, start):
                is_blind = isinstance(sighting, Gap) or (
                    isinstance(sighting, Health) and sighting.state != "ok"
                )
                if is_blind and sighting.at > stored_until:
                    tell(Blind(sighting.at))
                table.see(sighting, FOOTAGE)
                for found in cutter.note(sighting.at):
                    tell(found)
        except BadInput as error:
            fault = error
        for found in cutter.finish():
            tell(found)
        tell(Reached(reached))
        if fault:
            raise self.footage.trouble("cut_short", fault)


def rounds_in(lines: Iterable[tuple[float, str]], rules: Rules) -> Iterator[FoundRound]:
    """Of footage that has been read already, given as the lines that it became, each with its second."""
    table = Table(Journal(), unshuffled(rules))
    cutter = RoundCutter(table)
    for second, line in lines:
        table.enter(Command("", line, FOOTAGE, supervisor=True))
        yield from cutter.note(second)
    yield from cutter.finish()


@dataclass
class _Lines:
    lines: list[tuple[float, str]] = field(default_factory=list)
    cards: list[float] = field(default_factory=list)  # When each came.
    swept: float = 0.0
    last: float = 0.0  # When the last thing happened to its cards or chips.


class RoundCutter:
    """Sorts a table's lines into rounds. A round's chips may still move until the next one's first card."""

    def __init__(self, table: Table, stored_until: float = -inf) -> None:
        self._table, self._stored_until = table, stored_until
        self._seq = table.journal.head.seq
        self._rounds: dict[int, _Lines] = {}
        self._last_sweep = 0.0

    def note(self, second: float) -> Iterator[FoundRound]:
        """Takes what the table has journalled since the last call."""
        self._take_lines(second)
        under_way = max(
            (n for n, round in self._rounds.items() if round.cards and second > round.cards[0] + MARGIN),
            default=0,
        )
        for number in [number for number in self._rounds if number < under_way]:
            yield from self._cut(number)

    def finish(self) -> Iterator[FoundRound]:
        """A round that the footage ends in the middle of is partial, so it blames nobody."""
        last = self._table.game.round
        if last and not last.finished and (round := self._rounds.get(last.number)):
            round.lines.append((round.lines[-1][0], str(i.PARTIAL)))
        for number in list(self._rounds):
            yield from self._cut(number)

    def _take_lines(self, second: float) -> None:
        journal = self._table.journal
        if not journal.commit() and journal.head.seq == self._seq:
            return
        for entry in journal.entries(after=self._seq):
            if entry.kind == "checkpoint":
                self._rounds[entry.round] = _Lines()
            elif entry.kind == "input" and (round := self._rounds.get(entry.round)):
                (input,) = parse(entry.text)
                input = input.input if isinstance(input, i.Answer) else input  # Rounds are numbered anew.
                round.lines.append((second, str(input)))
                if isinstance(input, i.Draw | i.Holds):
                    round.cards.append(second)
                if input in (i.SWEEP, i.SWEEP_UNSEEN):
                    round.swept = second
                if not isinstance(input, i.StacksFinal):
                    round.last = second
        self._seq = journal.head.seq

    def _cut(self, number: int) -> Iterator[FoundRound]:
        round = self._rounds.pop(number)
        if not round.cards:
            return
        first, last = round.cards[0], round.cards[-1]
        start = max(
            round.lines[0][0] - MARGIN, first - BEFORE_THE_CARDS, min(self._last_sweep, first - 0.5), 0
        )
        next_deal = next((later.cards[0] for later in self._rounds.values() if later.cards), inf)
        end = max(last, round.swept, next_deal - CARD_IN_HAND)
        end = min(end, round.last + MARGIN, last + AFTER_THE_CARDS, start + LONGEST_CLIP)
        self._last_sweep = round.swept
        if first >= self._stored_until:
            yield FoundRound((_tidy(start), _tidy(end)), round.lines)


def _tidy(second: float) -> float:
    return round(second, 2)
