import math

import cv2
import pytest

from assistant.setup import analysis
from calibration.footage.table_scene import CIRCLE, FELTS
from tests.setup.scenes import as_jpeg, in_picture, pictures, scene


@pytest.mark.parametrize(
    "camera",
    [{}, {"tilt": 30, "turn": 185, "felt": FELTS[2]}, {"tilt": -35, "boxes": 7, "size": (1920, 1080)}],
    ids=["from above", "turned", "low"],
)
def test_each_printed_spot_is_found_with_its_size(camera):
    table = scene(**camera)
    found = analysis.table(as_jpeg(pictures(table)[1]), None, None, [])["betting_spots"]
    assert sorted(found) == list(range(1, table.boxes + 1))
    for box, (x, y, radius) in found.items():
        centre = in_picture(table, table.point(box, CIRCLE))
        assert (x, y) == pytest.approx(centre, abs=6)
        assert radius == pytest.approx(
            math.dist(centre, in_picture(table, table.point(box, CIRCLE, 32))), rel=0.25
        )


def test_a_box_with_no_printed_ring_gets_no_spot():
    table = scene()
    laid = pictures(table)[1]
    x, y = map(round, in_picture(table, table.point(2, CIRCLE)))
    cv2.circle(laid, (x, y), 44, laid[y, x].tolist(), cv2.FILLED)
    assert sorted(analysis.table(as_jpeg(laid), None, None, [])["betting_spots"]) == [1, 3, 4, 5]
