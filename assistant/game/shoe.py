"""What has left the shoe since the shuffle. None of it is ever shown."""

from dataclasses import dataclass, field
from typing import Any

from assistant.game.faces import Face

IMPOSSIBLE_CARDS_SHOWN = 3  # After these, "New shoe?" stands in for a flood of alerts.


@dataclass(slots=True)
class Shoe:
    number: int = 1
    used: bool = False
    burns_owed: int = 0
    cut: bool = False
    empty: bool = False
    impossible: int = 0
    vouched: bool = False  # The croupier has said that no shuffle was missed.
    seen: dict[str, int] = field(default_factory=dict)
    secret: list[int] = field(default_factory=list)  # Ids of inputs that stay hidden until the shoe ends.

    def copy(self) -> "Shoe":
        return Shoe(
            self.number, self.used, self.burns_owed, self.cut, self.empty, self.impossible, self.vouched,
            self.seen.copy(), self.secret.copy(),
        )  # fmt: skip

    def shuffled(self, burns: int) -> "Shoe":
        return Shoe(self.number + self.used, burns_owed=burns)

    def count(self, face: Face, decks: int) -> bool:
        """Notes a card, and says whether it is one copy too many."""
        self.used = True
        if len(face.candidates) > 1:
            return False
        copies = self.seen[face.name] = self.seen.get(face.name, 0) + 1
        self.impossible += copies > decks
        return copies > decks

    def uncount(self, face: Face, decks: int) -> None:
        if copies := self.seen.get(face.name):
            self.seen[face.name] = copies - 1
            self.impossible -= copies > decks

    def take_back(self) -> None:
        """A continuous shuffler has been given the round's cards."""
        self.seen.clear()
        self.impossible = 0

    @property
    def seems_new(self) -> bool:
        return self.impossible > 1 and not self.vouched

    @property
    def flooded(self) -> bool:
        return self.impossible > IMPOSSIBLE_CARDS_SHOWN and not self.vouched

    def to_dict(self) -> dict[str, Any]:
        shoe = self.copy()
        return {name: getattr(shoe, name) for name in self.__slots__}
