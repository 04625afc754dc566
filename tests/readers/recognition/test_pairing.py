import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.cards import RANKS, SUITS, Card
from assistant.readers.recognition import CornerIndex, pair_indices
from tests.readers.recognition.felt import names

CORNERS = {
    "top left": (-42, -62, 0),
    "bottom right": (42, 62, 180),
    "top right": (42, -62, 0),
    "bottom left": (-42, 62, 180),
}


def corner(name, which, centre=(0, 0), angle=0, certainty=0.999, presence=0.999):
    card, (x, y, turn) = Card.parse(name), CORNERS[which]
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return CornerIndex(
        card=card,
        sure=certainty * presence > 0.9,
        confidence=certainty * presence,
        position=(centre[0] + cos * x - sin * y, centre[1] + sin * x + cos * y),
        centre=centre,
        angle=(angle + turn + 180) % 360 - 180,
        index_height=18,
        presence=presence,
        ranks=tuple(certainty if rank == card.rank else (1 - certainty) / 12 for rank in RANKS),
        suits=tuple(float(suit == card.suit) for suit in SUITS),
    )


@given(st.lists(st.sampled_from(list(CORNERS)), min_size=1, unique=True), st.integers(0, 359))
def test_any_corners_of_a_card_are_one_card(corners, angle):
    (seen,) = pair_indices([corner("KS", which, (300, 200), angle) for which in corners])
    assert seen.centre == pytest.approx((300, 200))
    assert len(seen.indices) == len(corners)


def test_a_card_has_each_corner_once():
    under, over = (0, 0), (20, 5)
    indices = [
        corner("9H", "top left", under),
        corner("9H", "top left", over),
        corner("9H", "bottom right", over),
    ]
    cards = pair_indices(indices)
    assert sorted((seen.centre, len(seen.indices)) for seen in cards) == [(under, 1), (over, 2)]


def test_far_ends_of_two_equal_cards_are_not_joined():
    assert names(pair_indices([corner("9H", "top left"), corner("9H", "bottom right", (110, 0))])) == [
        "9H",
        "9H",
    ]


def end_of(name, which, centre):
    return [corner(name, f"{which} {side}", centre) for side in ("left", "right")]


def test_the_ends_of_a_long_card_with_four_indices_are_one_card():
    (seen,) = pair_indices(end_of("KD", "top", (0, 0)) + end_of("KD", "bottom", (0, 90)))
    assert (seen.sure, seen.centre) == (True, pytest.approx((0, 45)))


@pytest.mark.parametrize(("name", "centre"), [("KD", (60, 90)), ("KD", (0, 200)), ("QD", (0, 90))])
def test_ends_that_are_out_of_line_too_far_apart_or_unlike_are_two_cards(name, centre):
    assert len(pair_indices(end_of("KD", "top", (0, 0)) + end_of(name, "bottom", centre))) == 2


def test_a_bare_rank_is_a_card_only_beside_a_card_that_could_cover_it():
    def faces(centre):
        rank = replace(corner("KS", "top left", centre, presence=0.05), suit_open=True)
        return [seen.face for seen in pair_indices([corner("9H", "top left"), rank])]

    assert (faces((-25, 0)), faces((-400, 0))) == (["9H", "K*"], ["9H"])


def test_a_clear_corner_outvotes_a_smudged_one():
    assert names(pair_indices([corner("8D", "top left"), corner("3D", "bottom right", certainty=0.5)])) == [
        "8D"
    ]


def test_two_sure_faces_are_two_cards_however_they_lie():
    assert names(pair_indices([corner("8D", "top left"), corner("3D", "bottom right")])) == ["3D", "8D"]


def test_corners_that_disagree_leave_the_card_unsure():
    (seen,) = pair_indices(
        [corner("8D", "top left", certainty=0.8), corner("3D", "bottom right", certainty=0.8)]
    )
    assert not seen.sure


def test_corners_that_may_be_one_card_or_two_raise_a_question():
    indices = [corner("9H", "top left"), corner("9H", "bottom right", (70, 0), certainty=0.99)]
    assert names(pair_indices(indices)) == ["9H", "9H?"]


def test_a_doubtful_corner_is_asked_about_only_if_it_is_of_the_right_size():
    sure, doubtful = corner("9H", "top left"), corner("4C", "top left", (400, 0), certainty=0.6)
    assert names(pair_indices([sure, doubtful])) == ["4C?", "9H"]
    assert names(pair_indices([sure, replace(doubtful, index_height=7)])) == ["9H"]


def test_a_tiny_index_needs_a_second_corner_to_be_sure():
    ends = [replace(corner("QD", which), index_height=7) for which in ("top left", "bottom right")]
    assert (names(pair_indices(ends[:1])), names(pair_indices(ends))) == (["QD?"], ["QD"])
