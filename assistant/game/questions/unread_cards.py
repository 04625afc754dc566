"""Questions about cards that are not wholly known, where money turns on what they are."""

from collections.abc import Iterator

from assistant.game import inputs as i
from assistant.game.faces import FACE_DOWN, TEN_VALUES, Face
from assistant.game.hands import Box, Dealt
from assistant.game.kinds import QuestionCode
from assistant.game.play.state import RoundState
from assistant.game.questions.types import Question, action
from assistant.game.sidebets import possible_prizes


def about_faces(felt: RoundState) -> Iterator[Question]:
    for card in felt.cards if felt.vague else ():
        if card.face.whole or felt.hides(card) or card in felt.displaced:
            continue
        guesses = card.draw.guesses if not card.fixed else ()
        if len(guesses) == 2:
            yield _choice("readers_disagree", card, list(guesses))
        elif not card.face.value:
            if card.face is not FACE_DOWN or felt.phase == "waiting":
                yield _choice("name_card", card, list(guesses))
        elif choices := _faces_that_matter(felt, card):
            yield _choice("which_card", card, choices)


def _choice(code: QuestionCode, card: Dealt, faces: list[Face]) -> Question:
    return {
        "code": code,
        "card": card.number,
        "boxes": [],
        "guesses": [guess.name for guess in card.draw.guesses],
        "line": f"fix {card.number} {{face}}",
        "answers": [action("face", i.SetFace(card.number, face), face=face.name) for face in faces],
    }


def _faces_that_matter(felt: RoundState, card: Dealt) -> list[Face]:
    """For a card known only in part: the fewest answers that settle the side bets it counts in."""
    bets = [
        (bet, cards)
        for box in felt.boxes.values()
        for bet, cards in _side_bet_cards(felt, box)
        if card in cards and all(each.face.value for each in cards)
    ]

    def payouts(face: Face) -> list[set[int]]:
        return [
            {
                felt.rules.pays(bet, prize) if prize else -1
                for prize in possible_prizes(
                    bet, tuple(face if each is card else each.face for each in cards)
                )
            }
            for bet, cards in bets
        ]

    open_now = payouts(card.face)
    if all(len(amounts) == 1 for amounts in open_now):
        return []
    if card.face.name == "X*":
        tens = [Face.parse(rank + "*") for rank in TEN_VALUES]
        if all(len(amounts) == 1 for ten in tens for amounts in payouts(ten)):
            return tens
    return [Face.parse(str(candidate)) for candidate in card.face.candidates]


def _side_bet_cards(felt: RoundState, box: Box) -> Iterator[tuple[str, tuple[Dealt, ...]]]:
    for bet in box.sides if box.hands else ():
        cards = (*box.first_cards, *felt.dealer.cards[:1]) if bet == "21+3" else box.first_cards
        if not bet.startswith("hyper") and len(cards) == (3 if bet == "21+3" else 2):
            yield bet, cards
