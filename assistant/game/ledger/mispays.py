"""What the mispays on record say about the chips that one box has had.

A mispay states what one wager ended with: what was paid if that was written off, and else what was due. That
replaces the order that the ledger had counted for the wager. Where the record can be read in ways that
differ, the likeliest is counted, the others are kept, and the reason is given.

It is all worked out afresh each time, since a later ruling, stake or strike may change what a mispay means.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from assistant.game.inputs import Mispaid
from assistant.game.kinds import MispayDoubt
from assistant.game.ledger.orders import ShareKey
from assistant.game.money import NOTHING, Gain


class Recorded(NamedTuple):
    """A mispay, and how its box stood when it came."""

    mispay: Mispaid
    stated: Gain | None  # What the box was up by, if a supervisor had said so or marked a balance paid.
    after_a_payment: bool
    forgone_then: Gain  # Balances that had been written off.
    restated: bool = False  # A supervisor has since said what moved, which takes it in.


class Wagers(NamedTuple):
    carried_out: Mapping[ShareKey, Gain]  # The orders that the ledger counts.
    due: Mapping[ShareKey, Gain]
    ever_due: Mapping[ShareKey, set[Gain]]


class Placed(NamedTuple):
    mispay: Mispaid
    wager: ShareKey | None
    put_right: int  # What the box was handed to that end, unless that is on record already.
    as_ordered: bool  # What was paid is what the screen gave for that wager, at some time.


@dataclass
class Reading:
    told: Gain = NOTHING  # What they add to the orders.
    extra: Gain = NOTHING  # The part of it that no supervisor's word takes in.
    errors: list[Gain] = field(default_factory=list)  # What each other reading would add to `extra`.
    doubt: MispayDoubt | None = None
    forgone: dict[ShareKey, Gain] = field(default_factory=dict)  # Write-offs, as rulings have left them.
    forgone_somewhere: Gain = NOTHING  # Those whose wager is not known.
    covers_the_box: bool = False  # It has one wager, so nothing is left to guess.
    placed: list[Placed] = field(default_factory=list)

    def hesitate(self, why: MispayDoubt, errors: Sequence[Gain]) -> None:
        self.doubt = self.doubt or why
        self.errors += errors


def read(records: Sequence[Recorded], wagers: Wagers) -> Reading:
    reading, has = Reading(), dict(wagers.carried_out)
    names = [each.mispay.wager for each in records if each.mispay.wager]
    spoken_for = [key for key in wagers.ever_due if any(name.covers(*key) for name in names)]
    for record in records:
        _take_in(record, reading, wagers, has, [] if record.mispay.wager else spoken_for)
    return reading


def _take_in(
    record: Recorded, reading: Reading, wagers: Wagers, has: dict[ShareKey, Gain], spoken_for: list[ShareKey]
) -> None:
    """`has` is what each wager has had so far, and `spoken_for` are those that other mispays name."""
    mispay = record.mispay
    due, paid, is_written_off = Gain(mispay.due), Gain(mispay.paid), mispay.end == "written-off"
    ends_with = paid if is_written_off else due
    named = [key for key in wagers.ever_due if mispay.wager is None or mispay.wager.covers(*key)]
    taken = [*spoken_for, *(each.wager for each in reading.placed)]
    meant = [key for key in named if due in wagers.ever_due[key]]
    meant.sort(key=lambda key: (key in taken, wagers.carried_out.get(key) != due))
    wager = next(iter(meant), None)
    had = has.get(wager, NOTHING) if wager else due
    change = ends_with - had
    others = [had - each.get(key, NOTHING) for key in meant or named for each in (has, wagers.carried_out)]
    others += [NOTHING - change for key in meant if key in spoken_for]  # It may be the same mispay.
    ruled_apart = is_written_off and len({wagers.due.get(key) for key in meant}) > 1
    reading.covers_the_box = wager is not None and len(wagers.ever_due) == 1

    if record.restated:
        pass
    elif record.stated is None:
        reading.extra += change
        if wager is None or set(others) != {NOTHING}:
            reading.hesitate("which_wager" if wager else "other_due", others)
    elif record.after_a_payment or not (reading.covers_the_box and record.stated == ends_with):
        afresh = [ends_with - record.stated] * reading.covers_the_box
        why: MispayDoubt = "after_payment" if record.after_a_payment else "restated"
        reading.hesitate(why, [change, ends_with - paid, ends_with - due, *afresh])
    reading.told += change
    if ruled_apart:
        reading.doubt = "unnamed"  # No word on the box's total can answer this.

    # What is due by a ruling may be the very chips of a balance that was closed.
    is_the_balance = wager is not None and wagers.carried_out.get(wager, NOTHING) != due
    shortfall = (due - paid).less(record.forgone_then) if is_the_balance else due - paid
    forgone = shortfall if is_written_off else NOTHING
    if wager and not ruled_apart:
        reading.forgone[wager] = forgone.nearer_zero(wagers.due.get(wager, NOTHING) - ends_with)
    else:
        reading.forgone_somewhere += forgone
    if wager:
        has[wager] = ends_with
    repeats = any((each.mispay, each.wager) == (mispay, wager) for each in reading.placed)
    no_chips = is_written_off or repeats or (is_the_balance and record.after_a_payment)
    as_ordered = any(paid in wagers.ever_due[key] for key in ([wager] if wager else named))
    reading.placed.append(Placed(mispay, wager, 0 if no_chips else mispay.due - mispay.paid, as_ordered))
