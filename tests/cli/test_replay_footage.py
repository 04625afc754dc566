"""Replaying a table's footage as a supervisor would, with no calibration."""

import itertools
import json
import re
from pathlib import Path

import av
import cv2
import numpy as np
import pytest

from assistant.game import PRESETS
from assistant.readers.table_camera.layout import Layout
from assistant.review.captions import Captions
from assistant.review.logfiles import Line
from assistant.review.replay import Replay
from tests.cli import typed
from tests.readers.video.clips import export

CLIPS = Path(__file__).parents[2] / "fixtures/clips"
TABLE, LAYOUT = CLIPS / "table.mp4", CLIPS / "table.layout.toml"
ANSWER = ["--keys", CLIPS / "table.keys", "--expect", CLIPS / "table.expected.jsonl"]
CLOCK, FACE = np.s_[840:890, 10:330], np.s_[760:900, 1450:1600]  # Both are off the felt.


def frames(path=TABLE):
    with av.open(path) as file:
        yield from (frame.to_ndarray(format="bgr24") for frame in file.decode(video=0))


def copied(path, images):
    return export(path, images, 15, key_every=30, b_frames=0)


def with_text(image, text, at):
    for colour, width in ((0, 0, 0), 6), ((255, 255, 255), 2):
        cv2.putText(image, text, at, cv2.FONT_HERSHEY_SIMPLEX, 1.1, colour, width, cv2.LINE_AA)
    return image


def as_recorded(number, image):
    cv2.ellipse(image, (1525, 835), (45, 58), 0, 0, 360, (150, 180, 230), cv2.FILLED)
    for eye in 1507, 1543:
        cv2.circle(image, (eye, 822), 7, (255, 255, 255), cv2.FILLED)
        cv2.circle(image, (eye, 822), 3, (20, 20, 20), cv2.FILLED)
    with_text(image, "CAM 4 A J K 2", (960, 130))  # In the dealer's area.
    return with_text(image, f"2027 23:58:{number // 15:02}", (20, 878))


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """The clip with a clock, a caption and a face; and what one replay of it wrote and printed."""
    folder = tmp_path_factory.mktemp("recorded")
    clip = copied(folder / "night.mp4", itertools.starmap(as_recorded, enumerate(frames())))
    written = "--save-layout", folder / "found.toml", "--annotate", folder / "seen.mp4"
    return folder, typed.run("replay", clip, "--layout", "auto", *ANSWER, *written)


def test_a_recorders_clip_gives_its_round_with_no_calibration(recorded):
    _, result = recorded
    assert (result.exit_code, result.output) == (0, "Rounds expected: 1. Differences: none.\n")


def test_the_saved_layout_serves_the_same_camera_again_and_rounds_show_their_times(recorded):
    folder, _ = recorded
    layout = Layout.load(folder / "found.toml")
    assert list(layout.boxes) == list(layout.spots) == [1, 2, 3, 4, 5]
    heading, dealer, *_ = typed.run("replay", TABLE, "--layout", folder / "found.toml").stdout.splitlines()
    assert re.fullmatch(r"Round 1  settled  0:00:0[12] to 0:00:1[456]", heading)
    assert dealer.split() == ["Dealer", "6♦", "10♥", "3♠", "19"]


def test_the_annotated_video_keeps_the_clock_and_no_face(recorded):
    folder, _ = recorded
    for number, seen in itertools.islice(enumerate(frames(folder / "seen.mp4")), 7, None, 60):
        seen = cv2.resize(seen, (1600, 900))
        clock = as_recorded(number, np.zeros_like(seen))[CLOCK]
        assert cv2.matchTemplate(seen[CLOCK], clock, cv2.TM_CCOEFF_NORMED).item() > 0.8
        assert seen[FACE].max() < 20


def test_the_annotated_video_writes_more_at_a_box_once_it_is_paid(recorded):
    folder, _ = recorded
    pictures = list(itertools.islice(frames(folder / "seen.mp4"), 0, 226, 75))
    ink = [(picture[350:450, 540:700].max(axis=2) < 45).sum() for picture in pictures]  # Box 3's inner end.
    assert 0 == ink[0] < ink[2] < ink[3] / 2


def test_captions_give_the_totals_and_then_the_payouts():
    replay = Replay(PRESETS["montmartre"])
    captions = Captions(replay.table)
    lines = ["bet 1 10", "play 2", "TS 9C 7D 9H 5S", "stand", "stand", "TD"]
    lines = [Line(Path("night.log"), number, text) for number, text in enumerate(lines)]
    replay.play(lines[:3])
    assert captions() == {0: ["Round 1: dealer 7"], 1: ["19"], 2: ["14"]}
    replay.play(lines[3:])
    assert captions() == {0: ["Round 1: dealer 17"], 1: ["19 win", "+10.00"], 2: ["14 lose", "-1x"]}


def test_a_whole_table_with_no_layout_is_told_what_to_pass():
    assert re.search("shows a whole table.*--layout auto", typed.refusal("replay", TABLE))


@pytest.fixture
def bare_felt(tmp_path):
    return copied(tmp_path / "idle.mp4", (image[500:, 400:1000] for image in itertools.islice(frames(), 12)))


def test_footage_with_no_cards_has_no_layout_to_find(bare_felt):
    message = typed.refusal("replay", bare_felt, "--layout", "auto")
    assert "idle.mp4: the areas cannot be found: no card was seen" in message


def test_no_rounds_does_not_read_as_nothing_wrong(bare_felt):
    printed = typed.run("replay", bare_felt).stdout
    assert "no card passing" in printed
    assert "nothing was checked" in printed
    result = typed.run("replay", bare_felt, "--json")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "--layout auto" in result.stderr


def test_another_cameras_layout_is_named_as_the_likely_cause(tmp_path):
    corner = lambda x: [[x, 700], [x + 90, 700], [x + 90, 890], [x, 890]]  # noqa: E731
    (tmp_path / "other.toml").write_text(
        f"frame = [1600, 900]\ndealer = {corner(0)}\n[boxes]\n1 = {corner(100)}"
    )
    printed = typed.run("replay", TABLE, "--layout", tmp_path / "other.toml").stdout
    assert re.search(r"no card lying in the layout's areas, but \d+ outside them", printed)


def test_guessed_numbers_are_said_to_be_so(tmp_path):
    spots = np.zeros((900, 1600), np.uint8)
    for at in (198, 538), (464, 768), (759, 833), (1058, 800), (1339, 675), (196, 616):
        cv2.circle(spots, at, 58, 255, cv2.FILLED)
    painted = (
        np.where(spots[..., None], image[500, 800], image) for image in itertools.islice(frames(), 30, 120)
    )
    result = typed.run("replay", copied(tmp_path / "plain.mp4", painted), "--layout", "auto", "--json")
    assert "numbers are a guess" in result.stderr
    assert [json.loads(line)["partial"] for line in result.stdout.splitlines()] == [True]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--save-layout", "found.toml"], "so it needs that"),
        (["--layout", "auto", "--save-layout", TABLE], "a name of its own"),
    ],
)
def test_a_layout_is_saved_only_if_it_is_found_and_never_over_the_video(options, cause):
    assert cause in typed.refusal("replay", TABLE, *options)
