import json
import os
import signal

import pytest

from assistant.errors import BadInput
from assistant.readers.sightings import Gap
from assistant.readers.video.files import Video, watch
from assistant.readers.video.process import Camera
from assistant.readers.video.recorder import Recorder
from assistant.readers.video.recording import TABLE_CAMERA, Recorded, Recording, is_recording
from assistant.readers.video.watcher import Frame
from tests.readers.video.clips import (
    Heard,
    Shade,
    ShadeWatcher,
    number_of,
    running,
    shade,
    shades,
    write_clip,
)
from tests.waiting import eventually

ROOMY = 1 << 30


def record(recording, numbers, fps=10):
    """In batches that fit the recorder's queue, so that none is dropped. Each becomes a segment."""
    for first in range(0, len(numbers), 20):
        recorder = Recorder(recording, TABLE_CAMERA)
        for number in numbers[first : first + 20]:
            recorder.add(Frame(shade(number), recording.origin + number / fps))
        recorder.close()


def replayed(path):
    return Heard(watch(Video(path), ShadeWatcher()))


def test_a_live_camera_records_masked_frames_at_their_own_times(tmp_path):
    recording = Recording(tmp_path / "recordings", ROOMY)
    with running(Camera(str(write_clip(tmp_path / "a.mp4", 25)), shades(), recording=recording)) as live:
        eventually(lambda: "ended" in live.problems())
    frames = list(Video(tmp_path / "recordings").frames())
    assert [number_of(frame.image) for frame in frames] == list(range(25))
    assert [f.at + recording.origin for f in frames] == pytest.approx(
        [s.at for s in live.of(Shade)[:25]], abs=0.001
    )
    assert max(frame.image[52:].max() for frame in frames) < 30
    assert recording.take.stat().st_mode & 0o077 == 0


def test_a_segment_left_open_by_a_crash_still_plays(tmp_path):
    recording = Recording(tmp_path / "l'été | 1", ROOMY)
    with running(
        Camera(str(write_clip(tmp_path / "a.mp4", 900, fps=60)), shades(), recording=recording)
    ) as live:
        eventually(lambda: len(live.numbers()) > 150)
        os.kill(live.of(Shade)[0].pid, signal.SIGKILL)
        eventually(lambda: len(list(recording.take.glob("*.avi"))) == 2)
    heard = replayed(recording.take)
    assert len([number for number in heard.numbers() if number < 150]) > 100
    assert heard.numbers()[:-1] == sorted(heard.numbers()[:-1])


def test_a_lost_segment_is_a_gap_and_the_rest_plays(tmp_path):
    recording = Recording(tmp_path, ROOMY)
    record(recording, range(60))
    (recording.take / "table-camera-000001.avi").write_bytes(b"")
    heard = replayed(tmp_path)
    assert heard.numbers() == [*range(20), *range(40, 60), -1]
    assert [gap.at for gap in heard.of(Gap)] == [4.0]


def test_the_quota_takes_the_oldest_footage_and_its_keys(tmp_path):
    old = Recording(tmp_path, ROOMY)
    record(old, range(40))
    recording = Recording(tmp_path, 300_000)
    recording.key("bet 1 10", recording.origin + 1)
    recording.key("stand", recording.origin + 39)
    record(recording, range(400))
    assert 150_000 < sum(file.stat().st_size for file in tmp_path.glob("*/*")) <= 300_000
    assert not old.take.exists()
    kept = replayed(tmp_path).numbers()[:-1]
    assert kept == list(range(kept[0], 400))
    assert Recorded(tmp_path).keys() == [(39, "stand")]


def test_takes_play_one_after_the_other_on_one_clock(tmp_path):
    for line in ("bet 1 10", "stand"):
        recording = Recording(tmp_path, ROOMY, rules="{}")
        recording.key(line, recording.origin + 0.5)
        record(recording, range(11))
    recorded = Recorded(tmp_path)
    assert recorded.keys() == [(0.5, "bet 1 10"), (3.5, "stand")]
    assert [seen.at for seen in replayed(tmp_path).of(Shade) if seen.number == 5] == [0.5, 3.5]
    assert (recorded.cameras, recorded.rules, recorded.layout) == ({TABLE_CAMERA}, "{}", None)


def test_takes_with_different_layouts_are_replayed_apart(tmp_path):
    layout = tmp_path / "layout.toml"
    for text in ("frame = [1, 1]", "frame = [2, 2]"):
        layout.write_text(text)
        recording = Recording(tmp_path / "recordings", ROOMY, layout)
        record(recording, range(5))
    assert Recorded(recording.take).layout.read_text() == "frame = [2, 2]"
    with pytest.raises(BadInput, match="changed between takes"):
        Recorded(tmp_path / "recordings")


def test_a_torn_key_is_dropped_and_a_malformed_one_is_named(tmp_path, caplog):
    take = Recording(tmp_path, ROOMY).take
    (take / "keys.txt").write_text("1.000 bet 1 10\n2.000 bet 2 1")
    assert Recorded(take).keys() == [(1, "bet 1 10")]
    assert "line 2: left out" in caplog.text
    (take / "keys.txt").write_text("1.000 bet 1 10\nstand\n")
    with pytest.raises(BadInput, match=r"keys\.txt, line 2"):
        Recorded(take).keys()


@pytest.mark.parametrize(
    ("manifest", "cause"), [("[", "damaged"), (json.dumps({"version": 2, "rules": None}), "later version")]
)
def test_a_take_that_cannot_be_understood_is_refused(tmp_path, manifest, cause):
    assert not is_recording(tmp_path)
    (tmp_path / "take.json").write_text(manifest)
    assert is_recording(tmp_path)
    with pytest.raises(BadInput, match=cause):
        Recorded(tmp_path)


def test_a_disk_that_refuses_is_a_warning_and_the_camera_reads_on(tmp_path):
    (tmp_path / "recordings").write_text("a file is in the way")
    recording = Recording(tmp_path / "recordings", ROOMY)
    recording.key("stand", recording.origin)
    with running(
        Camera(str(write_clip(tmp_path / "a.mp4")), shades(), recording=recording, loop=True)
    ) as heard:
        eventually(lambda: "recording" in heard.problems())
        seen = len(heard.numbers())
        eventually(lambda: len(heard.numbers()) > seen)


def test_a_take_keeps_the_house_deck_and_how_doubles_were_shown(tmp_path):
    (tmp_path / "deck.npz").write_bytes(b"learnt")
    take = Recording(tmp_path / "a", ROOMY, house_deck=tmp_path / "deck.npz", double_sideways=False).take
    (tmp_path / "deck.npz").unlink()
    assert (Recorded(take).house_deck.read_bytes(), Recorded(take).double_sideways) == (b"learnt", False)
    plain = Recorded(Recording(tmp_path / "b", ROOMY).take)
    assert (plain.house_deck, plain.double_sideways) == (None, True)
