"""Keeps count of the stacks on and beside each spot, and of whose hand brought or took them.

The count changes only in a clear view: no hand is over the spot, and two looks agree. Each change is then put
down to whoever's hand was over those stacks since the clear view before.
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
from assistant.readers.table_camera.spots.finder import StackFinder
from assistant.readers.table_camera.spots.patch import Hands, Patch
from assistant.readers.table_camera.spots.tops import Top, top_at
from assistant.readers.table_camera.tracks import Pose
from assistant.readers.video.watcher import Image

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
        self._inner = patch.cells_near(centre, self._spot.radius + thresholds.KEPT_CLEAR * chip_radius)
        self._on_the_spot = patch.cells_near(centre, self._spot.radius)
        self._dealer_at, self._player_at = np.full((2, *self._inner.shape), -math.inf)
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

    def look(self, frame: Image, cards: Cells, picture_of: Callable[[Pose], bytes]) -> None:
        self._follow_the_scale()
        self._looked_at = at = self._map.at
        found, hands = self._patch.look(frame, self._finder)
        self._dealer_at[hands.dealers] = self._player_at[hands.players] = at
        stacks = [top for top, likelihood in found if self._is_a_stack(top, likelihood)]
        watched = self._on_the_spot | self._round(self._stacks or [], 1)
        others = self._patch.other_things(self._round(stacks, 1.3), watched)
        stacks += self._missed(stacks, [top for top in others if top], cards)
        if None in others or self._is_covered(stacks, hands):
            self._candidate, self.seen = None, replace(self.seen, clear=False)
        elif self._has_lasted(stacks):
            self._take(stacks)
            picture = picture_of(Pose(self._spot.centre, 0, self._patch.reach * 1.3))
            self.seen = replace(self.seen, clear=True, picture=picture)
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

    def _is_a_stack(self, top: Point, likelihood: float) -> bool:
        distance = math.dist(top, self._spot.centre)
        nearest = distance <= min(math.dist(top, spot.centre) for spot in self._layout.spots.values())
        if self._unmatched([top], self._stacks or []):
            hides_the_spot = distance < self._spot.radius and not self._map.bare[self._map.cell_of(top)]
            return (
                nearest
                and distance < self._patch.reach
                and (hides_the_spot or likelihood > thresholds.A_STACK)
            )
        return True

    def _missed(self, stacks: list[Point], things: list[Point], cards: Cells) -> list[Point]:
        """A known stack stays while felt does not show there. Any other thing of a chip's size is one too.

        A card hides the felt as well, so only the finder can tell of a stack on one.
        """
        spot, width = self._spot, 1.3 * self._patch.chip_radius
        stayed = [old for old in self._stacks or () if self._patch.hides_the_felt(old)]
        missed: list[Point] = []
        for top in stayed + [thing for thing in things if math.dist(thing, spot.centre) < self._patch.reach]:
            is_apart = all(math.dist(top, other) > width for other in stacks + missed)
            if is_apart and not cards[self._map.cell_of(top)]:
                missed.append(top)
        return missed

    def _is_covered(self, stacks: list[Point], hands: Hands) -> bool:
        watched = self._inner | self._round([*stacks, *(self._stacks or [])], 1)
        return count((hands.dealers | hands.players) & watched) >= thresholds.LEAST_HAND

    def _has_lasted(self, stacks: list[Point]) -> bool:
        """A change that no hand was seen to make is more likely a trick of the light, so it waits longer."""
        at = self._map.at
        if self.seen.clear and not self._differences(stacks, self._stacks):
            return True
        if self._candidate is None or self._differences(stacks, self._candidate[0]):
            self._candidate = stacks, at
        changed = self._differences(stacks, self._stacks)
        explained = self._stacks is None or not changed or any(self._who(changed, self._clear_at))
        return at - self._candidate[1] >= (thresholds.STACKS_REST if explained else thresholds.UNEXPLAINED)

    def _take(self, stacks: list[Point]) -> None:
        seen, before = self.seen, stacks if self._stacks is None else self._stacks
        more, changed = len(stacks) - len(before), self._differences(stacks, before)
        dealer, player = self._who(changed, self._clear_at)
        # The dealer may have paid, and the player taken it all, between two clear views.
        dealer_was_there = dealer or bool((self._dealer_at[self._inner] > self._clear_at).any())
        unclear = bool(more) and dealer_was_there and (player or not dealer)
        self.seen = replace(
            seen,
            stacks=len(stacks),
            staked=any(math.dist(top, self._spot.centre) < self._spot.radius for top in stacks),
            by_dealer=seen.by_dealer + more * (dealer and not player),
            by_player=seen.by_player + more * player,
            unclear=seen.unclear + unclear,
            changed_after=self._clear_at if more else seen.changed_after,
        )
        self._stacks, self._clear_at, self._candidate = stacks, self._map.at, None
        self._patch.remember()
        self._compare_tops(stacks)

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
