"""The count of a table's decks before play."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, TypedDict

from assistant.cards import DECK
from assistant.game.inputs import UNDO, Behind, Bet, Check, Draw, Input, Repeat, Side, Stake

MAX_CARDS_CHECKED = 1000  # In one deck's check: two whole shoes tipped in by mistake.

_NAMES = [str(card) for card in DECK]


class CheckedDeck(TypedDict):
    deck: int
    missing: list[str]
    extra: list[str]  # "?" is a card that was left doubtful.


class CheckOutcome(TypedDict):
    verdict: Literal["passed", "failed", "unfinished"]
    decks: int  # How many were checked.
    faults: list[CheckedDeck]


def is_faulty(deck: CheckedDeck) -> bool:
    return bool(deck["missing"] or deck["extra"])


@dataclass
class DeckCheck:
    """One deck at a time. After the last, each faulty one comes back as it was counted, to be put right.

    A doubtful card is kept as the reader's guess and a question mark.
    """

    cards: list[str] = field(default_factory=list)
    done: list[CheckedDeck] = field(default_factory=list)
    deck: int = 1
    wagers_since: int = 0  # Keyed since the count last changed. `undo` takes those back first.
    begun: bool = False  # It stays so, or wiping a bad count would pass for never having made one.

    @property
    def missing(self) -> list[str]:
        seen = set(self.cards)
        return [name for name in _NAMES if name not in seen]

    @property
    def extra(self) -> list[str]:
        copies = Counter(self.cards)
        return [name for name in _NAMES for _ in range(copies[name] - 1)]

    @property
    def doubtful(self) -> list[str]:
        return [name for name in self.cards if name.endswith("?")]

    def is_over(self, decks: int) -> bool:
        return self.deck > decks

    def outcome(self, decks: int) -> CheckOutcome:
        """The deck in hand counts without a `check next` if it is whole, or no other is left to count."""
        in_hand = self._in_hand()
        is_last = self.deck == decks or len(self.done) >= decks
        done = self._done_with(in_hand) if self.cards and (is_last or not is_faulty(in_hand)) else self.done
        faults = list(filter(is_faulty, done))
        return {
            "verdict": "failed" if faults else "passed" if len(done) >= decks else "unfinished",
            "decks": len(done),
            "faults": faults,
        }

    def follow_keys(self, input: Input) -> bool:
        """Says whether the input is an `undo` of a wager, and so is not for the count."""
        undoes_wager = input == UNDO and self.wagers_since > 0
        if isinstance(input, Draw | Check):
            self.wagers_since = 0
        elif isinstance(input, Bet | Repeat | Behind | Side | Stake):
            self.wagers_since += 1
        elif undoes_wager:
            self.wagers_since -= 1
        return undoes_wager

    def apply(self, input: Input, decks: int) -> None:
        match input:
            case Check("again") if self.is_over(decks):
                self.cards, self.done, self.deck = [], [], 1
            case _ if self.is_over(decks):
                pass
            case Draw(face, guesses=guesses):
                self._add(face.name if face.whole else f"{guesses[0] if guesses else ''}?")
            case Check("add", face):
                self._add(str(face))
            case Check("remove", face) if str(face) in self.cards:
                self.cards.remove(str(face))
            case Check("confirm" | "dismiss", face) if self.doubtful:
                self.cards.remove(self.doubtful[0])
                if face:
                    self._add(face.name)
            case Check("again"):
                self.cards = []
            case Check("next") if self.cards:
                self._take_next(decks)
            case _ if input == UNDO and self.cards:
                self.cards.pop()

    def _add(self, name: str) -> None:
        self.begun = True
        if len(self.cards) < MAX_CARDS_CHECKED:
            self.cards.append(name)

    def _in_hand(self) -> CheckedDeck:
        return {"deck": self.deck, "missing": self.missing, "extra": self.extra + ["?"] * len(self.doubtful)}

    def _done_with(self, deck: CheckedDeck) -> list[CheckedDeck]:
        return [*self.done[: self.deck - 1], deck, *self.done[self.deck :]]

    def _take_next(self, decks: int) -> None:
        self.done = self._done_with(self._in_hand())
        in_turn = self.done[self.deck :] + self.done[: self.deck]
        faulty = next(filter(is_faulty, in_turn), None)
        if faulty and len(self.done) >= decks:
            self.deck = faulty["deck"]
            self.cards = [name for name in _NAMES if name not in faulty["missing"]] + faulty["extra"]
        else:
            self.cards, self.deck = [], len(self.done) + 1
