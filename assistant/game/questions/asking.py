"""What to ask the croupier, without stopping play. A question never changes the round by itself."""

from collections.abc import Iterator

from assistant.game import inputs as i
from assistant.game.corrections.edits import corrected
from assistant.game.corrections.unlikely_play import UnlikelyPlay, late_keys, unlikely_play
from assistant.game.faces import FACE_DOWN, TEN_VALUES, Face, Place
from assistant.game.hands import Box, Dealt, Hand
from assistant.game.kinds import (
    DecisionKind,
    QuestionCode,
)
from assistant.game.money import Multiple
from assistant.game.play.fold import fold
from assistant.game.play.state import RoundState
from assistant.game.questions.types import Question, action
from assistant.game.round import Round
from assistant.game.sidebets import possible_prizes

_PLAUSIBLE = 2  # Up to this weight, an pattern is play that people do choose.

PAST_TENSE: dict[DecisionKind, QuestionCode] = {
    "stand": "stood",
    "double": "doubled",
    "split": "split",
    "surrender": "surrendered",
    "hit": "hit",
}


def forgotten(kind: DecisionKind, hand: Hand, card: Dealt | None) -> i.LateInput:
    return i.LateInput(i.Decision(kind, Place(hand.box, hand.index)), card.number if card else None)


def questions(round: Round) -> list[Question]:
    felt = round.felt
    if felt.void or felt.abandoned:
        return []
    return [
        *_about_faces(felt),
        *_about_the_round(round),
        *_about_keys(round),
        *_about_insurance(round),
        *_about_spare_cards(round),
    ]


def _yes_or_no(code: QuestionCode, yes: i.Input, card: Dealt | None = None) -> Question:
    answers = [action("yes", yes), action("no", i.Dismissal(code, card.number if card else None))]
    question: Question = {"code": code, "answers": answers}
    return question | {"card": card.number} if card else question


def _about_faces(felt: RoundState) -> Iterator[Question]:
    for card in felt.cards if felt.vague else ():
        if card.face.whole or felt.hides(card):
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


def _about_the_round(round: Round) -> Iterator[Question]:
    felt, dismissed = round.felt, round.dismissed
    if "gap" in round.notices and ("cards_missing", None) not in dismissed:
        answers = [action("no", i.Dismissal("cards_missing"))]
        if felt.boxes:
            answers += [
                action("missed_after", f"insert {len(felt.cards) + 1} {{face}}"),
                action("abandon", i.ABANDON),
            ]
        yield {"code": "cards_missing", "answers": answers}
    if felt.shoe.seems_new:
        yield _yes_or_no("new_shoe", i.LateInput(i.Shuffle()))
    claimable = [step.input for step in felt.carryover.spare if isinstance(step.input, i.Draw)]
    if claimable and felt.boxes and not felt.reclaimed and ("first_card", None) not in dismissed:
        yield _yes_or_no("first_card", i.RECLAIM) | {"faces": [draw.face.name for draw in claimable]}
    keep_coming = sum(isinstance(step.input, i.Draw) for step in round.steps_after_result()) > 1
    if keep_coming and (felt.boxes or felt.carryover.seats) and ("new_round", None) not in dismissed:
        yield _yes_or_no("new_round", i.Repeat(reclaim=True))


def _about_keys(round: Round) -> Iterator[Question]:
    asked = set(round.dismissed)
    for kind, hand, card, _ in sorted(_suspects(round), key=lambda odd: odd.card.number):
        code = PAST_TENSE[kind]
        if (code, card.id) not in asked:
            asked.add((code, card.id))
            yield _yes_or_no(code, forgotten(kind, hand, card), card) | {"box": hand.box, "hand": hand.index}


def _suspects(round: Round) -> Iterator[UnlikelyPlay]:
    felt = round.felt
    yield from (odd for odd in unlikely_play(felt) if not _is_moot(round, odd))
    yield from late_keys(felt)
    if felt.spare and not felt.stalled:
        busts = [
            hand for hand in felt.hands if hand.bust and not hand.doubled and not hand.cards[-1].draw.place
        ]
        yield from (UnlikelyPlay("stand", hand, hand.cards[-1], 1) for hand in busts[-1:])


def _is_moot(round: Round, odd: UnlikelyPlay) -> bool:
    """Whether the result has made it idle to ask: yes would pay the same, or leave cards with no place."""
    felt = round.felt
    if odd.weight > _PLAUSIBLE or felt.phase != "settled" or felt.flags or felt.ignored:
        return False
    script = corrected(round.own_steps(), felt, forgotten(odd.decision, odd.hand, odd.card), -1)
    if script is None:
        return False
    other = fold(script, felt.rules, felt.carryover)
    return bool(other.spare) or (other.phase == "settled" and _results(other) == _results(felt))


def _results(felt: RoundState) -> list[list[Multiple]]:
    return [
        [share.multiple for share in wager.shares]
        for box in felt.boxes.values()
        for wager in felt.wagers(box)
    ]


def _about_insurance(round: Round) -> Iterator[Question]:
    felt = round.felt
    under_an_ace = bool(felt.dealer.cards) and felt.dealer.cards[0].face.value == 1
    if not (felt.rules.insurance and under_an_ace) or ("who_insured", None) in round.dismissed:
        return
    keyed_late = any(
        isinstance(alert.input, i.Insurance) and alert.id and not alert.allowed for alert in felt.flags
    )
    if keyed_late or (felt.dealer.blackjack and not felt.hole_hidden):
        answers = [
            action("insured", i.LateInput(i.Insurance(box.number, number)), box=box.number, bettor=number)
            for box in felt.boxes.values()
            for number, bettor in box.bettors.items()
            if box.hands and not bettor.insured
        ]
        if answers:
            yield {"code": "who_insured", "answers": [*answers, action("done", i.Dismissal("who_insured"))]}


def _about_spare_cards(round: Round) -> Iterator[Question]:
    felt = round.felt
    if len(felt.spare) == 1 and not felt.stalled and ("spare_card", felt.spare[0].id) not in round.dismissed:
        number = felt.spare[0].number
        answers = [action("yes", i.Dismissal("spare_card", number)), action("no", i.Removal("drop", number))]
        yield {"code": "spare_card", "card": number, "answers": answers}
