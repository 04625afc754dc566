from dataclasses import replace

from assistant.cards import RANKS, Card
from assistant.readers.recognition import CornerIndex, SeenCard
from assistant.readers.table_camera.tracks import Pose, Track, distinct, is_more_of, pair_up, unexplained

TEN = Card.parse("TC")


def card(x, y, *corners):
    """An upright card 130 pixels long, with an index in each corner given as (across, down) signs."""
    indices = tuple(
        CornerIndex(TEN, True, 0.99, (x + 35 * across, y + 52 * down), (x, y), 90 + 90 * down, 15, 1, (), ())
        for across, down in corners
    )
    return SeenCard(TEN, True, 0.99, (x, y), 0, 15, indices)


def showing(seen):
    track = Track(1, Pose.of(seen), 1, TEN, sure=True, corners=seen.indices)
    return unexplained(seen.indices[-1:], [track])[1]


def test_the_other_two_corners_of_a_four_corner_card_are_no_second_card():
    known = showing(card(200, 200, (-1, -1), (1, 1)))
    assert is_more_of(card(200, 200, (1, -1), (-1, 1)), known)
    assert not is_more_of(card(210, 160, (-1, -1), (1, 1)), known)


def test_a_card_that_may_be_part_of_another_does_not_pass_for_one_with_a_doubtful_suit():
    (corner,) = card(200, 200, (-1, -1)).indices
    corner = replace(corner, ranks=tuple(float(rank == "T") for rank in RANKS))
    assert not Track(1, Pose((200, 200), 0, 130), 1, TEN, corners=(corner,)).rank_is_sure
    assert Track(1, Pose((200, 200), 0, 130), 1, TEN, corners=(replace(corner, sure=False),)).rank_is_sure


def test_a_corner_that_guessed_the_wrong_side_is_no_second_card():
    whole, stray = card(200, 200, (-1, -1), (1, 1)), card(130, 200, (1, 1))
    assert distinct([stray, whole]) == [whole]


def test_two_corners_with_a_misread_suit_are_no_second_card():
    club = card(200, 200, (-1, -1), (1, 1))
    spade = replace(card(202, 200, (1, -1), (-1, 1)), card=Card.parse("TS"), confidence=0.92)
    assert distinct([spade, club]) == [club]
    assert [seen.sure for seen in distinct([replace(spade, confidence=0.99), club])] == [False]


def test_a_nudged_card_is_known_by_its_corners_though_its_centre_is_misjudged():
    before = card(200, 200, (-1, -1), (1, -1))
    track = Track(1, Pose.of(before), 1, TEN, sure=True, corners=before.indices)
    nudged = replace(card(192, 206, (-1, -1), (1, -1)), centre=(155, 206))
    assert pair_up([nudged], [track], disturbed=False) == {0: track}
    assert pair_up([card(210, 240, (-1, -1), (1, -1))], [track], disturbed=False) == {}
