"""A run is one trainee's way through one drill. It keeps the right answers, the clock and the score."""

import random
import threading
import time
from collections.abc import Callable
from secrets import token_hex
from statistics import median
from typing import NamedTuple, TypedDict

from assistant.errors import BadInput, quoted
from assistant.game import Rules
from assistant.game.money import in_chips
from assistant.table.practice.drills import DRILLS
from assistant.table.practice.felt import Felt, felt_at
from assistant.table.practice.questions import Answer, Question, Subject, Working

MAX_RUNS = 100  # Of one table. The oldest is forgotten first.


class Score(TypedDict):
    asked: int
    right: int
    seconds: float | None  # The median of the right answers, so that neither a guess nor a break counts.


class Verdict(TypedDict):
    subject: Subject
    felt: Felt  # As it lay when the question was asked.
    is_right: bool
    given: Answer
    right: Answer
    working: Working
    chips: list[list[int]]


class RunView(TypedDict):
    """All that the trainee's browser is told."""

    id: str
    drill: str
    round: int
    rounds: int
    number: int  # Of the question, counted through the run.
    subject: Subject | None  # None once the run is over.
    felt: Felt | None
    verdict: Verdict | None  # On the last answer.
    is_held: bool  # That answer was wrong, and its question stays up until the trainee moves on.
    score: Score
    mistakes: list[Verdict]  # Given once the run is over.
    currency: str
    chips: list[int]
    blackjack_pays: tuple[int, int]


class _Answered(NamedTuple):
    verdict: Verdict
    seconds: float


class Run:
    """A request names the question that it is for, so a repeated or late one changes nothing."""

    def __init__(
        self,
        drill: str,
        rules: Rules,
        trainee: str = "",
        seed: int | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        if drill not in DRILLS:
            raise BadInput(f"there is no drill {quoted(drill)}; there are {', '.join(DRILLS)}")
        if not DRILLS[drill].is_offered(rules):
            raise BadInput(f"this table's rules leave nothing for the drill {quoted(drill)}")
        self.id, self.drill, self.trainee = token_hex(8), drill, trainee
        self._rules, self._chance, self._clock = rules, random.Random(seed), clock
        self._lock = threading.RLock()
        self._answers: list[_Answered] = []
        self._round = self._number = 0
        self._waiting: list[Question] = []
        self._ask_next()

    @property
    def is_over(self) -> bool:
        return self._question is None

    @property
    def score(self) -> Score:
        times = [each.seconds for each in self._answers if each.verdict["is_right"]]
        seconds = round(median(times), 1) if times else None
        return {"asked": len(self._answers), "right": len(times), "seconds": seconds}

    def answer(self, number: int, given: Answer) -> None:
        with self._lock:
            question = self._question
            if question is None or number != self._number or self._is_held:
                return
            verdict = self._judge(question, given)
            self._answers.append(_Answered(verdict, self._clock() - self._asked_at))
            self._known[question.subject] = question.right
            if verdict["is_right"]:
                self._ask_next()

    def move_on(self, number: int) -> None:
        """From a wrong answer. A question cannot be skipped."""
        with self._lock:
            if number == self._number and self._is_held:
                self._ask_next()

    def view(self) -> RunView:
        with self._lock:
            subject = self._question.subject if self._question else None
            verdicts = [each.verdict for each in self._answers]
            return {
                "id": self.id,
                "drill": self.drill,
                "round": self._round,
                "rounds": DRILLS[self.drill].rounds,
                "number": self._number,
                "subject": subject,
                "felt": felt_at(self._dealt, subject, self._known) if subject else None,
                "verdict": verdicts[-1] if verdicts else None,
                "is_held": self._is_held,
                "score": self.score,
                "mistakes": [each for each in verdicts if not each["is_right"]] if self.is_over else [],
                "currency": self._rules.currency,
                "chips": list(self._rules.tray),
                "blackjack_pays": self._rules.blackjack_pays.as_integer_ratio(),
            }

    @property
    def _is_held(self) -> bool:
        return len(self._answers) == self._number

    def _ask_next(self) -> None:
        drill = DRILLS[self.drill]
        if not self._waiting and self._round < drill.rounds:
            self._dealt, self._waiting = drill.deal(self._rules, self._chance)
            self._known: dict[Subject, Answer] = {}
            self._round += 1
        self._question: Question | None = self._waiting.pop(0) if self._waiting else None
        self._number += 1
        self._asked_at = self._clock()

    def _judge(self, question: Question, given: Answer) -> Verdict:
        money = 0 if question.subject.kind == "total" else question.right.amount or 0
        return {
            "subject": question.subject,
            "felt": felt_at(self._dealt, question.subject, self._known),
            "is_right": question.accepts(given),
            "given": given,
            "right": question.right,
            "working": question.working,
            "chips": [] if money % self._rules.smallest_chip else in_chips(money, self._rules.tray),
        }


class Runs:
    """The latest runs at one table. They are kept in memory only."""

    def __init__(self) -> None:
        self._runs: dict[str, Run] = {}
        self._lock = threading.Lock()

    def add(self, run: Run) -> None:
        with self._lock:
            self._runs[run.id] = run
            if len(self._runs) > MAX_RUNS:
                del self._runs[next(iter(self._runs))]

    def find(self, id: str) -> Run | None:
        return self._runs.get(id)

    def finished(self) -> list[Run]:
        """The last to begin comes first."""
        with self._lock:
            return [run for run in reversed(self._runs.values()) if run.is_over]
