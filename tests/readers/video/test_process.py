import logging
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import cv2
import numpy as np
import pytest

from assistant.readers.shoe_camera.camera import ShoeCamera
from assistant.readers.sightings import Gap, Health, PassAbandoned
from assistant.readers.video.process import Camera
from assistant.readers.video.settings import CameraSettings
from tests.readers.video.clips import NetworkCamera, Shade, running, shades, write_clip
from tests.waiting import eventually


@pytest.fixture
def network_camera():
    with NetworkCamera() as server:
        yield server


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def test_a_file_plays_once_and_no_faster_than_real_time(tmp_path):
    camera = Camera(str(write_clip(tmp_path / "a.mp4", 30)), shades())
    with running(camera) as heard:
        eventually(lambda: "ended" in heard.problems())
        assert time.monotonic() - camera.origin > 0.95
    assert heard.numbers() == [*range(30), -1]
    assert heard.problems() == ["starting", "", "ended"]
    assert not alive(heard.of(Shade)[0].pid)


def test_a_looped_file_starts_again_with_no_gap(tmp_path):
    with running(Camera(str(write_clip(tmp_path / "a.mp4", 10)), shades(), loop=True)) as heard:
        eventually(lambda: len(heard.numbers()) > 25)
    assert heard.numbers()[:25] == [n % 10 for n in range(25)]
    assert not heard.of(Gap)


def test_a_file_that_is_read_late_says_so_and_loses_no_frame(tmp_path):
    with running(Camera(str(write_clip(tmp_path / "a.mp4", 10)), shades(), loop=True)) as heard:
        child = eventually(lambda: heard.of(Shade))[0].pid
        os.kill(child, signal.SIGSTOP)
        eventually(lambda: "frozen" in heard.problems())
        os.kill(child, signal.SIGCONT)
        eventually(lambda: any("read late" in health.detail for health in heard.of(Health)))
    assert heard.numbers() == [n % 10 for n in range(len(heard.numbers()))]


def test_a_snapshot_is_the_watchers_preview_unless_asked_for_raw(tmp_path):
    camera = Camera(str(write_clip(tmp_path / "a.mp4")), shades(), loop=True)
    assert camera.snapshot() is None
    with running(camera):
        eventually(lambda: camera.fps)
        pictures = [eventually(lambda raw=raw: camera.snapshot(raw)) for raw in (False, True)]
    assert [len(cv2.imdecode(np.frombuffer(picture, np.uint8), 1)) for picture in pictures] == [16, 64]
    assert (camera.size, camera.fps) == ((96, 64), pytest.approx(30))


def test_an_absent_usb_camera_is_named():
    with running(Camera("987")) as heard:
        eventually(lambda: "absent" in heard.problems())
    assert "USB camera 987" in heard.of(Health)[-1].detail


def test_a_watcher_that_cannot_be_built_says_why(tmp_path):
    with running(ShoeCamera(str(write_clip(tmp_path / "a.mp4")), house_deck=tmp_path / "deck.npz")) as heard:
        eventually(lambda: "fault" in heard.problems())
    assert "deck.npz" in heard.of(Health)[1].detail


@pytest.mark.parametrize(
    ("mishap", "problem"), [("unplugged", "absent"), ("silent", "frozen"), ("frozen", "frozen")]
)
def test_a_failed_camera_is_noticed_and_its_return_flags_a_gap(
    network_camera, caplog, capfd, mishap, problem
):
    caplog.set_level(logging.DEBUG)
    camera = Camera(CameraSettings(source=network_camera.address, delay=0), shades(), longest_gap=0.5)
    with running(camera) as heard:
        eventually(heard.numbers)
        network_camera.state = mishap
        eventually(lambda: problem in heard.problems())
        gaps = len(heard.of(Gap))
        network_camera.state = "well"
        eventually(lambda: not camera.health.can_lose_cards and len(heard.of(Gap)) > gaps)
        if mishap == "frozen":
            eventually(lambda: camera.health.state == "ok")
        else:  # A new connection may be later than the old.
            eventually(lambda: "cannot be checked" in camera.health.detail)
    assert "hunter2" not in f"{heard} {caplog.text} {capfd.readouterr()}"


@pytest.mark.parametrize(("blow", "problem"), [(signal.SIGKILL, "fault"), (signal.SIGSTOP, "frozen")])
def test_a_dead_or_hung_process_is_replaced_and_repeats_nothing(tmp_path, blow, problem):
    clip = write_clip(tmp_path / "a.mp4", 600, fps=15)
    with running(Camera(str(clip), shades(True), longest_gap=0.25)) as heard:
        first = eventually(lambda: heard.of(Shade))[0].pid
        os.kill(first, blow)
        eventually(lambda: heard.of(Shade)[-1].pid != first)
    assert problem in heard.problems()
    assert heard.of(Gap)
    assert heard.of(PassAbandoned)[0].id == 7
    assert heard.numbers() == sorted(set(heard.numbers()))
    assert not alive(first)


def test_a_process_that_was_only_held_up_is_kept(tmp_path):
    camera = Camera(str(write_clip(tmp_path / "a.mp4")), shades(), loop=True)
    with running(camera) as heard:
        eventually(lambda: camera.health.state == "ok")
        child = heard.of(Shade)[0].pid
        os.kill(child, signal.SIGSTOP)
        eventually(lambda: camera.health.problem == "frozen")
        os.kill(child, signal.SIGCONT)
        eventually(lambda: camera.health.state == "ok")
    assert {seen.pid for seen in heard.of(Shade)} == {child}


TABLE = """
import sys, time
from assistant.readers.video.process import Camera
from tests.readers.video.clips import ShadeWatcher
Camera(sys.argv[1], ShadeWatcher, loop=True).start(
    lambda seen: hasattr(seen, "pid") and print(seen.pid, flush=True)
)
time.sleep(60)
"""


def test_the_process_does_not_outlive_a_killed_table(tmp_path):
    command = [sys.executable, "-c", f"import os, sys; sys.path.append(os.getcwd()){TABLE}"]
    root = Path(__file__).parents[3]
    with subprocess.Popen(
        [*command, write_clip(tmp_path / "a.mp4")], stdout=subprocess.PIPE, cwd=root
    ) as table:
        child = int(table.stdout.readline())
        assert alive(child)
        table.kill()
    eventually(lambda: not alive(child))


def test_the_tables_own_process_loads_no_opencv():
    script = "import sys, assistant.readers.shoe_camera.camera as c; c.ShoeCamera('0'); print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert not {"cv2", "numpy", "onnxruntime"} & set(modules.split())
