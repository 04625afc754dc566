"""Keeps count of the stacks on and beside each spot, and of whose hand brought or took them.

The count changes in a clear view: no hand is over the spot, and two looks agree. Beside a hand that stays
there, it changes only for what shows plainly. Each change is put down to whoever's hand has moved at its
place since that place last showed as it was.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from assistant.readers.table_camera import thresholds
from assistant.readers.table_camera.change_map import Cells, ChangeMap, count
from assistant.readers.table_camera.layout import Layout, Point, middle
from assistant.readers.table_camera.scale import Scale
from assistant.readers.table_camera.sightings import StacksSeen
from assistant.readers.table_camera.spots.deposits import Deposits
from assistant.readers.table_camera.spots.finder import StackFinder
from assistant.readers.table_camera.spots.patch import Patch
from assistant.readers.table_camera.spots.tops import Top, top_at
from assistant.readers.table_camera.tracks import Pose
from assistant.readers.video.pixels import Pixels

CHIP_RADIUS_IN_CARDS = 0.222  # Chips are 39 mm wide, and cards 88 mm long.
SPOT_RADIUS_IN_CHIPS = 1.75  # A first guess at the chips' size, until a card has been measured.


class SpotWatcher:
    def __init__(
        self, box: int, layout: Layout, change_map: ChangeMap, scale: Scale, finder: StackFinder
    ) -> None:
        self.seen = StacksSeen(box)
        self._box, self._layout, self._map, self._scale, self._finder = box, layout, change_map, scale, finder
        self._spot = layout.spots[box]
        self._stacks: list[Point] | None = None  # As in the last clear view.
        self._clear_at = self._looked_at = -math.inf
        self._candidate: tuple[list[Point], float] | None = None  # What has shown, and since when.
        self._tops: list[Top] = []
        self._tops_at = -math.inf
        self._fit(self._spot.radius / SPOT_RADIUS_IN_CHIPS)

    def _fit(self, chip_radius: float) -> None:
        centre = self._spot.centre
        x, y = np.subtract(middle(self._layout.boxes[self._box]), centre).tolist()
        dealer_x, dealer_y = np.subtract(middle(self._layout.dealer), centre).tolist()
        self._patch = patch = Patch(self._spot, chip_radius, (x + dealer_x, y + dealer_y), self._map)
        self._deposits = Deposits(patch)
        self._inner = patch.cells_near(centre, self._spot.radius + thresholds.KEPT_CLEAR * chip_radius)
        self._on_the_spot = patch.cells_near(centre, self._spot.radius)
        self._dealer_at, self._player_at = np.full((2, *self._inner.shape), -math.inf)
        self._shown_at = np.full(self._inner.shape, self._clear_at)  # When each cell was last seen unchanged.
        (top, left), (bottom, right) = (
            self._map.cell_of(np.add(centre, way * patch.reach).tolist()) for way in (-1, 1)
        )
        self._window = np.s_[top : bottom + 1, left : right + 1]
        self._tops = []

    @property
    def is_due(self) -> bool:
        at, moved_at = self._map.at, self._map.moved_at[self._window].max()
        is_unsettled = (
            not self.seen.clear or self._tops_at < self._clear_at
        ) and at - moved_at < thresholds.STALE
        is_stale = moved_at > self._looked_at or at - self._looked_at > thresholds.SPOT_STALE
        return bool(self._candidate or is_unsettled or is_stale)

    def look(self, frame: Pixels, cards: Cells, picture_of: Callable[[Pose], bytes]) -> None:
        self._follow_the_scale()
        self._looked_at = at = self._map.at
        found, hands = self._patch.look(frame, self._finder)
        self._dealer_at[hands.dealers] = self._player_at[hands.players] = at
        if self._deposits.look(hands, at):
            self.seen = replace(self.seen, handled=self.seen.handled + 1)
        stacks = [top for top, likelihood in found if self._is_a_stack(top, likelihood, cards)]
        watched = self._on_the_spot | self._round(self._stacks or [], 1)
        others = self._patch.other_things(self._round(stacks, 1.3), watched)
        stake_is_hidden = self._stake_is_hidden(stacks)
        stacks += self._missed(stacks, [top for top in others if top], cards)
        is_clear = not (None in others or stake_is_hidden or self._is_covered(stacks, hands.cover))
        shown = stacks if is_clear else self._beside_a_hand(stacks, found, hands.cover)
        if shown is None:
            self._candidate, self.seen = None, replace(self.seen, clear=False)
        elif self._has_lasted(shown, is_clear):
            self._take(shown, is_clear)
            # A card that is swept over winnings is no other chip.
            if is_clear and all(map(self._is_on_the_spot, self._unmatched(shown, [top for top, _ in found]))):
                self._compare_tops(shown)
            picture = picture_of(Pose(self._spot.centre, 0, self._patch.reach * 1.3))
            self.seen = replace(self.seen, clear=is_clear, picture=picture)
        else:
            self.seen = replace(self.seen, clear=False)

    @property
    def poses(self) -> list[Pose]:
        """Room for each stack, which must not be learnt as felt however long it lies there."""
        return [Pose(top, 0, 3.6 * self._patch.chip_radius) for top in self._stacks or ()]

    def _follow_the_scale(self) -> None:
        """Only in a clear view, since it forgets where hands have been."""
        radius = CHIP_RADIUS_IN_CARDS * self._scale.length(middle(self._layout.boxes[self._box]))
        may_forget = self.seen.clear or self._stacks is None
        if self._scale.is_measured and may_forget and abs(math.log(radius / self._patch.chip_radius)) > 0.15:
            self._fit(radius)

    def _is_a_stack(self, top: Point, likelihood: float, cards: Cells) -> bool:
        known, cell = self._stacks or [], self._map.cell_of(top)
        if not self._unmatched([top], known):
            return True
        distance = math.dist(top, self._spot.centre)
        nearest = distance <= min(math.dist(top, spot.centre) for spot in self._layout.spots.values())
        if not (nearest and distance < self._patch.reach):
            return False
        if self._is_on_the_spot(top):
            return likelihood > thresholds.A_STACK or not self._map.bare[cell]
        if cards[cell]:  # A round letter can pass for a chip, and no player puts chips on a card.
            return likelihood > thresholds.A_STACK and self._who([top], self._since([top])) != (False, True)
        return likelihood > thresholds.A_STACK or self._patch.stands_alone(top, self._round(known, 1.2))

    def _missed(self, stacks: list[Point], things: list[Point], cards: Cells) -> list[Point]:
        """A known stack stays while felt does not show there. Any other thing of a chip's size is one too."""
        spot, width = self._spot, 1.3 * self._patch.chip_radius
        stayed = [old for old in self._stacks or () if self._may_have_stayed(old, cards)]
        others = [
            thing
            for thing in things
            if math.dist(thing, spot.centre) < self._patch.reach and not cards[self._map.cell_of(thing)]
        ]
        missed: list[Point] = []
        for top in stayed + others:
            if all(math.dist(top, other) > width for other in stacks + missed):
                missed.append(top)
        return missed

    def _may_have_stayed(self, top: Point, cards: Cells) -> bool:
        """Winnings lie against cards, which go on hiding the felt once a player has collected them."""
        is_on_a_card = not self._is_on_the_spot(top) and self._patch.touches(top, cards)
        was_collected = is_on_a_card and self._who([top], self._since([top])) == (False, True)
        return self._patch.hides_the_felt(top) and not was_collected

    def _is_on_the_spot(self, top: Point) -> bool:
        return math.dist(top, self._spot.centre) < self._spot.radius

    def _is_covered(self, stacks: list[Point], cover: Cells) -> bool:
        watched = self._inner | self._round([*stacks, *(self._stacks or [])], 1)
        return count(cover & watched) >= thresholds.LEAST_HAND

    def _stake_is_hidden(self, found: list[Point]) -> bool:
        """By a hand that the finder has missed. The stake is then neither seen to go nor seen to stay."""
        is_missing = self.seen.staked and not any(map(self._is_on_the_spot, found))
        return is_missing and self._patch.hides_the_print()

    def _beside_a_hand(
        self, stacks: list[Point], found: list[tuple[Point, float]], cover: Cells
    ) -> list[Point] | None:
        """The stacks, if they have changed in a way that cannot be one of them slid to or from the hand."""
        if (known := self._stacks) is None:
            return None
        came, went = self._unmatched(stacks, known), self._unmatched(known, stacks)
        unseen = self._unmatched(known, [top for top, _ in found])
        as_ever = (self._patch.bare & ~cover) | self._round([top for top in known if top not in unseen], 1)
        # A quick hand may be caught only in the last look at which a stack shows.
        self._shown_at[as_ever & ~self._round(came + unseen, 1)] = max(
            self._map.at - thresholds.HAND_RESTS, self._clear_at
        )
        sure = [
            top
            for top, odds in found
            if odds > thresholds.A_STACK and top in came and not self._hides(cover, top)
        ]
        if sure and not unseen:
            return known + sure
        if not went or came or any(self._hides(cover, top) for top in went):
            return None
        was_taken = self._who(went, self._since(went)) == (True, False)
        return [top for top in known if top not in went] if was_taken else None

    def _hides(self, cover: Cells, top: Point) -> bool:
        return count(cover & self._round([top], 1)) >= thresholds.LEAST_HAND

    def _since(self, changed: list[Point]) -> float:
        return float(self._shown_at[self._round(changed, 0.5)].min(initial=self._map.at))

    def _has_lasted(self, stacks: list[Point], is_clear: bool) -> bool:
        """A change that no hand was seen to make is more likely a trick of the light, so it waits longer."""
        at = self._map.at
        if self.seen.clear and not self._differences(stacks, self._stacks):
            return True
        if self._candidate is None or self._differences(stacks, self._candidate[0]):
            self._candidate = stacks, at
        changed = self._differences(stacks, self._stacks)
        explained = self._stacks is None or not changed or any(self._who(changed, self._since(changed)))
        rest = thresholds.STACKS_REST if is_clear else thresholds.HAND_RESTS
        return at - self._candidate[1] >= (rest if explained else thresholds.UNEXPLAINED)

    def _take(self, stacks: list[Point], is_clear: bool) -> None:
        seen, before, at = self.seen, stacks if self._stacks is None else self._stacks, self._map.at
        more, changed = len(stacks) - len(before), self._differences(stacks, before)
        since = self._since(changed)
        dealer, player = self._who(changed, since)
        # The dealer may have paid, and the player taken it all, between two clear views.
        # A player's hand may also hide the dealer's last reach for a stake.
        near = self._inner | self._round(changed if more < 0 else (), thresholds.UNDER_A_HAND)
        dealer_was_there = dealer or bool((self._dealer_at[near] > self._clear_at).any())
        unclear = bool(more) and (
            dealer if more > 0 and player else dealer_was_there and (player or not dealer)
        )
        # A chip of the same colour that is put on top leaves the picture as it was.
        covered = is_clear and bool((self._dealer_at[self._round(before, 0.5)] > self._clear_at).any())
        self.seen = replace(
            seen,
            stacks=len(stacks),
            staked=any(map(self._is_on_the_spot, stacks)),
            by_dealer=seen.by_dealer + more * (dealer and not player),
            by_player=seen.by_player + more * player,
            unclear=seen.unclear + unclear,
            handled=seen.handled + covered,
            changed_after=since if more else seen.changed_after,
        )
        self._stacks, self._candidate = stacks, None
        self._shown_at[self._round(changed, 1) | is_clear] = at
        self._clear_at = at if is_clear else self._clear_at

    def _compare_tops(self, stacks: list[Point]) -> None:
        tops = [top for point in stacks if (top := top_at(point, self._patch, self._map))]
        if len(stacks) < len(self._tops):
            self._tops = []
        if len(tops) < len(stacks):
            return
        gone = [old.at for old in self._tops if not any(map(old.is_like, tops))]
        dealer, player = self._who(gone, self._tops_at)
        seen = self.seen
        self.seen = replace(
            seen, exchanged=seen.exchanged + player, unclear=seen.unclear + (dealer and not player)
        )
        self._tops, self._tops_at = tops, self._map.at

    def _who(self, stacks: Sequence[Point], since: float) -> tuple[bool, bool]:
        """Whether the dealer's hand has been at any of these places, and a player's. The nearest counts."""
        for radii in thresholds.HAND_AT_A_STACK:
            there = self._round(stacks, radii)
            dealer, player = (bool((at[there] > since).any()) for at in (self._dealer_at, self._player_at))
            if dealer or player:
                break
        return dealer, player

    def _round(self, stacks: Sequence[Point], radii: float) -> Cells:
        near = [self._patch.cells_near(top, radii * self._patch.chip_radius) for top in stacks]
        return np.asarray(np.logical_or.reduce([np.zeros_like(self._inner), *near]))

    def _differences(self, stacks: Sequence[Point], others: Sequence[Point] | None) -> list[Point]:
        return self._unmatched(stacks, others or []) + self._unmatched(others or [], stacks)

    def _unmatched(self, stacks: Sequence[Point], others: Sequence[Point]) -> list[Point]:
        near = thresholds.SAME_STACK * self._patch.chip_radius
        return [top for top in stacks if all(math.dist(top, other) > near for other in others)]


def watch_spots(layout: Layout, change_map: ChangeMap, scale: Scale) -> list[SpotWatcher]:
    if not layout.spots:
        return []
    finder = StackFinder()
    return [SpotWatcher(box, layout, change_map, scale, finder) for box in sorted(layout.spots)]
