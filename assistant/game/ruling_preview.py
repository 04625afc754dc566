"""What a ruling would do, for the supervisor to see before confirming it."""

from typing import TypedDict

from assistant.game.corrections.balance import Orders, difference, orders
from assistant.game.game import Game
from assistant.game.inputs import DebtClosed, Input
from assistant.game.kinds import Status
from assistant.game.questions.asking import questions
from assistant.game.round import Round
from assistant.game.views.report import debts, report_of
from assistant.game.views.report_types import Debt
from assistant.game.views.view_types import View


class RulingPreview(TypedDict):
    view: View  # The round as it would be.
    status: Status | None  # None while it is still in play.
    fits: bool
    changes: bool
    turns_hole: bool  # Then what follows would give the card away, so the round is given as it stands.
    short: str | None  # The hand, such as `D`, that a finished round would leave owed a card.
    difference: list[Debt]  # What this ruling does to each box. It is empty while the round is short.
    owed: list[Debt]  # The one net amount a box, after all rulings and this one.
    if_unpaid: list[Debt]  # In its place, had a result that was withdrawn moved no chips.


def preview(game: Game, round: Round, ruling: Input | None, id: int) -> RulingPreview:
    """It changes the game, so give it one folded for the purpose. With no ruling, it only looks."""
    before, ordered, closed = _substance(round), orders(round.felt), len(round.rulings.balance.closed_debts)
    hidden, as_it_stands = round.hidden_ids(), _outcome(game, round, ordered)
    if ruling is None:
        return as_it_stands
    game.apply(ruling, id)
    if isinstance(ruling, DebtClosed):
        fits = len(round.rulings.balance.closed_debts) > closed
    else:
        fits = all(given.applied for given in round.rulings.given if given.id == id)
    turns_hole = bool(hidden - round.hidden_ids())
    shown = as_it_stands if turns_hole else _outcome(game, round, ordered)
    return {**shown, "fits": fits, "changes": _substance(round) != before, "turns_hole": turns_hole}


def _outcome(game: Game, round: Round, ordered: Orders) -> RulingPreview:
    felt = round.felt
    short = round.finished and round.status == "incomplete"
    owed_a_card = (felt.queue or [felt.turn or felt.dealer])[0]
    return {
        "view": game.view(round.number) | {"questions": questions(round)},  # A closed table asks none.
        "status": round.status if round.finished else None,
        "fits": True,
        "changes": False,
        "turns_hole": False,
        "short": str(owed_a_card.place) if short and felt.phase != "waiting" else None,
        "difference": [] if short else debts(difference(orders(felt).gains, ordered.gains, felt)),
        "owed": debts(round.rulings.balance.owed(felt)),
        "if_unpaid": debts(round.rulings.balance.owed_if_unpaid(felt)),
    }


def _substance(round: Round) -> object:
    report = {key: value for key, value in report_of(round).items() if key not in ("rulings", "mends")}
    return (
        report,
        [hand.done for hand in round.felt.hands],
        repr([box.bettors for box in round.felt.boxes.values()]),
    )
