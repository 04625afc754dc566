"""What each wager wins or loses, and in what order the croupier settles them."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from assistant.game.hands import Box, Hand, Total
from assistant.game.money import Multiple
from assistant.game.rules import Rules
from assistant.game.sidebets import possible_prizes

HALF = Fraction(1, 2)
_BLACKJACK = Total(21, soft=True, blackjack=True)


class Share(NamedTuple):
    """One bettor's part of a wager. `multiple` is in stakes, and `net` is after rounding."""

    bettor: int
    stake: int | None
    multiple: Multiple
    net: int | None
    rounding: int = 0


class Wager(NamedTuple):
    box: int
    kind: str  # main, insurance, or a side bet's name
    outcome: str | None  # None while it waits on a card's name.
    shares: list[Share]
    hand: Hand | None = None


def wagers(rules: Rules, box: Box, dealer: Hand) -> Iterator[Wager]:
    """A box's wagers, once the dealer has finished."""
    if not box.hands:
        return
    totals = dealer.totals
    for hand in box.hands:
        yield _main(rules, box, hand, totals)
    if any(bettor.insured and not bettor.even_money for bettor in box.bettors.values()):
        yield _insurance(rules, box, totals)
    for bet, stake in box.sides.items():
        prizes = side_prizes(rules, box, bet, dealer)
        multiples = set(prizes.values())
        if len(multiples) > 1:
            yield Wager(box.number, bet, None, [])
        else:
            outcome = next(iter(prizes)) if len(prizes) == 1 else "win"
            yield Wager(box.number, bet, outcome, [_share(rules, 1, stake, multiples.pop())])


def in_order(placed: Iterable[Wager]) -> list[Wager]:
    """Losing Hyper bets, losing stakes, pushes, winning stakes, Hyper wins; last box first in each."""

    def rank(wager: Wager) -> tuple[int, int, int]:
        step = sign(wager) * (2 if wager.kind.startswith("hyper") else 1)
        return step, -wager.box, -wager.hand.index if wager.hand else 0

    return sorted((wager for wager in placed if wager.outcome), key=rank)


def sign(wager: Wager) -> int:
    multiple = sum(share.multiple for share in wager.shares)
    return (multiple > 0) - (multiple < 0)


def _share(rules: Rules, bettor: int, stake: int | None, multiple: Multiple) -> Share:
    if stake is None:
        return Share(bettor, None, multiple, None)
    top, bottom = stake * multiple.numerator, multiple.denominator
    if top <= 0:
        return Share(bettor, stake, multiple, -(-top // bottom))
    chip = rules.smallest_chip
    chips = top // (bottom * chip) if rules.rounding == "down" else -(-top // (bottom * chip))
    return Share(bettor, stake, multiple, chips * chip, chips * chip - top // bottom)


def rounded(rules: Rules, stake: int, multiple: Multiple) -> int:
    """What so many times a stake comes to."""
    return _share(rules, 1, stake, multiple).net or 0


def _compare(hand: Total, dealer: Total) -> str:
    if hand.points > 21:
        return "bust"
    if hand.blackjack:
        return "push" if dealer.blackjack else "blackjack"
    if dealer.blackjack or hand.points < dealer.points <= 21:
        return "lose"
    return "push" if hand.points == dealer.points else "win"


@lru_cache(maxsize=4096)
def _outcome(hand: frozenset[Total], dealer: frozenset[Total]) -> str | None:
    """The outcome, if it is the same whatever the unread cards are."""
    outcomes = {_compare(total, other) for total in hand for other in dealer}
    return outcomes.pop() if len(outcomes) == 1 else None


def _main(rules: Rules, box: Box, hand: Hand, dealer: frozenset[Total]) -> Wager:
    outcome = "surrender" if hand.surrendered else _outcome(hand.totals, dealer)
    blackjack = _BLACKJACK in dealer
    if not outcome or (blackjack and _waits(rules, box, hand, blackjack_in_doubt=len(dealer) > 1)):
        return Wager(box.number, "main", None, [], hand)
    shares = []
    for number, bettor in box.bettors.items():
        if number not in hand.absent:
            multiple = 1 if bettor.even_money else _multiple(rules, box, hand, number, outcome, blackjack)
            shares.append(_share(rules, number, bettor.stake, multiple))
    return Wager(box.number, "main", outcome, shares, hand)


def _waits(rules: Rules, box: Box, hand: Hand, blackjack_in_doubt: bool) -> bool:
    """Whether an unread card decides how much a dealer blackjack takes."""
    if hand.surrendered:
        return blackjack_in_doubt and rules.surrender == "late"
    if rules.dealer_blackjack_takes == "all" or not (hand.split or hand.doubled):
        return False
    return blackjack_in_doubt or any(each.unread for each in box.hands)


def _multiple(rules: Rules, box: Box, hand: Hand, bettor: int, outcome: str, blackjack: bool) -> Multiple:
    stakes = hand.stakes_of(bettor)
    if outcome == "win":
        return stakes
    if outcome == "push":
        return 0
    if outcome == "blackjack":
        return rules.blackjack_pays
    if outcome == "surrender":
        return -1 if blackjack and rules.surrender == "late" else -HALF
    takes = rules.dealer_blackjack_takes if blackjack else "all"
    if takes == "original":
        return -1 if hand.index == 1 else 0
    if takes == "all" or outcome == "bust":
        return -stakes
    first_live = next(each for each in box.hands if not each.bust and bettor not in each.absent)
    return -1 if takes == "obbo" or hand is first_live else 0


def _insurance(rules: Rules, box: Box, dealer: frozenset[Total]) -> Wager:
    """Its multiple is in main stakes: half is staked, at 2 to 1."""
    blackjack = {total.blackjack for total in dealer}
    if len(blackjack) > 1:
        return Wager(box.number, "insurance", None, [])
    won = blackjack.pop()
    shares = [
        _share(rules, number, bettor.stake, 1 if won else -HALF)
        for number, bettor in box.bettors.items()
        if bettor.insured and not bettor.even_money
    ]
    return Wager(box.number, "insurance", "win" if won else "lose", shares)


def side_prizes(rules: Rules, box: Box, bet: str, dealer: Hand) -> dict[str, int]:
    """Each outcome that the cards leave open, with its multiple."""
    if bet.startswith("hyper-"):
        wanted = bet.removeprefix("hyper-")
        hits = {dealer_result(total) == wanted for total in dealer.totals}
        return dict(("win", rules.pays("hyper", wanted)) if hit else ("lose", -1) for hit in hits)
    cards = (*box.first_cards, dealer.cards[0]) if bet == "21+3" else box.first_cards
    prizes = set(possible_prizes(bet, tuple(card.face for card in cards)))
    if bet == "lucky-ladies" and "queens" in prizes:
        prizes.remove("queens")
        prizes |= {"queens-and-blackjack" if total.blackjack else "queens" for total in dealer.totals}
    return {prize or "lose": rules.pays(bet, prize) if prize else -1 for prize in prizes}


def dealer_result(total: Total) -> str:
    if total.blackjack:
        return "blackjack"
    return "bust" if total.points > 21 else str(total.points)
