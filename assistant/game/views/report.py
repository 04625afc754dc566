"""A round as `replay --json` prints it and the journal keeps it."""

from typing import cast

from assistant.game import verbs
from assistant.game.breaches import breaches
from assistant.game.classify import masked
from assistant.game.corrections.doubts import not_seen
from assistant.game.hands import Box, Dealt, Hand
from assistant.game.inputs import Input, Removal
from assistant.game.kinds import (
    AlertKind,
    Fault,
    NoticeKind,
    Outcome,
)
from assistant.game.money import Multiple, as_number, money
from assistant.game.play.script import Alert
from assistant.game.play.state import RoundState
from assistant.game.round import Round
from assistant.game.settlement import Wager
from assistant.game.stake_change import StakeChange
from assistant.game.views import chips
from assistant.game.views.balances import balances, closed_debts, mispaid
from assistant.game.views.dealers import dealers_of
from assistant.game.views.report_types import (
    AlertReport,
    BoxReport,
    BreachReport,
    DoubtReport,
    HandReport,
    RaiseReport,
    Report,
)

# An overdraw or underdraw may as well be a forgotten key or a phantom card, so it accuses nobody.
_FAULTS: dict[AlertKind, Fault] = {
    "unread_card": "reader",
    "readers_disagree": "reader",
    "missed_box": "dealing",
    "dealer_card_missed": "dealing",
    "stake_out_of_limits": "dealing",
}


def report_of(round: Round) -> Report:
    felt = round.felt
    status = felt.status
    boxes: list[BoxReport] = []
    staked = confirmed = house = unknown = 0
    for box in felt.boxes.values():
        results = felt.wagers(box) if felt.dealer_has_finished else []
        net, multiple = box_result(box, results) if status == "settled" else (None, None)
        stake, total, sure = box.bettors[1].stake, *_staked(box)
        boxes.append(
            {
                "box": box.number,
                "hands": [_hand(felt, hand, results) for hand in box.hands],
                "net": None if net is None else money(net),
                "multiple": None if multiple is None else as_number(multiple),
                "stake": None if stake is None else money(stake),
                "staked": None if stake is None else money(total),
                "confirmed": stake is not None and sure == total,
            }
        )
        if box.asked:  # Nearly all of these are wins, so counting them would show the house losing.
            boxes[-1]["asked"] = len(box.asked)
        else:
            staked, confirmed, house = staked + total, confirmed + sure, house - (net or 0)
        unknown += stake is None or bool(box.asked)
    uncertain = _uncertainties(round)
    hidden = round.hidden_ids() if round.corrections or round.rulings.given else set()
    report: Report = {
        "round": round.number,
        "status": status,
        "dealer": {
            "cards": ["??" if felt.hides(card) else card.face.name for card in felt.dealer.cards],
            "total": felt.visible_dealer.total,
        },
        "boxes": boxes,
        "alerts": describe_alerts(round),
        "certain": not uncertain,
        "doubts": uncertain,
        "balances": balances(round),
        "debts_closed": closed_debts(round),
        "mends": [
            {"line": _line(input, id in hidden), "kind": verbs.of_correction(input), "fault": fault}
            for id, input, fault in round.corrections
        ],
        "rulings": [
            {
                "kind": ruling.kind,
                "line": _line(ruling, id in hidden),
                "reason": ruling.reason,
                "applied": applied,
            }
            for id, ruling, applied in round.rulings.given
        ],
        "notices": notices(round),
        "abandoned": felt.abandoned,
        "dealer_name": round.dealer_name,
        "shoe": felt.shoe_number,
        "currency": felt.rules.currency,
        "staked": staked,
        "staked_confirmed": confirmed,
        "house": house,
        "unknown_stakes": unknown,
    }
    if mispays := mispaid(round):
        report["mispaid"] = mispays
    if len(dealers := dealers_of(round)) > 1:
        report["shared_by"] = dealers
    if raised := raises(round):
        report["raises"] = raised
    return report | {"partial": True} if felt.partial else report


def raises(round: Round) -> list[RaiseReport]:
    keyed = round.raises.standing(round.felt)
    gone = [each for each in round.sensor.lowerings(round.felt) if each.wager not in {k.wager for k in keyed}]
    return [_stake_change(change, round) for change in (*keyed, *gone)]


def _stake_change(change: StakeChange, round: Round) -> RaiseReport:
    return {
        "box": change.wager.box,
        "bettor": change.wager.bettor,
        "bet": change.wager.bet,
        "before": money(change.before),
        "after": money(change.after),
        "currency": round.rules.currency,
        "hands": change.hands,
        "dealer": change.dealer,
    }


def _uncertainties(round: Round) -> list[DoubtReport]:
    felt = round.felt
    found: list[DoubtReport] = [{"kind": doubt.kind, "boxes": doubt.boxes} for doubt in round.doubts]
    if not felt.closed and (unseen := not_seen(felt, round.suspicions)):
        found.append({"kind": "not_seen", "boxes": unseen})
    if "overflow" in round.notices:
        found.append({"kind": "overflow", "boxes": list(felt.boxes)})
    if felt.status != "settled":
        unread = felt.phase == "waiting" or felt.stalled
        found.append(
            {
                "kind": "void" if felt.void else "unread_card" if unread else "unfinished",
                "boxes": list(felt.boxes),
            }
        )
    return found


def _line(input: Input, hidden: bool) -> str:
    return str(masked(input) if hidden else input)


def notices(round: Round) -> list[NoticeKind]:
    exposed = any(
        isinstance(correction.input, Removal) and correction.input.kind == "exposed"
        for correction in round.corrections
    )
    derived: dict[NoticeKind, bool] = {"exposed_card": exposed, "new_shoe": round.felt.shoe.seems_new}
    return round.notices + [kind for kind, applies in derived.items() if applies]


def box_result(box: Box, results: list[Wager]) -> tuple[int | None, Multiple]:
    """What everyone on the box gains, and the holder's main result in stakes."""
    net = sum([share.net or 0 for wager in results for share in wager.shares])
    multiple = sum([wager.shares[0].multiple for wager in results if wager.hand])
    return (None if box.bettors[1].stake is None and box.hands else net), multiple


def outcome(felt: RoundState, hand: Hand, results: list[Wager]) -> Outcome | None:
    if felt.void:
        return None
    if hand.bust:
        return "bust"
    if hand.surrendered:
        return "surrender"
    return cast(Outcome | None, results[hand.index - 1].outcome) if results else None


def _hand(felt: RoundState, hand: Hand, results: list[Wager]) -> HandReport:
    return {
        "cards": [card.face.name for card in hand.cards],
        "total": hand.total,
        "outcome": outcome(felt, hand, results),
        "doubled": hand.doubled,
    }


def _staked(box: Box) -> tuple[int, int]:
    """All the box's known wagers, and how much of that is confirmed."""
    total = confirmed = 0
    for number, bettor in box.bettors.items():
        stake = bettor.stake or 0
        amount = stake * sum([hand.stakes_of(number) for hand in box.hands])
        if bettor.insured and not bettor.even_money:
            amount += stake // 2
        total += amount
        confirmed += amount * bettor.confirmed
    for bet, amount in box.sides.items() if box.hands else ():
        total += amount
        confirmed += amount * (bet not in box.unconfirmed_sides)
    return total, confirmed


def describe_alerts(round: Round) -> list[AlertReport]:
    alerts = round.felt.alerts
    cards: dict[int | None, Dealt] = {card.id: card for card in round.felt.cards} if alerts else {}
    described = [_describe(round, alert, cards.get(alert.id)) for alert in alerts]
    return [*described, *_sensed_late_bets(round), *chips.alerts(round)]


def _sensed_late_bets(round: Round) -> list[AlertReport]:
    return [
        {"kind": "late_bet", "fault": None, "box": change.wager.box, "stake": _stake_change(change, round)}
        for change in round.sensor.late_bets(round.felt)
    ]


def _describe(round: Round, alert: Alert, card: Dealt | None) -> AlertReport:
    felt = round.felt
    described: AlertReport = {"kind": alert.kind, "fault": _fault(round, alert)}
    if card:
        described |= {"card": card.number, "face": "??" if felt.hides(card) else card.face.name}
    if alert.box:
        described["box"] = alert.box
    if alert.kind == "late_bet" and (change := round.raises.lowerings.pulled.get(alert.box or 0)):
        described["stake"] = _stake_change(change, round)
    if alert.kind == "stake_out_of_limits" and alert.box:
        if outside := _breaches(round, felt.boxes[alert.box]):
            described["outside"] = outside
        else:  # It keeps its place, since stored rulings name the alerts after it by their positions.
            described |= {"fault": None, "quiet": True}
    if alert.input:
        described["line"] = str(masked(alert.input))
    if alert.allowed:
        described["allowed"] = True
    if alert.stated:
        described["stated"] = True
    if alert.quiet:
        described["quiet"] = True
    return described


def _breaches(round: Round, box: Box) -> list[BreachReport]:
    """A stake that the round's earlier limits allow is nobody's error."""
    earlier = {breach.bet for breach in breaches(round.earlier_rules or round.rules, box)}
    return [
        {"bet": bet, "amount": money(amount), "limit": money(limit), "currency": round.rules.currency}
        for bet, amount, limit in breaches(round.rules, box)
        if bet in earlier
    ]


def _fault(round: Round, alert: Alert) -> Fault | None:
    owned = (
        alert.allowed
        or (alert.kind == "dealer_overdraw" and round.suspicions.is_accepted("spare_card", alert.id or 0))
        or (alert.kind == "dealer_underdraw" and any(ruling.faces for _, ruling, _ in round.rulings.given))
    )
    return "dealing" if owned else _FAULTS.get(alert.kind)
