"""The tracker and the real recogniser, on rendered frames."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from assistant.cards import RANKS, Card
from assistant.readers.recognition import Recognizer, pair_indices
from assistant.readers.sightings import Gap, Health
from assistant.readers.table_camera import thresholds
from assistant.readers.table_camera.sightings import FeltSeen
from assistant.readers.table_camera.tracks import is_whole
from assistant.readers.table_camera.watcher import TableWatcher
from calibration.footage.table_dealer import SKINS, SLEEVES, Dealer, Manner
from calibration.footage.table_film import Arm, Film, Moment
from calibration.footage.table_scene import Piece, Scene, between
from calibration.training.designs import own_design

FPS = 12
SCENE = Scene(own_design(), boxes=5, printed_cards=True)
SIX, KING = Card.parse("6S"), Card.parse("KH")


@pytest.fixture(scope="module")
def film():
    return Film(SCENE, noise=3, flicker=0.03)


class Rig:
    def __init__(self, film, first=None, layout=None, **manner):
        layout = layout or replace(SCENE.layout(), index_height=15)
        self.film, self.watcher, self.at = film, TableWatcher(layout), 0.0
        self.dealer = Dealer(SCENE, Manner(FPS, **manner), Random(1))
        (self.found,) = (each for each in self.play([first or Moment()]) if isinstance(each, FeltSeen))

    def play(self, *parts):
        return self.show(self.film.frame(moment) for moments in parts for moment in moments)

    def show(self, frames):
        seen = []
        for self.frame in frames:
            self.at += 1 / FPS
            seen += self.watcher.see(self.frame, self.at)
        return seen


def dealt_cards(report):
    """Without the print, which counts as cards that lay there from the start."""
    return [card for card in report.cards if card.arrival.latest > 1 / FPS]


def lying(report):
    return [(str(card.card), card.spot.area) for card in dealt_cards(report)]


def ever_reported(reports):
    """Each card as it was last reported, in the order in which they came. Any other sighting is an error."""
    return list({card.id: card for report in reports for card in dealt_cards(report)}.values())


def warnings(sightings):
    return [each for each in sightings if not isinstance(each, FeltSeen)]


def test_a_card_is_let_go_where_it_comes_to_rest_and_not_where_the_dealer_hesitates(film):
    rig = Rig(film, hesitations=1)
    reports = rig.play(rig.dealer.deal(SIX, 5), rig.dealer.deal(KING, 0))
    let_go = [(str(card.card), card.spot.area) for card in ever_reported(reports) if not card.held]
    assert let_go == lying(reports[-1]) == [("6S", 5), ("KH", 0)]


def test_equal_cards_are_two_when_nudged_and_split_and_none_once_cleared(film):
    rig = Rig(film, nudges=1)
    dealt = rig.play(rig.dealer.deal(SIX, 3), rig.dealer.deal(SIX, 3))
    parted = rig.play(rig.dealer.split(3, 0), rig.dealer.wait(0.5))
    swept = rig.play(rig.dealer.sweep(), rig.dealer.wait(0.5))
    assert len(ever_reported(dealt)) == 2
    assert lying(dealt[-1]) == lying(parted[-1]) == [("6S", 3)] * 2
    assert max(len(dealt_cards(report)) for report in parted) == 2
    one, other = dealt_cards(parted[-1])
    assert abs(one.spot.right - other.spot.right) > 0.62
    assert lying(swept[-1]) == []


def test_a_card_under_a_resting_arm_is_neither_gone_nor_new(film):
    card = Piece(SIX, SCENE.point(3, 700))
    rig, arm = Rig(film, Moment((card,))), Arm((0, -500), SCENE.point(3, 830), SLEEVES[0], SKINS[0])
    assert rig.found.first and SIX in [each.card for each in rig.found.cards]
    covered, bared = rig.play([Moment((card,), arms=(arm,))] * 4 * FPS), rig.play([Moment((card,))] * FPS)
    ids = {tuple(each.id for each in report.cards) for report in (rig.found, *covered, *bared)}
    assert len(ids) == 1
    assert 3 not in covered[-1].unobstructed and 3 in bared[-1].unobstructed


def test_a_card_under_a_hand_whose_cuff_lies_on_the_cards_is_not_lost(film):
    cards = [
        Piece(Card.parse(face), SCENE.point(3, 735 - 30 * n, -13 * n))
        for n, face in enumerate(["TH", "3C", "6C"])
    ]
    rig, arm = Rig(film), Arm(SCENE.point(3, 1300), SCENE.point(3, 590, -30), SLEEVES[2], SKINS[1])
    rig.play(*([Moment(tuple(cards[:count]))] * FPS for count in (1, 2, 3)))
    covered = rig.play([Moment(tuple(cards), arms=(arm,))] * 4 * FPS)
    assert lying(covered[-1]) == [("TH", 3), ("3C", 3), ("6C", 3)]


def test_chips_hands_and_a_slow_change_of_light_make_no_cards(film):
    rig = Rig(film, fidgets=0.5)
    reports = rig.play(rig.dealer.take_bets([1, 2, 3, 4, 5]), rig.dealer.wait(3))
    frame = rig.frame.copy()
    reports += rig.show(cv2.convertScaleAbs(frame, alpha=1 - step / 100) for step in range(45))
    assert ever_reported(reports) == []


def test_cards_printed_on_a_learnt_felt_are_not_even_found(film):
    layout = replace(SCENE.layout(), index_height=15).with_felt(film.frame(Moment()))
    assert Rig(film, layout=layout).found.cards == ()


def test_a_face_down_card_is_painted_over_until_it_is_turned(film):
    rig = Rig(film)
    reports = rig.play(rig.dealer.deal(SIX, 0), rig.dealer.deal(None, 0), rig.dealer.wait(0.5))
    _, back = dealt_cards(reports[-1])
    assert back.face_down
    assert not any(card.picture for report in reports for card in report.cards if card.id == back.id)
    x, y = (round(at * 2 / 3) for at in next(t for t in rig.watcher.tracks if t.face_down).pose.centre)
    assert rig.watcher.preview(rig.frame)[y - 35 : y + 35, x - 25 : x + 25].std(axis=(0, 1)).max() < 1
    assert lying(rig.play(rig.dealer.turn_over(KING))[-1]) == [("6S", 0), ("KH", 0)]


def test_a_card_whose_corners_cannot_be_read_is_still_reported(film):
    rig = Rig(film)
    frame = rig.frame.copy()
    cv2.rectangle(frame, (915, 760), (1005, 888), (240, 240, 240), cv2.FILLED)
    reports = rig.show([frame] * FPS)
    (blank,) = ever_reported(reports)
    assert (blank.card, blank.face_down, blank.spot.area) == (None, False, 3)
    assert 3 not in reports[-1].verified


def test_a_hand_has_no_clear_view_once_a_card_that_cannot_be_read_lies_across_it(film):
    rig = Rig(film)
    assert 3 in rig.play([Moment((Piece(SIX, SCENE.point(3, 700)),))] * FPS)[-1].verified
    frame = rig.frame.copy()
    cv2.rectangle(frame, (897, 755), (1023, 845), (240, 240, 240), cv2.FILLED)
    assert 3 not in rig.show([frame] * 4 * FPS)[-1].verified


def test_a_later_look_overturns_an_earlier_one(film):
    rig, place = Rig(film), SCENE.point(3, 700)
    assert lying(rig.play([Moment((Piece(SIX, place),))] * FPS)[-1]) == [("6S", 3)]
    assert lying(rig.play([Moment((Piece(Card.parse("8S"), place),))] * 4 * FPS)[-1]) == [("8S", 3)]


def test_a_card_is_kept_while_a_later_one_hides_its_indices(film):
    rig, under = Rig(film), Piece(SIX, SCENE.point(3, 700), 90)
    rig.play([Moment((under,))] * FPS)
    covered = rig.play([Moment((under, Piece(KING, SCENE.point(3, 700, 4), 90 - 12)))] * 8 * FPS)
    assert lying(covered[-1]) == [("6S", 3), ("KH", 3)]


def test_a_card_that_creeps_into_another_area_belongs_to_it(film):
    rig = Rig(film)
    steps = (between(SCENE.point(3, 700), SCENE.point(4, 700), step / 12) for step in range(13))
    reports = rig.play(*([Moment((Piece(SIX, place),))] * 5 for place in steps))
    assert lying(reports[-1]) == [("6S", 4)]


def test_a_card_that_is_slid_over_another_leaves_no_copy_of_itself(film):
    rig, under = Rig(film), Piece(KING, SCENE.point(3, 700))
    rig.play([Moment((under,))] * FPS)
    for across in 0, -22:
        reports = rig.play([Moment((under, Piece(SIX, SCENE.point(3, 685, across))))] * 4 * FPS)
    assert sorted(lying(reports[-1])) == [("6S", 3), ("KH", 3)]


def test_a_card_whose_index_is_half_hidden_is_not_taken_to_have_moved_when_its_equal_comes(film, monkeypatch):
    rig, read = Rig(film), Recognizer.indices
    first, second = Piece(SIX, SCENE.point(3, 700)), Piece(KING, SCENE.point(3, 660, -13))
    rig.play([Moment((first,))] * FPS)
    (known,) = (track.corners for track in rig.watcher.tracks if track.card == SIX)
    angles = [corner.angle for corner in known]

    def without_the_first_cards(*arguments):
        found = read(*arguments)
        return [each for each in found if each.card != SIX or min(abs(each.angle - a) for a in angles) > 45]

    monkeypatch.setattr(Recognizer, "indices", without_the_first_cards)
    rig.play([Moment((first, second))] * FPS)
    reports = rig.play([Moment((first, second, Piece(SIX, SCENE.point(3, 630, -26), 90)))] * 6 * FPS)
    assert lying(reports[-1]) == [("6S", 3), ("KH", 3), ("6S", 3)]
    assert 3 in reports[-1].verified


@pytest.mark.parametrize("gap", [2, 5, 8])
def test_a_pair_that_is_parted_over_its_own_place_leaves_no_card_between(film, gap):
    rig, other = Rig(film), Card.parse("6H")
    first, second = Piece(SIX, SCENE.point(3, 700)), Piece(other, SCENE.point(3, 670, -13))
    rig.play([Moment((first,))] * FPS, [Moment((first, second))] * FPS)
    aside = (62 + gap) / 2
    parted = Piece(SIX, SCENE.point(3, 700, aside)), Piece(other, SCENE.point(3, 700, -aside))
    reports = rig.play([Moment(parted)] * 2 * FPS)
    assert max(len(dealt_cards(report)) for report in reports) == 2
    assert sorted(lying(reports[-1])) == [("6H", 3), ("6S", 3)]


def test_pictures_show_nothing_beyond_the_felt(film):
    rig = Rig(film)
    for picture in (rig.watcher.masked(rig.frame), rig.watcher.preview(rig.frame)):
        assert not picture[-40:, :200].any() and picture[len(picture) // 2, picture.shape[1] // 2].any()


@pytest.mark.parametrize(
    ("problem", "spoil"),
    [
        ("covered", lambda frame: frame // 30),
        ("covered", lambda frame: np.full_like(frame, (120, 150, 200))),
        ("moved", lambda frame: np.roll(frame, 25, axis=1)),
        ("moved", lambda frame: np.roll(frame, -70, axis=0)),
    ],
)
def test_a_covered_or_moved_camera_is_noticed_within_five_seconds_and_so_is_its_return(film, problem, spoil):
    rig = Rig(film)
    frame = rig.frame.copy()
    (health,) = warnings(seen := rig.show([spoil(frame)] * 4 * FPS))
    assert (health.state, health.problem) == ("down", problem)
    back = rig.show([frame] * FPS)
    assert [type(each) for each in warnings(back)] == [Gap, Health]
    assert ever_reported(each for each in seen + back if isinstance(each, FeltSeen)) == []


def test_a_tremor_is_no_move(film):
    rig = Rig(film)
    frames = [np.roll(rig.frame, shift, axis=(0, 1)) for shift in (1, 2, 0)]
    seen = rig.show(frames * FPS)
    assert warnings(seen) == ever_reported(seen) == []


def test_a_card_whose_corners_read_as_two_faces_is_one_card_with_no_clear_view(film, monkeypatch):
    read, ace = Recognizer.indices, Card.parse("AS")

    def with_two_more_corners(*arguments):
        found = read(*arguments)
        if [index.card for index in found] != [SIX, SIX]:
            return found
        middle = np.mean([index.position[0] for index in found])
        as_ace = {"card": ace, "ranks": tuple(float(rank == "A") for rank in RANKS)}
        return found + [replace(index.mirrored(2 * middle + 1), **as_ace) for index in found]

    rig = Rig(film)
    monkeypatch.setattr(Recognizer, "indices", with_two_more_corners)
    last = rig.play([Moment((Piece(SIX, SCENE.point(3, 700)),))] * 2 * FPS)[-1]
    assert (lying(last), 3 in last.verified) == ([("None", 3)], False)


def of_whole_cards(indices):
    return [index for seen in pair_indices(indices) if is_whole(seen) for index in seen.indices]


def test_a_card_whose_index_cannot_be_read_beside_its_equal_is_known_by_its_own_edge(film, monkeypatch):
    rig, read = Rig(film), Recognizer.indices
    first, second = Piece(SIX, SCENE.point(3, 700)), Piece(SIX, SCENE.point(3, 672, -8))
    rig.play([Moment((first,))] * FPS)
    monkeypatch.setattr(Recognizer, "indices", lambda *arguments: of_whole_cards(read(*arguments)))
    reports = rig.play([Moment((first, second))] * 6 * FPS)
    assert lying(reports[-1]) == [("6S", 3)] * 2


def test_a_card_that_was_seen_whole_on_its_equal_stays_when_only_one_corner_is_read(film, monkeypatch):
    rig, read = Rig(film), Recognizer.indices
    first, second = Piece(SIX, SCENE.point(3, 700)), Piece(SIX, SCENE.point(3, 680, -6))
    rig.play([Moment((first,))] * FPS)

    def tiring(*arguments):
        """Of the upper card; and of only one of its corners, once that has been tracked."""
        whole = of_whole_cards(read(*arguments))
        return whole[:1] if sum(track.guess == SIX for track in rig.watcher.tracks) > 1 else whole

    monkeypatch.setattr(Recognizer, "indices", tiring)
    reports = rig.play([Moment((first, second))] * 6 * FPS)
    assert lying(reports[-1]) == [("6S", 3)] * 2


def test_a_card_that_seemed_whole_between_two_equal_ones_is_none(film, monkeypatch):
    rig, read = Rig(film), Recognizer.indices
    first, second = Piece(SIX, SCENE.point(3, 700)), Piece(SIX, SCENE.point(3, 665, -14))
    rig.play([Moment((first,))] * FPS + [Moment((first, second))] * FPS)

    def sixes():
        return [track for track in rig.watcher.tracks if track.guess == SIX]

    lower, upper = (np.array(track.pose.centre) for track in sixes())
    back = (lower - upper) / 2

    def with_one_between(*arguments):
        """Whole at first, and from then on by one corner."""
        indices = read(*arguments)
        between = [
            replace(index, position=tuple(index.position + back), centre=tuple(index.centre + back))
            for index in of_whole_cards(indices)
        ]
        seemed_whole.extend(sixes()[2:])
        return [*indices, *(between[:1] if seemed_whole else between)]

    seemed_whole = []
    monkeypatch.setattr(Recognizer, "indices", with_one_between)
    reports = rig.play([Moment((first, second))] * 12 * FPS)
    assert seemed_whole
    assert lying(reports[-1]) == [("6S", 3)] * 2


def test_a_card_that_vanishes_under_its_equal_with_no_felt_bared_leaves_no_clear_view(film, monkeypatch):
    rig, read = Rig(film), Recognizer.indices
    first, second = Piece(SIX, SCENE.point(3, 700)), Piece(SIX, SCENE.point(3, 672, -8))
    rig.play([Moment((first,))] * FPS)
    monkeypatch.setattr(Recognizer, "indices", lambda *arguments: of_whole_cards(read(*arguments)))
    monkeypatch.setattr(thresholds, "EDGE", 0.5)  # As in the middle of a fan, its edge is too thin to tell.
    reports = rig.play([Moment((first, second))] * 6 * FPS)
    assert (len(lying(reports[-1])), 3 in reports[-1].verified) == (1, False)
    assert 3 in rig.play([Moment()] * 2 * FPS)[-1].verified
