import math

import cv2
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.cards import DECK
from assistant.readers.recognition import CornerIndex, SeenCard
from assistant.readers.table_camera.layout import DEALER, Layout
from assistant.setup.areas import piles, propose
from calibration.footage.table_scene import FIRST_CARD, TRAY, UPCARD, Piece
from tests.setup.scenes import a_card_on_each_spot, in_picture, scene


def seen(table, piece):
    """What a faultless reader would report of a card."""
    cos, sin = math.cos(math.radians(piece.angle)), math.sin(math.radians(piece.angle))

    def at(right, down):
        return in_picture(table, np.add(piece.at, (right * cos - down * sin, right * sin + down * cos)))

    dx, dy = np.subtract(at(0, 10), at(0, 0))
    angle = math.degrees(math.atan2(-dx, dy))
    ends = tuple(
        CornerIndex(piece.what, True, 1, at(-24 * end, -36 * end), at(0, 0), angle + turn, 12, 1, (), ())
        for end, turn in ((1, 0), (-1, 180))
    )
    return SeenCard(piece.what, True, 1, at(0, 0), (angle + 90) % 180 - 90, 12, ends)


def proposed(table, pieces):
    areas = propose(piles([seen(table, piece) for piece in pieces]), table.size)
    return Layout.from_dict({"frame": table.size, "dealer": areas.pop(DEALER), "boxes": areas})


@settings(max_examples=60)
@given(st.integers(2, 7), st.integers(-40, 40), st.integers(0, 359), st.randoms(use_true_random=False))
def test_boxes_are_numbered_from_the_dealers_left_however_the_camera_stands(boxes, tilt, turn, random):
    table = scene(boxes=boxes, tilt=tilt, turn=turn)
    by_hand = [
        Piece(
            piece.what,
            tuple(at + random.uniform(-8, 8) for at in piece.at),
            piece.angle + random.uniform(-12, 12),
        )
        for piece in a_card_on_each_spot(table)
    ]
    layout = proposed(table, random.sample(by_hand, len(by_hand)))

    def area_at(point):
        return layout.area_at(in_picture(table, point))

    for box in range(1, boxes + 1):
        a_long_hand = [table.point(box, FIRST_CARD - 36 * card, 7 * card) for card in range(6)]
        a_split = [table.point(box, FIRST_CARD, side) for side in (-55, 55)]
        assert set(map(area_at, a_long_hand + a_split)) == {box}
    assert {area_at((UPCARD[0] + 70 * card, UPCARD[1])) for card in range(-1, 5)} == {DEALER}
    assert area_at(TRAY) is None


def test_cards_laid_upright_rather_than_straight_in_their_boxes_do_as_well():
    table = scene(boxes=7)
    layout = proposed(table, [Piece(piece.what, piece.at) for piece in a_card_on_each_spot(table)])
    spots = [in_picture(table, piece.at) for piece in a_card_on_each_spot(table)]
    assert list(map(layout.area_at, spots)) == list(range(8))


def test_a_whole_hand_makes_one_box():
    table = scene(boxes=3)
    laid = a_card_on_each_spot(table)
    hit = Piece(laid[0].what, table.point(2, FIRST_CARD - 30, 15), table.facing(2))
    assert list(proposed(table, [*laid, hit]).boxes) == [1, 2, 3]


def test_with_one_box_the_dealer_is_at_the_top():
    table = scene(boxes=1)
    assert proposed(table, a_card_on_each_spot(table)[::-1]).area_at(in_picture(table, UPCARD)) == DEALER


@settings(max_examples=60)
@given(st.integers(3, 5), st.integers(-25, 25), st.integers(0, 359), st.randoms(use_true_random=False))
def test_no_line_is_drawn_through_a_hand_that_drifts_towards_its_neighbour(boxes, tilt, turn, random):
    table = scene(boxes=boxes, tilt=tilt, turn=turn)
    faces, drift = iter(DECK), random.choice([-26, 26])
    hands = {DEALER: [Piece(next(faces), (UPCARD[0] + 25 * n, UPCARD[1] - 35 * n)) for n in range(4)]}
    for box in range(1, boxes + 1):
        places = [table.point(box, FIRST_CARD - 36 * n, drift * n) for n in range(random.randint(2, 5))]
        hands[box] = [Piece(next(faces), place, table.facing(box)) for place in places]
    layout = proposed(table, [piece for hand in hands.values() for piece in hand])
    for area, hand in hands.items():
        for piece in hand:
            corners = cv2.boxPoints((piece.at, (62, 88), piece.angle))
            for x, y in (in_picture(table, corner) for corner in corners):
                in_view = 1 < x < table.size[0] - 1 and 1 < y < table.size[1] - 1
                assert layout.area_at((x, y)) == area or not in_view
