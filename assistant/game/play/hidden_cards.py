"""Which inputs would give away a face that nobody at the table has seen."""

from assistant.game.play.state import RoundState


class HiddenCards:
    def __init__(self) -> None:
        self._named_by: dict[int, int] = {}  # Inputs that give a face to an earlier card, and that card's id.
        self._withdrawn: set[int] = set()

    @property
    def any_withdrawn(self) -> bool:
        return bool(self._withdrawn)

    def note_naming(self, id: int, card_id: int) -> None:
        self._named_by[id] = card_id

    def note_withdrawal(self, id: int, felt: RoundState) -> None:
        """A hidden card that is taken back is never turned, so it stays hidden."""
        if id in self.ids(felt):
            self._withdrawn.add(id)

    def ids(self, felt: RoundState) -> set[int]:
        hidden = {*felt.shoe.secret, *self._withdrawn}
        if felt.hole and not felt.hole_turned:
            hidden.add(felt.hole.id)
        return hidden | {id for id, card in self._named_by.items() if card in hidden}
