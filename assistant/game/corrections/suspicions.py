"""What readers have said that they could not see, and which questions a person has answered."""

from typing import NamedTuple

from assistant.game import inputs as i
from assistant.game.corrections.misfits import misfits
from assistant.game.faces import Place
from assistant.game.kinds import UnclearKind
from assistant.game.play.state import RoundState


class UnclearCard(NamedTuple):
    id: int  # Of the reader's input.
    kind: UnclearKind
    card: int  # The card's id.
    place: Place | None  # Where it lay then: a correction that moves it ends the doubt.


class Suspicions:
    def __init__(self) -> None:
        self.gap: int | None = None  # The last input that said cards may have been missed.
        self.gap_in_play: int | None = None  # The last such that came before the result.
        self.lagged: int | None = None  # The last that said a key and a card may have changed places.
        self.unclear: dict[tuple[UnclearKind, int], UnclearCard] = {}
        self.checked: dict[int, object] = {}  # Each box's contents when a camera had a clear view of them.
        self.vouched_for: dict[int, object] = {}  # The same, when they were said to be as shown.
        self._answered: dict[tuple[str, int | None], int] = {}
        self._accepted: set[tuple[str, int]] = set()  # Cards and keys that are agreed to have no place.

    def note_gap(self, id: int, in_play: bool) -> None:
        self.gap = id
        if in_play:
            self.gap_in_play = id

    def note_unclear(self, unclear: i.Unclear, felt: RoundState, id: int) -> None:
        if card := felt.card(unclear.number):
            self.unclear[unclear.kind, card.id] = UnclearCard(id, unclear.kind, card.id, card.place)

    def answer(self, dismissal: i.Dismissal, felt: RoundState, id: int) -> None:
        question, card = dismissal.question, felt.card(dismissal.number)
        self._answered[question, card.id if card else None] = id
        if question in ("not_seen", "differs") and card and card.hand:
            self.vouched_for[card.hand.box] = felt.contents(card.hand.box)
        elif question == "not_seen":
            self.vouched_for = {box: felt.contents(box) for box in (0, *felt.boxes)}
        if question == "spare_card":
            self._accepted.update((question, spare.id) for spare in felt.spare if card in (None, spare))
            return
        for misfit in misfits(felt):
            if misfit.kind == question or (
                question == "who_insured" and isinstance(misfit.input, i.Insurance)
            ):
                self._accepted.add((misfit.kind, misfit.id))

    def is_answered(self, question: str, card: int | None = None, since: int = 0) -> bool:
        """An answer covers only what came before it."""
        return self._answered.get((question, card), -1) >= since

    def is_accepted(self, kind: str, id: int) -> bool:
        return (kind, id) in self._accepted
