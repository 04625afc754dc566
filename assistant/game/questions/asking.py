"""Every question about a round, most pressing first."""

from collections.abc import Iterator

from assistant.game import inputs as i
from assistant.game import verbs
from assistant.game.corrections.doubts import Doubt
from assistant.game.hands import Hand
from assistant.game.kinds import QuestionCode
from assistant.game.play.stakes import may_stake
from assistant.game.play.state import RoundState
from assistant.game.questions.hints import hints
from assistant.game.questions.pictures import choices
from assistant.game.questions.types import Action, Question, action, question, yes_or_no
from assistant.game.questions.unread_cards import about_faces
from assistant.game.round import Round

_ONLY_WHILE_CURRENT = ("new_round", "new_shoe", "first_card")


def questions(round: Round) -> list[Question]:
    felt = round.felt
    if felt.void or felt.abandoned:
        return []
    found = [
        *about_faces(felt),
        *(_about(doubt, felt) for doubt in round.doubts),
        *_about_the_round(round),
        *hints(round),
    ]
    first: dict[tuple[QuestionCode, int | None, int | None], Question] = {}
    for asked in found:
        first.setdefault((asked["code"], asked.get("card"), asked.get("box")), asked)
    return list(first.values())


def questions_after(round: Round) -> list[Question]:
    """Those that outlast the opening of the next round, with answers that name this one."""
    return [
        asked
        | {
            "round": round.number,
            "answers": [
                _for_round(answer, round) for answer in asked["answers"] if answer["code"] != "abandon"
            ],
        }
        for asked in questions(round)
        if asked["code"] not in _ONLY_WHILE_CURRENT and "line" not in asked and round.status == "settled"
    ]


def _for_round(answer: Action, round: Round) -> Action:
    return answer | {"line": f"answer {round.number} {answer['line']}"}


def _about(doubt: Doubt, felt: RoundState) -> Question:
    card, key = doubt.card, doubt.key
    asked: Question
    match doubt.kind:
        case "stories_differ":
            asked = question("stories_differ", choices(felt, doubt.stories, with_shown=True))
        case "which_pair":
            box, (first, *others) = (
                doubt.boxes[0],
                (hand.cards[0].face for hand in felt.hands_of(doubt.boxes[0])),
            )
            pairs = [action("face", i.Pair(box, face), face=face.name) for face in dict.fromkeys(others)]
            asked = question("which_pair", pairs) | {"box": box, "faces": [first.name]}
        case "first_card":
            asked = _first_card(felt)
        case "spare_card" if card:
            asked = _spare_card(felt, choices(felt, doubt.stories))
        case "refused_key" if isinstance(key, i.Insurance) and (insuring := _who_insured(felt)):
            asked = insuring
        case "refused_key" | "lapsed_key" if key:
            fits = (
                isinstance(key, i.Side | i.Behind) and felt.hands_of(key.box) and may_stake(felt, key, True)
            )
            late = [action("yes", i.LateInput(key))] if fits else []
            answers = [*choices(felt, doubt.stories), *late, action("as_shown", i.Dismissal(doubt.kind))]
            asked = question(doubt.kind, answers) | {"key": verbs.of_key(key)}
            if box := key.place.box if isinstance(key, i.Decision) and key.place else getattr(key, "box", 0):
                asked["box"] = box
        case "cards_missing" if card and card.hand:
            missed = action("missed_after", f"insert {_next_hit(card.hand, felt)} {{face}}@{card.place}")
            asked = question(
                "cards_missing", [missed, action("no", i.Dismissal("cards_missing", card.number))], card
            )
        case "cards_missing":
            asked = _cards_missing(felt)
        case "card_left" if card:
            asked = yes_or_no("card_left", i.Removal("discard", card.number), card)
            if card.id < 0:  # Only a statement can take away a card that a statement brought.
                del asked["answers"][0]
        case "read_twice" if card:
            asked = yes_or_no("read_twice", i.Removal("drop", card.number), card)
        case "differs" if card and card.hand:
            as_shown = action("as_shown", i.Dismissal("differs", card.number))
            asked = question("differs" if card.hand.box else "dealer_differs", [as_shown])
            asked["box"] = card.hand.box
        case "stood" | "doubled" | "split" if key:
            asked = yes_or_no(doubt.kind, key, card)
        case kind:
            asked = question(kind, [*choices(felt, doubt.stories), action("as_shown", i.Dismissal(kind))])
            if kind == "paused_cards":
                asked["faces"] = _paused_faces(felt, doubt)
    return asked | {"boxes": doubt.boxes}


def _paused_faces(felt: RoundState, doubt: Doubt) -> list[str]:
    hole = {story.hole.id for story in doubt.stories if story.hole and story.hole_hidden}
    drawn = [(id, draw) for id, draw, _ in felt.set_aside if isinstance(draw, i.Draw)]
    return ["??" if id in hole else draw.face.name for id, draw in drawn]


def _next_hit(hand: Hand, felt: RoundState) -> int:
    """The number that a further card of this hand would have had."""
    played = felt.hands[: felt.hands.index(hand) + 1]
    dealt = 2 * len(felt.boxes) + felt.dealer_dealt
    return 1 + max(min(dealt, len(felt.cards)), *(card.number for each in played for card in each.cards))


def _cards_missing(felt: RoundState) -> Question:
    giving_up = [action("abandon", i.ABANDON)] if felt.boxes else []
    return question("cards_missing", [action("no", i.Dismissal("cards_missing")), *giving_up])


def _first_card(felt: RoundState) -> Question:
    faces = [step.input.face.name for step in felt.carryover.spare if isinstance(step.input, i.Draw)]
    return yes_or_no("first_card", i.RECLAIM) | {"faces": faces}


def _spare_card(felt: RoundState, stories: list[Action]) -> Question:
    card = felt.spare[-1]
    burned = i.Dismissal("spare_card", card.number if len(felt.spare) == 1 else None)
    never_there = [] if card.stated and card.id < 0 else [action("no", i.Removal("drop", card.number))]
    answers = [*stories, action("yes", burned), *never_there]
    return {"code": "spare_card", "card": card.number, "boxes": [], "answers": answers}


def _who_insured(felt: RoundState) -> Question | None:
    answers = [
        action("insured", i.LateInput(i.Insurance(box.number, number)), box=box.number, bettor=number)
        for box in felt.boxes.values()
        for number, bettor in box.bettors.items()
        if box.hands and not bettor.insured
    ]
    if not (answers and felt.rules.insurance and felt.upcard == 1):
        return None
    return question("who_insured", [*answers, action("done", i.Dismissal("who_insured"))])


def _about_the_round(round: Round) -> Iterator[Question]:
    """Questions that put no payout in doubt."""
    felt, suspicions = round.felt, round.suspicions
    gap = suspicions.gap if suspicions.gap != suspicions.gap_in_play or not felt.boxes else None
    if gap is not None and not suspicions.is_answered("cards_missing", since=gap):
        yield _cards_missing(felt)
    if felt.shoe.seems_new and not any(isinstance(step.input, i.Shuffle) for step in round.script):
        yield yes_or_no("new_shoe", i.LateInput(i.Shuffle()))
    claimable = any(isinstance(step.input, i.Draw) for step in felt.carryover.spare)
    if (
        claimable
        and felt.boxes
        and not (felt.reclaimed or round.finished or suspicions.is_answered("first_card"))
    ):
        yield _first_card(felt)
    keep_coming = sum(isinstance(step.input, i.Draw) for step in round.steps_after_result()) > 1
    if keep_coming and (felt.boxes or felt.carryover.seats) and not suspicions.is_answered("new_round"):
        yield yes_or_no("new_round", i.Repeat(reclaim=True, amounts=felt.rules.keys_all_stakes))
    if felt.dealer.blackjack and not felt.hole_hidden and not suspicions.is_answered("who_insured"):
        yield from filter(None, [_who_insured(felt)])
    if (
        len(felt.spare) == 1
        and not felt.stalled
        and not suspicions.is_accepted("spare_card", felt.spare[0].id)
    ):
        yield _spare_card(felt, [])
