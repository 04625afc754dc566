from dataclasses import replace

from assistant.cards import RANKS, SUITS, Card
from assistant.readers.recognition import CornerIndex, SeenCard
from assistant.readers.table_camera.hands import distinct
from assistant.readers.table_camera.sightings import Arrival
from assistant.readers.table_camera.tracks import Pose, Track, assign

TEN = Card.parse("TC")
RANK_TEN = tuple(float(rank == "T") for rank in RANKS)
CLUBS = tuple(float(suit == "C") for suit in SUITS)


def card(x, y, *corners):
    """An upright card 130 pixels long, with an index in each corner given as (across, down) signs."""
    indices = tuple(
        CornerIndex(
            TEN,
            True,
            0.99,
            (x + 35 * across, y + 52 * down),
            (x, y),
            90 + 90 * down,
            15,
            1.0,
            RANK_TEN,
            CLUBS,
        )
        for across, down in corners
    )
    return SeenCard(TEN, True, 0.99, (x, y), 0, 15, indices)


def tracked(seen, looks=2):
    track = Track(1, Pose.of(seen), Arrival(0, 1), corners=seen.indices)
    for index in seen.indices * looks:
        track.evidence.add(index)
    return track


def is_of(seen, track):
    found, rest = assign(seen.indices, [track])
    return track in found and not rest


def test_the_other_two_corners_of_a_four_corner_card_are_no_second_card():
    known = tracked(card(200, 200, (-1, -1), (1, 1)))
    assert is_of(card(200, 200, (1, -1), (-1, 1)), known)
    assert assign(card(210, 160, (-1, -1), (1, 1)).indices, [known])[0] == {}


def test_one_look_at_one_corner_does_not_pass_for_a_card_with_a_doubtful_suit():
    seen = card(200, 200, (-1, -1))
    assert not tracked(seen, looks=1).is_named
    smudged = tracked(replace(seen, indices=(replace(seen.indices[0], sure=False, confidence=0.6),)))
    assert (smudged.is_named, smudged.card) == (True, None)


def test_a_corner_that_guessed_the_wrong_side_is_no_second_card():
    whole, stray = card(200, 200, (-1, -1), (1, 1)), card(130, 200, (1, 1))
    assert distinct([stray, whole]) == [whole]


def test_a_third_corner_that_misjudges_its_centre_starts_no_track():
    whole = card(200, 200, (-1, -1), (1, 1))
    stray = replace(card(200, 200, (1, -1)).indices[0], centre=(270, 200))
    track = tracked(whole)
    assert assign([*whole.indices, stray], [track]) == ({track: list(whole.indices)}, [])


def test_two_corners_with_a_misread_suit_are_no_second_card():
    club = card(200, 200, (-1, -1), (1, 1))
    spade = replace(card(202, 200, (1, -1), (-1, 1)), card=Card.parse("TS"), confidence=0.92)
    assert distinct([spade, club]) == [club]
    assert [seen.sure for seen in distinct([replace(spade, confidence=0.99), club])] == [False]


def test_a_nudged_card_is_known_by_its_corners_though_its_centre_is_misjudged():
    track = tracked(card(200, 200, (-1, -1), (1, -1)))
    nudged = card(192, 206, (-1, -1), (1, -1))
    misjudged = tuple(replace(index, centre=(155, 206)) for index in nudged.indices)
    assert is_of(replace(nudged, indices=misjudged), track)
    assert assign(card(210, 240, (-1, -1), (1, -1)).indices, [track])[0] == {}


def test_the_far_corner_of_an_equal_card_is_not_a_corner_that_is_already_known():
    """Large indices lie well inside their card, so the next card's falls on this one's very corner."""
    jumbo = [
        replace(index, position=(200 + 20 * side, 200 + 32 * side), index_height=30)
        for index, side in zip(card(200, 200, (-1, -1), (1, 1)).indices, (-1, 1), strict=True)
    ]
    known = tracked(SeenCard(TEN, True, 0.99, (200, 200), 0, 30, tuple(jumbo)))
    beyond = jumbo[0].shifted(-12, -26)
    assert assign([beyond], [known]) == ({}, [beyond])


def test_a_card_that_one_corner_had_misplaced_is_no_second_card_once_it_shows_whole():
    whole = card(200, 200, (-1, -1), (1, 1))
    corner = replace(whole.indices[0], centre=(250, 240))
    assert is_of(whole, tracked(replace(whole, centre=corner.centre, indices=(corner,))))
