"""Single frames in which one clue misleads."""

import pytest

from assistant.cards import Card
from assistant.readers.recognition.seen import CornerIndex
from assistant.readers.shoe_camera.lane import Corner, Lane, Span
from assistant.readers.shoe_camera.placing import card_places

LIMITS = 0.0, 2.5


def corner(name, printed_at, points_to):
    index = CornerIndex(Card.parse(name), True, 1, (0, 0), (0, 0), 0, 16, 1, (), ())
    return Corner(printed_at, points_to, True, index)


def placed(spans, corners=(), expected=()):
    return pytest.approx(sorted(card_places(spans, corners, expected, LIMITS)), abs=0.01)


def test_an_index_that_points_off_the_paper_makes_no_card():
    entering = Span(0, 0.3, free_start=False, free_end=True)
    assert placed([entering], [corner("KS", 0.22, 0.62)]) == [-0.2]


def test_an_index_that_points_into_its_neighbour_makes_no_third_card():
    two = Span(0.2, 2.2, free_start=True, free_end=True)
    assert placed([two], [corner("KS", 1.1, 1.5), corner("KS", 0.3, 0.7)]) == [0.7, 1.7]


def test_fingers_that_cut_a_card_in_two_are_outvoted():
    spans = [Span(0, 1.35, free_start=False, free_end=True), Span(1.47, 1.92, free_start=True, free_end=True)]
    corners = [corner("JH", 1.1, 1.42), corner("JH", 1.75, 1.42), corner("JH", 0.6, 0.3)]
    assert placed(spans, corners, expected=[0.3, 1.42]) == [0.3, 1.42]


def test_scraps_of_a_card_in_the_corner_of_the_picture_do_not_displace_it():
    spans = [Span(1.7, 2.1, True, True), Span(2.25, 2.26, True, False), Span(2.4, 2.5, True, False)]
    assert placed(spans) == [2.2]


def test_cards_that_fill_the_view_and_show_no_index_keep_their_speed():
    assert placed([Span(*LIMITS, False, False)], expected=[1.2]) == [0.2, 1.2, 2.2]


def test_overlapping_cards_are_told_apart_by_their_faces():
    both = Span(0.4, 2.0, free_start=True, free_end=True)
    assert placed([both], [corner("8D", 0.5, 0.9), corner("JC", 1.9, 1.5)]) == [0.9, 1.5]


def test_a_lane_corrects_its_card_length_from_whole_outlines():
    lane = Lane((1, 0), length=40, breadth=36, start=0, end=111, paper=(200, 200, 200), index_height=16)
    cut_short, two = Span(0, 0.8, True, True), Span(0, 2.5, True, True)
    lane.measure([Span(0, 1.2, True, True)] * 3 + [cut_short, two, Span(0, 1, False, True)])
    lane.adopt_measurements()
    assert lane.length == 48


def test_dark_print_at_the_end_of_the_view_is_no_edge_to_overrule_a_card_s_speed():
    assert placed([Span(0.9, 2.4, False, True)], expected=[2.35]) == [1.35, 2.35]
