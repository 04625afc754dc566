"""Following the betting spots: which boxes play, and what becomes of their stacks from the first card on."""

from dataclasses import replace

from assistant.follow.follower import FIRST_CARD, SETTLEMENT, Photograph, Proposal, Proposals, spot_picture
from assistant.follow.table.placement import Certainty
from assistant.follow.table.spot_record import SpotRecord
from assistant.game import inputs as i
from assistant.game.queries import HandInPlay, Queries
from assistant.readers.table_camera.sightings import Arrival, FeltSeen, StacksSeen

PUT_RIGHT = 20.0  # Seconds after the sweep for which a mispay may be put right, if no deal comes first.


class Stakes:
    def __init__(self) -> None:
        self._spots: dict[int, StacksSeen] = {}
        self._round = 0  # The one that is watched. It stays so until the next has a card.
        self._records: dict[int, SpotRecord] = {}
        self._joined_late = self._is_pictured = False
        self._swept_at: float | None = None
        self._at_sweep: dict[int, StacksSeen] = {}
        self._seated: set[int] = set()
        self._paid: set[int] = set()

    def before_cards(self, seen: FeltSeen, game: Queries, is_being_swept: bool) -> Proposals:
        """What became of the stacks, since a further one says what the report's new card is."""
        if seen.first:
            self._round, self._records, self._at_sweep = 0, {}, {}
        self._spots, is_over = {spot.box: spot for spot in seen.spots}, self._is_over(game)
        for box, record in self._records.items():
            before = record.stacks
            record.follow(self._spots[box], seen.at, game, is_over, is_being_swept)
            # Once a box is settled and swept, what the dealer puts there is change or a buy-in.
            if before.swept and not game.is_mispaid(self._round, box):
                record.stacks = before
            # A tick that is taken back would invite paying twice, so the last sure view of a paid box stands.
            if box in self._paid or (record.stacks.unsure and game.is_paid(self._round, box)):
                self._paid.add(box)
                record.stacks = before
            if record.stacks != before:
                yield from self._tell(record.stacks, game)

    def after_cards(self, seen: FeltSeen, game: Queries, has_old_cards: bool) -> Proposals:
        """The report's cards may have begun the round, settled it or ended it."""
        if self._spots and game.cards and game.round_number != self._round and not game.swept:
            yield from self._begin(game, seen.first)
        is_over = self._is_over(game)
        is_swept = game.swept or (is_over and not has_old_cards)  # A key may open the next round sooner.
        if is_swept and self._swept_at is None:
            self._swept_at, self._at_sweep = seen.at, self._spots
        for spot in (spot for spot in self._spots.values() if spot.clear):
            record = self._records.get(spot.box)
            if not (record or is_over):
                self._records[spot.box] = SpotRecord(spot, seen.at, self._joined_late)
            elif record and record.stacks.swept != is_swept:
                record.set_swept(is_swept)
                yield from self._tell(record.stacks, game)
        if game.is_settled and not (is_over or self._is_pictured):
            self._is_pictured = True
            yield from self._photograph(SETTLEMENT)
        if self._swept_at is not None and seen.at - self._swept_at > PUT_RIGHT:
            yield from self._finish(game, game.round_number if game.cards else game.round_number - 1)
        if game.takes_stakes and not game.keys_all_stakes and (not game.swept or self._betting_has_begun()):
            yield from self.seat(game)

    def _is_over(self, game: Queries) -> bool:
        return game.swept or game.round_number != self._round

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
        self._swept_at, self._is_pictured, self._seated, self._paid = None, False, set(), set()
        if not self._joined_late:
            yield from self._photograph(FIRST_CARD)

    def _finish(self, game: Queries, round: int) -> Proposals:
        """What was last seen before a restart may since have been put right."""
        records = game.open_stacks(round)
        for record in records if round != self._round else ():
            yield self._said(replace(record, unsure=True), game, round)
        if records:
            yield self._said(i.StacksFinal(), game, round)
        self._records, self._round = {}, self._round if round == game.round_number else 0

    def _photograph(self, moment: str) -> Proposals:
        for box, spot in self._spots.items():
            if spot.picture:
                yield Photograph(spot_picture(box, moment), self._round, spot.picture)

    def _tell(self, stacks: i.Stacks, game: Queries) -> Proposals:
        if game.has_dealt_to(self._round, stacks.box):
            yield replace(self._said(stacks, game, self._round), picture=self._spots[stacks.box].picture)

    @staticmethod
    def _said(record: i.Input, game: Queries, round: int) -> Proposal:
        return Proposal(record if round == game.round_number else i.Answer(round, record))

    # Further stakes

    def shows_a_further_stake(
        self, hand: HandInPlay, game: Queries, before: Arrival | None = None
    ) -> Certainty:
        """Whether the box has a stack for this hand's double or split, put down before that card came."""
        record = self._records.get(hand.box) if game.round_number == self._round else None
        if not record or (before and record.added_after > before.latest):
            return Certainty.NO
        # A stack that lay beside the stake may be that of a bettor behind, who follows each split and double.
        raises, keyed = game.further_stakes(hand.box) - hand.doubled, game.bettors(hand.box)
        added, most = record.stacks.added, max(keyed, record.stacks.staked)
        insured = min(record.before_play, most) if game.offered_insurance else 0  # Keyed or not.
        if record.stacks.staked and added - raises * most > insured:
            return Certainty.YES
        return Certainty.PERHAPS if added - raises * keyed + record.unknown > 0 else Certainty.NO

    def shows_the_stake_alone(self, hand: HandInPlay, game: Queries, since: Arrival) -> bool:
        """In a clear view since that card came, it has no further stack, nor another chip on top."""
        record = self._records.get(hand.box)
        is_as_dealt = record and not record.stacks.changed and self.has_been_seen_since(hand.box, since)
        return bool(is_as_dealt) and self.shows_a_further_stake(hand, game) is Certainty.NO

    def has_a_spot(self, box: int) -> bool:
        return box in self._spots

    def has_been_seen_since(self, box: int, arrival: Arrival) -> bool:
        """True too of a box that has no spot, but not of one whose chips the camera cannot make out."""
        record = self._records.get(box)
        return box not in self._spots or bool(
            record and record.stacks.staked and record.clear_at >= arrival.earliest
        )
