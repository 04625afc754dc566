"""A mispay's words, which the logbook's `incident` line and the ledger's `mispaid` line share."""

import re
from typing import get_args

from assistant.errors import BadInput, quoted
from assistant.game.inputs import WagerName
from assistant.game.kinds import MispayEnd
from assistant.game.money import parse_gain
from assistant.game.sidebets import SIDE_BETS
from assistant.game.words import MAX_BETTORS, Words

MISPAY_USAGE = "BOX [on WAGER] due GAIN paid GAIN recovered|repaid|written-off"

_WAGER = re.compile(r"(?P<kind>[^./]+)(?:\.(?P<hand>[1-9]))?(?:/(?P<bettor>[1-9][0-9]?))?")


def mispay_terms(words: Words) -> tuple[int, WagerName | None, int, int, MispayEnd]:
    """The box, the wager, what was due, what was paid, and how it ended."""
    box, wager = words.box(), _wager(words.word()) if words.skip("on") else None
    due, paid = _gain(words, "due"), _gain(words, "paid")
    end: MispayEnd = words.one_of(get_args(MispayEnd))
    if due == paid:
        raise BadInput("what was paid is what was due, so that is no mispay")
    if end == ("recovered" if paid < due else "repaid"):
        raise BadInput("an overpayment is `recovered`, and an underpayment is `repaid`")
    return box, wager, due, paid, end


def _wager(word: str) -> WagerName:
    match = _WAGER.fullmatch(word.lower())
    wager = match and WagerName(match["kind"], int(match["hand"] or 0), int(match["bettor"] or 1))
    kinds = ("main",) if wager and wager.hand else ("main", "insurance", *SIDE_BETS)
    if not wager or wager.kind not in kinds or wager.bettor > MAX_BETTORS:
        raise BadInput(f"{quoted(word)} is not a wager: write main, main.2, main/2, insurance or a side bet")
    return wager


def _gain(words: Words, name: str) -> int:
    words.one_of((name,))
    gain = parse_gain(words.word())
    if gain.stakes:
        raise BadInput("give a mispay's amounts in money")
    return gain.amount
