"""What a ruling would do, for the supervisor to see before confirming it."""

import hashlib
from typing import TypedDict

from assistant.game.game import Game
from assistant.game.inputs import BalanceEntry, Input
from assistant.game.kinds import Status
from assistant.game.ledger.orders import in_money
from assistant.game.money import NOTHING, Gain
from assistant.game.questions.asking import questions
from assistant.game.round import Round
from assistant.game.views.balances import balances, debt
from assistant.game.views.report import report_of
from assistant.game.views.report_types import Balance, Debt
from assistant.game.views.view_types import View


class RulingPreview(TypedDict):
    view: View  # The round as it would be.
    status: Status | None  # None while it is still in play.
    judged: str  # A digest of the hands and money before the ruling, by which a stale one is refused.
    fits: bool
    changes: bool
    turns_hole: bool  # Then what follows would give the card away, so the round is given as it stands.
    short: str | None  # The hand, such as `D`, that a finished round would leave owed a card.
    difference: list[Debt]  # What this ruling does to each box. It is empty while the round is short.
    balances: list[Balance]  # The one net amount a box, after all rulings and this one.


def preview(game: Game, round: Round, ruling: Input | None, id: int) -> RulingPreview:
    """It changes the game, so give it one folded for the purpose. With no ruling, it only looks."""
    before, entries = _substance(round), round.ledger.entries_applied
    ordered = {account.box: account.due for account in round.ledger}
    hidden, as_it_stands = round.hidden_ids(), _outcome(game, round, ordered)
    if ruling is None:
        return as_it_stands
    game.apply(ruling, id)
    if isinstance(ruling, BalanceEntry):
        fits = round.ledger.entries_applied > entries
    else:
        fits = all(given.applied for given in round.rulings.given if given.id == id)
    turns_hole = bool(hidden - round.hidden_ids())
    shown = as_it_stands if turns_hole else _outcome(game, round, ordered)
    changes, judged = _substance(round) != before, as_it_stands["judged"]
    return {**shown, "judged": judged, "fits": fits, "changes": changes, "turns_hole": turns_hole}


def _outcome(game: Game, round: Round, ordered: dict[int, Gain]) -> RulingPreview:
    felt = round.felt
    short = round.finished and round.status == "incomplete"
    owed_a_card = (felt.queue or [felt.turn or felt.dealer])[0]
    changes = {
        each.box: each.due - in_money(ordered.get(each.box, NOTHING), felt, each.box) for each in round.ledger
    }
    return {
        "view": game.view(round.number) | {"questions": questions(round)},  # A closed table asks none.
        "status": round.status if round.finished else None,
        "judged": _digest(round),
        "fits": True,
        "changes": False,
        "turns_hole": False,
        "short": str(owed_a_card.place) if short and felt.phase != "waiting" else None,
        "difference": [debt(box, gain) for box, gain in changes.items() if gain != NOTHING and not short],
        "balances": balances(round),
    }


def _digest(round: Round) -> str:
    report = report_of(round)
    judged = report["status"], report["dealer"], report["boxes"], report["balances"]
    return hashlib.sha256(repr(judged).encode()).hexdigest()[:16]


def _substance(round: Round) -> object:
    report = {key: value for key, value in report_of(round).items() if key not in ("rulings", "mends")}
    return (
        report,
        [hand.done for hand in round.felt.hands],
        repr([box.bettors for box in round.felt.boxes.values()]),
    )
