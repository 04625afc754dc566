"""What a screen needs for keying stakes: each box's wagers, the amounts to offer, and which to ask for."""

from collections.abc import Iterator

from assistant.game import inputs as i
from assistant.game.hands import Box
from assistant.game.money import as_number
from assistant.game.play import stakes
from assistant.game.play.carryover import RECENT_SHOWN
from assistant.game.play.state import RoundState
from assistant.game.round import Round
from assistant.game.rules import Rules
from assistant.game.settlement import Share, Wager, in_order, side_prizes
from assistant.game.sidebets import SIDE_BETS, family
from assistant.game.views.view_types import WagerView, WantedStake

_USUAL_MULTIPLES = (1, 2, 3, 4, 5, 6, 10, 20, 40)  # Of the table's minimum.


def presets(rules: Rules) -> list[int]:
    """The stakes that players usually make at these limits."""
    chip = rules.smallest_chip
    least, most = -(-rules.min_bet // chip) * chip, rules.max_bet // chip * chip
    return [*(least * times for times in _USUAL_MULTIPLES if least * times < most), max(least, most)]


def needs_arithmetic(wager: Wager, share: Share) -> bool:
    """Nobody needs a screen to take a stake, or to match it once or twice."""
    return share.multiple > 0 if wager.kind != "main" else share.multiple not in (-2, -1, 0, 1, 2)


def wager_id(wager: Wager, share: Share) -> i.WagerId:
    """Whose amount a share is worked out from. Insurance goes by the main stake."""
    return i.WagerId(wager.box, share.bettor, None if wager.kind in ("main", "insurance") else wager.kind)


def of_box(round: Round, number: int) -> list[WagerView]:
    """While bets are taken, an empty box has its holder's place."""
    felt = round.felt
    box = felt.boxes.get(number)
    if not box and not (felt.takes_bets or round.blank):
        return []
    verb = "bet" if round.blank else "stake"  # Should a card come first, `bet` would end the round.
    return [_wager(felt, wager, f"{verb} {wager}") for wager in (box.stakes if box else [i.WagerId(number)])]


def _wager(felt: RoundState, wager: i.WagerId, line: str) -> WagerView:
    box = felt.boxes.get(wager.box)
    stake = box.stakes.get(wager) if box else None
    recent = [amount for amount in felt.carryover.recent.get(str(wager), ()) if amount != stake]
    return {
        "box": wager.box,
        "bettor": wager.bettor,
        "bet": wager.bet,
        "stake": stake,
        "confirmed": box is not None and wager in box.confirmed_stakes,
        "recent": [each for each in recent if not each % felt.rules.smallest_chip][:RECENT_SHOWN],
        "line": f"{line} {{amount}}",
    }


def wanted(round: Round, is_current: bool) -> list[WantedStake]:
    """The amounts that a payout must be multiplied from, and that nobody has confirmed."""
    felt = round.felt
    if not felt.dealer_has_finished:
        return []
    answer = "" if is_current else f"answer {round.number} "
    found: dict[i.WagerId, WantedStake] = {}
    for wager, why, multiple, known in (*_on_record(felt), *_perhaps_staked(felt)):
        if not round.ledger[wager.box].by_balance and wager not in found:
            found[wager] = {
                **_wager(felt, wager, f"{answer}amount {wager}"),
                "why": why,
                "multiple": multiple,
                "on_record": known,
            }
    return list(found.values())


_Need = tuple[i.WagerId, str, float | None, bool]


def _on_record(felt: RoundState) -> Iterator[_Need]:
    for wager in in_order(felt.wagers()):
        for share in wager.shares:
            id = wager_id(wager, share)
            if needs_arithmetic(wager, share) and id not in felt.boxes[wager.box].confirmed_stakes:
                why = str(wager.outcome) if wager.kind == "main" else wager.kind
                yield id, why, as_number(share.multiple), True


def _perhaps_staked(felt: RoundState) -> Iterator[_Need]:
    """Where stakes are not keyed, only the croupier knows whether these lie on the box."""
    for box in reversed(felt.boxes.values()):
        if box.hands and not stakes.is_keyed(felt, box.number):
            yield from _bettors_behind(felt, box)
            yield from _side_bets(felt, box)


def _bettors_behind(felt: RoundState, box: Box) -> Iterator[_Need]:
    """Those that the box has lately had."""
    main = felt.wagers(box)[0]
    if main.outcome and needs_arithmetic(main, main.shares[0]):
        behind = i.WagerId(box.number, 2)
        while str(behind) in felt.carryover.recent:
            if behind not in box.stakes:
                yield behind, main.outcome, as_number(main.shares[0].multiple), False
            behind = behind._replace(bettor=behind.bettor + 1)


def _side_bets(felt: RoundState, box: Box) -> Iterator[_Need]:
    """Those that the cards win. Some Hyper bet wins on every box, so those count only if lately played."""
    for bet in SIDE_BETS:
        wager = i.WagerId(box.number, bet=bet)
        if family(bet) not in felt.rules.side_bets or bet in box.sides:
            continue
        if family(bet) == "hyper" and not (str(wager) in felt.carryover.recent and _dealer_drew_out(felt)):
            continue
        multiples = set(side_prizes(felt.rules, box, bet, felt.dealer).values())
        if min(multiples) > 0:
            yield wager, bet, multiples.pop() if len(multiples) == 1 else None, False


def _dealer_drew_out(felt: RoundState) -> bool:
    return not any(felt.rules.dealer_draws_on(total.points, total.soft) for total in felt.dealer.totals)
