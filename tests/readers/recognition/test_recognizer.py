import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from assistant.cards import DECK
from assistant.readers.recognition import Recognizer
from assistant.readers.recognition.networks import WEIGHTS
from calibration.training.designs import own_design
from tests.readers.recognition.felt import HEIGHT, INDEX_HEIGHT, STUDIO, felt, lay, names, studio_fan

recognizer = Recognizer()

DESIGNS = {
    "standard": {},
    "jumbo": {"index_height": 0.19, "picture_scale": 0.7, "body_reach": 0.24},
    "french": {"letters": "1VDR", "four_corners": True, "index_height": 0.085},
    "german": {"letters": "ABDK", "four_corners": True, "index_height": 0.1},
    "studio": STUDIO,
    "four colours": {"inks": {"S": (30, 30, 30), "H": (40, 30, 200), "D": (200, 85, 25), "C": (50, 140, 25)}},
}


def test_every_face_is_read_with_its_place_and_angle():
    for number, card in enumerate(DECK):
        angle = number * 37 % 360
        (seen,) = recognizer.cards(lay(felt(240, 240), str(card), 115, 125, angle), INDEX_HEIGHT)
        assert (seen.card, seen.sure, len(seen.indices)) == (card, True, 2)
        assert math.dist(seen.centre, (115, 125)) < 3
        assert abs((seen.angle - angle + 90) % 180 - 90) < 6
        assert seen.index_height == pytest.approx(INDEX_HEIGHT, rel=0.15)


@pytest.mark.parametrize("kind", DESIGNS)
def test_each_kind_of_deck_is_read_once_a_card(kind):
    picture, hand = felt(800, 240), ["AS", "JH", "KD", "QC", "TD"]
    for number, name in enumerate(hand):
        lay(
            picture,
            name,
            90 + 155 * number,
            120,
            9 * number - 18,
            design=replace(own_design(), **DESIGNS[kind]),
        )
    assert names(recognizer.cards(picture)) == hand


@pytest.mark.parametrize("index_height", [8, 14, 40, 110])
def test_the_scale_need_not_be_known(index_height):
    height = round(index_height / own_design().index_height)
    picture = lay(felt(height * 2, height * 3 // 2), "7H", height, height * 0.75, 25, height)
    assert names(recognizer.cards(picture)) == ["7H"]


@pytest.mark.parametrize(("dx", "dy"), [(30, -30), (35, 0), (30, 40), (112, 0), (0, 155)])
def test_two_equal_cards_stay_two(dx, dy):
    picture = lay(lay(felt(), "9H", 180, 110 + 30 * (dy < 0)), "9H", 180 + dx, 110 + 30 * (dy < 0) + dy)
    assert names(recognizer.cards(picture, INDEX_HEIGHT)) == ["9H", "9H"]


def test_one_corner_is_enough_to_place_a_card():
    picture = lay(lay(felt(), "6S", 200, 180), own_design().back(), 235, 200)
    (seen,) = recognizer.cards(picture, INDEX_HEIGHT)
    assert (str(seen.card), len(seen.indices)) == ("6S", 1)
    assert math.dist(seen.centre, (200, 180)) < 0.15 * HEIGHT


def test_a_card_that_shows_only_its_rank_has_its_suit_open():
    cards = sorted(recognizer.cards(studio_fan("KH", "7S", "4D")), key=lambda seen: seen.centre)
    assert [(seen.face, seen.sure) for seen in cards] == [("K*", False), ("7*", False), ("4D", True)]


def test_bare_ranks_are_among_the_indices_only_on_request():
    def ranks(**options):
        return {index.card.rank for index in recognizer.indices(studio_fan("KH", "7S", "4D"), **options)}

    assert (ranks(), ranks(bare_ranks=True)) == ({"4"}, {"K", "7", "4"})


def test_a_bare_rank_at_the_other_end_of_a_card_is_not_another_card():
    picture, design = felt(400, 340), replace(own_design(), **STUDIO)
    for number, name in enumerate(["KH", "7S", "4D"]):
        lay(picture, name, 100 + 50 * number, 240 - 70 * number, design=design)
    assert names(recognizer.cards(picture)) == ["4D", "7S", "KH"]


@pytest.mark.parametrize("kind", DESIGNS)
@pytest.mark.parametrize("angle", [0, 30, 150])
def test_a_card_that_looms_at_one_end_is_one_card(kind, angle):
    picture = lay(felt(400, 400), "9D", 200, 200, angle, 300, replace(own_design(), **DESIGNS[kind]))
    square = np.float32([(0, 0), (400, 0), (400, 400), (0, 400)])
    slant = cv2.getPerspectiveTransform(square, np.float32([(110, 60), (290, 60), (430, 380), (-30, 380)]))
    assert names(recognizer.cards(cv2.warpPerspective(picture, slant, (400, 400)))) == ["9D"]


def test_a_joker_is_a_joker():
    assert names(recognizer.cards(lay(felt(), own_design().joker(), 240, 180, 15, 220))) == ["joker"]


def test_backs_cut_cards_and_print_are_not_cards():
    picture = lay(felt(), own_design().back(), 100, 120, 20)
    lay(picture, np.full((140, 100, 4), (30, 220, 240, 255), np.uint8), 330, 110, -10)
    cv2.putText(
        picture, "BLACKJACK PAYS 3 TO 2", (40, 300), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (230, 240, 240), 2
    )
    assert recognizer.cards(picture) == []


def test_blur_ends_in_doubt_and_never_in_a_sure_mistake():
    readings = set()
    for blur in np.arange(0.5, 7, 0.5):
        picture = cv2.GaussianBlur(lay(felt(), "8C", 240, 180, 10), (0, 0), blur)
        readings.add(tuple(name for name in names(recognizer.cards(picture)) if "?" not in name))
    assert readings == {("8C",), ()}


@pytest.mark.parametrize("size", [(1, 1), (3, 500), (17, 31)])
def test_slivers_of_a_picture_hold_no_cards(size):
    assert recognizer.cards(felt(*size)) == recognizer.cards(felt(*size), 40) == []


def test_a_crop_reads_as_the_whole_picture_does():
    picture = lay(felt(), "QD", 300, 200, 40)
    (whole,) = recognizer.cards(picture, INDEX_HEIGHT)
    (part,) = recognizer.cards(picture[90:310, 195:410], INDEX_HEIGHT)
    assert part.card == whole.card
    assert math.dist(part.shifted(195, 90).centre, whole.centre) < 2


def test_the_weights_fit_their_allowance():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 10_000_000
