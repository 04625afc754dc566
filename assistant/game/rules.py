"""A house's rules, the presets, and the form that rules take in a file or the journal."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from assistant.errors import BadInput, did_you_mean, quoted
from assistant.game.faces import MAX_HANDS
from assistant.game.money import money, parse_money
from assistant.game.sidebets import PAYTABLES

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
    name: str = "montmartre"
    decks: int = 6
    burn: int = 5
    dealer_hits_soft_17: bool = False
    blackjack_pays: Fraction = Fraction(3, 2)
    double_on: str = "any"
    double_soft_as_hard: bool = False
    double_after_split: bool = True
    max_hands: int = 4
    resplit_aces: bool = False
    insurance: bool = True
    surrender: str = "none"
    dealer_blackjack_takes: str = "all"
    hole_card: bool = False
    shuffler: str = "hand"
    min_bet: int = 500
    max_bet: int = 50000
    smallest_chip: int = 50
    rounding: str = "down"
    side_bets: tuple[str, ...] = ()
    exposed_card: str = "burn"
    burn_on_dealer_change: int = 0
    currency: str = "EUR"
    chips: tuple[int, ...] = ()  # None given: the usual ones.
    paytables: Mapping[str, Mapping[str, int]] = field(default_factory=dict, hash=False)  # Overrides only.
    remedies: Mapping[str, str] = field(default_factory=dict, hash=False)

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

    @cached_property
    def tray(self) -> tuple[int, ...]:
        """The chips to pay with, largest first. Each is a multiple of the last, so any payout can be made."""
        chips = {chip for chip in self.chips or USUAL_CHIPS if chip % self.smallest_chip == 0}
        return tuple(sorted(chips | {self.smallest_chip}, reverse=True))

    def to_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in _READERS} | {
            "blackjack_pays": f"{self.blackjack_pays.numerator}:{self.blackjack_pays.denominator}",
            "min_bet": money(self.min_bet),
            "max_bet": money(self.max_bet),
            "smallest_chip": money(self.smallest_chip),
            "side_bets": list(self.side_bets),
            "chips": [money(chip) for chip in self.chips],
            "paytables": {bet: dict(table) for bet, table in self.paytables.items()},
            "remedies": dict(self.remedies),
        }

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Rules":
        """Keys that are left out come from the preset named by `extends`, or from `montmartre`."""
        values = {key: _read(key, value) for key, value in data.items()}
        rules = replace(PRESETS[values.pop("extends", "montmartre")], **values)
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


def _read(key: str, value: Any) -> Any:
    reader = _one_of(PRESETS) if key == "extends" else _READERS.get(key)
    if reader is None:
        raise BadRule(key, f"unknown key {quoted(key)}{did_you_mean(key, [*_READERS, 'extends'])}")
    return _named(key, reader, value)


def _named(key: str, reader: Callable[[Any], Any], value: Any) -> Any:
    try:
        return reader(value)
    except BadInput as error:
        raise BadRule(key, f"{key}: {error}") from None


def _whole(least: int, most: int) -> Callable[[Any], int]:
    def read(value: Any) -> int:
        if type(value) is not int or not least <= value <= most:
            raise BadInput(f"give a whole number from {least} to {most}, with no quotes")
        return value

    return read


def _flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise BadInput("give true or false, with no quotes")
    return value


def _one_of(choices: Collection[str]) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        word = str(value).strip().lower().replace("–", "-")
        if word not in choices:
            listed = ", ".join(choices)
            raise BadInput(f"{quoted(str(value))} is not one of {listed}{did_you_mean(word, choices)}")
        return word

    return read


def _ratio(value: Any) -> Fraction:
    match = re.fullmatch(r"\s*([1-9][0-9]{0,3})\s*(?::|/|to)\s*([1-9][0-9]{0,3})\s*", str(value))
    if not match:
        raise BadInput(f'{quoted(str(value))} is not a ratio such as "3:2"')
    return Fraction(int(match[1]), int(match[2]))


def _amount(value: Any) -> int:
    return parse_money(str(value).strip())


def _text(longest: int) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        words = value.split() if isinstance(value, str) else []
        text = "".join(filter(str.isprintable, " ".join(words))).strip()  # Pasted text hides odd characters.
        if not 0 < len(text) <= longest:
            raise BadInput(f"give text of 1 to {longest} characters")
        return text

    return read


def _currency(value: Any) -> str:
    if not isinstance(value, str) or not re.fullmatch("[A-Za-z]{3}", value):
        raise BadInput('give a three-letter code such as "EUR"')
    return value.upper()


def _list_of(read: Callable[[Any], Any]) -> Callable[[Any], tuple[Any, ...]]:
    def read_all(values: Any) -> tuple[Any, ...]:
        if not isinstance(values, list) or len(values) > 30:
            raise BadInput("give a list in square brackets, of at most 30 values")
        return tuple(dict.fromkeys(map(read, values)))

    return read_all


def _table_of(readers: Mapping[str, Callable[[Any], Any]]) -> Callable[[Any], dict[str, Any]]:
    def read(table: Any) -> dict[str, Any]:
        if not isinstance(table, dict):
            raise BadInput(f"give a table with any of the keys {', '.join(readers)}")
        names = {key: _one_of(readers)(key) for key in table}
        return {name: _named(name, readers[name], table[key]) for key, name in names.items()}

    return read


_READERS: dict[str, Callable[[Any], Any]] = {
    "name": _text(60),
    "decks": _whole(1, 8),
    "burn": _whole(0, 50),
    "dealer_hits_soft_17": _flag,
    "blackjack_pays": _ratio,
    "double_on": _one_of(("any", "9-11", "10-11")),
    "double_soft_as_hard": _flag,
    "double_after_split": _flag,
    "max_hands": _whole(1, MAX_HANDS),
    "resplit_aces": _flag,
    "insurance": _flag,
    "surrender": _one_of(("none", "not-against-ace", "late")),
    "dealer_blackjack_takes": _one_of(("all", "obbo", "bb+1", "original")),
    "hole_card": _flag,
    "shuffler": _one_of(("hand", "batch", "continuous")),
    "min_bet": _amount,
    "max_bet": _amount,
    "smallest_chip": _amount,
    "rounding": _one_of(("down", "up")),
    "side_bets": _list_of(_one_of(PAYTABLES)),
    "exposed_card": _one_of(("burn", "offer")),
    "burn_on_dealer_change": _whole(0, 50),
    "currency": _currency,
    "chips": _list_of(_amount),
    "paytables": _table_of(
        {bet: _table_of(dict.fromkeys(prizes, _whole(1, 100_000))) for bet, prizes in PAYTABLES.items()}
    ),
    "remedies": _table_of(dict.fromkeys(REMEDIES, _text(200))),
}
