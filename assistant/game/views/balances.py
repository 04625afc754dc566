"""A round's ledger, as reports and screens give it."""

from assistant.game.ledger.account import Account, Reckoning
from assistant.game.ledger.mispays import Placed
from assistant.game.money import Gain, as_number
from assistant.game.play.state import RoundState
from assistant.game.round import Round
from assistant.game.views.dealers import involved_after_result
from assistant.game.views.report_types import (
    Balance,
    ClosedDebt,
    Debt,
    MispaidBox,
    MispayReport,
    Reckoned,
    Sum,
)


def balances(round: Round) -> list[Balance]:
    felt = round.felt
    return [_balance(account, owed, felt) for account in round.ledger if (owed := account.balance(felt))]


def _balance(account: Account, owed: Reckoning, felt: RoundState) -> Balance:
    return {
        **_reckoned(account.box, owed),
        "due": _sum(account.due),
        "unsure": account.is_a_guess(felt),
        "why": account.mispays(felt).doubt,
        "instead": [_reckoned(account.box, other) for other in account.instead(felt)],
        "otherwise": [_reckoned(account.box, other) for other in account.other_balances(felt)],
    }


def mispaid(round: Round) -> list[MispaidBox]:
    return [
        {
            "box": account.box,
            "written_off": account.mispays_written_off(account.moved(round.felt), round.felt).amount,
            "unsure": bool(reading.doubt),
            "mispays": [_mispay(round, account, placed) for placed in reading.placed],
        }
        for account in round.ledger
        if (reading := account.mispays(round.felt)).placed
    ]


def _mispay(round: Round, account: Account, placed: Placed) -> MispayReport:
    mispay = placed.mispay
    return {
        "wager": str(mispay.wager) if mispay.wager else None,
        "due": mispay.due,
        "paid": mispay.paid,
        "end": mispay.end,
        "put_right": placed.put_right,
        "dealer": _answerable(round, account, placed),
    }


def _answerable(round: Round, account: Account, placed: Placed) -> str | None:
    if placed.as_ordered or set(involved_after_result(round)) - {round.last_dealer}:
        return None
    return account.ordered_under.get(placed.wager, round.last_dealer) if placed.wager else round.last_dealer


def is_open(balance: Balance) -> bool:
    return bool(balance["amount"] or balance["stakes"] or balance["unsure"])


def closed_debts(round: Round) -> list[ClosedDebt]:
    return [
        {**debt(account.box, owed), "how": how}
        for account in round.ledger
        for how, owed in account.closed_debts(round.felt)
    ]


def after_corrections(round: Round) -> list[Reckoned]:
    return [
        _reckoned(account.box, each)
        for account in round.ledger
        if not account.by_balance
        for each in account.instead(round.felt)
    ]


def debt(box: int, gain: Gain) -> Debt:
    return {"box": box, **_sum(gain)}


def _reckoned(box: int, reckoning: Reckoning) -> Reckoned:
    return {**debt(box, reckoning.owed), "moved": _sum(reckoning.moved)}


def _sum(gain: Gain) -> Sum:
    return {"amount": gain.amount, "stakes": as_number(gain.stakes)}
