"""What becomes of one spot's stacks in a round: each change that the camera tallies, given its meaning."""

from dataclasses import replace
from math import inf
from typing import NamedTuple

from assistant.game import inputs as i
from assistant.game.queries import Queries
from assistant.readers.table_camera.sightings import StacksSeen

LONG_HIDDEN = 2.0  # Seconds. Under a player's hand that stays so long, the dealer's may come and go unseen.


class Change(NamedTuple):
    """Stacks brought, less those taken, by each party."""

    dealers: int
    players: int
    nobodys: int
    exchanged: bool
    unclear: bool

    @staticmethod
    def between(last: StacksSeen, spot: StacksSeen) -> "Change":
        dealers, players = spot.by_dealer - last.by_dealer, spot.by_player - last.by_player
        nobodys = spot.stacks - last.stacks - dealers - players
        return Change(dealers, players, nobodys, spot.exchanged > last.exchanged, spot.unclear > last.unclear)


class SpotRecord:
    """It begins at the spot's first clear view in the round."""

    def __init__(self, spot: StacksSeen, at: float, joined_late: bool) -> None:
        self.stacks = i.Stacks(spot.box, spot.stacks, unsure=joined_late)
        self.clear_at = at
        # Stacks that may be for a double, though no player was seen to add them, or they did not stay.
        self.unknown = max(spot.stacks - 1, 0) if joined_late else 0
        self.added_after = 0.0  # When it was last seen without its newest further stack.
        self.before_play = 0  # Of those added, the ones that may be insurance.
        self._last, self._play_after = spot, -inf
        self._was_handled = False  # By the dealer, once it could be settled.
        self._may_have_won = True

    def follow(self, spot: StacksSeen, at: float, game: Queries, is_over: bool, is_being_swept: bool) -> None:
        """Until a box has played, a stack that comes is a stake. From then on, only the dealer moves them."""
        if not is_over and (game.takes_insurance or game.next_in_deal is not None):
            self._play_after = at
        change = Change.between(self._last, spot)
        hands = () if is_over else game.hands_of(spot.box)
        has_played = not hands or (all(hand.done for hand in hands) and not game.in_first_pass)
        is_at_stake = not (is_being_swept or all(hand.is_settled_early for hand in hands))
        # The stack for a double that was dealt may come into view only after the result.
        is_owed = is_at_stake and 0 < change.players <= game.further_stakes(spot.box) - self.stacks.added
        is_in_play = is_at_stake and (game.unfinished or (is_owed and not change.unclear))
        if has_played and self._last.stacks and not self.stacks.swept:
            change = _as_winnings(change, is_in_play)
        has_bust = any(hand.bust for hand in hands)
        if has_played or has_bust:
            may_be_settled = has_bust or not is_in_play
            self._note_what_was_unseen(change, was_hidden=may_be_settled and at - self.clear_at > LONG_HIDDEN)
        if not has_played:
            change = self._without_unknown_stakes(change)
        if change.players > 0 or (spot.stacks > self._last.stacks and not has_played):
            self.added_after = spot.changed_after
        if hands and game.is_settled:
            self._may_have_won = game.has_won(spot.box)
        if is_in_play:
            self._follow_the_stake(change, spot)
        else:
            self._follow_the_payout(change, has_won=is_at_stake and game.has_won(spot.box))
            self._was_handled |= has_played and spot.handled > self._last.handled
        self.stacks = replace(self.stacks, given=self.stacks.given + change.dealers)
        self.set_swept(self.stacks.swept)
        self._last, self.clear_at = spot, at if spot.clear else self.clear_at

    def set_swept(self, is_swept: bool) -> None:
        """Winnings can go unseen, so a winner is unpaid only if the dealer kept away from it."""
        self.stacks = replace(self.stacks, swept=is_swept)
        self._doubt(is_swept and self._may_have_won and self._was_handled and not self.stacks.given)

    def _note_what_was_unseen(self, change: Change, was_hidden: bool) -> None:
        unseen = change.nobodys or (change.players and was_hidden)
        self._doubt(change.unclear or (bool(unseen) and not self.stacks.swept))

    def _without_unknown_stakes(self, change: Change) -> Change:
        """A dealer may put down a player's double, so what the dealer brings now is no payout."""
        brought = max(change.dealers, 0) + max(change.nobodys, 0)
        self.unknown += brought
        self._doubt(bool(brought or change.nobodys))
        return change._replace(dealers=min(change.dealers, 0))

    def _follow_the_stake(self, change: Change, spot: StacksSeen) -> None:
        record = self.stacks
        vanished = min(max(-change.nobodys, 0), record.added)  # It may have been a trick of the light.
        added = record.added + change.players - vanished
        pinched = added < 0 and (not spot.staked or record.staked + self.unknown <= 1)
        self.stacks = replace(
            record, added=max(added, 0), changed=record.changed or pinched or change.exchanged
        )
        self.unknown += vanished
        self.before_play += max(change.players, 0) * (spot.changed_after <= self._play_after)

    def _follow_the_payout(self, change: Change, has_won: bool) -> None:
        record = self.stacks
        if has_won and change.exchanged and not record.given:
            self.stacks = replace(record, changed=True)
        # A stack that comes now may as well be winnings, put down beside a player's hand.
        self._doubt(change.players > 0 and bool(self._last.stacks) and not (record.swept or record.given))

    def _doubt(self, is_unsure: bool) -> None:
        self.stacks = replace(self.stacks, unsure=self.stacks.unsure or is_unsure)


def _as_winnings(change: Change, is_in_play: bool) -> Change:
    """A stack beside a stake that has played is the dealer's, unless a player alone was seen to bring it."""
    if change.nobodys > 0:
        return change._replace(dealers=change.dealers + change.nobodys, nobodys=0)
    if change.players > 0 and change.unclear and not is_in_play:
        return change._replace(dealers=change.dealers + change.players, players=0, unclear=False)
    return change
