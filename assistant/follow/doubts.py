"""Where the picture leaves money in doubt: questions that the croupier answers with one touch."""

from dataclasses import dataclass
from typing import Any, Literal

from assistant.game import Game
from assistant.game.questions import PAST_TENSE, forgotten, offer


@dataclass(frozen=True, slots=True)
class Doubt:
    """Perhaps the hand that took this card had decided something before it; or the card was taken away."""

    kind: Literal["double", "split", "stand", "removed"]
    input: int

    def question(self, game: Game) -> dict[str, Any] | None:
        """None once it is answered, or if the rules leave no choice."""
        number = game.card_number(self.input)
        if not game.round or not number:
            return None
        card = game.round.felt.cards[number - 1]
        code = PAST_TENSE.get(self.kind, "card_removed")
        if not card.hand or (code, card.id) in game.round.dismissed:
            return None
        if self.kind == "removed":
            yes = offer("yes", f"discard {number}")
        elif game.allows(omission := forgotten(self.kind, card.hand, card)):
            yes = offer("yes", omission)
        else:
            return None
        if self.kind == "split" and len(card.hand.cards) < 3:
            return None
        answers = [yes, offer("no", f"ok {code} {number}")]
        return {"code": code, "card": number, "box": card.hand.box, "hand": card.hand.index, "answers": answers}
