from collections import Counter
from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from assistant.cards import Card
from assistant.game import PRESETS
from assistant.table.simulation import Simulation
from calibration.footage.table_dealer import Dealer
from calibration.footage.table_film import Film
from calibration.footage.table_manner import Manner
from calibration.footage.table_rounds import Stage
from calibration.footage.table_scene import Scene
from calibration.training.designs import own_design

SCENE = Scene(own_design(), (640, 360))
HOLE_CARD_ROUND = ["bet 3 10", "TS@3", "9H@D", "KD@3", "8C@D"]


def acted(manner, lines, preset="american", scene=SCENE):
    return list(Stage(Dealer(scene, manner, Random(1)), PRESETS[preset]).round(lines))


def cards_of(moment):
    return [piece for piece in moment.resting if isinstance(piece.what, Card | None)]


def cards_with_an_index_in_view(moment):
    """By painting each thing's number on a map of the table, a pixel to the millimetre."""
    top = np.zeros((1000, 1600), np.uint8)

    def pixel(point):
        return round(point[0]) + 800, round(point[1]) + 300

    cards = cards_of(moment)
    for number, piece in enumerate([*cards, *moment.carried], 1):
        corners = cv2.boxPoints((pixel(piece.at), (63, 88), piece.angle))
        cv2.fillConvexPoly(top, corners.round().astype(np.int32), number)
    for start, stop, width, _ in (limb for arm in moment.arms for limb in arm.limbs()):
        cv2.line(top, pixel(start), pixel(stop), 0, round(width))
    return [
        piece
        for number, piece in enumerate(cards, 1)
        if any(top[pixel(piece.point((23 * end, 32 * end)))[::-1]] == number for end in (-1, 1))
    ]


@pytest.mark.parametrize("seed", range(12))
def test_whatever_the_habits_each_card_shows_an_index_and_lies_still_for_long_enough(seed):
    manner = replace(Manner.random(Random(seed)), fps=5 + seed % 6, hurried=seed % 3 > 0)
    preset = ("american", "montmartre")[seed % 2]
    lines = Simulation(replace(PRESETS[preset], max_hands=2), seed, 3, placed=True).round()
    runs, shown = {}, set()
    for moment in acted(manner, lines, preset):
        runs = {piece: runs.get(piece, 0) + 1 for piece in cards_with_an_index_in_view(moment)}
        shown |= {piece for piece, frames in runs.items() if (frames - 1) / manner.fps >= 0.4}
    dealt = Counter(Card.parse(line[:2]) for line in lines if "@" in line)
    assert dealt <= Counter(piece.what for piece in shown)


def test_both_dealers_cards_lie_face_down_and_then_the_hole_card_lies_under_the_upcard():
    moments = acted(Manner(10, both_down=True, tucks=True), HOLE_CARD_ROUND)
    rows = [[piece for piece in cards_of(moment) if piece.at[1] < 50] for moment in moments]
    faces = [[str(piece.what) for piece in row] for row in rows]
    assert faces.index(["None", "None"]) < faces.index(["None", "9H"]) < faces.index(["9H", "8C"])
    assert any(
        len(row) == 2 and row[0].what is None and abs(row[0].at[0] - row[1].at[0]) < 15 for row in rows
    )


def test_one_sweep_carries_every_card_at_once():
    most = [
        max(len(moment.carried) for moment in acted(Manner(10, one_sweep=one_sweep), HOLE_CARD_ROUND))
        for one_sweep in (False, True)
    ]
    assert most == [2, 4]


def test_repainting_what_changed_leaves_nothing_behind():
    scene = replace(SCENE, tilt=-45, arm_shadow=(-30, 20), arm_shadow_light=0.5)
    manner = Manner(6, light_steps=20, shadows=1, players_rest=1, hurried=True, pays=True, both_down=True)
    moments, film = acted(manner, HOLE_CARD_ROUND, scene=scene), Film(scene)
    assert len({moment.tint for moment in moments}) > 1 and any(moment.shadows for moment in moments)
    for number, moment in enumerate(moments):
        frame = film.frame(moment)
        if number % 15 == 14:
            # The soft edge of a card differs a little where a repainted window cuts through it.
            assert cv2.absdiff(frame, Film(scene).frame(moment)).max() < 25
