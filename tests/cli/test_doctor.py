import socket

import numpy as np
import pytest

from assistant.cli.doctor_checks import examine
from assistant.readers.serial.simulator import Simulator
from assistant.readers.video.files import writer
from tests.cli.typed import run
from tests.pit.sync.test_lost_journals import play_a_night
from tests.readers.video.clips import shade
from tests.readers.video.rtsp import encode


def doctor(folder, text):
    (folder / "house.toml").write_text(text)
    result = run("doctor", "--config", folder / "house.toml")
    lines = [line.partition(" ") for line in result.stdout.splitlines()]
    return result.exit_code, {rest.strip().split(":")[0]: grade for grade, _, rest in lines}, result.stdout


@pytest.fixture
def dead_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def test_working_devices_pass_and_nothing_is_created(tmp_path):
    clip = writer(tmp_path / "clip.avi", 30, (320, 240))
    for frame in np.random.default_rng(0).integers(0, 255, (30, 240, 320, 3), np.uint8):
        clip.write(frame)
    clip.release()
    with Simulator() as shoe:
        text = f"port = 0\n[[tables]]\ntable_camera = 'clip.avi'\nshoe.port = '{shoe.settings.port}'"
        status, grades, said = doctor(tmp_path, text)
    assert (status, grades["table 1, shoe"], grades["table 1, layout"]) == (0, "ok", "warn")
    assert "320×240" in said
    assert not (tmp_path / "data").exists()


@pytest.mark.filterwarnings("ignore::DeprecationWarning:serial.rfc2217")
def test_a_converter_that_is_slow_to_fail_is_waited_for(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as raw:
        port = f"rfc2217://127.0.0.1:{raw.getsockname()[1]}?timeout=2"
        _, grades, said = doctor(tmp_path, f"port = 0\n[[tables]]\nshoe.port = '{port}'")
    assert (grades["table 1, shoe"], "does not negotiate" in " ".join(said.split())) == ("FAIL", True)


def test_each_fault_is_named_and_no_password_is(tmp_path, dead_port):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, grades, said = doctor(
            tmp_path,
            f"""
            data = "house.toml/data"
            port = {taken.getsockname()[1]}
            database = "postgresql://pit:hunter2@127.0.0.1:{dead_port}/floor"
            [[tables]]
            rules = "montmatre"
            shoe.port = "{tmp_path}/ttyUSB0"
            table_camera = "rtsp://admin:hunter2@127.0.0.1:{dead_port}/felt"
            """,
        )
    failed = {subject.removeprefix("table 1, ") for subject, grade in grades.items() if grade == "FAIL"}
    assert (status, failed) == (1, {"disk", "network", "database", "rules", "shoe", "table camera"})
    assert "hunter2" not in said


@pytest.mark.parametrize("key_every", [1, 12])
def test_a_stream_is_given_its_true_rate_however_rare_its_key_frames(tmp_path, rtsp_camera, key_every):
    link = rtsp_camera(encode(tmp_path / "a.mp4", map(shade, range(120)), 10, key_every), lead_in=12)
    status, grades, said = doctor(tmp_path, f"port = 0\n[[tables]]\nshoe_camera = '{link.address}'")
    assert (status, grades["table 1, shoe camera"]) == (0, "warn")
    assert "at 10 frames a second, which is too few" in " ".join(said.split())


@pytest.mark.parametrize(("setting", "grade"), [("", "warn"), (", delay = 0.2", "ok")])
def test_a_network_camera_needs_its_delay(tmp_path, rtsp_camera, setting, grade):
    link = rtsp_camera(encode(tmp_path / "a.mp4", map(shade, range(25)), 25, 1), lead_in=1)
    text = f"port = 0\n[[tables]]\nshoe_camera = {{ source = '{link.address}'{setting} }}"
    assert doctor(tmp_path, text)[1]["table 1, shoe camera"] == grade


def test_the_devices_of_a_running_table_are_left_alone(tmp_path, serve):
    port = serve().url.rsplit(":")[-1]
    status, _, said = doctor(tmp_path, f"port = {port}\n[[tables]]\nshoe.port = '{tmp_path}/ttyUSB0'")
    assert status == 0
    assert "not opened, since the table is running" in said


def test_a_damaged_pit_fails_with_its_remedy(config):
    config.data.mkdir()
    (config.data / "pit.sqlite").write_bytes(b"\xa5" * 4096)
    verdict, words = dict(examine(config.model_copy(update={"port": 0})))["database"]
    assert verdict == "FAIL" and "move pit.sqlite* away" in words


@pytest.mark.parametrize("fate", ["deleted", "emptied", "begun again"])
def test_a_journal_that_the_pit_knows_fails_once_it_is_gone(serve, config, fate):
    def finding():
        return dict(examine(config.model_copy(update={"port": 0})))["table 1, journal"]

    play_a_night(serve, config)
    assert finding()[0] == "ok"
    for file in config.folder_of("1").glob("journal.sqlite*"):
        file.write_bytes(b"") if fate == "emptied" else file.unlink()
    if fate == "begun again":
        play_a_night(serve, config)
    verdict, words = finding()
    assert verdict == "FAIL" and "the pit holds" in words and "restore a backup" in words
