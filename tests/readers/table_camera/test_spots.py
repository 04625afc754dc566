"""The stacks' watcher and its real network, on rendered frames."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from assistant.cards import Card
from assistant.readers.table_camera.sightings import FeltSeen
from assistant.readers.table_camera.spots.patch import Patch
from assistant.readers.table_camera.watcher import TableWatcher
from calibration.footage.table_film import Arm, Film, Moment, Shadow
from calibration.footage.table_manner import SKINS, SLEEVES
from calibration.footage.table_scene import CHIPS, CIRCLE, Piece, Scene
from calibration.training.designs import own_design

FPS = 10
SCENE = Scene(own_design(), (1600, 900), boxes=5, spots=True)
RED, GREEN, _, WHITE, _ = CHIPS
DEALERS = Arm((150, -520), SCENE.point(3, CIRCLE - 10), SLEEVES[0], SKINS[0])
PLAYERS = Arm(SCENE.point(3, 1400), SCENE.point(3, CIRCLE), SLEEVES[1], SKINS[2])


def stack(colour, nearer=0.0, aside=0.0, turned=0.0):
    x, y = SCENE.point(3, CIRCLE - nearer, aside)
    return tuple(Piece(colour, (x + n, y - n), turned + 25 * n) for n in range(3))


@pytest.fixture(scope="module")
def film():
    return Film(SCENE, noise=3, flicker=0.02)


class Rig:
    def __init__(self, film, chips=()):
        self.film, self.watcher, self.at = film, TableWatcher(replace(SCENE.layout(), index_height=12)), 0.0
        self.show(Moment(), 1.5)
        self.reach(PLAYERS, (), chips)
        self.before = self.spot

    def show(self, moment, seconds=1.2):
        for _ in range(round(seconds * FPS)):
            self.at += 1 / FPS
            for seen in self.watcher.see(self.film.frame(moment), self.at):
                if isinstance(seen, FeltSeen):
                    self.spots, self.spot = seen.spots, seen.spots[2]

    def reach(self, arm, before, after, **light):
        self.show(Moment(before, arms=(arm,)), 0.3)
        self.show(Moment(after, **light))

    def tallies(self):
        names = "stacks", "by_dealer", "by_player", "exchanged", "unclear"
        news = {name: getattr(self.spot, name) - getattr(self.before, name) for name in names}
        return {name: count for name, count in news.items() if count}


def test_a_stake_is_seen_on_its_own_spot_alone(film):
    rig = Rig(film, stack(RED))
    assert [(spot.clear, spot.staked, spot.by_player) for spot in rig.spots] == [
        (True, box == 3, box == 3) for box in range(1, 6)
    ]
    assert rig.spot.picture.startswith(b"\xff\xd8")


@pytest.mark.parametrize(
    ("arm", "after", "tallies"),
    [
        (DEALERS, (), {"stacks": -1, "by_dealer": -1}),
        (PLAYERS, (), {"stacks": -1, "by_player": -1}),
        (DEALERS, stack(RED) + stack(RED, nearer=40), {"stacks": 1, "by_dealer": 1}),
        (PLAYERS, stack(RED) + stack(RED, aside=40), {"stacks": 1, "by_player": 1}),
        (PLAYERS, stack(GREEN), {"exchanged": 1}),
        (PLAYERS, stack(RED), {}),
        (DEALERS, stack(RED, 6, 7, turned=33), {}),
    ],
    ids=["taken", "taken back", "paid", "doubled", "capped", "only touched", "squared"],
)
def test_a_change_is_put_down_to_the_hand_that_made_it(film, arm, after, tallies):
    rig = Rig(film, stack(RED))
    rig.reach(arm, stack(RED), after)
    assert rig.tallies() == tallies


SHORT_OF_THE_STAKE = replace(DEALERS, fingertips=SCENE.point(3, CIRCLE - 45))


@pytest.mark.parametrize(
    ("arm", "after", "is_handled"),
    [
        (SHORT_OF_THE_STAKE, stack(RED) + stack(RED, nearer=40), True),
        (replace(DEALERS, fingertips=SCENE.point(3, CIRCLE + 20)), stack(RED), True),
        (SHORT_OF_THE_STAKE, stack(RED), False),
        (PLAYERS, stack(RED) + stack(RED, aside=40), False),
    ],
    ids=["paid beside", "perhaps paid on top", "passed by", "doubled"],
)
def test_a_spot_is_handled_if_the_dealer_may_have_paid_it(film, arm, after, is_handled):
    rig = Rig(film, stack(RED))
    rig.reach(arm, stack(RED), after)
    assert (rig.spot.handled > rig.before.handled) == is_handled


@pytest.mark.parametrize("skin", [SKINS[2], (20, 22, 20)], ids=["bare", "black glove"])
def test_a_spot_under_a_hand_is_not_clear_and_keeps_its_count(film, skin):
    rig = Rig(film, stack(RED))
    rig.show(Moment(stack(RED), arms=(replace(PLAYERS, skin=skin, fingertips=SCENE.point(3, 740)),)), 3)
    assert (rig.spot.clear, rig.tallies()) == (False, {})


@pytest.mark.parametrize(
    "light",
    [{"light": 0.6}, {"tint": (0.7, 0.85, 1)}, {"shadows": (Shadow(SCENE.point(3, CIRCLE), 150, 0.5),)}],
    ids=["dimmed", "orange", "shaded"],
)
def test_a_change_of_light_during_a_touch_is_no_other_chip(film, light):
    rig = Rig(film, stack(RED))
    rig.reach(PLAYERS, stack(RED), stack(RED), **light)
    assert (rig.spot.clear, rig.tallies()) == (True, {})


RESTING = replace(PLAYERS, shoulder=SCENE.point(3, 1400, -70), fingertips=SCENE.point(3, CIRCLE - 130, -62))


@pytest.mark.parametrize(
    ("arm", "after", "tallies"),
    [
        (PLAYERS, stack(RED) + stack(GREEN, aside=40), {"stacks": 1, "by_player": 1}),
        (DEALERS, stack(RED) + stack(GREEN, nearer=40), {"stacks": 1, "by_dealer": 1}),
        (DEALERS, (), {"stacks": -1, "by_dealer": -1}),
    ],
    ids=["doubled", "paid", "taken"],
)
def test_a_change_shows_beside_a_hand_that_rests_there(film, arm, after, tallies):
    rig = Rig(film, stack(RED))
    rig.show(Moment(stack(RED), arms=(RESTING,)), 1.5)
    rig.show(Moment(stack(RED), arms=(RESTING, arm)), 0.3)
    rig.show(Moment(after, arms=(RESTING,)))
    assert (rig.spot.clear, rig.tallies()) == (False, tallies)


def test_a_stake_that_is_slid_out_from_under_a_hand_is_no_further_stack(film):
    rig = Rig(film, stack(RED))
    rig.show(
        Moment(stack(RED, aside=75), arms=(replace(PLAYERS, fingertips=SCENE.point(3, CIRCLE - 50)),)), 3
    )
    assert rig.tallies() == {}


def test_a_stake_that_goes_after_both_hands_were_there_is_unclear(film):
    rig = Rig(film, stack(RED))
    rig.show(Moment(stack(RED), arms=(DEALERS,)), 0.3)
    rig.reach(PLAYERS, stack(RED) + stack(RED, nearer=40), ())
    assert (rig.tallies()["unclear"], rig.spot.by_dealer) == (1, 0)


def test_the_picture_of_a_spot_shows_nothing_beyond_the_felt(film):
    rig = Rig(film)
    rig.watcher = TableWatcher(replace(SCENE.layout(), outline=((0, 0), (1600, 0), (1600, 860), (0, 860))))
    rig.show(Moment(stack(RED)), 3)
    picture = cv2.imdecode(np.frombuffer(rig.spot.picture, np.uint8), cv2.IMREAD_COLOR)
    assert picture[-3:].max() < 20 < picture[len(picture) // 2].max()


def misjudging(monkeypatch, change):
    """`change` takes the tops and hands that the network found, and gives those that it is to report."""
    look = Patch.look
    monkeypatch.setattr(Patch, "look", lambda patch, *arguments: change(patch, *look(patch, *arguments)))


def test_a_stake_under_an_unnoticed_hand_of_the_felts_colour_has_not_gone(film, monkeypatch):
    rig = Rig(film, stack(RED))
    rig.show(Moment(stack(RED), arms=(PLAYERS,)), 0.3)
    misjudging(monkeypatch, lambda _, tops, hands: (tops, hands._make(np.zeros_like(each) for each in hands)))
    glove = replace(
        PLAYERS, skin=tuple(round(0.7 * level) for level in SCENE.felt), fingertips=SCENE.point(3, 740)
    )
    rig.show(Moment(stack(RED), arms=(glove,)), 3)
    assert (rig.spot.clear, rig.tallies()) == (False, {})


def test_a_stake_that_goes_in_a_shadow_has_gone(film):
    rig = Rig(film, stack(RED))
    rig.reach(DEALERS, stack(RED), (), shadows=(Shadow(SCENE.point(3, CIRCLE), 150, 0.5),))
    assert rig.tallies() == {"stacks": -1, "by_dealer": -1}


def test_a_white_stack_that_the_finder_doubts_counts_when_felt_shows_round_it(film, monkeypatch):
    rig = Rig(film, stack(RED))
    misjudging(monkeypatch, lambda _, tops, hands: ([(top, 0.4) for top, _ in tops], hands))
    rig.reach(PLAYERS, stack(RED), stack(RED) + stack(WHITE, aside=46))
    assert rig.tallies() == {"stacks": 1, "by_player": 1}


def test_a_letter_that_passes_for_a_chip_on_a_card_is_no_players_stake(film, monkeypatch):
    rig, card = Rig(film, stack(RED)), Piece(Card.parse("QC"), SCENE.point(3, CIRCLE - 85))
    rig.show(Moment((card, *stack(RED))), 2)
    (track,) = rig.watcher.tracks
    over_the_card = replace(PLAYERS, fingertips=SCENE.point(3, CIRCLE - 35))

    def with_the_letter(patch, tops, hands):
        letter = tuple(0.7 * np.array(track.pose.centre) + 0.3 * np.array(patch.spot.centre))
        return [*tops, (letter, 0.8)], hands

    rig.show(Moment((card, *stack(RED)), arms=(over_the_card,)), 0.3)
    misjudging(monkeypatch, with_the_letter)
    rig.show(Moment((card, *stack(RED))), 2)
    assert "by_player" not in rig.tallies()


def test_a_stake_that_goes_under_a_players_hand_as_the_dealer_reaches_for_it_is_unclear(film):
    rig, over = Rig(film, stack(RED)), replace(PLAYERS, fingertips=SCENE.point(3, CIRCLE - 40))
    rig.show(Moment(stack(RED), arms=(over,)), 1)
    rig.show(Moment(stack(RED), arms=(over, replace(DEALERS, fingertips=SCENE.point(3, CIRCLE - 66)))), 0.3)
    rig.show(Moment(arms=(over,)), 1)
    rig.reach(PLAYERS, (), ())
    assert rig.tallies().get("unclear") == 1


def test_a_stake_is_not_seen_to_stay_where_a_resting_hand_had_been_learnt_as_felt(film):
    rig = Rig(film, stack(RED))
    change_map = rig.watcher._tracker.change_map
    row, column = change_map.cell_of(SCENE.layout().spots[3].centre)
    rig.show(Moment(stack(RED), arms=(DEALERS,)), 0.3)
    change_map.empty[row - 2 : row + 3, column - 2 : column + 3] = np.roll(SCENE.felt, 1)
    rig.show(Moment(), 0.4)
    assert (rig.spot.clear, rig.spot.staked) == (True, False)
