"""A set of rules in plain English."""

from collections.abc import Iterator

from assistant.game.money import money, short_money
from assistant.game.rules import REMEDIES, Rules
from assistant.game.sidebets import PAYTABLES, family

_OPEN_IN_PLAY = ("decks", "burn", "double_after_split", "max_hands", "resplit_aces")
_OPEN_IN_MONEY = ("dealer_blackjack_takes", "min_bet", "max_bet", "smallest_chip", "rounding")
# What each published sheet leaves open, for the supervisor to confirm.
ASSUMED = {
    "montmartre": (*_OPEN_IN_PLAY, "insurance", *_OPEN_IN_MONEY),
    "italian": (*_OPEN_IN_PLAY, *_OPEN_IN_MONEY),
}

_SHUFFLERS = {
    "hand": "shuffled by hand",
    "batch": "shuffled by a batch machine",
    "continuous": "in a continuous shuffler, to which the cards go back after each round",
}
_DOUBLES = {"any": "any two cards", "9-11": "9, 10 or 11 only", "10-11": "10 or 11 only"}
_SURRENDERS = {
    "none": "There is no surrender.",
    "not-against-ace": "The first two cards may be surrendered, but not against an ace. "
    "Half the stake is lost whatever the dealer draws.",
    "late": "The first two cards may be surrendered for half the stake, but a dealer blackjack takes it all.",
}
_HINTS = {
    "all": "Unusual play prompts a hint that a key may have been forgotten.",
    "few": "Only play that is almost unheard of prompts a hint that a key may have been forgotten.",
    "off": "Unusual play prompts no hint.",
}
_STAKES = {
    "when-needed": "The display asks for a stake only where it must be multiplied.",
    "all": "Every stake is keyed or confirmed before the deal.",
}
_TAKES = {
    "all": "every stake, doubles and splits included",
    "obbo": "bust stakes, and one stake from each live hand",
    "bb+1": "bust stakes, and one stake if any hand is live",
    "original": "the first stake only",
}
_BETS = {
    "perfect-pairs": "Perfect Pairs",
    "21+3": "21+3",
    "lucky-ladies": "Lucky Ladies",
    "hyper": "Hyper Blackjack",
}
_PRIZES = {
    "suited-three": "suited three of a kind",
    "queens-and-blackjack": "two queens of hearts with a dealer blackjack",
    "queens": "two queens of hearts",
    "identical": "identical 20",
    "suited": "suited 20",
    "any": "any 20",
    **{total: f"dealer {total}" for total in PAYTABLES["hyper"]},
}


def describe(rules: Rules) -> str:
    sections = {
        "The shoe": _shoe(rules),
        "The dealer": _dealer(rules),
        "The players": _players(rules),
        "Stakes and payouts": _payouts(rules),
        "Side bets": _side_bets(rules),
        "Remedies": (f"{kind}: {remedy}" for kind, remedy in (REMEDIES | dict(rules.remedies)).items()),
    }
    lines = [f"Rules: {rules.name}"]
    for title, sentences in sections.items():
        lines += ["", title, *(f"  {sentence}" for sentence in sentences)]
    if assumed := ASSUMED.get(rules.name):
        lines += [
            "",
            "Left open by the house's sheet and taken from common practice; confirm them, and the remedies:",
        ]
        lines.append("  " + ", ".join(assumed))
    return "\n".join(lines)


def _counted(count: int, thing: str) -> str:
    return f"{count or 'No'} {thing}{'s' * (count != 1)}"


def _shoe(rules: Rules) -> Iterator[str]:
    yield f"{_counted(rules.decks, 'deck')}, {_SHUFFLERS[rules.shuffler]}."
    yield f"{_counted(rules.burn, 'card')} burned after a shuffle."
    yield f"{_counted(rules.burn_on_dealer_change, 'card')} burned at a change of dealer."
    yield f"A card exposed by mistake is {'burned' if rules.exposed_card == 'burn' else 'offered on'}."


def _dealer(rules: Rules) -> Iterator[str]:
    if rules.hole_card:
        yield "The dealer takes a hole card, and peeks under a ten at once and under an ace after insurance."
    else:
        yield "The dealer has no hole card, and takes a second card after the last box has played."
    if rules.dealer_hits_soft_17:
        yield "The dealer draws on 16 or less, hits soft 17, and stands on hard 17 or more."
    else:
        yield "The dealer draws on 16 or less and stands on 17 or more, soft 17 included."
    yield f"A dealer blackjack takes {_TAKES[rules.dealer_blackjack_takes]}."


def _players(rules: Rules) -> Iterator[str]:
    soft = " (an ace may count as 1)" if rules.double_soft_as_hard and rules.double_on != "any" else ""
    after_split = "after a split too" if rules.double_after_split else "but not after a split"
    yield f"Double on {_DOUBLES[rules.double_on]}{soft}, {after_split}."
    if rules.max_hands == 1:
        yield "There is no splitting."
    else:
        yield f"Split two cards of equal value, into at most {rules.max_hands} hands."
        yield f"Split aces get one card each and may {'' if rules.resplit_aces else 'not '}be split again."
    yield _SURRENDERS[rules.surrender]
    yield _HINTS[rules.hints]
    yield (
        "Insurance against an ace costs half the stake and pays 2:1."
        if rules.insurance
        else "There is no insurance."
    )


def _payouts(rules: Rules) -> Iterator[str]:
    pays = rules.blackjack_pays
    yield f"A win pays 1:1 and blackjack pays {pays.numerator}:{pays.denominator}."
    limits = f"{money(rules.min_bet)} to {money(rules.max_bet)} {rules.currency}"
    yield f"A box takes {limits}, bettors behind included."
    yield f"Winnings are rounded {rules.rounding} to the smallest chip, {money(rules.smallest_chip)}."
    yield f"Chips: {', '.join(map(short_money, reversed(rules.tray)))}."
    yield _STAKES[rules.stakes]
    if rules.raise_needs_pin_above:
        most = money(rules.raise_needs_pin_above)
        yield f"Raising a stake by more than {most} after the first card needs a supervisor."


def _side_bets(rules: Rules) -> Iterator[str]:
    for bet in rules.side_bets:
        prizes = (
            f"{_PRIZES.get(prize, prize.replace('-', ' '))} {rules.pays(bet, prize)}:1"
            for prize in PAYTABLES[bet]
        )
        yield f"{_BETS[bet]}: {', '.join(prizes)}."
        yield from _side_limits(rules, bet)
    if not rules.side_bets:
        yield "None."


def _side_limits(rules: Rules, offered: str) -> Iterator[str]:
    limited = {bet: limits for bet, limits in rules.side_limits.items() if family(bet) == offered}
    for bet, (least, most) in limited.items():
        ends = (f"{word} {money(end)}" for word, end in (("at least", least), ("at most", most)) if end)
        name = _BETS.get(bet, bet.replace("-", " ").capitalize())
        yield f"{name} takes {' and '.join(ends) or 'any stake in'} {rules.currency}."
    if not limited:
        yield f"{_BETS[offered]} has no limits."
