"""A settled round's wagers, one by one. A result keeps only each box's sum, so the round is folded again."""

from collections.abc import Iterator
from typing import NamedTuple

import sqlalchemy as sa

from assistant.game.hands import Box
from assistant.game.inputs import WagerId
from assistant.game.money import Multiple
from assistant.game.settlement import Share, Wager
from assistant.pit import replica
from assistant.pit.schema import Record, entries
from assistant.store.journal.entries import Entry
from assistant.table import history

_PAGE = 60  # Entries. Most rounds reach the next one's checkpoint within it.

_SELECT = sa.select(*replica.ENTRY_COLUMNS).order_by(entries.c.seq)
_SELECT = _SELECT.where(entries.c.journal == sa.bindparam("uuid"), entries.c.seq <= sa.bindparam("last"))
_OF_ROUND = _SELECT.where(entries.c.round == sa.bindparam("number"))
_AFTER = _SELECT.where(entries.c.seq > sa.bindparam("after")).limit(_PAGE)


class SettledWager(NamedTuple):
    box: int
    bettor: int
    hand: int | None  # Of a main wager.
    kind: str  # main, insurance, or a side bet's name
    outcome: str
    multiple: Multiple  # What the house gains, in stakes.
    staked: int | None  # None if unknown, or given only for the payout: nearly all of those are wins.
    house: int | None
    confirmed: bool
    net: int | None  # What the bettor gains, even on a stake that was given only for the payout.

    @property
    def in_own_stakes(self) -> Multiple:
        """Insurance is settled in main stakes, and is half of one."""
        return self.multiple * 2 if self.kind == "insurance" else self.multiple


def wagers_of(connection: sa.Connection, round: Record) -> list[SettledWager]:
    journals = [
        {"uuid": uuid, "last": last}
        for uuid, last in reversed(replica.lineage(connection, round.journal).items())
    ]
    own = [
        Entry._make(row)
        for journal in journals
        for row in connection.execute(_OF_ROUND, {**journal, "number": round.number})
    ]

    def entries_after(seq: int) -> Iterator[Entry]:
        for journal in journals:
            while page := connection.execute(_AFTER, {**journal, "after": seq}).all():
                yield from map(Entry._make, page)
                seq = page[-1].seq

    start = [entry for entry in own if entry.kind == "checkpoint"][-1]
    felt = history.round_in(history.refold(start, entries_after(start.seq), own), round.number).felt
    return [
        _settled(felt.boxes[wager.box], wager, share) for wager in felt.wagers() for share in wager.shares
    ]


def _settled(box: Box, wager: Wager, share: Share) -> SettledWager:
    id = WagerId(box.number, share.bettor, None if wager.kind in ("main", "insurance") else wager.kind)
    staked = None if id in box.asked else share.stake
    if staked and wager.hand:
        staked *= wager.hand.stakes_of(share.bettor)
    elif staked and wager.kind == "insurance":
        staked //= 2
    outcome = "win" if share.multiple > 0 else "lose" if share.multiple else "push"
    if wager.outcome in ("blackjack", "bust", "surrender") and wager.hand:
        outcome = wager.outcome
    house = None if staked is None or share.net is None else -share.net
    hand = wager.hand.index if wager.hand else None
    confirmed = staked is not None and id in box.confirmed_stakes
    which = box.number, share.bettor, hand, wager.kind
    return SettledWager(*which, outcome, -share.multiple, staked, house, confirmed, share.net)
