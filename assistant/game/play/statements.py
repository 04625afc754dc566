"""`holds`: a statement of what lies on the felt, which overrides whatever led up to it.

It sets the stated hands and leaves the others' cards alone. Whose turn it is then follows from the cards: a
hand has stood if play has gone past it. A statement can also say whose turn it is.
"""

from assistant.game.faces import Face
from assistant.game.hands import Box, Dealt, Hand
from assistant.game.inputs import Decision, Holds, Pair, StatedBox
from assistant.game.kinds import DecisionKind
from assistant.game.play import dealing, decisions
from assistant.game.play.script import Alert, Step
from assistant.game.play.state import Overruled, RoundState
from assistant.game.play.stated_cards import Slot, gather, leftover, may_be


def agrees(felt: RoundState, stated: StatedBox) -> bool:
    """Whether the box is already as stated, but for the order of each hand's cards."""
    hands = felt.hands_of(stated.box)
    if len(hands) != len(stated.hands) or stated.surrendered not in (None, hands[0].surrendered):
        return False
    return all(
        hand.doubled == said.doubled
        and not any(leftover(_said_in_view(felt, hand, said.faces), _in_view(felt, hand)))
        and (not said.in_turn or felt.next_hand is hand)
        for hand, said in zip(hands, stated.hands, strict=True)
    )


def _in_view(felt: RoundState, hand: Hand) -> list[Face]:
    return [card.face for card in hand.cards if not felt.hides(card)]


def _said_in_view(felt: RoundState, hand: Hand, faces: tuple[Face, ...]) -> tuple[Face, ...]:
    hides_hole = hand is felt.dealer and felt.hole_hidden and len(faces) == 2 and not faces[1].value
    return faces[:1] if hides_hole else faces


def hold(felt: RoundState, holds: Holds, step: Step) -> bool:
    if felt.void:
        return False
    if not holds.by_reader:
        felt.overruled += [Overruled(step, box) for box in holds.boxes if not agrees(felt, box)]
    play_is_over = felt.closed or (step.mark == "ruled" and felt.phase == "settled")
    ended_by_peek = felt.rules.hole_card and felt.dealer.blackjack
    stood = {hand for hand in felt.hands if _has_stood(hand) and not ended_by_peek}
    if 0 in holds.numbers and not felt.upcard:
        felt.peeked = False  # The peek, and any insurance before it, waited for that card's name.

    cards = gather(felt, holds, step)
    for stated in holds.boxes:
        if stated.box:
            _lay_out_box(felt, stated, cards, step)
        else:
            _lay_out_dealer(felt, _cards_of(cards, 0, 0), stated.hands[0].faces)
        if not stated.box and felt.hole_hidden:
            felt.stated.pop(0, None)
        elif not holds.by_reader:
            felt.stated[stated.box] = step.id
        elif stated.box and not stated.hands[0].faces and felt.boxes[stated.box].bettors[1].stake is None:
            del felt.boxes[stated.box]  # Only the card that the reader takes back had put it in play.
    for card in cards.values():
        card.stated = card.stated or not (holds.by_reader or felt.hides(card))

    felt.list_hands()
    felt.stalled, felt.turn = False, None
    felt.queue = [hand for hand in dealing.deal_order(felt) if not hand.split]
    for hand in felt.hands:
        _finish(felt, hand, hand in stood or (play_is_over and hand.box in holds.numbers))
    seen_turned = bool(felt.hole and felt.hole_turned) and (0 in holds.numbers or 0 in felt.stated)
    # A hole card that was turned for a blackjack shows nothing of whether the boxes have played.
    has_drawn = len(felt.dealer.cards) > felt.dealer_dealt
    _find_turn(felt, holds, stood, dealer_has_played=has_drawn or (seen_turned and not ended_by_peek))
    felt.advance()
    if seen_turned and felt.turn:
        felt.stated.pop(0, None)  # Play is still at the boxes, so the dealer's hand is not final.
    if not holds.by_reader:
        felt.stated_final -= set(holds.numbers)
        felt.stated_final |= {box for box in holds.numbers if _is_final(felt, box)}
    _judge_closed_round(felt, step)
    return True


def _is_final(felt: RoundState, box: int) -> bool:
    return all(hand.done for hand in felt.hands_of(box)) if box else felt.phase == "settled"


def _cards_of(cards: dict[Slot, Dealt], box: int, hand: int) -> list[Dealt]:
    return [cards[slot] for slot in sorted(cards) if slot[:2] == (box, hand)]


def _has_stood(hand: Hand) -> bool:
    return hand.done and not (hand.doubled or hand.split_aces or hand.points >= 21)


def _lay_out_box(felt: RoundState, stated: StatedBox, cards: dict[Slot, Dealt], step: Step) -> None:
    box = felt.boxes.get(stated.box) or felt.seat(stated.box, None)
    if not box.hands:
        felt.flags = [each for each in felt.flags if (each.kind, each.box) != ("missed_box", box.number)]
    first_cards, had = box.first_cards if box.hands else (), len(box.hands)
    box.declines |= {hand.cards[0]: (hand.absent, hand.undoubled) for hand in box.hands if hand.cards}
    added = [Hand(box.number, index) for index in range(had + 1, len(stated.hands) + 1)]
    box.hands = [*box.hands[: len(stated.hands)], *added]
    for index, hand in enumerate(box.hands):
        hand.cards = _cards_of(cards, box.number, index)
        hand.recount()
        hand.split = len(box.hands) > 1
        hand.split_aces = hand.split and hand.cards[0].face.value == 1
    _keep_opening(box, first_cards)
    if len(box.hands) != had:
        _keep_declines(box)
    if len(box.hands) > max(had, 1):
        _note_raise(felt, "split", box.hands[-1], _split_is_legal(felt, box), step)
    for hand, said in zip(box.hands, stated.hands, strict=True):
        newly, hand.doubled = said.doubled and not hand.doubled, said.doubled
        if newly:
            _note_raise(felt, "double", hand, decisions.may(felt, "double", hand.first(2)), step)
    _keep_wagers(felt, box, stated, step)


def _keep_opening(box: Box, before: tuple[Dealt, ...]) -> None:
    """Side bets are settled on the pair that was dealt, however its cards were laid out afterwards."""
    starts = [hand.cards[0] for hand in box.hands if hand.split]
    if not starts:
        box.opening, box.pair_is_a_guess = (), False
    elif len(before) == 2 and all(card in starts for card in before):
        box.opening = before
    else:
        box.opening = (starts[0], min(starts[:0:-1], key=lambda card: card.number))
        box.pair_is_a_guess = len(starts) > 2


def _keep_declines(box: Box) -> None:
    """A decline follows its hand's first card. A new hand was split from the one before it."""
    absent: frozenset[int] = frozenset()
    for hand in box.hands:
        was = box.declines.get(hand.cards[0]) if hand.cards else None
        absent, hand.undoubled = was or (absent, frozenset())
        hand.absent = absent = absent if hand.index > 1 else frozenset()


def name_pair(felt: RoundState, pair: Pair, _: Step) -> bool:
    starts = [hand.cards[0] for hand in felt.hands_of(pair.box) if hand.split]
    second = next((card for card in starts[1:] if may_be(pair.face, card.face)), None)
    if second:
        box = felt.boxes[pair.box]
        box.opening, box.pair_is_a_guess = (starts[0], second), False
    return second is not None


def _split_is_legal(felt: RoundState, box: Box) -> bool:
    values = {hand.cards[0].face.value for hand in box.hands} - {0}
    most = 2 if values == {1} and not felt.rules.resplit_aces else len(box.hands)
    return len(values) <= 1 and len(box.hands) <= min(most, felt.rules.max_hands)


def _note_raise(felt: RoundState, kind: DecisionKind, hand: Hand, legal: bool, step: Step) -> None:
    felt.boxes[hand.box].last_raise = kind, hand
    if not legal:
        _flag_illegal(felt, kind, hand, step)


def _flag_illegal(felt: RoundState, kind: DecisionKind, hand: Hand, step: Step) -> None:
    """The felt is the truth even where it breaks the rules, so this is settled as it lies, and reported."""
    allowed = step.mark in ("ruled", "forced")
    key = Decision(kind, hand.place)
    felt.flags.append(Alert("illegal_action", step.id, hand.box, key, allowed=allowed, stated=True))


def _keep_wagers(felt: RoundState, box: Box, stated: StatedBox, step: Step) -> None:
    first = box.hands[0]
    if box.last_raise:
        kind, hand = box.last_raise
        if hand not in box.hands or not (hand.doubled if kind == "double" else hand.split):
            box.last_raise = None
    if stated.surrendered and not first.surrendered and not decisions.may(felt, "surrender", first.first(3)):
        _flag_illegal(felt, "surrender", first, step)
    if stated.surrendered is not None:
        first.surrendered = stated.surrendered
    for bettor in box.bettors.values():
        bettor.even_money = bettor.even_money and first.blackjack  # Otherwise it is plain insurance.


def _lay_out_dealer(felt: RoundState, cards: list[Dealt], said: tuple[Face, ...]) -> None:
    dealer = felt.dealer
    dealer.cards = []
    dealer.recount()
    for card in cards:
        if dealer.unread or felt.rules.dealer_draws_on(dealer.points, dealer.soft):
            dealer.add(card)
        else:
            card.hand = None
            felt.spare.append(card)
            felt.flag("dealer_overdraw", card.id)
    if felt.hole_hidden and len(said) > 1 and said[1].value:
        felt.hole_turned = felt.hole_counted = True  # It is new to the hand, and was counted as it came.


def _finish(felt: RoundState, hand: Hand, stood: bool) -> None:
    hand.done = False
    if len(hand.cards) >= 2 + hand.doubled:
        decisions.end_if_over(felt, hand)
        hand.done = hand.done or hand.surrendered or stood


def _find_turn(felt: RoundState, holds: Holds, stood: set[Hand], dealer_has_played: bool) -> None:
    order = [*felt.hands, felt.dealer]
    named = None if felt.closed or not holds.turn else felt.hand_at(holds.turn)
    begun = [hand for hand in felt.hands if hand in stood or _has_begun(felt, hand)]
    reached = named or (felt.dealer if dealer_has_played else begun[-1] if begun else None)
    if reached:
        for hand in order[: order.index(reached)]:
            hand.done = hand.done or not hand.awaits_card
    if named:
        for hand in order[order.index(named) : -1]:
            _finish(felt, hand, stood=False)
        if named.box and named.soft and not (named.blackjack or named.doubled or named.split_aces):
            named.done = named.surrendered  # Both rule sheets let a player draw on soft 21.
    if felt.rules.hole_card and not felt.queue and (felt.peeked or dealer_has_played or begun):
        felt.peek()


def _has_begun(felt: RoundState, hand: Hand) -> bool:
    """Whether its turn has come."""
    if hand.split:
        return hand.index == 1 or len(hand.cards) > 1
    return len(hand.cards) > 2 or hand.doubled or hand.surrendered


def _judge_closed_round(felt: RoundState, step: Step) -> None:
    """A dealer who is shown to have drawn in full is not blamed, and one who is left short is reported."""
    if not felt.closed or felt.all_stand:
        return
    felt.flags = [alert for alert in felt.flags if alert.kind != "dealer_underdraw"]
    felt.abandoned = felt.abandoned and not (step.mark == "ruled" and felt.phase == "settled")
    if felt.phase in ("dealing", "playing", "dealer") and not (felt.abandoned or felt.watched):
        felt.flag("dealer_underdraw")
