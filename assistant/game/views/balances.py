"""A round's ledger, as reports and screens give it."""

from assistant.game.ledger.account import Reckoning
from assistant.game.money import Gain, as_number
from assistant.game.round import Round
from assistant.game.views.report_types import Balance, ClosedDebt, Debt, Reckoned, Sum


def balances(round: Round) -> list[Balance]:
    return [
        {
            **_reckoned(account.box, balance),
            "due": _sum(account.due),
            "unsure": account.unsure,
            "instead": [_reckoned(account.box, other) for other in account.instead(round.felt)],
            "otherwise": [_reckoned(account.box, other) for other in account.other_balances(round.felt)],
        }
        for account in round.ledger
        if (balance := account.balance(round.felt))
    ]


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
