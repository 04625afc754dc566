import math
from dataclasses import replace

import cv2
import pytest

from assistant.readers.recognition import Recognizer
from assistant.readers.recognition.viewpoint import read_photograph
from calibration.training.designs import own_design
from tests.readers.recognition.felt import INDEX_HEIGHT, felt, lay, names
from tests.readers.recognition.test_recognizer import DESIGNS

recognizer = Recognizer()

HAND = ["2C", "4H", "7S", "JD"]


def row(kind="standard"):
    picture, design = felt(760, 260), replace(own_design(), **DESIGNS[kind])
    for number, name in enumerate(HAND):
        lay(picture, name, 100 + 185 * number, 130, 40 * number, design=design)
    return picture


def from_low(picture, squash):
    return cv2.resize(picture, None, fx=1, fy=squash, interpolation=cv2.INTER_AREA)


def assert_in_place(cards, places):
    assert names(cards) == HAND
    for seen in cards:
        assert math.dist(seen.centre, places[HAND.index(seen.face)]) < 5


@pytest.mark.parametrize("kind", DESIGNS)
def test_a_mirrored_picture_is_noticed_and_read_the_right_way_round(kind):
    reading = read_photograph(recognizer, cv2.flip(row(kind), 1))
    assert reading.mirrored
    assert_in_place(reading.cards, [(659 - 185 * number, 130) for number in range(4)])


@pytest.mark.parametrize("kind", DESIGNS)
def test_a_picture_that_is_the_right_way_round_is_left_so(kind):
    reading = read_photograph(recognizer, row(kind))
    assert (names(reading.cards), reading.mirrored) == (HAND, False)


@pytest.mark.parametrize("name", ["4S", "4D", "AH", "8C"])
def test_one_card_is_enough_to_show_a_mirror(name):
    reading = read_photograph(recognizer, cv2.flip(lay(felt(), name, 200, 180, 10), 1))
    assert (names(reading.cards), reading.mirrored) == ([name], True)


def test_cards_under_a_low_camera_are_read_where_they_lie():
    reading = read_photograph(recognizer, from_low(row(), 0.3))
    assert_in_place(reading.cards, [(100 + 185 * number, 39) for number in range(4)])


def test_a_known_squash_is_undone_and_the_indices_are_placed_in_the_picture_as_given():
    height = INDEX_HEIGHT * math.sqrt(0.3)
    indices = recognizer.indices(from_low(row(), 0.3), height, squash=0.3)
    assert {str(index.card) for index in indices if index.sure} == set(HAND)
    upright = next(index for index in indices if abs(index.angle) < 10)
    rank = own_design().marks(upright.card)[0]
    place = 100 + 150 * (rank.x - own_design().aspect / 2), 0.3 * (130 + 150 * (rank.y - 0.5))
    assert math.dist(upright.position, place) < 2
    assert upright.index_height == pytest.approx(height, rel=0.2)


def test_an_impossible_squash_is_refused():
    with pytest.raises(ValueError, match=r"from 0\.2 to 1, not 0"):
        recognizer.indices(felt(), squash=0)
