"""Rendered passes through the real recogniser."""

import re
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from assistant.cards import Card
from assistant.readers.recognition import Recognizer
from assistant.readers.shoe_camera.watcher import ShoeWatcher
from assistant.readers.sightings import CutCard, Gap, Health, PassAbandoned, PassBegan, Passed
from calibration.footage.shoe import Pull, Rig, behind, cut_card, eased_back, film, hand, hesitant, straight
from calibration.footage.shoe_shifts import random_shift
from calibration.training.designs import own_design

RIG = Rig(noise=2)
SKIN = 135, 160, 215

recognizer = cache(Recognizer)


@cache
def face(name, height=RIG.card_length):
    if name == "?":
        return np.dstack([np.full_like(face("AS", height)[..., :3], 245), face("AS", height)[..., 3]])
    return own_design().face(Card.parse(name), height)


def dealt(names, rig=RIG, start=0.2, **manner):
    faces = [face(name, rig.card_length) for name in names.split()]
    return [Pull(card, straight(start + 0.6 * n), **manner) for n, card in enumerate(faces)]


def in_a_row(names, gap, rig=RIG, start=0.9):
    first, *others = names.split()
    pulls = dealt(first, rig, start)
    for name in others:
        pulls.append(behind(rig, pulls[-1], face(name), gap))
    return pulls


def watched(frames):
    """Also holds every run to the promise that a table orders its keys by."""
    watcher, sightings = ShoeWatcher(recognizer()), []
    for image, at in frames:
        sightings += watcher.see(image, at)
    sightings += watcher.finish(at)
    assert [s.at for s in sightings] == sorted(s.at for s in sightings)
    began = [s.id for s in sightings if isinstance(s, PassBegan)]
    assert sorted(s.id for s in sightings if isinstance(s, Passed | PassAbandoned)) == sorted(set(began))
    return sightings


def told(sightings):
    words = []
    for seen in sightings:
        if isinstance(seen, Passed):
            words.append("joker" if seen.joker else str(seen.card or "?"))
        elif isinstance(seen, CutCard | Gap):
            words.append("cut" if isinstance(seen, CutCard) else "gap")
    return " ".join(words)


def read(pulls, rig=RIG, **when):
    return told(watched(film(rig, pulls, **when)))


@pytest.mark.parametrize(
    "rig",
    [
        RIG,
        replace(RIG, direction=270),
        replace(RIG, direction=0),
        replace(RIG, direction=215),
        replace(RIG, direction=180, sideways=True),
        replace(RIG, size=(1280, 720), card_length=200),
        replace(RIG, size=(640, 480), card_length=600),
        replace(RIG, size=(240, 400), lip=0.3),
        replace(RIG, noise=8, flicker=0.08, light=(0.4, 0.55, 0.7)),
        replace(RIG, background=(150, 150, 150)),
        replace(RIG, fps=15),
    ],
    ids=[
        "down",
        "up",
        "right",
        "aslant",
        "sideways",
        "far",
        "near",
        "lip",
        "dim",
        "pale background",
        "15 fps",
    ],
)
def test_each_pass_is_one_card_and_equal_cards_running_are_two(rig):
    assert read(dealt("9H 9H KS 6D", rig), rig) == "9H 9H KS 6D"


@pytest.mark.parametrize("reach", [0.25, 0.5, 0.75])
def test_a_hesitation_is_one_card(reach):
    pulls = [Pull(face("7C"), hesitant(start, reach)) for start in (0.2, 2.0)]
    assert read(pulls) == "7C 7C"


@pytest.mark.parametrize("reach", [0.2, 0.5, 0.8])
def test_a_card_eased_back_counts_once_when_it_comes_again(reach):
    pulls = [*dealt("2S"), Pull(face("QD"), eased_back(0.8, reach)), *dealt("QD QD", start=2.4)]
    assert read(pulls) == "2S QD QD"


def test_a_first_card_eased_back_is_no_card():
    assert read([Pull(face("QD"), eased_back(0.2, 0.5))]) == ""
    assert read([Pull(face("QD"), eased_back(0.2, 0.5)), *dealt("QD 4C", start=1.5)]) == "QD 4C"


@pytest.mark.parametrize("reach", [0.1, 0.15, 0.2, 0.3])
def test_the_corner_of_a_first_card_eased_back_teaches_no_wrong_lane(reach):
    rig = replace(RIG, size=(250, 210), direction=253)
    assert read([Pull(face("9D"), eased_back(0.2, reach, 0.1)), *dealt("9D JH", start=0.65)], rig) == "9D JH"


def test_a_card_put_back_from_outside_is_not_counted_again():
    back = Pull(face("5H"), [(1.5, 1), (2.0, 0)])
    assert read([*dealt("2S 5H"), back, *dealt("5H 8C", start=2.3)]) == "2S 5H 8C"
    assert read([*dealt("2S 5H"), back, *dealt("8C", start=2.3)]) == "2S 5H gap 8C"


@pytest.mark.parametrize("gap", [-0.03, 0, 0.1, 0.4])
def test_cards_nose_to_tail_are_told_apart(gap):
    assert read([*dealt("2S"), *in_a_row("8D 8D 8D JC", gap)]) == "2S 8D 8D 8D JC"
    assert read(in_a_row("AS AS 3H", gap)) == "AS AS 3H"


@pytest.mark.parametrize("size", [(240, 300), (240, 400)])
@pytest.mark.parametrize("row", ["8D KS 3C", "8D ? JC"])
def test_a_lip_is_learnt_from_a_first_card_however_slow(size, row):
    rig = replace(RIG, size=size, lip=0.3)
    assert read([Pull(face("2S"), straight(0.2, 1.8)), *in_a_row(row, 0, rig, 2.5)], rig) == f"2S {row}"


def test_two_cards_pulled_half_overlapping_do_not_spoil_the_count_of_later_ones():
    rig = replace(RIG, size=(240, 400))
    slow = Pull(face("4H"), straight(0.9, 1.2))
    pulls = [*dealt("2S"), slow, behind(rig, slow, face("5H"), -0.55), *in_a_row("8D ? JC", 0, rig, 3)]
    assert read(pulls, rig).endswith("5H 8D ? JC")


@pytest.mark.parametrize("grey", [195, 205, 215])
def test_on_a_background_too_pale_for_outlines_the_indices_count(grey):
    assert read(dealt("9H KS QD 6D JC"), replace(RIG, background=(grey,) * 3)) == "9H KS QD 6D JC"


def test_a_card_with_no_legible_index_is_unread_and_keeps_its_place():
    assert read(dealt("? 4H ? ? 5S")) == "? 4H ? ? 5S"
    assert read([*dealt("2S"), *in_a_row("8D ? JC", 0)]) == "2S 8D ? JC"


@pytest.mark.parametrize("skin", [SKIN, (170, 190, 235), (55, 80, 125)])
def test_a_first_card_that_is_blank_and_under_fingers_is_not_taken_for_a_hand(skin):
    assert read(dealt("? 4H", fingers=skin)) == "? 4H"


def test_a_card_face_down_is_unread():
    back = Pull(own_design().back(RIG.card_length), straight(0.9))
    assert read([*dealt("2S"), back]) == "2S ?"


@pytest.mark.parametrize(
    ("pastel", "border"), [((160, 160, 235), 8), ((150, 165, 235), 8), ((200, 165, 150), 1)]
)
def test_a_back_that_blurs_to_a_pastel_or_to_the_colour_of_skin_is_unread(pastel, border):
    back = face("?").copy()
    back[border:-border, border:-border, :3] = pastel
    assert read([*dealt("2S"), Pull(back, straight(0.9))]) == "2S ?"


def test_a_card_whose_ends_disagree_is_unread():
    half = RIG.card_length // 2
    misprint = Pull(np.vstack([face("8H")[:half], face("3H")[half:]]), straight(0.9))
    assert read([*dealt("2S"), misprint]) == "2S ?"


@pytest.mark.parametrize("colour", [(30, 215, 250), (30, 30, 210), (210, 110, 20)])
def test_a_cut_card_is_reported_as_such(colour):
    cut = Pull(cut_card(face("AS"), colour), straight(0.9))
    assert read([*dealt("KH"), cut, *dealt("KD", start=1.6)]) == "KH cut KD"


def test_a_joker_is_reported_as_such():
    assert read([*dealt("2S"), Pull(own_design().joker(RIG.card_length), straight(0.9))]) == "2S joker"


@pytest.mark.parametrize("skin", [SKIN, (170, 190, 235), (55, 80, 125)])
def test_hands_and_fingers_are_no_cards(skin):
    hands = [Pull(hand(face("AS"), skin), straight(start)) for start in (0.2, 2.2)]
    assert read([*hands, *dealt("TC TC", start=0.9, fingers=skin)]) == "TC TC"


def test_a_hand_resting_in_view_hides_no_card():
    resting = Pull(hand(face("AS")), [(0.1, 0), (0.4, 0.45), (3, 0.55), (5, 0.45), (5.3, 0)], aside=0.72)
    assert read([resting, *dealt("6S 6S 9D", start=2.5)]) == "6S 6S 9D"


def test_a_shadow_that_lingered_leaves_no_card_behind():
    rig = replace(RIG, background=(35, 25, 120))
    frames = list(film(rig, [*dealt("3D"), *dealt("JS JS", start=3.2)], end=9))
    for image, at in frames:
        if 1 < at < 3:
            image[60:180, 90:230] //= 4
    sightings = watched(frames)
    assert told(sightings) == "3D JS JS"
    assert sum(isinstance(seen, PassBegan) for seen in sightings) == 3


def test_changes_of_light_make_no_card_and_lose_none():
    rig = replace(RIG, drift=0.6, fps=20)
    frames = film(rig, [*dealt("3D"), *dealt("JS", start=12), *dealt("4H", start=19)])
    lamp = ((cv2.convertScaleAbs(image, alpha=1.6 if at > 15 else 1), at) for image, at in frames)
    assert told(watched(lamp)) == "3D JS 4H"


@pytest.mark.parametrize("start", [0.28, 0.36, 0.43, 0.5, 0.54])
def test_a_card_in_view_at_the_first_frame_counts(start):
    assert read(dealt("5C 5C AH"), start=start) == "5C 5C AH"


def test_a_card_being_eased_back_at_the_first_frame_counts_once():
    pulls = [Pull(face("5C"), eased_back(0.2, 0.45)), *dealt("5C 5C AH", start=1.4)]
    assert read(pulls, start=0.6) == "5C 5C AH"


def read_with_frames_dropped(first):
    """The second card passes in frames 24 to 37."""
    frames = list(film(RIG, dealt("2S 9H 4C")))
    del frames[first : first + 6]
    return told(watched(frames))


@pytest.mark.parametrize("first", [26, 27, 30, 31, 32, 33])
def test_a_card_counts_once_when_frames_are_dropped_early_or_late_in_its_pass(first):
    assert read_with_frames_dropped(first) == "2S 9H 4C"


@pytest.mark.parametrize("first", [28, 29])
def test_a_card_whose_middle_frames_are_dropped_is_counted_or_leaves_a_gap_in_its_place(first):
    assert re.fullmatch(r"2S (9H|\?|gap|gap gap) 4C", read_with_frames_dropped(first))


@pytest.mark.parametrize("repeats", [5, 7, 20])
@pytest.mark.parametrize("first", [25, 26, 28, 31, 36])
def test_a_picture_repeated_over_a_hole_in_mid_pass_loses_no_card_in_silence(first, repeats):
    frames = list(film(RIG, dealt("2S 9H 4C 7D")))
    for number in range(first + 1, first + 1 + repeats):
        frames[number] = frames[first].image, frames[number].at
    words = told(watched(frames))
    assert "gap" in words or words == "2S 9H 4C 7D"


@pytest.mark.parametrize("reach", [0.25, 0.5, 0.75])
def test_a_card_at_rest_whose_noise_was_compressed_away_is_no_hole(reach):
    rests = Pull(face("7C"), [(0.9, 0), (0.9 + reach, reach), (2.5, reach), (3.0, 1)])
    assert read([*dealt("2S"), rests], replace(RIG, noise=0)) == "2S 7C"


def test_a_covered_camera_is_noticed_and_reads_again_once_uncovered():
    frames = film(RIG, [*dealt("3D 4D"), *dealt("JS 4H", start=8)])
    sightings = watched((image // 30 if 2 < at < 7 else image, at) for image, at in frames)
    assert told(sightings) == "3D 4D gap JS 4H"
    covered, well = (seen for seen in sightings if isinstance(seen, Health))
    assert (covered.problem, covered.at < 7, well.state) == ("covered", True, "ok")


def test_a_camera_that_starts_dark_reads_its_first_card():
    frames = film(RIG, dealt("3D ? 4D", start=1.5))
    assert told(watched((image * (at > 0.3), at) for image, at in frames)) == "3D ? 4D"


def test_a_background_as_pale_as_a_card_is_warned_of():
    sightings = watched(film(replace(RIG, background=(235, 235, 235)), [], end=2.5))
    assert [(seen.state, seen.problem) for seen in sightings] == [("warning", "contrast")]


def test_footage_that_ends_mid_pass_counts_a_card_well_on_its_way():
    assert read(dealt("5C AH"), end=1.05) == "5C AH"
    assert read(dealt("5C"), end=0.45) == "5C"
    assert read(dealt("5C AH"), end=0.88) == "5C"


def test_a_pass_begins_at_its_first_sliver():
    began = [seen.at for seen in watched(film(RIG, dealt("5C AH"))) if isinstance(seen, PassBegan)]
    assert began == pytest.approx([0.25, 0.85], abs=0.04)


def test_a_card_parked_in_the_mouth_frees_the_keys_and_still_counts():
    parked = Pull(face("AH"), [(0.9, 0), (1.0, 0.25), (7, 0.25), (7.4, 1)])
    sightings = watched(film(RIG, [*dealt("5C"), parked]))
    assert [type(seen) for seen in sightings[2:]] == [PassBegan, PassAbandoned, PassBegan, Passed]
    assert told(sightings) == "5C AH"


def test_a_camera_that_is_turned_and_moved_nearer_is_learnt_again():
    moved = replace(RIG, direction=180, card_length=120)
    frames = [*film(RIG, dealt("5C AH"), end=1.5), *film(moved, dealt("7D 8S 9C", moved, 1.7), start=1.5)]
    first, *others = told(watched(frames)).split()[2:]
    assert first in ("7D", "?")
    assert others == ["8S", "9C"]


@pytest.mark.parametrize("gap", [0, 2])
def test_a_cards_picture_shows_that_card_and_not_its_neighbour(gap):
    for seen in watched(film(RIG, in_a_row("8D KS 3C", gap))):
        if isinstance(seen, Passed):
            picture = np.pad(
                cv2.imdecode(np.frombuffer(seen.picture, np.uint8), 1), ((30, 30), (30, 30), (0, 0))
            )
            assert {index.card for index in recognizer().indices(picture) if index.sure} == {seen.card}


def test_masked_frames_hold_no_hand_and_read_the_same():
    passer_by = Pull(hand(face("AS")), straight(1.5))
    watcher, masked = ShoeWatcher(recognizer()), []
    for image, at in film(RIG, [*dealt("5C QH"), passer_by]):
        watcher.see(image, at)
        masked.append((watcher.masked(image), at))
    assert told(watched(masked)) == "5C QH"
    assert all(np.ptp(image, axis=(0, 1)).max() == 0 for image, at in masked if at > 1.5)


@pytest.mark.parametrize(
    "light", [(1, 0.7, 1), (1, 0.6, 0.8), (0.5, 0.8, 1), (0.7, 1, 0.7), (0.85, 0.88, 0.72)]
)
def test_a_hand_in_coloured_light_is_nothing_even_before_a_card_has_shown_that_light(light):
    rig = replace(RIG, light=light)
    hands = [Pull(hand(face("AS")), straight(start)) for start in (0.2, 1.6)]
    assert read([*hands, *dealt("TC", start=0.9)], rig) == "TC"


def test_a_cut_card_is_known_when_it_comes_first_and_under_fingers():
    cut = Pull(cut_card(face("AS")), straight(0.2), tilt=6, fingers=SKIN)
    assert read([cut, *dealt("KD", start=0.9)]) == "cut KD"


@pytest.mark.parametrize("seed", range(6))
def test_a_random_camera_and_dealer_give_every_card_once(seed):
    design = replace(own_design(), four_corners=seed % 2 == 1)
    shift = random_shift(np.random.default_rng(seed), design, 30)
    assert read(shift.pulls, shift.rig).split() == [str(card) for card in shift.cards]
