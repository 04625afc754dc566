"""Who has what on each box."""

from assistant.game.hands import Bettor, Box
from assistant.game.inputs import Behind, Bet, Clear, Confirm, Repeat, Side, Stake, WagerId
from assistant.game.play.script import Step
from assistant.game.play.state import RoundState
from assistant.game.sidebets import family
from assistant.game.words import MAX_BETTORS

Wager = Bet | Stake | Behind | Side


def may_stake(felt: RoundState, wager: Wager, late: bool = False) -> bool:
    if wager.amount and wager.amount % felt.rules.smallest_chip:
        return False
    if isinstance(wager, Bet):
        return felt.takes_bets
    if isinstance(wager, Stake):
        return _may_set(felt, wager)
    box = felt.boxes.get(wager.box)
    if not box or not (felt.takes_bets or late):
        return False
    if isinstance(wager, Side):
        return family(wager.bet) in felt.rules.side_bets
    return max(box.bettors) < MAX_BETTORS


def _may_set(felt: RoundState, stake: Stake) -> bool:
    """`stake` is for a wager that the round has. `amount` and `sensed` also say that one is there."""
    box, adds = felt.boxes.get(stake.box), stake.verb != "stake"
    if stake.bet and family(stake.bet) not in felt.rules.side_bets:
        return False
    if stake.verb == "pulled":
        return box is not None and bool(felt.cards) and stake.wager in box.stakes
    if not box:
        return felt.takes_bets and (adds or stake.wager == WagerId(stake.box))
    return stake.wager in box.stakes or (adds and bool(box.hands))


def is_news(felt: RoundState, sensed: Stake) -> bool:
    """Before the deal. A sensor repeats itself."""
    box = felt.boxes.get(sensed.box)
    if not sensed.amount:
        return box is not None and sensed.wager in box.stakes
    return not box or box.confirmed_stakes.get(sensed.wager) != sensed.amount


def is_keyed(felt: RoundState, number: int) -> bool:
    """Whether a box's wagers are meant to be on record before the deal, and not only where they win."""
    box, holder = felt.boxes.get(number), WagerId(number)
    return felt.rules.keys_all_stakes or bool(box and holder in box.confirmed_stakes.keys() - box.asked)


def stake(felt: RoundState, wager: Wager, step: Step) -> bool:
    if not may_stake(felt, wager, late=step.mark == "forced"):
        return False
    if isinstance(wager, Bet):
        felt.seat(wager.box, wager.amount)
    elif isinstance(wager, Stake) and wager.verb == "pulled":
        _flag_late_bet(felt, wager.box)
    elif isinstance(wager, Stake) and not wager.amount:
        return felt.takes_bets and clear(felt, Clear(*wager.wager), step)
    elif isinstance(wager, Stake):
        if wager.verb == "sensed":
            _seat_sensed_early(felt)
        box = felt.boxes.get(wager.box) or felt.seat(wager.box, None)
        if wager.verb == "amount" and box.stakes.get(wager.wager) is None:
            box.asked.add(wager.wager)
        _set(felt, box, wager.wager, wager.amount, confirmed=step.mark != "late")
    else:
        _set(felt, felt.boxes[wager.box], wager_of(felt, wager), wager.amount)
    return True


def _seat_sensed_early(felt: RoundState) -> None:
    """As the round opens. Nothing proves that those chips were meant for it, so they are unconfirmed."""
    for wager, amount in () if felt.boxes or felt.cleared else felt.carryover.sensed_early:
        if may_stake(felt, Stake(wager.box, wager.bettor, amount, wager.bet, "sensed")):
            _set(
                felt, felt.boxes.get(wager.box) or felt.seat(wager.box, None), wager, amount, confirmed=False
            )


def has_late_bet(felt: RoundState, box: int) -> bool:
    return any((alert.kind, alert.box) == ("late_bet", box) for alert in felt.flags)


def _flag_late_bet(felt: RoundState, box: int) -> None:
    if not has_late_bet(felt, box):
        felt.flag("late_bet", box=box)


def wager_of(felt: RoundState, wager: Wager) -> WagerId:
    """Which one a line gives the amount of."""
    match wager:
        case Stake():
            return wager.wager
        case Side():
            return WagerId(wager.box, bet=wager.bet)
        case Behind() if wager.box in felt.boxes:
            return WagerId(wager.box, max(felt.boxes[wager.box].bettors) + 1)
    return WagerId(wager.box)


def _set(felt: RoundState, box: Box, wager: WagerId, amount: int, confirmed: bool = True) -> None:
    if wager.bet:
        box.sides[wager.bet] = amount
        if confirmed:
            box.unconfirmed_sides.discard(wager.bet)
        else:
            box.unconfirmed_sides.add(wager.bet)
        felt.advance()
    elif bettor := box.bettors.get(wager.bettor):
        bettor.stake, bettor.confirmed = amount, confirmed
    else:
        box.bettors = dict(sorted({**box.bettors, wager.bettor: Bettor(amount, confirmed)}.items()))


def repeat(felt: RoundState, repeat: Repeat, step: Step) -> bool:
    """Last round's boxes, where they have no stake yet."""
    if not (felt.takes_bets and felt.carryover.seats):
        return False
    _seat_sensed_early(felt)
    for number, (holder, *behind), sides in felt.carryover.seats:
        if number in felt.boxes:
            continue
        if repeat.amounts:
            box = felt.seat(number, holder, confirmed=holder is None)
            box.bettors |= {n: Bettor(amount, confirmed=False) for n, amount in enumerate(behind, 2)}
            box.sides = {bet: amount for bet, amount in sides.items() if family(bet) in felt.rules.side_bets}
            box.unconfirmed_sides = set(box.sides)
        elif number not in felt.cleared:
            felt.seat(number, None)
    return True


def confirm(felt: RoundState, confirm: Confirm, _: Step) -> bool:
    for box in felt.boxes.values():
        if confirm.box in (None, box.number):
            box.unconfirmed_sides.clear()
            for bettor in box.bettors.values():
                bettor.confirmed = True
    return True


def clear(felt: RoundState, clear: Clear, _: Step) -> bool:
    box = felt.boxes.get(clear.box)
    if clear.whole_box:
        if felt.cards:
            return False
        felt.boxes.pop(clear.box, None)
        if not clear.by_reader:
            felt.cleared.add(clear.box)
        felt.list_hands()
        return True
    bettor = box.bettors.get(clear.bettor) if box else None
    if not box or not bettor:
        return False
    if clear.wager is None:
        del box.bettors[clear.bettor]
    elif clear.wager == "insurance" and bettor.insured:
        bettor.insured = bettor.even_money = False
    elif box.sides.pop(clear.wager, None) is None:
        return False
    felt.advance()
    return True
