"""Everything that can happen at a table. `str()` of an input is its line in the table log."""

import json
from dataclasses import dataclass, replace
from typing import NamedTuple

from assistant.game.faces import UNREAD, Face, Place, of_value
from assistant.game.kinds import (
    CheckAction,
    DebtEnd,
    DecisionKind,
    MispayEnd,
    RemovalKind,
    RulingKind,
    StakeVerb,
    TableMode,
    UnclearKind,
)
from assistant.game.money import Gain, short_money
from assistant.game.rules import Rules

DECISIONS: tuple[DecisionKind, ...] = ("stand", "double", "split", "surrender")
STACK_MARKS = ("changed", "unsure", "swept")


class Input:
    __slots__ = ()


def who(box: int, bettor: int) -> str:
    return str(box) if bettor == 1 else f"{box}/{bettor}"


class WagerId(NamedTuple):
    """A bettor's main stake on a box, or the holder's side bet."""

    box: int
    bettor: int = 1
    bet: str | None = None

    def __str__(self) -> str:
        return _line(who(self.box, self.bettor), self.bet)


def _line(*words: object) -> str:
    return " ".join([str(word) for word in words if word is not None])


@dataclass(frozen=True, slots=True)
class Signal(Input):
    """A line that is only its words."""

    words: str

    def __str__(self) -> str:
        return self.words


ABANDON, CUT, EMPTY, GAP = Signal("abandon"), Signal("cut"), Signal("empty"), Signal("gap")
LAST, LAST_OFF, NO_BURN, PEEK = Signal("last"), Signal("last off"), Signal("burn none"), Signal("peek")
FAULT = Signal("fault")
KEPT = Signal("kept")  # The input before came from another screen than the one with the undo key.
RESCAN = Signal("rescan")  # A reader dropped a code as a repeat.
LAGGED = Signal("lagged")  # A key or a card came late, so the two may have changed places.
WATCHED, PARTIAL, SWEEP_UNSEEN = Signal("watched"), Signal("partial"), Signal("sweep unseen")
APPROVE, RECLAIM, SWEEP, UNDO = Signal("approve"), Signal("reclaim"), Signal("sweep"), Signal("undo")


@dataclass(frozen=True, slots=True)
class RefusedLine(Input):
    """A bank line that came at the wrong moment. The game only raises its alert."""

    line: str

    def __str__(self) -> str:
        return f"refused {self.line}"


@dataclass(frozen=True, slots=True)
class Bet(Input):
    box: int
    amount: int | None

    def __str__(self) -> str:
        return f"play {self.box}" if self.amount is None else f"bet {self.box} {short_money(self.amount)}"


@dataclass(frozen=True, slots=True)
class Stake(Input):
    """A wager's amount: as a person keyed it, as the display asked for it, or as a bet sensor saw it."""

    box: int
    bettor: int
    amount: int  # Nothing, for chips that have gone.
    bet: str | None = None
    verb: StakeVerb = "stake"

    @property
    def wager(self) -> WagerId:
        return WagerId(self.box, self.bettor, self.bet)

    def __str__(self) -> str:
        if self.verb == "pulled":
            return _line(self.verb, self.wager)
        return _line(self.verb, self.wager, short_money(self.amount) if self.amount else "none")


@dataclass(frozen=True, slots=True)
class Behind(Input):
    box: int
    amount: int

    def __str__(self) -> str:
        return f"behind {self.box} {short_money(self.amount)}"


@dataclass(frozen=True, slots=True)
class Side(Input):
    box: int
    bet: str
    amount: int

    def __str__(self) -> str:
        return f"side {self.box} {self.bet} {short_money(self.amount)}"


@dataclass(frozen=True, slots=True)
class Repeat(Input):
    reclaim: bool = False
    amounts: bool = True  # Or the boxes alone.

    def __str__(self) -> str:
        if self.amounts:
            return "next" if self.reclaim else "repeat"
        return "carry next" if self.reclaim else "carry"


@dataclass(frozen=True, slots=True)
class Confirm(Input):
    box: int | None

    def __str__(self) -> str:
        return _line("confirm", self.box)


@dataclass(frozen=True, slots=True)
class Clear(Input):
    """A box, a bettor behind or a wager that is not there after all."""

    box: int
    bettor: int = 1
    wager: str | None = None
    by_reader: bool = False  # Its spot is empty. Unlike a person's word, that does not keep a card from it.

    @property
    def whole_box(self) -> bool:
        return self.bettor == 1 and self.wager is None

    def __str__(self) -> str:
        return _line("seen" if self.by_reader else None, "clear", who(self.box, self.bettor), self.wager)


@dataclass(frozen=True, slots=True)
class Draw(Input):
    """A card that left the shoe. One guess means an unsure reader; two, readers that disagree."""

    face: Face
    place: Place | None = None
    sideways: bool = False
    guesses: tuple[Face, ...] = ()

    def doubted(self, *guesses: Face) -> "Draw":
        agreed = len(guesses) == 2 and guesses[0].value == guesses[1].value != 0
        return replace(self, face=of_value(guesses[0].value) if agreed else UNREAD, guesses=guesses)

    def named(self, face: Face) -> "Draw":
        return replace(self, face=face, guesses=())

    def __str__(self) -> str:
        name = "".join(f"{guess}?" for guess in self.guesses) if self.guesses else self.face.name
        return f"{name}@{self.place}{'+' * self.sideways}" if self.place else name


@dataclass(frozen=True, slots=True)
class Decision(Input):
    kind: DecisionKind
    place: Place | None = None
    seen: bool = False  # By the table camera, which implies the stands before it.

    def __str__(self) -> str:
        return _line("seen" if self.seen else None, self.kind, self.place)


@dataclass(frozen=True, slots=True)
class Insurance(Input):
    box: int
    bettor: int = 1
    even_money: bool = False

    def __str__(self) -> str:
        return _line("even" if self.even_money else "insure", who(self.box, self.bettor))


@dataclass(frozen=True, slots=True)
class Decline(Input):
    box: int
    bettor: int
    of: tuple[DecisionKind, int] | None = None  # The game fills in the double or split, and its hand.

    def __str__(self) -> str:
        return f"decline {who(self.box, self.bettor)}"


@dataclass(frozen=True, slots=True)
class Turn(Input):
    face: Face = UNREAD

    def __str__(self) -> str:
        return f"turn {self.face}"


@dataclass(frozen=True, slots=True)
class Shuffle(Input):
    burns: int = 0  # The game fills this in from the rules.

    def __str__(self) -> str:
        return "shuffle"


@dataclass(frozen=True, slots=True)
class Burn(Input):
    faces: tuple[Face, ...]

    def __str__(self) -> str:
        return _line("burn", *self.faces)


@dataclass(frozen=True, slots=True)
class BurnDue(Input):
    count: int = 1
    for_new_dealer: bool = False  # The game owes these itself, as many as the rules say.

    def __str__(self) -> str:
        return "burn next"


@dataclass(frozen=True, slots=True)
class SetFace(Input):
    number: int
    face: Face
    by_reader: bool = False

    def __str__(self) -> str:
        return _line("name" if self.by_reader else "fix", self.number, self.face)


@dataclass(frozen=True, slots=True)
class SetPlace(Input):
    number: int
    place: Place
    sideways: bool = False
    by_reader: bool = False

    def __str__(self) -> str:
        return f"{'place' if self.by_reader else 'move'} {self.number} {self.place}{'+' * self.sideways}"


@dataclass(frozen=True, slots=True)
class Disagreement(Input):
    number: int
    faces: tuple[Face, Face]

    def __str__(self) -> str:
        return _line("disagree", self.number, *self.faces)


@dataclass(frozen=True, slots=True)
class DuplicateTag(Input):
    """A tagged card has left the shoe for the second time since the shuffle."""

    number: int  # In a script, the card's id.

    def __str__(self) -> str:
        return f"repeated {self.number}"


class StatedHand(NamedTuple):
    faces: tuple[Face, ...]
    doubled: bool = False
    in_turn: bool = False

    def __str__(self) -> str:
        return f"{_line(*self.faces) or 'none'}{'+' * self.doubled}{' ...' * self.in_turn}"


@dataclass(frozen=True, slots=True)
class StatedBox:
    box: int  # The dealer's is 0.
    hands: tuple[StatedHand, ...]
    surrendered: bool | None = None  # None leaves that as it is.

    def __str__(self) -> str:
        surrender = {True: "surrendered", False: "played", None: None}[self.surrendered]
        return _line(Place(self.box), " | ".join(map(str, self.hands)), surrender)


@dataclass(frozen=True, slots=True)
class Holds(Input):
    """A statement of what these boxes hold, whatever was read or keyed."""

    boxes: tuple[StatedBox, ...]
    by_reader: bool = False

    @property
    def numbers(self) -> list[int]:
        return [box.box for box in self.boxes]

    @property
    def turn(self) -> Place | None:
        """The hand that is said to be in turn."""
        hands = ((box.box, index, hand) for box in self.boxes for index, hand in enumerate(box.hands, 1))
        return next((Place(box, index) for box, index, hand in hands if hand.in_turn), None)

    def without(self, *numbers: int) -> "Holds":
        return replace(self, boxes=tuple(box for box in self.boxes if box.box not in numbers))

    def __str__(self) -> str:
        return _line("seen" if self.by_reader else None, "holds", " and ".join(map(str, self.boxes)))


@dataclass(frozen=True, slots=True)
class Pair(Input):
    """Which of a box's split hands began with the second card of the deal."""

    box: int
    face: Face

    def __str__(self) -> str:
        return f"pair {self.box} {self.face}"


@dataclass(frozen=True, slots=True)
class Insertion(Input):
    number: int
    draw: Draw
    after: bool = False

    def __str__(self) -> str:
        return _line("insert", "after" if self.after else None, self.number, self.draw)


@dataclass(frozen=True, slots=True)
class Removal(Input):
    kind: RemovalKind
    number: int

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"


@dataclass(frozen=True, slots=True)
class LateInput(Input):
    """Something that happened and was not keyed at the time."""

    input: Input
    before: int | None = None

    def __str__(self) -> str:
        return f"did {self.input}" + (f" before {self.before}" if self.before else "")


@dataclass(frozen=True, slots=True)
class Retraction(Input):
    place: Place

    def __str__(self) -> str:
        return f"retract {self.place}"


@dataclass(frozen=True, slots=True)
class Dismissal(Input):
    question: str
    number: int | None = None

    def __str__(self) -> str:
        return _line("ok", self.question, self.number)


@dataclass(frozen=True, slots=True)
class Unclear(Input):
    """A reader could not tell what happened as this card came, or to it since."""

    kind: UnclearKind
    number: int

    def __str__(self) -> str:
        return f"unclear {self.kind} {self.number}"


@dataclass(frozen=True, slots=True)
class Checked(Input):
    """A camera's clear view of these boxes agreed with the round. The dealer's is box 0."""

    boxes: tuple[int, ...]

    def __str__(self) -> str:
        return _line("checked", *map(Place, self.boxes))


@dataclass(frozen=True, slots=True)
class Stacks(Input):
    """All that a camera has seen become of the stacks of chips at a box's spot, in this round so far."""

    box: int
    staked: int  # How many lay there at the first card.
    added: int = 0  # By a player, while they were at stake.
    given: int = 0  # By the dealer, less those that the dealer took.
    changed: bool = False  # A player took a stake, or left another chip on top of one.
    unsure: bool = False  # The dealer may have done more, out of view.
    swept: bool = False  # The spot has been seen clearly since the cards were swept.

    @property
    def marks(self) -> list[str]:
        return [mark for mark in STACK_MARKS if getattr(self, mark)]

    def __str__(self) -> str:
        counts = (f"{name} {count}" for name in ("added", "given") if (count := getattr(self, name)))
        return _line("stacks", self.box, self.staked, *counts, *self.marks)


@dataclass(frozen=True, slots=True)
class StacksFinal(Input):
    """It is too late to put a mispay right."""

    def __str__(self) -> str:
        return "stacks final"


@dataclass(frozen=True, slots=True)
class Answer(Input):
    """An answer about the round before, given while its payouts are still on the screen."""

    round: int
    input: Input

    def __str__(self) -> str:
        return f"answer {self.round} {self.input}"


@dataclass(frozen=True, slots=True)
class Story(Input):
    """Names the story that is shown after the correction on the next line."""

    position: int = 0  # Which of the moments at which the slip may have happened.
    keys_moved: int = 0  # So many keys after it go to the hand then in turn. The rest stay with their hands.
    late: bool = False  # The forgotten key was pressed after all, too late, and does not count twice.

    def __str__(self) -> str:
        return _line("story", self.position, self.keys_moved, "late" if self.late else None)


@dataclass(frozen=True, slots=True)
class Format(Input):
    """The lines that follow were journalled in this version, and keep the meaning that they had there."""

    version: int

    def __str__(self) -> str:
        return f"format {self.version}"


@dataclass(frozen=True, slots=True)
class BalanceEntry(Input):
    """A supervisor's word on a box's chips."""

    round: int
    box: int


@dataclass(frozen=True, slots=True)
class ChipsMoved(BalanceEntry):
    gain: Gain

    def __str__(self) -> str:
        return f"moved {self.round} {self.box} {self.gain}"


@dataclass(frozen=True, slots=True)
class DebtClosed(BalanceEntry):
    how: DebtEnd

    def __str__(self) -> str:
        return f"owed {self.round} {self.box} {self.how}"


class WagerName(NamedTuple):
    """One bettor's wager on a box, as a person names it."""

    kind: str  # main, insurance, or a side bet's name
    hand: int = 0  # Of a split.
    bettor: int = 1

    def __str__(self) -> str:
        return self.kind + f".{self.hand}" * bool(self.hand) + f"/{self.bettor}" * (self.bettor > 1)

    def covers(self, kind: str, hand: int, bettor: int) -> bool:
        return (self.kind, self.bettor) == (kind, bettor) and self.hand in (0, hand)


@dataclass(frozen=True, slots=True)
class Mispaid(BalanceEntry):
    """The ledger's entry for a mispay in the logbook. `due` and `paid` are what the wager gains."""

    wager: WagerName | None
    due: int
    paid: int
    end: MispayEnd
    struck: bool = False  # It takes back the same entry.

    def __str__(self) -> str:
        on = f" on {self.wager}" if self.wager else ""
        terms = f"due {Gain(self.due)} paid {Gain(self.paid)} {self.end}"
        return f"mispaid {self.round} {self.box}{on} {terms}{' struck' * self.struck}"


@dataclass(frozen=True, slots=True)
class StateChange(Input):
    state: TableMode

    def __str__(self) -> str:
        return f"table {self.state}"


@dataclass(frozen=True, slots=True)
class DealerChange(Input):
    name: str

    def __str__(self) -> str:
        return f"dealer {self.name}"


@dataclass(frozen=True, slots=True)
class Limits(Input):
    least: int
    most: int
    bet: str | None = None  # A side bet, whose own limits these are.

    def __str__(self) -> str:
        return _line("limits", self.bet, short_money(self.least), short_money(self.most))


@dataclass(frozen=True, slots=True)
class RulesChange(Input):
    rules: Rules

    def __str__(self) -> str:
        text = json.dumps(self.rules.to_dict(), separators=(",", ":"))
        return "rules " + text.replace("#", "\\u0023")  # Or it would start a comment.


@dataclass(frozen=True, slots=True)
class Numbering(Input):
    """Gives the next round its number, in a log that was cut from the middle of a night."""

    number: int

    def __str__(self) -> str:
        return f"round {self.number}"


@dataclass(frozen=True, slots=True)
class Check(Input):
    action: CheckAction
    face: Face | None = None

    def __str__(self) -> str:
        return _line("check", self.action, self.face)


@dataclass(frozen=True, slots=True)
class Ruling(Input):
    kind: RulingKind
    round: int
    reason: str
    faces: tuple[Face, ...] = ()
    alert: int | None = None
    amendment: Input | None = None

    def __str__(self) -> str:
        return _line(self.kind, self.round, *self.faces, self.alert, self.amendment, "because", self.reason)
