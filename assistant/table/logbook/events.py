"""What a line did to the table itself. Each is journalled as JSON, in an entry of the kind `event`.

Like a result, an event keeps what was so at the time, and spares the pit from folding the game.
"""

from typing import Literal, TypedDict

from assistant.game.deck_check import CheckedDeck

CheckVerdict = Literal["passed", "failed", "unfinished", "none", "not_required"]


class Opened(TypedDict):
    what: Literal["opened"]
    check: CheckVerdict
    decks: int  # How many were checked.
    faults: list[CheckedDeck]
    supervised: bool  # A supervisor's login or PIN gave the line. Never so where there are no accounts.
    dealer: str | None  # Who was at the table already.


class Closed(TypedDict):
    what: Literal["closed"]
    in_mid_round: bool


class DealerCame(TypedDict):
    what: Literal["dealer"]
    name: str


class LimitsChanged(TypedDict):
    what: Literal["limits"]
    bet: str | None  # A side bet's name, or None for the table's own limits.
    before: list[int | None]  # The minimum and the maximum.
    after: list[int | None]
    currency: str
    supervised: bool


Event = Opened | Closed | DealerCame | LimitsChanged
