"""All that a screen shows, in codes and numbers. Hidden cards are masked here."""

from decimal import Decimal
from itertools import zip_longest

from assistant.game import verbs
from assistant.game.deck_check import DeckCheck
from assistant.game.faces import BOXES, FACE_DOWN
from assistant.game.hands import Dealt, Hand
from assistant.game.money import as_number
from assistant.game.play.state import RoundState
from assistant.game.questions.asking import questions, questions_after
from assistant.game.round import Round
from assistant.game.rules import Rules
from assistant.game.settlement import Wager
from assistant.game.table_state import TableState
from assistant.game.views import actions, chips, payouts, wagers
from assistant.game.views.dealers import dealers_of
from assistant.game.views.payouts import balances_in, in_doubt
from assistant.game.views.report import (
    box_result,
    describe_alerts,
    notices,
    outcome,
    raises,
)
from assistant.game.views.view_types import (
    AlertView,
    BoxView,
    CardView,
    CheckView,
    HandState,
    HandView,
    PreviousRound,
    Prompt,
    ShownPhase,
    View,
)
from assistant.game.views.wording import ASSUMED


def view(round: Round, previous: Round | None, table_state: TableState, newest_rules: Rules) -> View:
    felt, playing = round.felt, table_state.state in ("open", "paused")
    rules = newest_rules if round.blank or round.finished else round.rules
    cards = _cards(round)
    dealer = felt.visible_dealer
    paying = previous if previous and not felt.cards and not felt.over else round
    steps = payouts.settlement(paying)
    return {
        "round": None if round.blank else round.number,
        "dealers": dealers_of(round),
        "phase": _phase(round),
        "stage": actions.stage(round),
        "prompt": _prompt(round, table_state),
        "actions": list(actions.actions(round, playing, newest_rules)),
        "dealer": {
            "cards": [cards[card] for card in felt.dealer.cards],
            "total": dealer.total if dealer.cards else None,
            "soft": dealer.soft,
            "blackjack": dealer.blackjack,
            "bust": dealer.bust,
        },
        "boxes": [_box(round, number, cards, playing) for number in BOXES],
        "spare": [cards[card] for card in felt.spare],
        "rescans": []
        if felt.over
        else [cards[card]["face"] for card in felt.cards if card.number in round.rescans],
        "moved": [
            {
                "card": card.number,
                "face": cards[card]["face"],
                "from": round.moves[card.id],
                "to": str(card.place) if card.place else None,
            }
            for card in felt.cards
            if card.id in round.moves
        ],
        "settlement": steps,
        "settlement_round": paying.number if steps else None,
        "wanted": wagers.wanted(paying, is_current=paying is round),
        "balances": [
            *(balances_in(previous, only_open=paying is round) if previous else ()),
            *balances_in(round),
        ],
        "if_paid": payouts.if_paid(paying),
        "paid": chips.paid_boxes(paying),
        "mispays": [
            {**alert, "remedy": rules.remedies.get("mispay")}
            for alert in chips.alerts(paying)
            if "how" in alert
        ],
        "alerts": _alerts(round),
        "previous": _previous(previous, is_paying=paying is previous),
        "notices": [
            {"kind": kind, "remedy": rules.remedies.get(kind), "handling": rules.exposed_card}
            for kind in notices(round)
            if kind not in ("gap", "new_shoe", "fault")  # Those show as questions or as a reader's health.
        ],
        "raises": raises(round),
        "raised_payouts": [
            each for each in raises(paying) if Decimal(each["after"]) > Decimal(each["before"])
        ],
        "sensor_notes": [
            {"kind": kind, "box": box, "bettor": bettor, "bet": bet, "amount": amount}
            for each in dict.fromkeys((paying, round))
            for kind, (box, bettor, bet), amount in each.sensor.notes(each.felt)
            if each is round or kind != "next_round"  # By then those chips are on their boxes.
        ],
        "questions": [*(questions_after(paying) if paying is not round else ()), *questions(round)]
        if playing
        else [],
        "table_state": {
            "state": table_state.state,
            "dealer": table_state.dealer,
            "shoe": felt.shoe.number,
            "burns_owed": felt.shoe.burns_owed,
            "cut": felt.shoe.cut,
            "empty": felt.shoe.empty,
            "last_round": table_state.last_round,
            "last_played": _last_is_played(round, table_state),
            "in_mid_round": round.under_way,
            "shuffle_due": table_state.shuffle_due,
            "checked": table_state.check_outcome(newest_rules.decks),
            "ignored": table_state.ignored,
            "actions": list(actions.table_actions(table_state, felt, newest_rules)),
        },
        "check": _check(table_state.check, newest_rules) if table_state.check else None,
        "rules": rules.to_dict(),
        "rules_approved": table_state.rules_approved,
        "rules_assumed": list(ASSUMED.get(rules.name, ())),
        "rules_pending": rules != newest_rules,
        "currency": rules.currency,
        "chips": list(rules.tray),
        "presets": wagers.presets(rules),
        "smallest_chip": rules.smallest_chip,
        "min_bet": rules.min_bet,
        "max_bet": rules.max_bet,
    }


def _phase(round: Round) -> ShownPhase:
    felt = round.felt
    if round.blank:
        return "idle"
    if round.finished:
        return felt.status
    return "waiting" if felt.stalled else felt.phase


def _alerts(round: Round) -> list[AlertView]:
    return [
        {
            **alert,
            "remedy": round.rules.remedies.get(alert["kind"]),
            "void": round.felt.void,
            "number": number,
            "action": verbs.player_action(raised and raised.input),
        }
        for number, (alert, raised) in enumerate(zip_longest(describe_alerts(round), round.felt.alerts), 1)
        if "quiet" not in alert and "how" not in alert
    ]


def _prompt(round: Round, table_state: TableState) -> Prompt:
    felt, shoe = round.felt, round.felt.shoe
    if table_state.state != "open":
        return {"code": table_state.state}
    if shoe.empty or (table_state.shuffle_due and not round.under_way):
        return {"code": "shuffle"}
    if shoe.burns_owed:
        return {"code": "burn", "count": shoe.burns_owed}
    if felt.void:
        return {"code": "void"}
    if felt.closed and felt.phase != "settled" and not felt.abandoned:
        return {"code": "incomplete"}
    if felt.closed or not felt.boxes:
        is_over = _last_is_played(round, table_state)
        return {"code": "close_table" if is_over else "shuffle" if shoe.cut else "place_bets"}
    if not felt.cards and shoe.cut:
        return {"code": "shuffle"}
    if card := _card_awaited(felt):
        down = card.face is FACE_DOWN and card is felt.hole
        return {"code": "turn_hole" if down else "name_card", "card": card.number}
    prompt = _prompt_in_play(felt)
    return prompt | {"insurance": True} if actions.calls_insurance(round) else prompt


def _last_is_played(round: Round, table_state: TableState) -> bool:
    return round.finished and table_state.ends_with(round.number)


def _card_awaited(felt: RoundState) -> Dealt | None:
    """The card that must be named before anyone can be told what comes next."""
    if felt.turn:
        waiting = felt.stalled or felt.turn.may_be_over
        cards = felt.turn.cards if waiting else []
    elif felt.hole and felt.hole_turned and not felt.hole.face.value and felt.phase != "settled":
        return felt.hole
    elif felt.phase == "dealer":
        doubtful = all(hand.unread or hand.bust or hand.surrendered or hand.blackjack for hand in felt.hands)
        cards = felt.cards if doubtful else []
    else:
        cards = felt.cards if felt.phase == "waiting" else []
    vague = [card for card in cards if card.hand and not card.face.whole and not felt.hides(card)]
    unread = [card for card in vague if not card.face.value]
    return next(iter(unread or (vague if felt.phase == "waiting" else [])), None)


def _prompt_in_play(felt: RoundState) -> Prompt:
    dealer, hand = felt.dealer, felt.turn
    if felt.phase in ("betting", "dealing"):
        due = (felt.queue or felt.hands or [dealer])[0]
        if due.box:
            return {"code": "deal", "box": due.box}
        return {"code": "deal_hole" if dealer.cards else "deal_dealer"}
    if felt.phase == "insurance":
        return {"code": "insurance"}
    if hand:
        return {
            "code": "card_to" if hand.doubled or len(hand.cards) < 2 else "decide",
            "box": hand.box,
            "hand": hand.index,
            "hands": len(felt.boxes[hand.box].hands),
            "total": hand.total,
            "soft": hand.soft,
        }
    if felt.phase == "dealer":
        return {"code": "dealer_draw", "total": dealer.total, "soft": dealer.soft}
    if dealer.blackjack:
        return {"code": "dealer_blackjack"}
    if dealer.unread or felt.rules.dealer_draws_on(dealer.points, dealer.soft):
        return {"code": "settle"}
    return {"code": "dealer_bust" if dealer.bust else "dealer_stand", "total": dealer.total}


def _cards(round: Round) -> dict[Dealt, CardView]:
    felt = round.felt
    return {
        card: {
            "number": card.number,
            "face": "??" if felt.hides(card) else card.face.name,
            "guesses": [] if felt.hides(card) else [guess.name for guess in card.draw.guesses],
            "sideways": bool(
                card.hand and card.hand.doubled and card.hand.done and card is card.hand.cards[-1]
            ),
            "moved": card.id in round.moves,
            "corrections": list(actions.card_corrections(felt, card)),
        }
        for card in felt.cards
    }


def _box(round: Round, number: int, cards: dict[Dealt, CardView], playing: bool) -> BoxView:
    felt = round.felt
    box = felt.boxes.get(number)
    shown: BoxView = {
        "box": number,
        "in_play": box is not None,
        "sits_out": box is not None and not box.hands,
        "in_doubt": number in in_doubt(round),
        "turn": felt.turn is not None and felt.turn.box == number and not felt.over,
        "net": None,
        "multiple": None,
        "bettors": [],
        "sides": [],
        "wagers": wagers.of_box(round, number),
        "hands": [],
        "actions": list(actions.box_actions(round, number, playing)),
        "corrections": list(actions.box_corrections(round, number)),
    }
    if not box:
        return shown
    results = felt.wagers(box) if felt.dealer_has_finished else []
    if results and all(wager.outcome for wager in results):
        net, multiple = box_result(box, results)
        shown |= {"net": net, "multiple": as_number(multiple)}
    return shown | {
        "bettors": [
            {
                "bettor": n,
                "stake": b.stake,
                "confirmed": b.confirmed,
                "insured": b.insured,
                "even_money": b.even_money,
            }
            for n, b in box.bettors.items()
        ],
        "sides": [{"bet": bet, "stake": stake} for bet, stake in box.sides.items()],
        "hands": [_hand(round, hand, cards, results) for hand in box.hands],
    }


def _hand(round: Round, hand: Hand, cards: dict[Dealt, CardView], results: list[Wager]) -> HandView:
    felt = round.felt
    shares = results[hand.index - 1].shares if results else []
    return {
        "hand": hand.index,
        "cards": [cards[card] for card in hand.cards],
        "total": hand.total if hand.cards else None,
        "soft": hand.soft,
        "turn": hand is felt.turn and not felt.over,
        "doubled": hand.doubled,
        "declined": sorted(hand.absent | hand.undoubled),
        "state": _state(hand),
        "take_now": felt.is_taken_at_once(hand)
        and not (results or felt.over or round.ledger[hand.box].by_balance),
        "outcome": outcome(felt, hand, results),
        "multiple": as_number(shares[0].multiple) if shares else None,
    }


def _state(hand: Hand) -> HandState:
    if hand.bust:
        return "bust"
    if hand.surrendered:
        return "surrendered"
    if hand.blackjack:
        return "blackjack"
    return "stood" if hand.done else "open"


def _previous(round: Round | None, is_paying: bool) -> PreviousRound | None:
    """A late bet says which stake to settle, so it shows for as long as the payouts do."""
    if round is None or round.felt.abandoned:
        return None
    alerts = [alert for alert in _alerts(round) if is_paying or alert["kind"] != "late_bet"]
    if not (round.status == "incomplete" or in_doubt(round) or any(a["kind"] == "late_bet" for a in alerts)):
        return None
    return {"round": round.number, "status": round.status, "alerts": alerts, "in_doubt": in_doubt(round)}


def _check(check: DeckCheck, rules: Rules) -> CheckView:
    over = check.is_over(rules.decks)
    missing, extra, doubtful = [] if over else check.missing, check.extra, check.doubtful
    return {
        "deck": min(check.deck, rules.decks),
        "decks": rules.decks,
        "over": over,
        "seen": len(check.cards),
        "missing": missing,
        "extra": extra,
        "complete": not (missing or extra or doubtful),
        "doubtful": [{"guess": name.removesuffix("?") or None} for name in doubtful],
        "done": list(check.done),
        "actions": list(actions.check_actions(check, over)),
    }
