"""Where the picture leaves money in doubt: questions that the croupier answers with one touch."""

from dataclasses import dataclass
from typing import Any

from assistant.game import Game, parse
from assistant.game.decisions import may
from assistant.game.faces import Place
from assistant.game.questions import PAST_TENSE, forgotten, offer, questions


@dataclass(frozen=True, slots=True)
class Doubt:
    """A card was taken for a hit, but its hand may have decided otherwise; or it has left the felt."""

    kind: str  # "double", "split", "stand" or "removed".
    input: int
    place: Place | None = None  # Where the card was then: a mend that moves it settles the doubt.

    def question(self, game: Game) -> dict[str, Any] | None:
        """None once it is answered, or if the rules leave no choice."""
        number = game.card_number(self.input)
        if not game.round or not number:
            return None
        card, code = game.round.felt.cards[number - 1], PAST_TENSE.get(self.kind, "card_left")
        hand = card.hand
        if not hand or (code, card.id) in game.round.dismissed or self.place not in (None, card.place):
            return None
        removed = self.kind == "removed"
        yes = parse(f"discard {number}")[0] if removed else forgotten(self.kind, hand, card)
        was_hit = hand.box and not hand.doubled and card in hand.cards[2:]
        could = was_hit and may(game.round.felt, self.kind, hand.first(hand.cards.index(card)))
        if not (removed or could) or not game.allows(yes):
            return None
        answers = [offer("yes", yes), offer("no", f"ok {code} {number}")]
        return {"code": code, "card": number, "box": hand.box, "hand": hand.index, "answers": answers}


def still_open(doubts: list[Doubt], game: Game) -> list[dict[str, Any]]:
    """Their questions, less those that the game asks of its own accord."""
    own = [question for doubt in doubts if (question := doubt.question(game))]
    asked = [(each["code"], each.get("card")) for each in questions(game.round)] if own and game.round else []
    return [question for question in own if (question["code"], question["card"]) not in asked]
