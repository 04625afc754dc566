"""The lines that the screen may send, so that the page needs no rules of its own."""

from collections.abc import Iterator

from assistant.game import inputs as i
from assistant.game.deck_check import DeckCheck
from assistant.game.hands import Box, Dealt
from assistant.game.kinds import (
    Stage,
    TableMode,
)
from assistant.game.play import decisions, stakes
from assistant.game.play.state import RoundState
from assistant.game.questions.types import Action, action
from assistant.game.round import Round
from assistant.game.rules import Rules
from assistant.game.sidebets import SIDE_BETS, family
from assistant.game.table_state import TableState

_CARRY = i.Repeat(amounts=False)


def actions(round: Round, playing: bool, rules: Rules) -> Iterator[Action]:
    felt = round.felt
    if playing and felt.stalled and not felt.over:
        # Play goes on at the table. Like its cards, its keys find their hands when the unread card is named.
        kinds = i.DECISIONS if felt.rules.surrender != "none" else i.DECISIONS[:-1]
        yield from (action(kind, i.Decision(kind)) for kind in kinds if felt.turn)
    elif playing and felt.turn:
        for kind in i.DECISIONS:
            decision = i.Decision(kind, felt.turn.place)
            if decisions.allows(felt, decision):
                yield action(kind, decision)
            elif decisions.may_be_let_stand(felt, decision):
                yield action(kind, decision) | {"refused": True}
    if playing and felt.rules.hole_card and calls_insurance(round):
        yield action("peek", i.PEEK)
    if round.undoable:
        yield action("undo", i.UNDO)
    if playing and _may_carry_over(round):
        repeats = rules.keys_all_stakes and not _has_a_sensor(round)
        yield action("repeat", i.Repeat()) if repeats else action("carry", _CARRY)
    if any(map(has_unconfirmed, felt.boxes.values())):
        yield action("confirm", i.Confirm(None))
    if felt.boxes and not (felt.abandoned or felt.void):
        yield action("abandon", i.ABANDON)


def _may_carry_over(round: Round) -> bool:
    """Not once someone has said which boxes play: it would bring back those that were left out."""
    felt = round.felt
    if felt.takes_bets and (felt.boxes or felt.cleared):
        return False
    return between_rounds(round) and bool(felt.carryover.seats or felt.boxes)


def _has_a_sensor(round: Round) -> bool:
    """It reports the wagers that are there, and not those that have left, so none must be brought back."""
    return bool(round.sensed_before_deal())


def has_unconfirmed(box: Box) -> bool:
    return any(amount and wager not in box.confirmed_stakes for wager, amount in box.stakes.items())


def calls_insurance(round: Round) -> bool:
    """Under an ace, from the deal until the peek or the first decision, even if all have insured."""
    felt = round.felt
    if felt.over or felt.stalled or not (felt.rules.insurance and felt.upcard == 1):
        return False
    if felt.phase == "insurance":
        return True
    as_dealt = all(
        len(hand.cards) == 2 and not (hand.split or hand.doubled) and hand.done == hand.blackjack
        for hand in felt.hands
    )
    if felt.rules.hole_card:
        peeked = not felt.peek_was_implied or any(step.input == i.PEEK for step in round.script)
        return as_dealt and felt.phase == "playing" and not peeked
    return as_dealt and felt.phase in ("playing", "dealer") and len(felt.dealer.cards) == 1


def between_rounds(round: Round) -> bool:
    """Whether to offer stakes for a deal. In mid-round they would close the round unfinished."""
    felt = round.felt
    return round.blank or round.finished or not felt.cards or not felt.boxes or felt.phase == "waiting"


def stage(round: Round) -> Stage:
    if round.felt.takes_bets and not round.blank:
        return "betting"
    return "over" if between_rounds(round) else "dealt"


def box_actions(round: Round, number: int, playing: bool) -> Iterator[Action]:
    felt = round.felt
    if playing and between_rounds(round):
        yield action("bet", f"bet {number} {{amount}}")
        yield action("play", i.Bet(number, None))
    box = felt.boxes.get(number)
    if not box:
        return
    for bettor in box.bettors:
        yield action("stake", f"stake {i.who(number, bettor)} {{amount}}", bettor=bettor)
        for code, even in (("insure", False), ("even", True)):
            if playing and decisions.may_insure(felt, i.Insurance(number, bettor, even)):
                yield action(code, i.Insurance(number, bettor, even), bettor=bettor)
        if decisions.may_decline(felt, i.Decline(number, bettor)):
            yield action("decline", i.Decline(number, bettor), bettor=bettor)
    for hand in box.hands if playing else ():
        if hand is not felt.turn and hand.cards and hand.cards[0].draw.place:
            # Under a table camera, play may have reached this hand with no key pressed.
            keys = i.Decision("double", hand.place, seen=True), i.Decision("surrender", hand.place)
            yield from (action(key.kind, key, hand=hand.index) for key in keys if decisions.allows(felt, key))
    if playing and not felt.cards:
        yield from _further_wagers(felt, number, late=False)


def _further_wagers(felt: RoundState, box: int, late: bool) -> Iterator[Action]:
    """On a box whose stakes are not keyed, giving one late is nobody's slip."""
    did, asked = "did " if late else "", late and not stakes.is_keyed(felt, box)
    behind = i.Behind(box, felt.rules.smallest_chip)
    if stakes.may_stake(felt, behind, late):
        line = f"amount {stakes.wager_of(felt, behind)}" if asked else f"{did}behind {box}"
        yield action("behind", f"{line} {{amount}}")
    for bet in SIDE_BETS:
        if family(bet) in felt.rules.side_bets:
            yield action("side", f"{'amount' if asked else did + 'side'} {box} {bet} {{amount}}", bet=bet)


def box_corrections(round: Round, number: int) -> Iterator[Action]:
    felt = round.felt
    box = felt.boxes.get(number)
    if not box:
        if felt.cards and not round.blank:
            yield action("was_in_play", i.LateInput(i.Bet(number, None)))
        return
    if felt.cards and box.hands and box.hands[0].cards:
        yield action("pulled", i.Stake(number, 1, 0, verb="pulled"))
    yield action("not_in_play", i.Clear(number))
    yield from _wager_corrections(felt, box)


def _wager_corrections(felt: RoundState, box: Box) -> Iterator[Action]:
    number, upcard = box.number, felt.dealer.cards[:1]
    insurable = felt.rules.insurance and box.hands and upcard and upcard[0].face.value == 1
    for n, bettor in box.bettors.items():
        if bettor.insured:
            yield action("not_insured", i.Clear(number, n, "insurance"), bettor=n)
        elif insurable and not decisions.may_insure(felt, i.Insurance(number, n)):
            yield action("insured", i.LateInput(i.Insurance(number, n)), bettor=n)
        if n > 1:
            yield action("no_bettor", i.Clear(number, n), bettor=n)
    for bet in box.sides:
        yield action("no_side", i.Clear(number, 1, bet), bet=bet)
    if felt.cards and box.hands:
        yield from _further_wagers(felt, number, late=True)


def card_corrections(felt: RoundState, card: Dealt) -> Iterator[Action]:
    """What a statement of hands cannot say: a name that later cards are waiting for, a dealer's mishap,
    or anything about a card that lies in no hand."""
    spare = card in felt.spare and card.id > 0
    if spare or not (card.face.value or felt.hides(card)):
        yield action("fix", f"fix {card.number} {{face}}")
    if spare:
        yield action("drop", i.Removal("drop", card.number))
    if card.id > 0:
        yield action("discard", i.Removal("discard", card.number))
        yield action("exposed", i.Removal("exposed", card.number))


def table_actions(table_state: TableState, felt: RoundState, rules: Rules) -> Iterator[Action]:
    states: dict[str, TableMode] = {"open": "open", "pause": "paused", "check": "checking", "close": "closed"}
    for code, state in states.items():
        if state != table_state.state and (state != "paused" or table_state.in_service):
            yield action(code, i.StateChange(state))
    yield action("shuffle", i.Shuffle())
    yield action("burn_next", i.BurnDue())
    if felt.shoe.burns_owed:
        yield action("burn_none", i.NO_BURN)
    if rules.shuffler != "continuous":
        yield action("cut", i.CUT)
    yield action("empty", i.EMPTY)
    yield action("last_off", i.LAST_OFF) if table_state.last_round else action("last", i.LAST)
    yield action("dealer", "dealer {name}")
    yield action("limits", "limits {min} {max}")
    for bet in dict.fromkeys((*rules.side_bets, *rules.side_limits)):
        if family(bet) in rules.side_bets:
            yield action("side_limits", f"limits {bet} {{min}} {{max}}", bet=bet)


def check_actions(check: DeckCheck, over: bool) -> Iterator[Action]:
    if over:
        yield action("restart", i.Check("again"))
        return
    if check.cards:
        yield from (action("next", i.Check("next")), action("again", i.Check("again")))
    yield from (action(word, f"check {word} {{face}}") for word in ("add", "remove"))
    if check.doubtful:
        yield action("confirm", "check confirm {face}")
        yield action("dismiss", i.Check("dismiss"))
