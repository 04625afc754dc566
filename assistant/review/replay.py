"""Sending recorded keys and sightings through a table whose journal is thrown away."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import inf
from typing import NamedTuple

from assistant.errors import BadInput
from assistant.follow.follower import Follower
from assistant.game import Report, Rules, report_of
from assistant.game.round import Round
from assistant.readers.sightings import Gap, Health, Passed, Sighting
from assistant.readers.table_camera.sightings import FeltSeen
from assistant.review.logfiles import Line
from assistant.store.journal.journal import Journal, utc_now
from assistant.table.commands import Command
from assistant.table.ordering import Sequencer
from assistant.table.table import Table

_LINES_A_COMMIT = 500


class ReaderFault(NamedTuple):
    at: float
    cause: str


def unshuffled(rules: Rules) -> Rules:
    """A camera above sees no shuffle. If cards were counted across rounds, they would turn "impossible"."""
    return replace(rules, shuffler="continuous")


def _has_an_amount(round: Round) -> bool:
    return any(box.confirmed_stakes for box in round.felt.boxes.values())


class Replay:
    def __init__(self, rules: Rules, follower: Follower | None = None, *, is_video: bool = False) -> None:
        self._is_video = is_video
        began = utc_now()  # When each line was replayed tells nobody anything, and is slow to write down.
        self.table = Table(Journal(clock=lambda: began), rules, follower)
        self.faults: list[ReaderFault] = []
        self.remarks: list[str] = []  # What whoever reads the rounds should know of how they were got.
        self.cards_seen = 0  # That left the shoe, or the most that lay in the areas at once.
        self._spans: dict[int, tuple[float, float]] = {}  # When each round of a recording began and ended.

    def play(self, lines: Iterable[Line]) -> None:
        for count, line in enumerate(lines, 1):
            self._enter(line)
            if count % _LINES_A_COMMIT == 0:
                self.table.journal.commit()

    def watch(self, sightings: Iterable[Sighting], keys: Iterable[Line] = ()) -> None:
        """Both are in order of time. If the footage breaks off, what came before the break is kept."""
        sequencer: Sequencer[Line] = Sequencer()
        happenings: tuple[Iterable[Sighting | Line], ...] = (sightings, keys)
        try:
            for item in heapq.merge(*happenings, key=lambda item: item.at):
                self._release(sequencer, item.at)  # Keys that had waited long enough before this happened.
                self._note(item)
                if isinstance(item, Line):
                    sequencer.add_key(item, item.at, item.at)
                else:
                    sequencer.add(item, item.at)
        finally:
            self._release(sequencer, inf)

    def rounds(self) -> Iterator[Report]:
        """Every round in its final state, the one left unfinished included."""
        journal, last = self.table.journal, self.table.game.round
        journal.commit()
        yield from map(self._timed, journal.final_results())
        only_seated = self._is_video and last and not last.felt.cards and not _has_an_amount(last)
        if last and not (last.finished or only_seated):
            cut_off: Report = report_of(last) | {"partial": True, "alerts": []}
            yield self._timed(cut_off if self._is_video else report_of(last))

    @property
    def is_empty(self) -> bool:
        return next(self.rounds(), None) is None

    def _timed(self, report: Report) -> Report:
        span = self._spans.get(report["round"])
        return report | {"began": round(span[0], 2), "ended": round(span[1], 2)} if span else report

    def _note(self, item: Sighting | Line) -> None:
        if isinstance(item, Passed):
            self.cards_seen += 1
        elif isinstance(item, FeltSeen):
            self.cards_seen = max(self.cards_seen, len(item.cards))
        elif isinstance(item, Health) and item.state != "ok":
            self.faults.append(ReaderFault(item.at, item.detail or item.problem))
        elif isinstance(item, Gap):
            self.faults.append(ReaderFault(item.at, f"cards may have been missed ({item.reason})"))

    def _release(self, sequencer: Sequencer[Line], now: float) -> None:
        for item, _ in sequencer.due(now):
            written = self.table.journal.head.seq
            if isinstance(item, Line):
                self._enter(item)
            else:
                self.table.see(item, "footage")
            if self._is_video and self.table.journal.head.seq > written and (round := self.table.game.round):
                self._spans[round.number] = self._spans.get(round.number, (item.at,))[0], item.at

    def _enter(self, line: Line) -> None:
        id = f"{line.number:09}"  # Ids that sort as they come are the quickest to index.
        try:
            self.table.enter(Command(id, line.text, source="replay", supervisor=True))
        except BadInput as error:
            raise line.complaint(error) from None
