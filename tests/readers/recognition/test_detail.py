import cv2
import numpy as np
import pytest

from assistant.readers.recognition import Recognizer
from assistant.readers.recognition.detail import Region, detailed_regions
from tests.readers.recognition.felt import INDEX_HEIGHT, felt, lay, names

recognizer = Recognizer()
WHOLE = Region(0, 0, 68, 120)


def test_plain_cloth_is_not_searched():
    assert detailed_regions(felt(1920, 1080)) == []
    assert recognizer.cards(felt(1920, 1080), INDEX_HEIGHT) == []


def test_a_picture_one_pixel_high_has_no_cards():
    assert recognizer.cards(felt(30000, 1), INDEX_HEIGHT) == []


def test_a_picture_that_is_all_detail_is_searched_whole():
    noise = np.random.default_rng(0).integers(256, size=(1080, 1920, 3), dtype=np.uint8)
    assert detailed_regions(noise) == [WHOLE]


@pytest.mark.parametrize("light", [1, 0.2])
@pytest.mark.parametrize("shift", range(0, 120, 15))
def test_a_long_slanting_row_is_searched_in_pieces_and_loses_no_corner(shift, light):
    picture, row = felt(1920, 1080), ["2H", "3S", "4D", "5C", "6H", "7S", "8D", "9C"]
    cv2.line(picture, (0, 0), (1500, 1000), (220, 220, 220), 30)
    for number, name in enumerate(row):
        lay(picture, name, 160 + shift + 150 * number, 110 + shift * 2 // 3 + 100 * number, 0)
    picture = cv2.convertScaleAbs(picture, alpha=light)
    assert sum(region.area for region in detailed_regions(picture)) < 0.6 * WHOLE.area
    cards = recognizer.cards(picture, INDEX_HEIGHT)
    assert sorted(names(cards)) == row
    assert [len(card.indices) for card in cards] == [2] * len(row)
