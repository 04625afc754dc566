import math
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from assistant.cards import DECK
from assistant.errors import BadInput
from assistant.readers.recognition import Recognizer
from assistant.readers.table_camera.layout import DEALER
from assistant.setup.areas import through
from assistant.setup.auto.layout import layout_of
from assistant.setup.auto.stills import Still
from assistant.setup.auto.survey import survey
from calibration.footage.table_film import Film, Moment
from calibration.footage.table_scene import CIRCLE, FIRST_CARD, UPCARD, Piece
from tests.benchmarks.auto_layout import SceneWithNoSpots, turning
from tests.setup.scenes import in_picture, scene

reader = cache(Recognizer)


def hand(table, box, cards):
    return [
        Piece(DECK[(5 * box + 17 * n) % 52], table.point(box, FIRST_CARD - 32 * n, 9 * n), table.facing(box))
        for n in range(cards)
    ]


def dealers(cards):
    return [Piece(DECK[3 + 9 * n], (UPCARD[0] + 72 * n, UPCARD[1])) for n in range(cards)]


def a_round(table, boxes):
    """The empty table, three moments of play, and the empty table again."""
    laid = [(0, 0), (1, 2), (1, 3), (3, 3), (0, 0)]
    return [dealers(own) + [card for box in boxes for card in hand(table, box, each)] for own, each in laid]


def stills(table, moments):
    film = Film(table, noise=2)
    for pieces in moments:
        yield Still(*(film.frame(Moment(tuple(pieces))).copy() for _ in range(2)))


def found(stills):
    return layout_of(survey(stills, reader()), 60)


def areas_of_first_cards(layout, table):
    places = UPCARD, *(table.point(box, FIRST_CARD) for box in range(1, table.boxes + 1))
    return [layout.area_at(in_picture(table, place)) for place in places]


@pytest.mark.parametrize(("degrees", "tilt"), [(0, 0), (90, 0), (180, 25), (233, -30)])
def test_spots_number_the_boxes_that_nobody_plays_however_the_camera_is_turned(degrees, tilt):
    table = scene(tilt=tilt)
    turn, size = turning(table.size, degrees)
    upright = stills(table, a_round(table, [2, 4]))
    layout, is_guessed = found(
        Still(*(cv2.warpPerspective(each, turn, size) for each in two)) for two in upright
    )
    assert (list(layout.boxes), is_guessed) == ([1, 2, 3, 4, 5], False)
    assert layout.area_at(through(turn, [in_picture(table, UPCARD)])[0]) == DEALER
    for box in layout.boxes:
        first, spot = through(
            turn, [in_picture(table, table.point(box, far)) for far in (FIRST_CARD, CIRCLE)]
        )
        assert layout.area_at(first) == box
        assert math.dist(layout.spots[box].centre, spot) < 6


def test_with_no_spots_the_boxes_are_spaced_evenly_and_their_numbers_are_called_a_guess():
    table = SceneWithNoSpots(**vars(scene(boxes=7)))
    layout, is_guessed = found(stills(table, a_round(table, [3, 4, 6])))
    assert (areas_of_first_cards(layout, table), layout.spots, is_guessed) == (list(range(8)), {}, True)


def test_neighbouring_hands_do_not_pass_for_the_dealers_row():
    table = SceneWithNoSpots(**vars(scene(boxes=7)))
    layout, _ = found(stills(table, a_round(table, [3, 4, 5])))
    assert areas_of_first_cards(layout, table) == list(range(8))


def test_with_all_seven_played_the_numbers_are_no_guess():
    table = SceneWithNoSpots(**vars(scene(boxes=7)))
    layout, is_guessed = found(stills(table, a_round(table, range(1, 8))))
    assert (areas_of_first_cards(layout, table), is_guessed) == (list(range(8)), False)


def test_one_player_is_told_from_the_dealer_in_a_clip_that_never_shows_the_felt_empty():
    table = scene(turn=180)
    layout, _ = found(stills(table, a_round(table, [3])[1:-1]))
    assert areas_of_first_cards(layout, table) == list(range(6))
    assert layout.felt is None  # It would hold the cards, which would then pass for print.


def test_the_empty_felt_keeps_printed_cards_and_none_that_were_dealt():
    table = scene(printed_cards=True)
    layout, _ = found(stills(table, a_round(table, [1, 3])))
    empty = layout.with_felt(next(stills(table, [[]])).image).felt_picture()
    assert cv2.absdiff(layout.felt_picture(), empty).max() < 30


def test_a_box_played_once_late_in_a_long_night_is_found_without_reading_every_still():
    table = SceneWithNoSpots(**vars(scene(boxes=7, size=(1280, 720))))
    rounds = [
        [replace(card, what=DECK[(DECK.index(card.what) + n) % 52]) for card in laid]
        for n in range(3)
        for laid in a_round(table, [4])
    ]
    usual, (rare,) = list(stills(table, rounds)), stills(table, a_round(table, [4, 7])[2:3])
    surveyed = survey([*usual * 16, rare, *usual * 4], reader())
    areas = areas_of_first_cards(layout_of(surveyed, 43_200).layout, table)
    assert None not in (areas[4], areas[7])
    assert DEALER == areas[0] < areas[4] < areas[7]
    assert len(surveyed.lying) < 100


def test_a_place_where_each_card_is_shown_on_its_way_belongs_to_no_box():
    table = scene()
    scanner = table.point(3, FIRST_CARD - 250)
    shown = [[*dealers(1), *hand(table, 3, 2), Piece(card, scanner)] for card in DECK[20:22]]
    layout, _ = found(stills(table, a_round(table, [3]) + shown))
    assert layout.area_at(in_picture(table, scanner)) is None
    assert {layout.area_at(in_picture(table, card.at)) for card in hand(table, 3, 4)} == {3}


def test_a_camera_that_is_turned_half_way_through_is_refused():
    tables = scene(), scene(turn=180)
    with pytest.raises(BadInput, match="not lying plainly as a dealer's hand"):
        found(still for table in tables for still in stills(table, a_round(table, [1, 3, 4])))


def test_a_camera_that_is_knocked_aside_is_refused():
    table = scene(boxes=7)
    before = list(stills(table, a_round(table, [2, 3, 4, 5])))
    after = [Still(*(np.roll(each, 100, axis=1) for each in still)) for still in before]
    with pytest.raises(BadInput, match="row of"):
        found(before + after)


def test_hands_that_would_lie_in_no_area_are_refused():
    table = scene()
    astray = [replace(card, at=(card.at[0], card.at[1] - 310)) for card in hand(table, 3, 2)]
    with pytest.raises(BadInput, match="hands fit no row of boxes"):
        found(stills(table, [laid and laid + astray for laid in a_round(table, [1, 2, 5])[:3] + [[]] * 3]))


def test_decks_spread_on_a_closed_table_disturb_nothing():
    table = scene()
    spread = [Piece(card, (330 - 24 * n, 250)) for n, card in enumerate(DECK[:26])]
    layout, _ = found(stills(table, [spread] * 4 + a_round(table, [2, 4])))
    assert areas_of_first_cards(layout, table) == list(range(6))


def test_hands_with_no_dealer_are_refused():
    table = scene()
    with pytest.raises(BadInput, match="not lying plainly as a dealer's hand"):
        found(stills(table, [[], [card for box in (1, 2, 4) for card in hand(table, box, 2)], []]))


def test_a_mirrored_picture_is_refused():
    table = scene()
    with pytest.raises(BadInput, match="mirrored"):
        found(
            Still(*(cv2.flip(each, 1) for each in still)) for still in stills(table, a_round(table, [1, 3]))
        )
