import base64
from functools import cache

import cv2
import numpy as np
import pytest

from assistant.cards import RANKS, Card
from assistant.errors import BadInput
from assistant.readers.recognition import Recognizer
from assistant.readers.video.files import writer
from assistant.setup import deck, jobs, quality
from tests.readers.recognition.felt import felt, lay
from tests.setup.scenes import a_suit_in_order, as_jpeg, pictures, scene

reader = cache(Recognizer)


def three_cards(height=150):
    picture = felt(720, 480)
    for name, x, y in (("KS", 120, 360), ("9H", 600, 360), ("4D", 360, 100)):
        lay(picture, name, x, y, 10, height)
    return picture


def with_a_lamp_on_the_felt(picture):
    glow = cv2.GaussianBlur(
        cv2.circle(np.zeros_like(picture), (360, 320), 70, (255, 255, 255), -1), (0, 0), 12
    )
    return cv2.add(picture, glow)


@pytest.mark.parametrize(
    ("spoil", "fps", "faults"),
    [
        (lambda picture: picture, 30, {}),
        (lambda picture: picture, None, {"rate": "unknown"}),
        (lambda picture: picture, 15, {"rate": "warn"}),
        (lambda picture: picture, 6, {"rate": "bad"}),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 2.0), 30, {"focus": "warn"}),
        (lambda picture: picture // 3, 30, {"light": "warn"}),
        (with_a_lamp_on_the_felt, 30, {"glare": "bad"}),
        (lambda picture: cv2.convertScaleAbs(picture, alpha=0.17, beta=205), 30, {"glare": "bad"}),
    ],
)
def test_the_report_names_the_one_thing_that_is_wrong(spoil, fps, faults):
    cards = reader().cards(three_cards(), 18)
    found = quality.findings(spoil(three_cards()), cards, fps, quality.TABLE)
    assert {each["topic"]: each["verdict"] for each in found if each["verdict"] != "good"} == faults


def test_the_index_height_is_measured():
    index = jobs.shoe(as_jpeg(three_cards(height=110)), None, 30)["findings"][0]
    assert (index["topic"], index["verdict"], index["value"]) == ("index", "warn", pytest.approx(13, abs=1))


def felt_of(answer):
    return cv2.imdecode(np.frombuffer(base64.b64decode(answer["felt"]), np.uint8), cv2.IMREAD_COLOR)


def test_with_no_picture_of_the_empty_felt_the_cards_are_painted_out():
    answer = jobs.table(as_jpeg(three_cards()), None, None, [])
    assert answer["spots"] == 3
    assert np.abs(felt_of(answer) - felt(1, 1).astype(int)).max() < 12


def test_a_video_gives_the_cards_the_empty_felt_and_the_frame_rate_and_print_is_no_card(tmp_path):
    table = scene(printed_cards=True, tilt=20, turn=175)
    empty, laid = pictures(table)
    video = writer(tmp_path / "table.avi", 12, table.size)
    for frame in [empty] * 4 + [laid] * 8:
        video.write(frame)
    video.release()
    answer = jobs.table((tmp_path / "table.avi").read_bytes(), None, None, [])
    assert list(answer["areas"]) == [0, 1, 2, 3, 4, 5]
    assert answer["findings"][-1] == {"topic": "rate", "verdict": "warn", "value": 12}
    assert (
        cv2.absdiff(felt_of(answer), cv2.resize(empty, (240, 135), interpolation=cv2.INTER_AREA)).max() < 30
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (b"frame = [1920, 1080]\n", "^this is text"),
        (bytes(range(256)) * 9, "^this is not a video.*give a photograph or a video"),
        (as_jpeg(three_cards())[:4000], "cut short"),
        (as_jpeg(felt(900, 20)), "900×20 pixels is too small"),
    ],
    ids=["empty", "text", "noise", "cut", "strip"],
)
def test_a_file_that_shows_no_table_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadInput, match=cause):
        jobs.table(data, None, None, [])


def test_a_suit_in_order_is_cut_into_its_cards_from_either_side_of_the_table():
    upside_down = cv2.rotate(a_suit_in_order("H"), cv2.ROTATE_180)
    found = jobs.deck_cards(as_jpeg(upside_down))["cards"]
    assert [card["name"] for card in found] == [rank + "H" for rank in RANKS[::-1]]
    cut_out = cv2.imdecode(np.frombuffer(base64.b64decode(found[4]["picture"]), np.uint8), cv2.IMREAD_COLOR)
    assert [str(card.card) for card in reader().cards(cut_out)] == ["9H"]


def test_a_cards_place_in_its_suit_outvotes_the_reader_but_a_shuffled_row_is_named_as_read():
    suit = [Card(rank, "C") for rank in RANKS]
    assert deck.names([*suit[:10], None, Card("J", "C"), Card("K", "S")]) == suit
    assert deck.names(suit[5:] + suit[:5]) == suit[5:] + suit[:5]


def test_overlapping_cards_are_not_taught():
    picture = lay(lay(lay(felt(), "7S", 120, 150), "8D", 160, 185), "2C", 360, 180)
    found = jobs.deck_cards(as_jpeg(picture))
    assert ([card["name"] for card in found["cards"]], found["overlapping"]) == (["2C"], 2)
