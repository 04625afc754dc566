"""Following the betting spots: which boxes play, and what becomes of their stacks from the first card on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.follow.follower import FIRST_CARD, SETTLEMENT, Photograph, Proposal, Proposals, spot_picture
from assistant.follow.table.placement import Certainty
from assistant.game import inputs as i
from assistant.game.queries import HandInPlay, Queries
from assistant.readers.table_camera.sightings import Arrival, FeltSeen, StacksSeen

LONG_HIDDEN = 2.0  # Seconds. Under a player's hand that stays so long, the dealer's may come and go unseen.
PUT_RIGHT = 20.0  # Seconds after the sweep for which a mispay may be put right, if no deal comes first.


@dataclass
class _Watch:
    """One spot, from its first clear view in a round."""

    last: StacksSeen
    record: i.Stacks
    clear_at: float
    unknown: int = 0  # Stacks that may be for a double, though no player was seen to add them.
    added_after: float = 0.0  # When it was last seen without its newest further stack.
    before_play: int = 0  # Of those added, the ones that may be insurance.


class Stakes:
    def __init__(self) -> None:
        self._spots: dict[int, StacksSeen] = {}
        self._at = 0.0
        self._round = 0  # The one that is watched. It stays so until the next has a card.
        self._watches: dict[int, _Watch] = {}
        self._joined_late = self._is_pictured = False
        self._swept_at: float | None = None
        self._at_sweep: dict[int, StacksSeen] = {}
        self._seated: set[int] = set()

    def follow(self, seen: FeltSeen, game: Queries, is_being_swept: bool) -> Proposals:
        if seen.first:
            self._round, self._watches, self._at_sweep = 0, {}, {}
        self._spots, self._at = {spot.box: spot for spot in seen.spots}, seen.at
        if self._spots and game.cards and game.round_number != self._round and not game.swept:
            yield from self._begin(game, seen.first)
        is_over = game.swept or game.round_number != self._round
        if is_over and self._swept_at is None:
            self._swept_at, self._at_sweep = seen.at, self._spots
        for spot in self._spots.values() if self._round else ():
            if spot.clear:
                yield from self._watch(spot, game, is_over, is_being_swept)
        if game.is_settled and not (is_over or self._is_pictured):
            self._is_pictured = True
            yield from self._photograph(SETTLEMENT)
        if self._swept_at is not None and seen.at - self._swept_at > PUT_RIGHT:
            yield from self._finish(game, game.round_number if game.cards else game.round_number - 1)
        if game.takes_stakes and not game.keys_all_stakes and (not game.swept or self._betting_has_begun()):
            yield from self.seat(game)

    # Which boxes play

    def _betting_has_begun(self) -> bool:
        """Chips that lie there after the sweep may be winnings, but not those that a player has put down."""
        began = False
        for box, spot in self._spots.items():
            least = self._at_sweep.get(box, spot)
            began |= spot.staked and spot.by_player > least.by_player
            self._at_sweep = self._at_sweep | {box: min(least, spot, key=lambda each: each.by_player)}
        return began

    def seat(self, game: Queries, dealing: bool = False) -> Proposals:
        """With `dealing`, the first card is here, and a stake that is under a hand waits for its own card."""
        if not game.takes_stakes:
            return
        if game.swept:
            self._seated = set()
        for box, spot in self._spots.items():
            if spot.clear and spot.staked and box not in self._seated:
                self._seated.add(box)
                if game.may_seat(box):
                    yield Proposal(i.Bet(box, None))
        for box, spot in self._spots.items():
            is_empty = spot.clear and not (spot.staked if box in self._seated else spot.stacks)
            if is_empty or (dealing and not spot.clear and box in self._seated):
                self._seated.discard(box)
                if game.has_no_amount(box):
                    yield Proposal(i.Clear(box, by_reader=True))

    # From the first card

    def _begin(self, game: Queries, joined_late: bool) -> Proposals:
        yield from self._finish(game, game.round_number - 1)
        self._round, self._joined_late = game.round_number, joined_late or len(game.cards) > 2
        self._swept_at, self._is_pictured, self._seated = None, False, set()
        if not self._joined_late:
            yield from self._photograph(FIRST_CARD)

    def _finish(self, game: Queries, round: int) -> Proposals:
        """What was last seen before a restart may since have been put right."""
        records = game.open_stacks(round)
        for record in records if round != self._round else ():
            yield self._said(replace(record, unsure=True), game, round)
        if records:
            yield self._said(i.StacksFinal(), game, round)
        self._watches, self._round = {}, self._round if round == game.round_number else 0

    def _photograph(self, moment: str) -> Proposals:
        for box, spot in self._spots.items():
            if spot.picture:
                yield Photograph(spot_picture(box, moment), self._round, spot.picture)

    def _watch(self, spot: StacksSeen, game: Queries, is_over: bool, is_being_swept: bool) -> Proposals:
        if spot.box not in self._watches and not is_over:
            self._watches[spot.box] = self._first_view(spot)
        if not (watch := self._watches.get(spot.box)):
            return
        before = watch.record
        # Once a box is settled and swept, what the dealer puts there is change or a buy-in.
        if spot != watch.last and (not before.swept or game.is_mispaid(self._round, spot.box)):
            hands = () if is_over else game.hands_of(spot.box)
            _add_change(watch, spot, hands, game, is_being_swept, self._at - watch.clear_at > LONG_HIDDEN)
        watch.record = replace(watch.record, swept=is_over)
        watch.last, watch.clear_at = spot, self._at
        if watch.record != before and game.has_dealt_to(self._round, spot.box):
            yield replace(self._said(watch.record, game, self._round), picture=spot.picture)

    def _first_view(self, spot: StacksSeen) -> _Watch:
        unknown = max(spot.stacks - 1, 0) if self._joined_late else 0
        return _Watch(spot, i.Stacks(spot.box, spot.stacks, unsure=self._joined_late), self._at, unknown)

    @staticmethod
    def _said(record: i.Input, game: Queries, round: int) -> Proposal:
        return Proposal(record if round == game.round_number else i.Answer(round, record))

    # Further stakes

    def shows_a_further_stake(
        self, hand: HandInPlay, game: Queries, before: Arrival | None = None
    ) -> Certainty:
        """Whether the box has a stack for this hand's double or split, put down before that card came."""
        watch = self._watches.get(hand.box) if game.round_number == self._round else None
        if not watch or (before and watch.added_after > before.latest):
            return Certainty.NO
        # A stack that lay beside the stake may be that of a bettor behind, who follows each split and double.
        raises, keyed = game.further_stakes(hand.box) - hand.doubled, game.bettors(hand.box)
        spare, least_spare = (
            watch.record.added - raises * each for each in (keyed, max(keyed, watch.record.staked))
        )
        if watch.record.staked and least_spare > min(watch.before_play, game.insurances(hand.box)):
            return Certainty.YES
        return Certainty.PERHAPS if spare + watch.unknown > 0 else Certainty.NO

    def has_a_spot(self, box: int) -> bool:
        return box in self._spots

    def has_been_seen_since(self, box: int, arrival: Arrival) -> bool:
        """True too of a box that has no spot, but not of one whose chips the camera cannot make out."""
        watch = self._watches.get(box)
        return box not in self._spots or bool(
            watch and watch.record.staked and watch.clear_at >= arrival.earliest
        )


def _add_change(
    watch: _Watch,
    spot: StacksSeen,
    hands: Sequence[HandInPlay],
    game: Queries,
    is_being_swept: bool,
    was_hidden: bool,
) -> None:
    """Until a box has played, a stack that comes is a stake. From then on, only the dealer moves them."""
    record, last = watch.record, watch.last
    dealers, players = spot.by_dealer - last.by_dealer, spot.by_player - last.by_player
    nobodys = spot.stacks - last.stacks - dealers - players
    has_played = not hands or (all(hand.done for hand in hands) and not game.in_first_pass)
    if has_played and nobodys > 0 and last.stacks and not record.swept:
        dealers, nobodys = dealers + nobodys, 0  # Nobody else puts a stack beside a stake now.
    if has_played or any(hand.bust for hand in hands):
        unclear = spot.unclear > last.unclear or (
            bool(nobodys or (players and was_hidden)) and not record.swept
        )
        record = replace(record, unsure=record.unsure or unclear)
    if not has_played and max(dealers, 0) + nobodys > 0:
        watch.unknown += max(dealers, 0) + nobodys
        record, dealers = replace(record, unsure=True), min(dealers, 0)
    if not has_played and nobodys < 0:
        record = replace(record, unsure=True)
    if spot.stacks > last.stacks:
        watch.added_after = spot.changed_after if not has_played or players > 0 else watch.added_after
    is_at_stake = bool(hands) and not (is_being_swept or all(hand.is_settled_early for hand in hands))
    is_exchanged = spot.exchanged > last.exchanged
    if is_at_stake and game.unfinished:
        pinched = record.added + players < 0 and (not spot.staked or record.staked + watch.unknown <= 1)
        changed = record.changed or pinched or is_exchanged
        record = replace(record, added=max(record.added + players, 0), changed=changed)
        watch.before_play += max(players, 0) * game.takes_insurance
    else:
        is_unpaid = is_at_stake and game.has_won(spot.box) and not record.given
        # A stack that comes now may as well be winnings, put down beside a player's hand.
        may_be_winnings = players > 0 and bool(last.stacks) and not (record.swept or record.given)
        changed = record.changed or (is_unpaid and is_exchanged)
        record = replace(record, changed=changed, unsure=record.unsure or may_be_winnings)
    watch.record = replace(record, given=record.given + dealers)
