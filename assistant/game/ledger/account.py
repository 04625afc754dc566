"""One box's money through a round.

Theory of operation. The product sees no chips, so it takes each order on the screen as carried out, and says
so wherever an amount rests on that. A box is settled in one of two ways.

- By its payouts. When the croupier corrects an order, the screen gives the new payouts whole, since most
  corrections come before any chip moves. Beside them is what to do from each earlier order.
- By its balance, from the moment that a ruling upsets an order. The screen then gives it no other order, and
  what has moved changes only when a supervisor says so. Unless the box had had just one result, with no
  doubt, what had moved until then is a guess, and the supervisor is asked.

Either way an amount is what is due less what has moved, and is shown with both.
"""

from typing import NamedTuple

from assistant.game.kinds import DebtEnd
from assistant.game.ledger.orders import NO_ORDERS, Orders, WagerKey, in_money, orders
from assistant.game.money import NOTHING, Gain
from assistant.game.play.state import RoundState


class Reckoning(NamedTuple):
    """What the house owes a box, if the box is so far up by `moved`."""

    moved: Gain
    owed: Gain


class ClosedDebt(NamedTuple):
    how: DebtEnd
    owed: Gain


class Occasion(NamedTuple):
    """How the round stood when a ruling came."""

    after_the_end: bool
    was_cleared: bool  # Then the screen can order no more payouts.
    in_doubt_before: set[int]  # Boxes.
    in_doubt_after: set[int]


class Account:
    def __init__(self, box: int) -> None:
        self.box = box
        self.by_balance = False
        self.unsure = False  # Its orders were changed, withdrawn or in doubt: nothing says what was done.
        self.had_result = False
        self.taken: set[WagerKey] = set()  # Busts ordered taken before the result, that still stand.
        self._orders = NO_ORDERS
        self._moved = NOTHING
        self._earlier: list[Gain] = []  # What the box was once told to be up by, oldest first.
        self._replaced: list[Gain] = []  # Those of them that a correction, or play, has since replaced.
        self._was_solid = False  # Its payout stood with no doubt when a ruling came, and so had been made.
        self._forgone = NOTHING
        self._closed: list[ClosedDebt] = []

    def follow(self, felt: RoundState, ruling: Occasion | None = None, names_a_stake: bool = False) -> None:
        """Takes in what the cards now order. Naming a stake fills an order in, and replaces none."""
        was, now = self._orders, orders(felt, self.box)
        upset = {key for key, gain in was.wagers.items() if now.wagers.get(key) != self._money(gain, felt)}
        changed = bool(upset) or was.wagers.keys() != now.wagers.keys()
        revised = bool(upset) or (changed and was.final)
        if names_a_stake:
            upset, revised = set(), False
        if ruling and not self.by_balance:
            self._open_balance(felt, ruling, upsets=revised or (changed and ruling.after_the_end))
        if changed:
            self._earlier.append(was.total)
            self._was_solid = False
        if self.by_balance and changed and not ruling:
            self._replaced += [was.total] if self._forgone == NOTHING else []  # A write-off ordered nothing.
        elif revised and not self.by_balance:
            self._replaced += [was.total, *[self._taken_so_far] * bool(self.taken)]
        self._orders = now
        self.had_result |= now.final and bool(now.wagers)
        if not self.by_balance:
            self._give_orders(now, upset)

    def _open_balance(self, felt: RoundState, ruling: Occasion, upsets: bool) -> None:
        """If the ruling leaves chips to be moved that no order on the screen will move."""
        taken, ordered = self._taken_so_far, bool(self._orders.wagers)
        corrected = any(self._money(gain, felt) != self._moved for gain in self._replaced)
        self._was_solid |= ordered and self.box not in ruling.in_doubt_before
        held_back = ordered and not (self._was_solid or self.unsure) and (corrected or self._moved != taken)
        answered = held_back and ruling.was_cleared and self.box not in ruling.in_doubt_after
        if not (upsets or answered or (self.unsure and felt.finished) or (corrected and felt.void)):
            return
        if held_back:
            self._earlier.append(self._moved)
            self._moved = taken
        self.by_balance, self._replaced = True, []
        self.unsure |= held_back or corrected

    def _give_orders(self, now: Orders, upset: set[WagerKey]) -> None:
        self.unsure = self.had_result and not now.final
        self.taken -= upset
        if not self.unsure:
            self._moved = now.total

    @property
    def has_a_bust_to_take(self) -> bool:
        ordered = self._orders
        return not (ordered.final or self.unsure or self.by_balance or self.taken >= ordered.wagers.keys())

    def note_busts_taken(self) -> None:
        self.taken |= self._orders.wagers.keys()

    def instead(self, felt: RoundState) -> list[Reckoning]:
        """What to do in place of the present order, had one that it replaced been carried out."""
        if self.by_balance and self.unsure:
            return self._reckonings(self._earlier, felt, but=(self._money(self._moved, felt),))
        if self.unsure and not (self._orders.wagers or (felt.turn and felt.turn.box == self.box)):
            return []  # Another result is about to come.
        plain = [self._taken_so_far] if len(self._orders.wagers) < 2 else []  # The one order says as much.
        counted = [self._money(self._moved, felt)] if self.by_balance else plain
        others = self._reckonings(self._replaced, felt, but=(*counted, self.due))
        no_longer_bust = {("main", hand.index) for hand in felt.hands_of(self.box) if not hand.bust}
        if self.taken & no_longer_bust and not self.by_balance:  # Its stake is ordered taken once more.
            others = list(dict.fromkeys([self._reckoning(self._taken_so_far, felt), *others]))
        return others[:2] + others[2:][-1:]

    @property
    def _taken_so_far(self) -> Gain:
        return sum((gain for key, gain in self._orders.wagers.items() if key in self.taken), NOTHING)

    @property
    def due(self) -> Gain:
        return self._orders.total

    def balance(self, felt: RoundState) -> Reckoning | None:
        """None for a box that is settled by its payouts, and while a round that has ended is not whole."""
        short = felt.status == "incomplete" and (felt.finished or self.had_result)
        return self._reckoning(self._moved, felt) if self.by_balance and not short else None

    def other_balances(self, felt: RoundState) -> list[Reckoning]:
        """From each earlier order, and had the box been settled rightly by eye."""
        return self._reckonings([*self._earlier, self.due], felt, but=(self._money(self._moved, felt),))

    def _reckonings(self, gains: list[Gain], felt: RoundState, but: tuple[Gain, ...]) -> list[Reckoning]:
        cases = dict.fromkeys(self._money(gain, felt) for gain in gains)
        return [self._reckoning(moved, felt) for moved in cases if moved not in but]

    def _reckoning(self, moved: Gain, felt: RoundState) -> Reckoning:
        """A write-off moved no chips. It lessens a later debt the same way, and is never owed back."""
        moved = self._money(moved, felt)
        unmoved = self.due - moved
        return Reckoning(moved, unmoved.nearer_zero(unmoved - self._money(self._forgone, felt)))

    def state_moved(self, moved: Gain, felt: RoundState) -> bool:
        """Says whether that is news."""
        moved = self._money(moved, felt)
        if moved == self._money(self._moved, felt) and not self.unsure:
            return False
        if (
            self._closed
            and self._closed[-1].how != "written-off"
            and moved == self._moved - self._closed[-1].owed
        ):
            self._closed.pop()  # It was marked by mistake.
        self._earlier.append(self._moved)
        self._set_moved(moved, felt)
        return True

    def close(self, how: DebtEnd, felt: RoundState) -> bool:
        """Says whether there was such a debt."""
        moved, owed = self.balance(felt) or Reckoning(NOTHING, NOTHING)
        if owed == NOTHING or how == ("collected" if owed.is_a_win else "paid"):
            return False
        self._closed.append(ClosedDebt(how, owed))
        if how != "written-off":
            moved, self._earlier = moved + owed, [moved]
        self._forgone = self.due - moved
        self._set_moved(moved, felt)
        return True

    def _set_moved(self, moved: Gain, felt: RoundState) -> None:
        """A box that is square in mid-round goes back to its payouts."""
        self._moved, self._replaced, self.unsure = moved, [], False
        self.by_balance = felt.finished or self.had_result or moved != self.due
        self.taken = set(self._orders.wagers)

    def closed_debts(self, felt: RoundState) -> list[ClosedDebt]:
        """Each write-off is cut down to what later rulings have left of it."""
        balance = self.balance(felt)
        if self.by_balance and not balance:
            return self._closed
        forgone = self.due - balance.moved - balance.owed if balance else NOTHING
        standing = []
        for how, owed in self._closed:
            left = self._money(owed, felt).nearer_zero(forgone) if how == "written-off" else owed
            forgone -= left if how == "written-off" else NOTHING
            if left != NOTHING:
                standing.append(ClosedDebt(how, left))
        return standing

    def _money(self, gain: Gain, felt: RoundState) -> Gain:
        return in_money(gain, felt, self.box)
