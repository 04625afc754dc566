"""Where the picture leaves money in doubt: questions that the croupier answers with one touch."""

from dataclasses import dataclass
from typing import Literal

from assistant.game.corrections.edits import corrected
from assistant.game.faces import Place
from assistant.game.hands import Dealt, Hand
from assistant.game.kinds import QuestionCode
from assistant.game.play.decisions import may
from assistant.game.play.state import RoundState
from assistant.game.questions.asking import forgotten, questions
from assistant.game.questions.types import Action, Question, action
from assistant.game.round import Round

DoubtKind = Literal["stand", "double", "split", "removed", "cleared"]

_CODES: dict[DoubtKind, QuestionCode] = {
    "stand": "stood",
    "double": "doubled",
    "split": "split",
    "removed": "card_left",
    "cleared": "cards_missing",
}


@dataclass(frozen=True, slots=True)
class Doubt:
    """About one card: it was taken for a hit, but may have followed a "double", a "split" or a "stand"; or it
    was "removed" from its hand; or it ends a hand that was "cleared" early, as a bust one is.
    """

    kind: DoubtKind
    input: int
    place: Place | None = None  # Where the card was then: a correction that moves it settles the doubt.

    def question(self, round: Round) -> Question | None:
        """None once it is answered, or if the rules leave no choice."""
        card = next((card for card in round.felt.cards if card.id == self.input), None)
        if not card:
            return None
        number, code = card.number, _CODES[self.kind]
        hand = card.hand
        if not hand or (code, card.id) in round.dismissed or self.place not in (None, card.place):
            return None
        if not (correction := self._correct(card, hand, round.felt, round)):
            return None
        answers = [correction, action("no", f"ok {code} {number}")]
        return {"code": code, "card": number, "box": hand.box, "hand": hand.index, "answers": answers}

    def _correct(self, card: Dealt, hand: Hand, felt: RoundState, round: Round) -> Action | None:
        if self.kind == "removed":
            return action("yes", f"discard {card.number}")
        if self.kind == "cleared":
            explained = (
                hand.bust or hand.blackjack or hand.surrendered or hand.unread or card is not hand.cards[-1]
            )
            return (
                None
                if explained
                else action("missed_after", f"insert {_next_hit(hand, felt)} {{face}}@{hand.place}")
            )
        was_hit = hand.box and not hand.doubled and card in hand.cards[2:]
        if not was_hit or not may(felt, self.kind, hand.first(hand.cards.index(card))):
            return None
        if self.kind == "double" and card is not hand.cards[-1]:
            return None
        late_input = forgotten(self.kind, hand, card)
        return action("yes", late_input) if corrected(round.script, felt, late_input, -1) else None


def still_open(doubts: list[Doubt], round: Round) -> list[Question]:
    """Their questions, less those that the game asks of its own accord."""
    asking = (question for doubt in doubts if (question := doubt.question(round)))
    own = {(question["code"], question["card"]): question for question in asking}
    asked = [(each["code"], each.get("card")) for each in questions(round)] if own else []
    return [question for about, question in own.items() if about not in asked]


def _next_hit(hand: Hand, felt: RoundState) -> int:
    """The number that a further card of this hand would have had."""
    dealt = 2 * len(felt.boxes) + 1 + felt.rules.hole_card
    played = felt.hands[: felt.hands.index(hand) + 1]
    return 1 + max(dealt, *(card.number for each in played for card in each.cards))
