"""Why a round's payouts may be wrong, and for which boxes.

A doubt is worked out from the journalled inputs alone, so it outlives a restart. It ends when a person
answers it or states the hands concerned, or when later cards rule out every story that pays differently.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from assistant.game import inputs as i
from assistant.game.corrections.edits import edited
from assistant.game.corrections.explanations import Explainer, forgotten_keys, played_anyway
from assistant.game.corrections.misfits import Misfit, misfits
from assistant.game.corrections.restating import stated_as_doubled
from assistant.game.corrections.stories import Rivals, Telling, moving_keys, stories_of, tell
from assistant.game.corrections.suspicions import Suspicions, UnclearCard
from assistant.game.faces import FACE_DOWN, Place
from assistant.game.hands import Box, Dealt, Hand
from assistant.game.kinds import FORGOTTEN_KEYS, DecisionKind, DoubtKind
from assistant.game.ledger.orders import orders
from assistant.game.play.decisions import may
from assistant.game.play.script import input_id
from assistant.game.play.state import RoundState
from assistant.game.play.stated_cards import leftover, may_be


class Doubt(NamedTuple):
    kind: DoubtKind
    boxes: list[int]
    stories: tuple[RoundState, ...] = ()  # Other ways in which the round may have gone.
    card: Dealt | None = None
    key: i.Input | None = None


def doubts(shown: Telling, rivals: Rivals, suspicions: Suspicions, explainer: Explainer) -> list[Doubt]:
    felt = shown.felt
    if felt.void or felt.abandoned or not felt.boxes:
        return []
    told, rivals = _without_the_hole_card(shown, rivals)
    found = [
        *_about_missing_cards(told, suspicions),
        *(Doubt("which_pair", [box.number]) for box in felt.boxes.values() if _pair_matters(box)),
        Doubt("missed_peek", [] if suspicions.is_answered("missed_peek") else _played_past_a_peek(felt)),
        *_about_stories(told, rivals, suspicions, explainer),
        *filter(None, (_about_unclear(each, shown, suspicions) for each in suspicions.unclear.values())),
    ]
    if (lagged := suspicions.lagged) is not None and not suspicions.is_answered("out_of_order", since=lagged):
        found.append(Doubt("out_of_order", _unchecked(felt, lagged)))
    if felt.closed:  # Until then, a clear view may yet come.
        found.append(Doubt("not_seen", not_seen(felt, suspicions)))
    return [doubt for doubt in found if doubt.boxes]


def _without_the_hole_card(shown: Telling, rivals: Rivals) -> tuple[Telling, Rivals]:
    """Which stories fit would say something of its face, so it counts only once it is turned."""
    felt, hole = shown.felt, shown.felt.hole
    if not (
        hole
        and felt.hole_hidden
        and (rivals.scripts or felt.overruled or felt.set_aside or felt.carryover.spare or misfits(felt))
    ):
        return shown, rivals
    script, *others = (
        edited(each, hole.id, lambda draw: draw.named(FACE_DOWN)) for each in (shown.script, *rivals.scripts)
    )
    return tell(script, felt), rivals._replace(scripts=tuple(others))


def not_seen(felt: RoundState, suspicions: Suspicions) -> list[int]:
    """In a settled round that a table camera follows: the boxes whose payouts no clear view has borne out."""
    if not felt.watched or felt.status != "settled":
        return []
    seen = borne_out(felt, suspicions)
    dealt = [number for number, box in felt.boxes.items() if box.hands]
    unseen = [box for box in dealt if box not in seen or not (0 in seen or _is_lost(felt, box))]
    return unseen if 0 in seen else unseen or dealt


def borne_out(felt: RoundState, suspicions: Suspicions) -> set[int]:
    """The boxes, and 0 for the dealer. A hand that was stated in mid-play may since have drawn unseen."""
    views = [*suspicions.vouched_for.items(), *(() if felt.partial else suspicions.checked.items())]
    seen = {box for box, contents in views if contents == felt.contents(box)}
    return seen | (felt.stated_final & felt.stated.keys())


def forgotten(kind: DecisionKind, hand: Hand, card: Dealt) -> i.LateInput:
    return i.LateInput(i.Decision(kind, Place(hand.box, hand.index)), card.number)


def at_stake(shown: RoundState, others: Iterable[RoundState]) -> list[int]:
    """The boxes whose money is not the same in all of these stories."""
    return sorted(
        {
            box
            for other in others
            for box in shown.boxes.keys() | other.boxes.keys()
            if (differs(shown, other, box) or differs(shown, other, 0))
            and _money(shown, box) != _money(other, box)
        }
    )


def differs(one: RoundState, other: RoundState, box: int) -> bool:
    """Whether a look at the box could tell two stories apart. `7*` in one may be the other's `7C`."""
    ours, theirs = _in_view(one, box), _in_view(other, box)
    return len(ours) != len(theirs) or any(
        (a.doubled, a.surrendered) != (b.doubled, b.surrendered)
        or any(leftover([card.face for card in a.cards], [card.face for card in b.cards]))
        for a, b in zip(ours, theirs, strict=True)
    )


def _in_view(felt: RoundState, box: int) -> list[Hand]:
    """Nobody can choose between stories by a card that is face down."""
    return felt.hands_of(box) if box else [felt.visible_dealer]


def _money(felt: RoundState, box: int) -> object:
    """The box's result or, until that is known, the values that it will turn on."""
    if felt.phase == "settled" or _is_lost(felt, box):
        return orders(felt, box).total
    hands = [*felt.hands_of(box), felt.visible_dealer]
    values = [
        (sorted(card.face.value for card in hand.cards), hand.doubled, hand.surrendered) for hand in hands
    ]
    return values, box in felt.boxes and felt.boxes[box].sides and felt.contents(box)


def _is_lost(felt: RoundState, number: int) -> bool:
    """Whatever the dealer holds."""
    box = felt.boxes.get(number)
    if not box or box.sides or any(bettor.insured for bettor in box.bettors.values()):
        return False
    return all(map(felt.is_taken_at_once, box.hands))


def _unchecked(felt: RoundState, since: int) -> list[int]:
    """The boxes whose money rests on a hand that nobody has stated since that input."""
    stated = {box for box, id in felt.stated.items() if id > since}

    def resting_on_others(checked: set[int]) -> list[int]:
        return [box for box in felt.boxes if box not in checked or not (0 in checked or _is_lost(felt, box))]

    # While any hand is unchecked, the cards that a stated hand has taken since may be another's.
    drawn_to = {card.hand.box for card in felt.cards if card.hand and not card.stated}
    return resting_on_others(stated) and resting_on_others(stated - drawn_to)


def _played_past_a_peek(felt: RoundState) -> list[int]:
    """A blackjack should have ended the round at the peek. It was misread, or the peek was missed."""
    if not (felt.rules.hole_card and felt.hole_turned and felt.dealer.blackjack):
        return []
    raised = sorted({hand.box for hand in felt.hands if hand.doubled or hand.split})
    drew = raised or any(len(hand.cards) > 2 for hand in felt.hands)
    return list(felt.boxes) if drew and 0 not in felt.stated else raised


def _pair_matters(box: Box) -> bool:
    if not box.pair_is_a_guess or all(bet.startswith("hyper") for bet in box.sides):
        return False
    return len({hand.cards[0].face for hand in box.hands[1:]}) > 1


def _about_missing_cards(shown: Telling, suspicions: Suspicions) -> Iterator[Doubt]:
    felt, gap = shown.felt, suspicions.gap_in_play
    if gap is not None and not suspicions.is_answered("cards_missing", since=gap):
        yield Doubt("cards_missing", _unchecked(felt, gap))
    if felt.set_aside and not suspicions.is_answered("paused_cards", since=felt.set_aside[-1].id):
        played = [step._replace(mark="") if step.mark == "paused" else step for step in shown.script]
        story = tell(moving_keys(played, shown.script.index(felt.set_aside[0])), felt)
        boxes = _unchecked(felt, felt.set_aside[-1].id)
        # Stating the card into its hand is enough, unless its absence has shifted other hands.
        shifted = at_stake(felt, [story.felt])
        yield Doubt("paused_cards", boxes if shifted or _any_left_aside(felt) else [], (story.felt,))
    if felt.carryover.spare_may_open and felt.cards and not suspicions.is_answered("first_card"):
        claims = stories_of(shown.script, felt, i.RECLAIM, 0)
        yield Doubt(
            "first_card", at_stake(felt, (told.felt for told in claims if told.misfit <= shown.misfit))
        )


def _any_left_aside(felt: RoundState) -> bool:
    """Whether a card read in a pause has yet to be stated into a hand."""
    read = [step.input.face for step in felt.set_aside if isinstance(step.input, i.Draw)]
    return bool(read and leftover(read, [card.face for card in felt.cards if card.stated and card.fixed])[0])


def _about_stories(
    shown: Telling, rivals: Rivals, suspicions: Suspicions, explainer: Explainer
) -> Iterator[Doubt]:
    felt, best = shown.felt, [shown]
    if (rivals.scripts or felt.overruled) and _unchecked(felt, _last_play(shown)):
        best = explainer.best_fits(
            [shown, *(tell(script, felt) for script in rivals.continued(shown.script))]
        )
        differing = [told.felt for told in best if at_stake(felt, [told.felt])]
        yield Doubt("stories_differ", at_stake(felt, differing), tuple(differing))
        unexplained = [step.id for step, _ in best[0].felt.overruled if step.mark != "ruled"]
        unanswered = unexplained and not suspicions.is_answered("other_hands", since=unexplained[-1])
        if unanswered and _others_may_have_shifted(felt):
            yield Doubt("other_hands", _unchecked(felt, 0))
    explained = not misfits(best[0].felt)
    left = [each for each in misfits(felt) if each.is_wager or not explained]
    yield from _about_misfits(
        [each for each in left if not suspicions.is_accepted(each.kind, each.id)], shown
    )


def _last_play(shown: Telling) -> int:
    return max(
        (input_id(step.id) for step in shown.script if isinstance(step.input, i.Draw | i.Decision)), default=0
    )


def _others_may_have_shifted(felt: RoundState) -> bool:
    """A stated hand has lost a card that nobody took up, or claims one that another hand still shows."""
    routed = [card for card in felt.cards if not (card.stated or card.draw.place or felt.hides(card))]
    claimed = [card.face for card in felt.cards if card.stated and card.fixed]
    return any(card in felt.displaced or any(may_be(face, card.face) for face in claimed) for card in routed)


def _about_misfits(found: list[Misfit], shown: Telling) -> Iterator[Doubt]:
    felt = shown.felt
    latest = {(misfit.kind, misfit.box, misfit.is_wager): misfit for misfit in found}
    open_ones = [(misfit, boxes) for misfit in latest.values() if (boxes := _touched_by(misfit, felt))]
    about_play = any(not misfit.is_wager for misfit, _ in open_ones)
    stories = tuple(told.felt for told in forgotten_keys(shown)) if about_play else ()
    for misfit, boxes in open_ones:
        others = () if misfit.is_wager else stories
        if misfit.kind == "refused_key" and misfit.box and isinstance(misfit.input, i.Decision):
            others += tuple(told.felt for told in played_anyway(shown, misfit.id))
        card = next((card for card in felt.spare if card.id == misfit.id), None)
        yield Doubt(misfit.kind, sorted({*boxes, *at_stake(felt, others)}), others, card, misfit.input)


def _touched_by(misfit: Misfit, felt: RoundState) -> list[int]:
    since = input_id(misfit.id)
    if misfit.box is None:
        return list(felt.boxes) if misfit.is_wager else _unchecked(felt, since)
    return [misfit.box] if misfit.is_wager or felt.stated.get(misfit.box, 0) < since else []


def _about_unclear(unclear: UnclearCard, shown: Telling, suspicions: Suspicions) -> Doubt | None:
    """None once it is answered, or if the rules leave no choice."""
    felt = shown.felt
    card = next((card for card in felt.cards if card.id == unclear.card), None)
    if unclear.kind == "read_twice":  # If it was never drawn, each later card is in the wrong place too.
        answered = card and suspicions.is_answered(unclear.kind, card.id, since=unclear.id)
        stands = card and card.hand and not card.fixed and not answered
        return Doubt(unclear.kind, _unchecked(felt, unclear.id), card=card) if stands else None
    if (
        not (card and card.hand)
        or card.place != unclear.place
        or felt.stated.get(card.hand.box, 0) > unclear.id
    ):
        return None
    hand, key = card.hand, FORGOTTEN_KEYS.get(unclear.kind)
    if suspicions.is_answered(unclear.kind, card.id, since=unclear.id):
        return None
    if unclear.kind in ("card_left", "differs"):
        return Doubt(unclear.kind, [hand.box] if hand.box else list(felt.boxes), card=card)
    if key is None:  # The hand was cleared early, as a bust one is.
        explained = (
            hand.bust or hand.blackjack or hand.surrendered or hand.unread or card is not hand.cards[-1]
        )
        return None if explained or not hand.box else Doubt("cards_missing", [hand.box], card=card)
    was_hit = hand.box and not hand.doubled and card in hand.cards[2:]
    if not was_hit or not may(felt, key, hand.first(hand.cards.index(card))):
        return None
    if key == "double" and card is not hand.cards[-1]:
        return None
    late_key = forgotten(key, hand, card)
    stories = [told.felt for told in stories_of(shown.script, felt, late_key, 0, simplest=True)]
    if key == "double" and stories and not any(_is_doubled_in(story, hand) for story in stories):
        # A reader has stated the hand, and that beats a key.
        return Doubt(unclear.kind, [hand.box], card=card, key=stated_as_doubled(felt, hand))
    boxes = at_stake(felt, stories) if stories and felt.phase == "settled" else [hand.box] * bool(stories)
    return Doubt(unclear.kind, boxes, card=card, key=late_key)


def _is_doubled_in(story: RoundState, hand: Hand) -> bool:
    same = story.hand_at(Place(hand.box, hand.index))
    return same is not None and same.doubled
