"""The bundled clips, through the same code as a table."""

import json
from pathlib import Path

import pytest

from assistant.game import PRESETS
from assistant.readers.video.files import writer
from assistant.review.files import CutShort, ReplayJob
from assistant.review.logfiles import Line, read_keys
from assistant.review.replay import Replay
from calibration.footage.shoe import Pull, Rig, film, straight
from calibration.footage.shoe_clips import promised_fields
from tests.readers.shoe_camera.test_shoe_passes import dealt, face, watched
from tests.waiting import eventually

ROOT = Path(__file__).parents[3]
CLIP = ROOT / "fixtures/clips/shoe.mp4"
KEYS = CLIP.with_suffix(".keys")
EXPECTED, DEMO_EXPECTED = (
    [json.loads(line) for line in CLIP.with_name(f"{name}.expected.jsonl").read_text().splitlines()]
    for name in ("shoe", "demo-shoe")
)


def rounds(file, keys=None):
    return [promised_fields(report) for report in ReplayJob(file, keys=keys).run().rounds()]


def test_the_fixture_replays_to_its_rounds():
    assert rounds(CLIP, KEYS) == EXPECTED


def test_a_decision_keyed_while_the_card_before_is_still_passing_waits_for_it(tmp_path):
    early = [
        f"{key.at - 0.55 * (not key.text.startswith('bet')):.2f} {key.text}\n" for key in read_keys(KEYS)
    ]
    (tmp_path / "early.keys").write_text("".join(early))
    assert rounds(CLIP, tmp_path / "early.keys") == EXPECTED


def test_a_clip_cut_short_gives_the_rounds_that_it_holds(tmp_path):
    whole = CLIP.read_bytes()
    (tmp_path / "cut.mp4").write_bytes(whole[: len(whole) * 9 // 10])
    with pytest.raises(CutShort, match="cut short") as error:
        rounds(tmp_path / "cut.mp4", KEYS)
    assert promised_fields(next(error.value.replay.rounds())) == EXPECTED[0]


@pytest.mark.parametrize(("grey", "certain"), [(60, True), (230, False)])
def test_on_a_ground_pale_enough_to_lose_cards_no_round_is_certain(tmp_path, grey, certain):
    """Each round is a blackjack, or would be if no card were lost."""
    rig = Rig(noise=2, background=(grey,) * 3)
    pulls = [pull for start in (3, 6, 9) for pull in dealt("AH 7S KD", rig, start)]
    keys = [Line(tmp_path, at, "bet 1 10", at) for at in (2, 5, 8)]
    replay = Replay(PRESETS["montmartre"], is_video=True)
    replay.watch(watched(film(rig, pulls)), keys)
    reports = list(replay.rounds())
    assert "settled" in [report["status"] for report in reports]
    assert [report["certain"] for report in reports] == [certain] * 3


def test_the_demos_clip_replays_to_the_rounds_that_were_dealt():
    clip = ROOT / "assistant/demo/clips/shoe.mp4"
    assert rounds(clip, clip.with_suffix(".keys")) == DEMO_EXPECTED


def test_a_recording_replays_to_the_round_that_was_played_live(serve, tmp_path):
    rig, starts = Rig(noise=2), {"AH": 3, "7S": 3.6, "KD": 4.2}
    video = writer(tmp_path / "live.mp4", rig.fps, rig.size)
    for frame in film(rig, [Pull(face(name), straight(at)) for name, at in starts.items()]):
        video.write(frame.image)
    video.release()
    served = serve(shoe_camera=str(tmp_path / "live.mp4"), record=True)
    served.send("play 2")
    eventually(lambda: served.table.view["phase"] == "settled")
    served.send("stake 2 10")
    folder = served.table.folder / "recordings"
    served.stop()
    [replayed] = rounds(folder)
    assert replayed["boxes"][0]["hands"][0]["cards"] == ["AH", "KD"]
    assert (replayed["dealer"]["cards"], replayed["boxes"][0]["net"]) == (["7S"], "15.00")
