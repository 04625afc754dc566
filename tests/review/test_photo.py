from dataclasses import replace
from random import Random

import cv2
import pytest

from assistant.cards import Card
from assistant.errors import BadInput
from assistant.readers.recognition import Recognizer
from assistant.readers.table_camera.layout import DEALER, Layout
from assistant.review.files import ReplayJob
from assistant.setup import analysis
from calibration.footage.table_dealer import Dealer, Manner
from calibration.footage.table_film import Film, Moment
from calibration.footage.table_scene import FIRST_CARD, UPCARD, Piece, Scene
from calibration.training.designs import own_design


def photograph(path, scene, steps):
    dealer = Dealer(scene, Manner(fps=1), Random(1))
    for face, *place in steps:
        *_, moment = dealer.split(*place) if face == "split" else dealer.deal(Card.parse(face), *place)
    cv2.imwrite(str(path), Film(scene).frame(Moment(moment.resting)))
    return path


def hands(job):
    (round,) = job.run().rounds()
    boxes = {
        box["box"]: ([hand["cards"] for hand in box["hands"]], box["multiple"]) for box in round["boxes"]
    }
    return round["dealer"]["cards"], boxes


@pytest.mark.parametrize("turn", [0, 180])
def test_with_no_layout_the_cards_are_grouped_into_hands_from_the_dealers_left(tmp_path, turn):
    steps = [
        ("TS", 1),
        ("5C", 3),
        ("7H", 6),
        ("9D", 0),
        ("8H", 1),
        ("6S", 3),
        ("KD", 6),
        ("9C", 3),
        ("TH", 0),
    ]
    photo = photograph(tmp_path / "round.png", Scene(own_design(), turn=turn), steps)
    assert hands(ReplayJob(photo)) == (
        ["9D", "TH"],
        {1: ([["TS", "8H"]], -1), 2: ([["5C", "6S", "9C"]], 1), 3: ([["7H", "KD"]], -1)},
    )


def test_a_layout_gives_the_boxes_their_numbers_splits_and_doubles(tmp_path):
    scene = Scene(own_design(), boxes=5)
    steps = [
        ("8S", 2),
        ("7D", 0),
        ("8H", 2),
        ("split", 2, 0),
        ("3C", 2),
        ("KC", 2, 0, 90),
        ("TS", 2, 1),
        ("TH", 0),
    ]
    scene.layout().save(tmp_path / "layout.toml")
    job = ReplayJob(photograph(tmp_path / "round.png", scene, steps), layout=tmp_path / "layout.toml")
    assert hands(job) == (["7D", "TH"], {2: ([["8S", "3C", "KC"], ["8H", "TS"]], 3)})


def test_a_hand_that_outgrows_its_area_keeps_its_cards(tmp_path):
    scene = Scene(own_design(), boxes=5)
    steps = [("5S", 3), ("7D", 0), ("4H", 3), ("2C", 3), ("9S", 3), ("TH", 0)]
    photo, layout = photograph(tmp_path / "round.png", scene, steps), scene.layout()
    cards = Recognizer().cards(cv2.imread(str(photo)))
    x, y = next(seen.centre for seen in cards if str(seen.card) == "5S")
    around_the_first_card = (x - 60, y - 45), (x + 60, y - 45), (x + 60, y + 60), (x - 60, y + 60)
    replace(layout, boxes={3: around_the_first_card}).save(tmp_path / "layout.toml")
    job = ReplayJob(photo, layout=tmp_path / "layout.toml")
    assert hands(job) == (["7D", "TH"], {3: ([["5S", "4H", "2C", "9S"]], 1)})


def drifting_round(path, scene, laid):
    """Each box's cards run towards the dealer, from a first place and by a step to the dealer's left."""
    pieces = [Piece(Card.parse("7D"), UPCARD), Piece(Card.parse("TH"), (UPCARD[0] + 70, UPCARD[1]))]
    for box, (faces, start, step) in laid.items():
        for n, face in enumerate(faces.split()):
            place = scene.point(box, FIRST_CARD - 36 * n, start + step * n)
            pieces.append(Piece(Card.parse(face), place, scene.facing(box)))
    cv2.imwrite(str(path), Film(scene).frame(Moment(tuple(pieces))))
    return path


@pytest.mark.parametrize(
    "laid",
    [
        {3: ("5S 4H 9C", 70, 24)},
        {3: ("5S 4H 9C", 70, 24), 2: ("KC 8D", 40, 20)},
        {3: ("2S 4H 3C 2D 9C", 70, 24)},
        {3: ("5S 4H 9C", 130, -24)},
    ],
    ids=["into an empty box", "into a box in play", "with most of its cards", "with its first card"],
)
def test_a_hand_that_laps_over_a_line_stays_whole(tmp_path, laid):
    scene = Scene(own_design(), boxes=5)
    scene.layout().save(tmp_path / "layout.toml")
    job = ReplayJob(drifting_round(tmp_path / "round.png", scene, laid), layout=tmp_path / "layout.toml")
    found = {box: cards for box, (cards, _) in hands(job)[1].items()}
    assert found == {box: [faces.split()] for box, (faces, _, _) in laid.items()}


def test_hands_of_two_boxes_whose_edges_touch_stay_two(tmp_path):
    scene = Scene(own_design(), boxes=5)
    scene.layout().save(tmp_path / "layout.toml")
    laid = {3: ("KS 9H", 74, 20), 2: ("QC 8D", -98, 20)}
    job = ReplayJob(drifting_round(tmp_path / "round.png", scene, laid), layout=tmp_path / "layout.toml")
    assert hands(job)[1] == {2: ([["QC", "8D"]], 1), 3: ([["KS", "9H"]], 1)}


def test_a_photograph_gives_its_hands_with_the_layout_proposed_from_it(tmp_path):
    laid = {1: ("KC 8D", 0, 26), 2: ("2S 4H 3C 2D 9C", 0, 30), 3: ("QS 9H", 0, 26), 4: ("5S 6H 8C", 0, 26)}
    photo = drifting_round(tmp_path / "round.png", Scene(own_design(), boxes=5), laid)
    proposal = analysis.table(photo.read_bytes(), None, None, [])
    areas = proposal["areas"]
    Layout(proposal["frame"], areas.pop(DEALER), areas).save(tmp_path / "layout.toml")
    assert hands(ReplayJob(photo, layout=tmp_path / "layout.toml")) == (
        ["7D", "TH"],
        {box: ([faces.split()], 1) for box, (faces, _, _) in laid.items()},
    )


def test_a_mirrored_photograph_is_put_right_but_never_matched_with_a_layout_or_made_into_one(tmp_path):
    scene = Scene(own_design(), boxes=3)
    photo = drifting_round(tmp_path / "round.png", scene, {1: ("4S 5H", 0, 20), 3: ("KC 9D", 0, 20)})
    cv2.imwrite(photo, cv2.flip(cv2.imread(photo), 1))
    assert hands(ReplayJob(photo)) == (["7D", "TH"], {1: ([["4S", "5H"]], -1), 2: ([["KC", "9D"]], 1)})
    scene.layout().save(tmp_path / "layout.toml")
    with pytest.raises(BadInput, match=r"round\.png: the picture is mirrored"):
        ReplayJob(photo, layout=tmp_path / "layout.toml").run()
    with pytest.raises(BadInput, match="turn off mirroring"):
        analysis.table(photo.read_bytes(), None, None, [])


def test_a_photograph_of_no_round_is_refused_by_name(tmp_path):
    photo = photograph(tmp_path / "one.png", Scene(own_design(), (960, 540)), [("AS", 1)])
    with pytest.raises(BadInput, match=r"one\.png: a round has 2 to 8 groups of cards"):
        ReplayJob(photo).run()
