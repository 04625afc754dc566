"""What each box is owed: what is due, less what the screen has already ordered taken or paid."""

from typing import NamedTuple, TypeVar

from assistant.game.kinds import DebtEnd
from assistant.game.money import Multiple
from assistant.game.play.state import RoundState
from assistant.game.settlement import rounded


class Gain(NamedTuple):
    """What a box is up by: an amount, and so many times a stake that was never keyed."""

    amount: int = 0
    stakes: Multiple = 0

    def plus(self, other: "Gain", sign: int = 1) -> "Gain":
        return Gain(self.amount + sign * other.amount, self.stakes + sign * other.stakes)


NOTHING = Gain()

Key = TypeVar("Key")
Order = TypeVar("Order", tuple[int, int], tuple[int, str, int])  # It starts with its box.
Gains = dict[int, Gain]  # By box.
Busts = dict[tuple[int, int], Gain]  # Stakes taken at once, by box and hand.


class Orders(NamedTuple):
    """What the screen says to take or pay, at one moment."""

    gains: Gains
    busts: Busts
    payouts: dict[tuple[int, str, int], Gain]  # By box, wager and hand. One that waits on a card has none.
    finished: bool
    settled: bool


class ClosedDebt(NamedTuple):
    box: int
    how: DebtEnd
    owed: Gain


def orders(felt: RoundState) -> Orders:
    busts: Busts = {}
    for hand in () if felt.void else filter(felt.is_taken_at_once, felt.hands):
        for number, bettor in felt.boxes[hand.box].bettors.items():
            lost = -hand.stakes_of(number)
            _add(busts, (hand.box, hand.index), Gain(lost * bettor.stake) if bettor.stake else Gain(0, lost))
    payouts: dict[tuple[int, str, int], Gain] = {}
    for wager in felt.wagers() if felt.dealer_has_finished else ():
        key = wager.box, wager.kind, wager.hand.index if wager.hand else 0
        for share in wager.shares:
            _add(payouts, key, Gain(0, share.multiple) if share.net is None else Gain(share.net))
    gains: Gains = {}
    for (box, *_), gain in (payouts or busts).items():
        _add(gains, box, gain)
    return Orders(gains, busts, payouts, felt.finished, felt.status == "settled")


class Balance:
    """Follows the orders through changes made after money may have moved.

    In mid-round only bust stakes have moved, and the payouts to come are ordered as usual. Once a finished
    round is changed, or a payout shown while another waits on a card, the screen orders no more payouts: all
    that follows goes to the balance.
    """

    def __init__(self) -> None:
        self.closed_debts: list[ClosedDebt] = []
        self._moved: Gains | None = None  # Known from the first change to a finished round.
        self._held: Busts = {}  # Until then: what was taken from a bust that has since been changed,
        self._to_return: Gains = {}  # and what is left of such a debt once it is closed or fixed.
        self._revived: set[tuple[int, int]] = set()  # Held hands whose next bust is taken afresh.
        self._busts_counted: set[tuple[int, int]] = set()  # Those that `_moved` includes.
        self._written_off: Gains = {}
        self._assumed: Gains = {}  # What counts as moved only because a withdrawn result had ordered it.
        self.changed_boxes: set[int] = set()

    def note(self, before: Orders, felt: RoundState, withdrawn: Orders | None = None) -> None:
        """`withdrawn` is a result that was shown, and no longer is. Nothing ordered its payouts back."""
        if withdrawn and self._moved is None:
            standing, before = before, _with_later_busts(withdrawn, before)
            self._assumed = difference(before.gains, standing.gains, felt)
        after = orders(felt)
        upsets_payouts = before.finished or felt.void or _changed(before.payouts, after.payouts, felt)
        if self._moved is None and not upsets_payouts:
            changed = _changed(before.busts, after.busts, felt)
            self._held = changed | self._held
            self._revived = (self._revived - changed.keys()) | (self._held.keys() - after.busts.keys())
        elif self._moved is None and difference(after.gains, before.gains, felt):
            self._moved = difference(before.gains, self._owed_on_busts(before, felt), felt)
            self._busts_counted = set(before.busts)
        if self._moved is not None:
            self.changed_boxes |= difference(after.gains, before.gains, felt).keys()

    def note_correction(self, before: Orders, felt: RoundState) -> None:
        """The croupier is shown the difference from `before`, so a debt on a bust must not follow it too."""
        if self._moved is not None or not self._held:
            return
        after = orders(felt)
        boxes = {box for box, _ in _changed(before.busts, after.busts, felt)}
        boxes |= {box for box, _, _ in _changed(before.payouts, after.payouts, felt)}
        owed = self._owed_on_busts(before, felt)
        for box in boxes:
            self._stop_following(box, owed.get(box, NOTHING))

    def _stop_following(self, box: int, left: Gain) -> None:
        self._to_return[box] = left
        self._held = {hand: taken for hand, taken in self._held.items() if hand[0] != box}

    def note_busts(self, felt: RoundState) -> None:
        """Where play goes on after a result, a bust is still taken at once, and so is not owed as well."""
        if self._moved is None or felt.finished or felt.dealer_has_finished:
            return
        for (box, hand), taken in orders(felt).busts.items():
            if (box, hand) not in self._busts_counted:
                self._busts_counted.add((box, hand))
                self.changed_boxes.add(box)
                if not _is_loss(self._moved.get(box, NOTHING)):
                    _add(self._moved, box, taken)
                elif box in self._assumed:
                    _add(self._assumed, box, NOTHING.plus(taken, -1))

    def replaces_payout(self, box: int, felt: RoundState) -> bool:
        """Whether the box's payout is no longer to be made as such, since part of it has moved."""
        return self._moved is not None and (box in self.changed_boxes or box in self.owed(felt))

    def owed(self, felt: RoundState) -> Gains:
        """Negative if the box owes. Nothing is owed either way until the round is whole again."""
        unmoved = self._unmoved(felt)
        beyond = difference(unmoved, self._written_off, felt)
        owed = {box: _nearer_zero(gain, beyond.get(box, NOTHING)) for box, gain in unmoved.items()}
        return {box: gain for box, gain in owed.items() if gain != NOTHING}

    def owed_if_unpaid(self, felt: RoundState) -> Gains:
        """The other amount, perhaps nothing, for each box whose balance rests on a withdrawn result."""
        if not self._assumed or felt.status == "incomplete":
            return {}
        owed, closed = self.owed(felt), {debt.box for debt in self.closed_debts}
        return {
            box: owed.get(box, NOTHING).plus(_in_money(gain, felt, box))
            for box, gain in self._assumed.items()
            if box not in closed
        }

    def _unmoved(self, felt: RoundState) -> Gains:
        """It includes what was written off, which moved no chips and so can never be owed back."""
        if self._moved is None:
            return (
                self._owed_on_busts(orders(felt), felt)
                if self._held
                else dict(sorted(self._to_return.items()))
            )
        return {} if felt.status == "incomplete" else difference(orders(felt).gains, self._moved, felt)

    def _owed_on_busts(self, now: Orders, felt: RoundState) -> Gains:
        """A hand that busts again, or loses, is not owed the stake that the house still holds."""
        owed = self._to_return.copy()
        for (box, hand), taken in self._held.items():
            bust = now.busts.get((box, hand), NOTHING)
            if _less(now.payouts.get((box, "main", hand), bust), taken, felt, box) != NOTHING:
                _add(owed, box, _less(NOTHING if (box, hand) in self._revived else bust, taken, felt, box))
        return dict(sorted(owed.items()))

    def close(self, box: int, how: DebtEnd, felt: RoundState) -> bool:
        """Says whether there was such a debt."""
        owed = self.owed(felt).get(box)
        if owed is None or how == ("collected" if (owed.stakes or owed.amount) > 0 else "paid"):
            return False
        left = self._unmoved(felt)[box].plus(NOTHING if how == "written-off" else owed, -1)
        self._written_off[box] = left
        if self._moved is not None:
            self._moved[box] = orders(felt).gains.get(box, NOTHING).plus(left, -1)
            self.changed_boxes.add(box)
        elif how != "written-off":
            self._stop_following(box, left)
        self.closed_debts.append(ClosedDebt(box, how, owed))
        return True

    def closed(self, felt: RoundState) -> list[ClosedDebt]:
        """The closed debts, with each write-off cut down to what later rulings have left of it."""
        if self._moved is not None and felt.status == "incomplete":
            return self.closed_debts
        forgone = difference(self._unmoved(felt), self.owed(felt), felt)
        standing = []
        for box, how, owed in self.closed_debts:
            if how == "written-off":
                left = _nearer_zero(_in_money(owed, felt, box), forgone.get(box, NOTHING))
                _add(forgone, box, NOTHING.plus(left, -1))
            else:
                left = owed
            if left != NOTHING:
                standing.append(ClosedDebt(box, how, left))
        return standing


def _with_later_busts(result: Orders, now: Orders) -> Orders:
    """Play went back to a box, which bust. Its stake was taken then, unless the result had taken it."""
    gains = result.gains.copy()
    for (box, hand), taken in now.busts.items():
        if (box, hand) not in result.busts and not _is_loss(result.gains.get(box, NOTHING)):
            _add(gains, box, taken)
    return result._replace(gains=gains, busts=result.busts | now.busts, finished=True)


def _is_loss(gain: Gain) -> bool:
    return (gain.stakes or gain.amount) < 0


def _changed(was: dict[Order, Gain], now: dict[Order, Gain], felt: RoundState) -> dict[Order, Gain]:
    """The earlier orders that no longer stand as they were given."""
    return {
        key: gain for key, gain in was.items() if _less(now.get(key, NOTHING), gain, felt, key[0]) != NOTHING
    }


def _add(gains: dict[Key, Gain], key: Key, gain: Gain) -> None:
    gains[key] = gains.get(key, NOTHING).plus(gain)


def _nearer_zero(one: Gain, other: Gain) -> Gain:
    """Nothing, where they lie on either side of it."""
    return Gain(sorted((one.amount, other.amount, 0))[1], sorted((one.stakes, other.stakes, 0))[1])


def difference(now: Gains, was: Gains, felt: RoundState) -> Gains:
    boxes = sorted(now.keys() | was.keys())
    changes = {box: _less(now.get(box, NOTHING), was.get(box, NOTHING), felt, box) for box in boxes}
    return {box: change for box, change in changes.items() if change != NOTHING}


def _less(now: Gain, was: Gain, felt: RoundState, box: int) -> Gain:
    return now.plus(_in_money(was, felt, box), -1)


def _in_money(gain: Gain, felt: RoundState, box: int) -> Gain:
    """A stake that has been named since is the one that was paid on all along."""
    stake = felt.boxes[box].bettors[1].stake if box in felt.boxes else None
    return Gain(gain.amount + rounded(felt.rules, stake, gain.stakes)) if stake and gain.stakes else gain
