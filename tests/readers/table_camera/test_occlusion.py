import cv2
import numpy as np
import pytest

from assistant.readers.table_camera.change_map import ChangeMap
from assistant.readers.table_camera.occlusion import Occlusion
from assistant.readers.table_camera.sightings import Arrival
from assistant.readers.table_camera.tracks import Pose, Track
from assistant.readers.video.pixels import Pixels
from calibration.footage.table_scene import Scene
from calibration.training.designs import own_design

LAYOUT = Scene(own_design(), boxes=5).layout()
CARD_LENGTH = 130


@pytest.mark.parametrize(
    ("width", "gap", "held"),
    [(30, 0, False), (80, 0, True), (80, 20, False)],
    ids=["chip", "wrist", "fingers near"],
)
def test_a_card_by_the_rim_is_held_only_if_a_hand_could_be_holding_it(width, gap, held):
    cloth = np.full((*LAYOUT.frame[::-1], 3), (60, 105, 30), np.uint8)
    x = LAYOUT.frame[0] // 2
    rim = int(np.flatnonzero(LAYOUT.mask()[:, x])[-1])
    frame = cv2.rectangle(cloth.copy(), (x - 46, rim - 170), (x + 46, rim - 40), (235, 235, 235), cv2.FILLED)
    cv2.rectangle(
        frame, (x - width // 2, rim - 40 + gap), (x + width // 2, rim + 20), (135, 160, 215), cv2.FILLED
    )
    change_map = ChangeMap(LAYOUT, Pixels(cloth), 0)
    change_map.look(Pixels(frame), 0.1)
    change_map.look(Pixels(frame), 0.2)
    card = Track(1, Pose((x, rim - 105), 0, CARD_LENGTH), Arrival(0, 0.2))
    assert Occlusion(change_map, [card], CARD_LENGTH).is_held(card) == held
