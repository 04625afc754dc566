"""Who has what on each box."""

from assistant.game.hands import Bettor
from assistant.game.inputs import Behind, Bet, Clear, Confirm, Repeat, Side, Stake
from assistant.game.notation import MAX_BETTORS
from assistant.game.play.script import Step
from assistant.game.play.state import RoundState
from assistant.game.sidebets import family

Wager = Bet | Stake | Behind | Side


def may_stake(felt: RoundState, wager: Wager, late: bool = False) -> bool:
    if wager.amount and wager.amount % felt.rules.smallest_chip:
        return False
    betting = not (felt.cards or felt.over)
    if isinstance(wager, Bet):
        return betting
    box = felt.boxes.get(wager.box)
    if isinstance(wager, Stake):
        return wager.bettor in box.bettors if box else betting and wager.bettor == 1
    if not box or not (betting or late):
        return False
    if isinstance(wager, Side):
        return family(wager.bet) in felt.rules.side_bets
    return max(box.bettors) < MAX_BETTORS


def stake(felt: RoundState, wager: Wager, step: Step) -> bool:
    if not may_stake(felt, wager, late=step.mark == "forced"):
        return False
    box = felt.boxes.get(wager.box)
    if isinstance(wager, Bet) or not box:
        felt.seat(wager.box, wager.amount)
    elif isinstance(wager, Stake):
        bettor = box.bettors[wager.bettor]
        bettor.stake, bettor.confirmed = wager.amount, True
    elif isinstance(wager, Behind):
        box.bettors[max(box.bettors) + 1] = Bettor(wager.amount)
    else:
        box.sides[wager.bet] = wager.amount
        felt.advance()
    return True


def repeat(felt: RoundState, _: Repeat, step: Step) -> bool:
    """Last round's stakes, on the boxes that have none yet."""
    if felt.cards or felt.over or not felt.carryover.seats:
        return False
    for number, (holder, *behind), sides in felt.carryover.seats:
        if number not in felt.boxes:
            box = felt.seat(number, holder, confirmed=holder is None)
            box.bettors |= {n: Bettor(amount, confirmed=False) for n, amount in enumerate(behind, 2)}
            box.sides = {bet: amount for bet, amount in sides.items() if family(bet) in felt.rules.side_bets}
    return True


def confirm(felt: RoundState, confirm: Confirm, _: Step) -> bool:
    for box in felt.boxes.values():
        if confirm.box in (None, box.number):
            for bettor in box.bettors.values():
                bettor.confirmed = True
    return True


def clear(felt: RoundState, clear: Clear, _: Step) -> bool:
    box = felt.boxes.get(clear.box)
    if clear.whole_box:
        if felt.cards:
            return False
        felt.boxes.pop(clear.box, None)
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
