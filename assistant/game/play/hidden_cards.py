"""Which inputs would give away a face that nobody at the table has seen."""

from assistant.game import inputs as i
from assistant.game.play.state import RoundState


class HiddenCards:
    def __init__(self) -> None:
        self._named_by: dict[int, int] = {}  # Inputs that give a face to an earlier card, and that card's id.
        self._withdrawn: set[int] = set()

    @property
    def any_withdrawn(self) -> bool:
        return bool(self._withdrawn)

    def note_correction(self, correction: i.Input, id: int, felt: RoundState) -> None:
        card = felt.card(getattr(correction, "number", None))
        if card and isinstance(correction, i.SetFace | i.Disagreement):
            self._named_by[id] = card.id
        elif card and isinstance(correction, i.Removal) and correction.kind in ("drop", "withdraw"):
            self.note_withdrawal(card.id, felt)

    def note_withdrawal(self, id: int, felt: RoundState) -> None:
        """A hidden card that is taken back is never turned, so it stays hidden."""
        if id in self.ids(felt):
            self._withdrawn.add(id)

    def ids(self, felt: RoundState) -> set[int]:
        hidden = {*felt.shoe.secret, *self._withdrawn}
        if felt.hole and not felt.hole_turned:
            hidden.add(felt.hole.id)
        hidden.update(id for id, card in self._named_by.items() if card in hidden)
        return {id for id in hidden if id > 0}  # A card that a person gave is no secret, and has no entry.
