"""Pictures of a table being calibrated, and of a deck being shown."""

import cv2

from assistant.cards import DECK, RANKS
from calibration.footage.table_film import Film, Moment
from calibration.footage.table_scene import FIRST_CARD, UPCARD, Piece, Scene
from calibration.training.designs import own_design
from tests.readers.recognition.felt import felt, lay


def scene(**changes):
    return Scene(own_design(), **{"size": (1600, 900), "boxes": 5, **changes})


def a_card_on_each_spot(scene):
    boxes = range(1, scene.boxes + 1)
    on_boxes = [Piece(DECK[7 * box], scene.point(box, FIRST_CARD), scene.facing(box)) for box in boxes]
    return (Piece(DECK[4], UPCARD), *on_boxes)


def pictures(scene):
    """The empty table, and then with its cards laid."""
    film = Film(scene, noise=2)
    return [film.frame(Moment(pieces)).copy() for pieces in ((), a_card_on_each_spot(scene))]


def in_picture(scene, point):
    x, y, scale = scene.homography() @ (*point, 1)
    return x / scale, y / scale


def a_suit_in_order(suit, design=None):
    picture = felt(880, 400)
    for number, rank in enumerate(RANKS):
        lay(
            picture,
            rank + suit,
            80 + number % 7 * 120,
            105 + number // 7 * 185,
            number % 3 * 3,
            design=design,
        )
    return picture


def as_jpeg(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()
