"""Where the picture leaves money in doubt: questions that the croupier answers with one touch."""

from dataclasses import dataclass
from typing import Any

from assistant.game import Game
from assistant.game.corrections.questions import PAST_TENSE, forgotten, offer, questions
from assistant.game.faces import Place
from assistant.game.hands import Dealt, Hand
from assistant.game.play.decisions import may
from assistant.game.play.state import RoundState

Json = dict[str, Any]

_CODES = PAST_TENSE | {"removed": "card_left", "cleared": "cards_missing"}


@dataclass(frozen=True, slots=True)
class Doubt:
    """About one card: it was taken for a hit, but may have followed a "double", a "split" or a "stand"; or it
    was "removed" from its hand; or it ends a hand that was "cleared" early, as a bust one is.
    """

    kind: str
    input: int
    place: Place | None = None  # Where the card was then: a correction that moves it settles the doubt.

    def question(self, game: Game) -> Json | None:
        """None once it is answered, or if the rules leave no choice."""
        number = game.card_number(self.input)
        if not game.round or not number:
            return None
        card, code = game.round.felt.cards[number - 1], _CODES[self.kind]
        hand = card.hand
        if not hand or (code, card.id) in game.round.dismissed or self.place not in (None, card.place):
            return None
        if not (correction := self._correct(card, hand, game.round.felt, game)):
            return None
        answers = [correction, offer("no", f"ok {code} {number}")]
        return {"code": code, "card": number, "box": hand.box, "hand": hand.index, "answers": answers}

    def _correct(self, card: Dealt, hand: Hand, felt: RoundState, game: Game) -> Json | None:
        if self.kind == "removed":
            return offer("yes", f"discard {card.number}")
        if self.kind == "cleared":
            explained = (
                hand.bust or hand.blackjack or hand.surrendered or hand.unread or card is not hand.cards[-1]
            )
            return (
                None
                if explained
                else offer("missed_after", f"insert {_next_hit(hand, felt)} {{face}}@{hand.place}")
            )
        was_hit = hand.box and not hand.doubled and card in hand.cards[2:]
        if not was_hit or not may(felt, self.kind, hand.first(hand.cards.index(card))):
            return None
        if self.kind == "double" and card is not hand.cards[-1]:
            return None
        late_input = forgotten(self.kind, hand, card)
        return offer("yes", late_input) if game.allows(late_input) else None


def still_open(doubts: list[Doubt], game: Game) -> list[Json]:
    """Their questions, less those that the game asks of its own accord."""
    asking = (question for doubt in doubts if (question := doubt.question(game)))
    own = {(question["code"], question["card"]): question for question in asking}
    asked = [(each["code"], each.get("card")) for each in questions(game.round)] if own and game.round else []
    return [question for about, question in own.items() if about not in asked]


def _next_hit(hand: Hand, felt: RoundState) -> int:
    """The number that a further card of this hand would have had."""
    dealt = 2 * len(felt.boxes) + 1 + felt.rules.hole_card
    played = felt.hands[: felt.hands.index(hand) + 1]
    return 1 + max(dealt, *(card.number for each in played for card in each.cards))
