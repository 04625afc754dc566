"""One box's money through a round.

Theory of operation. The product sees no chips, so it takes each order on the screen as carried out, and says
so wherever an amount rests on that. A box is settled in one of two ways.

- By its payouts. When the croupier corrects an order, the screen gives the new payouts whole, since most
  corrections come before any chip moves. Beside them is what to do from each earlier order.
- By its balance, from the moment that a ruling upsets an order. The screen then gives it no other order, and
  what has moved changes only when a supervisor says so. Unless the box had had just one result, with no
  doubt, what had moved until then is a guess, and the supervisor is asked.

Either way an amount is what is due less what has moved, and is shown with both.

A mispay on record says what one wager really had (`mispays.py`), and is part of what has moved. It also shows
that chips did move, so from then on a correction opens a balance as a ruling does.
"""

from dataclasses import replace
from typing import NamedTuple

from assistant.game.inputs import Mispaid
from assistant.game.kinds import DebtEnd
from assistant.game.ledger.mispays import Reading, Recorded, Wagers, read
from assistant.game.ledger.orders import NO_ORDERS, Orders, ShareKey, WagerKey, in_money, orders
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
        self.ordered_under: dict[ShareKey, str | None] = {}  # Dealers who have since been relieved.
        self._orders = NO_ORDERS
        self._all_orders: list[Orders] = []
        self._carried_out: dict[ShareKey, Gain] = {}  # The orders that `_moved` began from.
        self._moved = NOTHING  # Less the mispays that no supervisor's word takes in.
        self._is_stated = False  # It rests on a supervisor's word.
        self._payments: list[Gain] = []  # Of balances, since the box was last settled by its payouts.
        self._mispays: list[Recorded] = []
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
        if now.shares != was.shares:
            self._all_orders.append(now)
        self._orders = now
        self.had_result |= now.final and bool(now.wagers)
        if not (self.by_balance or (revised and self._mispays)):
            self._give_orders(now, upset)
        self._open_balance_for_mispays(felt, revised)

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
            self._carried_out = {
                key: gain for key, gain in self._orders.shares.items() if key[:2] in self.taken
            }
        self.by_balance, self._replaced = True, []
        self.unsure |= held_back or corrected

    def _open_balance_for_mispays(self, felt: RoundState, revised: bool = False) -> None:
        """If they and the orders leave chips to be moved that no payout will move."""
        if self.by_balance or not self._mispays:
            return
        if revised or self._reckoning(self.moved(felt), felt).owed != NOTHING:
            self.by_balance, self.unsure, self._replaced = True, True, []

    def _give_orders(self, now: Orders, upset: set[WagerKey]) -> None:
        self.unsure = self.had_result and not now.final
        self.taken -= upset
        if not self.unsure:
            self._moved, self._carried_out = now.total, now.shares

    @property
    def has_a_bust_to_take(self) -> bool:
        ordered = self._orders
        return not (ordered.final or self.unsure or self.by_balance or self.taken >= ordered.wagers.keys())

    def note_busts_taken(self) -> None:
        self.taken |= self._orders.wagers.keys()

    def instead(self, felt: RoundState) -> list[Reckoning]:
        """What to do in place of the present order, had one that it replaced been carried out."""
        if self.by_balance and self.is_a_guess(felt):
            return self._reckonings(self._other_guesses(felt), felt, but=(self.moved(felt),))
        if not self.by_balance and self.mispays(felt).covers_the_box:
            return []
        if self.unsure and not (self._orders.wagers or (felt.turn and felt.turn.box == self.box)):
            return []  # Another result is about to come.
        plain = [self._taken_so_far] if len(self._orders.wagers) < 2 else []  # The one order says as much.
        counted = [self.moved(felt)] if self.by_balance else plain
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
        return self._reckoning(self.moved(felt), felt) if self.by_balance and not short else None

    def other_balances(self, felt: RoundState) -> list[Reckoning]:
        """From each earlier order, and had the box been settled rightly by eye."""
        cases = [*self._other_guesses(felt), *self._earlier, self.due]
        return self._reckonings(cases, felt, but=(self.moved(felt),))

    def _other_guesses(self, felt: RoundState) -> list[Gain]:
        reading = self.mispays(felt)
        earlier = self._earlier if self.unsure and not reading.covers_the_box else []
        moved = self.moved(felt)
        return [*(moved + error for error in reading.errors), *(gain + reading.extra for gain in earlier)]

    def moved(self, felt: RoundState) -> Gain:
        return self._money(self._moved, felt) + self.mispays(felt).extra

    def is_a_guess(self, felt: RoundState) -> bool:
        reading = self.mispays(felt)
        return bool(reading.doubt) or (self.unsure and not reading.covers_the_box)

    def mispays(self, felt: RoundState) -> Reading:
        if not self._mispays:
            return Reading()
        carried_out = {key: self._money(gain, felt) for key, gain in self._carried_out.items()}
        ever_due: dict[ShareKey, set[Gain]] = {}
        for key, gain in (share for given in self._all_orders for share in given.shares.items()):
            ever_due.setdefault(key, set()).add(self._money(gain, felt))
        return read(self._mispays, Wagers(carried_out, self._orders.shares, ever_due))

    def mispays_written_off(self, moved: Gain, felt: RoundState) -> Gain:
        """Each stays with its wager, unless the box has had chips that the record gives to no wager."""
        if not self._mispays:
            return NOTHING
        reading = self.mispays(felt)
        by_wager, somewhere = sum(reading.forgone.values(), NOTHING), reading.forgone_somewhere
        if moved != self._money(sum([*self._carried_out.values(), *self._payments], reading.told), felt):
            by_wager, somewhere = NOTHING, by_wager + somewhere
        return by_wager + somewhere.nearer_zero(self.due - moved - by_wager)

    def note_mispay(self, mispay: Mispaid, felt: RoundState) -> bool:
        """Says whether that is news."""
        if mispay.struck:
            same = [
                at for at, each in enumerate(self._mispays) if each.mispay == replace(mispay, struck=False)
            ]
            if not same:
                return False
            del self._mispays[same[-1]]
        else:
            stated = self.moved(felt) if self._is_stated else None
            self._mispays.append(
                Recorded(mispay, stated, bool(self._payments), self._money(self._forgone, felt))
            )
        self._open_balance_for_mispays(felt)
        return True

    def note_relief(self, outgoing: str | None) -> None:
        self.ordered_under = dict.fromkeys(self._orders.shares, outgoing) | self.ordered_under

    def _reckonings(self, gains: list[Gain], felt: RoundState, but: tuple[Gain, ...]) -> list[Reckoning]:
        cases = dict.fromkeys(self._money(gain, felt) for gain in gains)
        return [self._reckoning(moved, felt) for moved in cases if moved not in but]

    def _reckoning(self, moved: Gain, felt: RoundState) -> Reckoning:
        """A write-off moved no chips. It lessens a later debt the same way, and is never owed back."""
        moved = self._money(moved, felt)
        return Reckoning(moved, self._unmoved(moved, felt).less(self._money(self._forgone, felt)))

    def _unmoved(self, moved: Gain, felt: RoundState) -> Gain:
        return self.due - moved - self.mispays_written_off(moved, felt)

    def state_moved(self, moved: Gain, felt: RoundState) -> bool:
        """Says whether that is news."""
        moved, counted = self._money(moved, felt), self.moved(felt)
        if moved == counted and not self.is_a_guess(felt):
            return False
        last = self._closed[-1] if self._closed and not self.mispays(felt).doubt else None
        if last and last.how != "written-off" and moved == counted - last.owed:
            del self._closed[-1], self._payments[-1:]  # It was marked by mistake.
        self._earlier.append(counted)
        self._take_word_for_mispays()
        self._set_moved(moved, felt)
        return True

    def close(self, how: DebtEnd, felt: RoundState) -> bool:
        """Says whether there was such a debt. To close one that rests on a guess confirms the guess."""
        moved, owed = self.balance(felt) or Reckoning(NOTHING, NOTHING)
        if owed == NOTHING or how == ("collected" if owed.is_a_win else "paid"):
            return False
        if self.is_a_guess(felt):
            self._take_word_for_mispays()
        self._closed.append(ClosedDebt(how, owed))
        if how != "written-off":
            moved, self._earlier, self._is_stated = moved + owed, [moved], True
            self._payments.append(owed)
        self._forgone = self._unmoved(moved, felt)
        self._set_moved(moved, felt)
        return True

    def _take_word_for_mispays(self) -> None:
        self._mispays = [each._replace(restated=True) for each in self._mispays]
        self._is_stated = True

    def _set_moved(self, moved: Gain, felt: RoundState) -> None:
        """A box that is square in mid-round goes back to its payouts."""
        self._moved, self._replaced, self.unsure = moved - self.mispays(felt).extra, [], False
        self.by_balance = felt.finished or self.had_result or moved != self.due or bool(self._mispays)
        self.taken = set(self._orders.wagers)
        if not self.by_balance:
            self._is_stated, self._payments, self._carried_out = False, [], self._orders.shares

    def closed_debts(self, felt: RoundState) -> list[ClosedDebt]:
        """Each write-off is cut down to what later rulings have left of it."""
        balance = self.balance(felt)
        if self.by_balance and not balance:
            return self._closed
        forgone = self._unmoved(balance.moved, felt) - balance.owed if balance else NOTHING
        standing = []
        for how, owed in self._closed:
            left = self._money(owed, felt).nearer_zero(forgone) if how == "written-off" else owed
            forgone -= left if how == "written-off" else NOTHING
            if left != NOTHING:
                standing.append(ClosedDebt(how, left))
        return standing

    def _money(self, gain: Gain, felt: RoundState) -> Gain:
        return in_money(gain, felt, self.box)
