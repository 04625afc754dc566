"""A house's rules, the presets, and the form that rules take in a file or the journal."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import cache, cached_property
from typing import Annotated, Any, Literal

from pydantic import TypeAdapter, ValidationError

from assistant.errors import BadInput, did_you_mean, quoted
from assistant.game.faces import MAX_HANDS
from assistant.game.money import money
from assistant.game.rule_values import (
    CHOICE,
    LIST,
    Amount,
    Currency,
    Flag,
    Paytables,
    Ratio,
    SideLimits,
    StakeLimits,
    keyed_by,
    one_of,
    text,
    whole,
)
from assistant.game.sidebets import PAYTABLES, family
from assistant.validation import cause_of

REMEDIES = {
    "dealer_overdraw": "Burn the extra card: the total and the payouts stand.",
    "dealer_underdraw": "The dealer had to draw: call the supervisor to complete or void the round.",
    "missed_box": "With no card the box sits out and keeps its stake; with one, it gets its second last.",
    "dealer_card_missed": "Finish the boxes, then take the dealer's card.",
    "illegal_action": "That is not allowed now and was not applied; a supervisor may let it stand.",
    "stake_out_of_limits": "Settle as staked, and tell the supervisor.",
    "impossible_card": "The shoe cannot hold this card: play it as read and call the supervisor.",
    "unread_card": "Name the card that was not read.",
    "readers_disagree": "The readers name different cards: pick the one on the felt.",
    "late_bet": "Call the supervisor: the box is settled as it was staked at the first card.",
    "mispay": "Put it right before the next deal.",
    "exposed_card": "Burn the exposed card, or offer it on, as the house rules say.",
}
USUAL_CHIPS = (100000, 50000, 10000, 5000, 2000, 1000, 500, 200, 100, 50)


class BadRule(BadInput):
    """Says which key is at fault, so that a file's reader can find its line."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


@dataclass(frozen=True)
class Rules:
    """Each field is a key of a rules file, and its annotation says what the file may give for it."""

    name: Annotated[str, text(60)] = "montmartre"
    decks: Annotated[int, whole(1, 8)] = 6
    burn: Annotated[int, whole(0, 50)] = 5
    dealer_hits_soft_17: Flag = False
    blackjack_pays: Ratio = Fraction(3, 2)
    double_on: Annotated[Literal["any", "9-11", "10-11"], CHOICE] = "any"
    double_soft_as_hard: Flag = False
    double_after_split: Flag = True
    max_hands: Annotated[int, whole(1, MAX_HANDS)] = 4
    resplit_aces: Flag = False
    insurance: Flag = True
    surrender: Annotated[Literal["none", "not-against-ace", "late"], CHOICE] = "none"
    dealer_blackjack_takes: Annotated[Literal["all", "obbo", "bb+1", "original"], CHOICE] = "all"
    hole_card: Flag = False
    shuffler: Annotated[Literal["hand", "batch", "continuous"], CHOICE] = "hand"
    min_bet: Amount = 500
    max_bet: Amount = 50000
    smallest_chip: Amount = 50
    rounding: Annotated[Literal["down", "up"], CHOICE] = "down"
    side_bets: Annotated[tuple[Annotated[str, one_of(PAYTABLES)], ...], LIST] = ()
    side_limits: SideLimits = field(default_factory=dict, hash=False)
    exposed_card: Annotated[Literal["burn", "offer"], CHOICE] = "burn"
    burn_on_dealer_change: Annotated[int, whole(0, 50)] = 0
    hints: Annotated[Literal["all", "few", "off"], CHOICE] = "all"
    stakes: Annotated[Literal["when-needed", "all"], CHOICE] = "when-needed"
    raise_needs_pin_above: Amount | None = None
    currency: Currency = "EUR"
    chips: Annotated[tuple[Amount, ...], LIST] = ()  # None given: the usual ones.
    paytables: Paytables = field(default_factory=dict, hash=False)  # Overrides only.
    remedies: Annotated[Mapping[str, Annotated[str, text(200)]], keyed_by(REMEDIES)] = field(
        default_factory=dict, hash=False
    )

    def dealer_draws_on(self, total: int, soft: bool) -> bool:
        return total < 17 or (total == 17 and soft and self.dealer_hits_soft_17)

    def doubles_on(self, total: int, soft: bool) -> bool:
        if self.double_on == "any":
            return True
        if soft and self.double_soft_as_hard:
            total -= 10
        return (9 if self.double_on == "9-11" else 10) <= total <= 11

    def pays(self, family: str, prize: str) -> int:
        return self.paytables.get(family, {}).get(prize, PAYTABLES[family][prize])

    def limits_set_for(self, bet: str | None) -> StakeLimits:
        """Those under this very name, or with None the table's own."""
        return self.side_limits.get(bet, StakeLimits()) if bet else StakeLimits(self.min_bet, self.max_bet)

    def admits_side_bet(self, bet: str, stake: int) -> bool:
        return self.limits_set_for(bet if bet in self.side_limits else family(bet)).admit(stake)

    def with_limits(self, least: int, most: int, bet: str | None) -> "Rules":
        if bet:
            return replace(self, side_limits={**self.side_limits, bet: StakeLimits(least, most)})
        return replace(self, min_bet=least, max_bet=most)

    @cached_property
    def tray(self) -> tuple[int, ...]:
        """The chips to pay with, largest first. Each is a multiple of the last, so any payout can be made."""
        chips = {chip for chip in self.chips or USUAL_CHIPS if chip % self.smallest_chip == 0}
        return tuple(sorted(chips | {self.smallest_chip}, reverse=True))

    @property
    def keys_all_stakes(self) -> bool:
        return self.stakes == "all"

    def to_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in _KEYS} | {
            "blackjack_pays": f"{self.blackjack_pays.numerator}:{self.blackjack_pays.denominator}",
            "min_bet": money(self.min_bet),
            "max_bet": money(self.max_bet),
            "smallest_chip": money(self.smallest_chip),
            "raise_needs_pin_above": self.raise_needs_pin_above and money(self.raise_needs_pin_above),
            "side_bets": list(self.side_bets),
            "side_limits": {
                bet: {end: money(amount) for end, amount in limits._asdict().items() if amount}
                for bet, limits in self.side_limits.items()
            },
            "chips": [money(chip) for chip in self.chips],
            "paytables": {bet: dict(table) for bet, table in self.paytables.items()},
            "remedies": dict(self.remedies),
        }

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Rules":
        """Keys that are left out come from the preset named by `extends`, or from `montmartre`."""
        given = _checked(data)
        rules = replace(PRESETS[given.extends], **{key: getattr(given, key) for key in _KEYS if key in data})
        if rules.min_bet > rules.max_bet:
            message = f"min_bet ({money(rules.min_bet)}) is over max_bet ({money(rules.max_bet)})"
            raise BadRule("min_bet" if "min_bet" in data else "max_bet", message)
        if any(chip % rules.smallest_chip for chip in rules.chips):
            raise BadRule("chips", "chips: each must be a multiple of smallest_chip")
        return rules


PRESETS = {
    "montmartre": Rules(),
    "italian": Rules(name="italian", double_on="9-11", max_hands=3),
    "american": Rules(
        name="american", burn=1, hole_card=True, dealer_hits_soft_17=True, surrender="late", currency="USD",
        chips=(100000, 50000, 10000, 2500, 500, 250, 100, 50),
    ),
}  # fmt: skip
_KEYS = tuple(rule.name for rule in fields(Rules))


@dataclass(frozen=True)
class _RulesFile(Rules):
    extends: Annotated[str, one_of(PRESETS)] = "montmartre"


@cache  # Built when first needed, since a preset needs no checking.
def _validator() -> TypeAdapter[_RulesFile]:
    return TypeAdapter(_RulesFile)


def _checked(data: Mapping[str, Any]) -> _RulesFile:
    known = (*_KEYS, "extends")
    for key in data:
        if key not in known:
            raise BadRule(key, f"unknown key {quoted(key)}{did_you_mean(key, known)}")
    try:
        return _validator().validate_python(dict(data))
    except ValidationError as invalid:
        written = list(data)
        first = min(invalid.errors(), key=lambda fault: written.index(str(fault["loc"][0])))
        keys = [key for key in first["loc"] if isinstance(key, str)]
        raise BadRule(keys[0], ": ".join([*keys, cause_of(first)])) from None
