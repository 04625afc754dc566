"""What the screen says to take, push and pay. A stake that was only repeated gives no amount."""

from collections.abc import Iterator

from assistant.game.money import as_number, in_chips
from assistant.game.play.state import RoundState
from assistant.game.round import Round
from assistant.game.settlement import Share, Wager, in_order, sign
from assistant.game.views.actions import has_unconfirmed
from assistant.game.views.balances import after_corrections, balances, is_open
from assistant.game.views.view_types import IfPaid, Payout, RoundBalance, ShareView
from assistant.game.views.wagers import needs_arithmetic, wager_id


def settlement(round: Round) -> list[Payout]:
    felt, doubted = round.felt, in_doubt(round)
    placed = felt.wagers() if felt.dealer_has_finished else []
    return [
        _payout(round, wager, wager.box in doubted)
        for wager in in_order(part for whole in placed for part in _by_multiple(whole))
        if not round.ledger[wager.box].by_balance
    ]


def in_doubt(round: Round) -> list[int]:
    overflowed = round.felt.boxes if "overflow" in round.notices else ()
    return sorted({*overflowed, *(box for doubt in round.doubts for box in doubt.boxes)})


def balances_in(round: Round, only_open: bool = False) -> list[RoundBalance]:
    return [
        {
            **each,
            "round": round.number,
            "currency": round.rules.currency,
            "unconfirmed": _is_unconfirmed(round.felt, each["box"]),
            "in_doubt": each["box"] in in_doubt(round),
        }
        for each in balances(round)
        if is_open(each) or not only_open
    ]


def if_paid(round: Round) -> list[IfPaid]:
    """An amount that was paid cannot be set against a multiple, so that waits until the stake is named."""
    return [
        {**each, "unconfirmed": _is_unconfirmed(round.felt, each["box"])}
        for each in after_corrections(round)
        if not (each["stakes"] and each["moved"]["amount"] and not each["moved"]["stakes"])
    ]


def _is_unconfirmed(felt: RoundState, box: int) -> bool:
    return box in felt.boxes and has_unconfirmed(felt.boxes[box])


def _by_multiple(wager: Wager) -> Iterator[Wager]:
    """Bettors on one hand fare differently if one took even money or declined a double."""
    for multiple in dict.fromkeys(share.multiple for share in wager.shares):
        yield wager._replace(shares=[share for share in wager.shares if share.multiple == multiple])


def _is_checked(round: Round, box: int) -> bool:
    felt, checked = round.felt, round.suspicions.checked
    return not felt.partial and all(checked.get(each) == felt.contents(each) for each in (0, box))


def _payout(round: Round, wager: Wager, doubted: bool) -> Payout:
    shares = [_share(round.felt, wager, share) for share in wager.shares]
    amounts = [share["amount"] for share in shares if share["amount"] is not None]
    return {
        "action": "pay" if sign(wager) > 0 else "take" if sign(wager) else "push",
        "box": wager.box,
        "hand": wager.hand.index if wager.hand else None,
        "wager": wager.kind,
        "outcome": wager.outcome,
        "multiple": shares[0]["multiple"],
        "in_doubt": doubted,
        "checked": _is_checked(round, wager.box) and not doubted,
        "amount": sum(amounts) if len(amounts) == len(shares) else None,
        "cleared": wager.hand is not None
        and wager.hand.bust
        and ("main", wager.hand.index) in round.ledger[wager.box].taken,
        "bettors": shares,
    }


def _share(felt: RoundState, wager: Wager, share: Share) -> ShareView:
    if wager_id(wager, share) not in felt.boxes[wager.box].confirmed_stakes:
        share = Share(share.bettor, None, share.multiple, None)
    halves = 2 if wager.kind == "insurance" else 1  # It is settled in main stakes, and is half of one.
    won = max(share.net or 0, 0)
    return {
        "bettor": share.bettor,
        "stake": share.stake and share.stake // halves,
        "multiple": as_number(share.multiple * halves),
        "amount": None if share.net is None else abs(share.net),
        "rounding": share.rounding,
        "chips": in_chips(won, felt.rules.tray) if needs_arithmetic(wager, share) else [],
    }
