import json
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from assistant.readers.serial.capture import replay_capture
from assistant.readers.serial.simulator import Simulator
from assistant.readers.sightings import Passed

COMMAND = Path(sys.executable).with_name("dealer-assistant")


@contextmanager
def running(*arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([COMMAND, *arguments], **pipes) as process:
        watchdog = threading.Timer(60, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            process.send_signal(signal.SIGTERM)
            process.wait()
            watchdog.cancel()


def report(process):
    return json.loads(process.stdout.readline())


def test_listen_reports_what_simulate_sends_and_records_it(tmp_path):
    with running("simulate", "beetek", "4S", "?", "--interval", "0") as device:
        port = device.stdout.readline().strip()
        with running(
            "listen", port, "--protocol", "beetek", "--json", "--record", tmp_path / "x"
        ) as listener:
            assert [report(listener) for _ in range(3)] == [
                {"event": "connected"},
                {"event": "card", "card": "4S"},
                {"event": "unread"},
            ]
            print("unplug", file=device.stdin, flush=True)
            assert report(listener)["event"] == "disconnected"
            print("plug kd", file=device.stdin, flush=True)
            assert [report(listener)["event"] for _ in range(3)] == ["connected", "gap", "card"]
    assert not Path(port).is_symlink()
    passed = [sighting for sighting in replay_capture(tmp_path / "x", None) if isinstance(sighting, Passed)]
    assert [str(sighting.card or "?") for sighting in passed] == ["4S", "?", "KD"]


def test_listen_finds_the_protocol_and_the_baud_rate():
    with (
        Simulator("angel-eye", baud=4800) as device,
        running("listen", device.settings.port, "--json") as listener,
    ):
        assert report(listener) == {"event": "connected"}
        device.send("AS")
        while report(listener) != {"event": "trying", "baud": 4800}:
            pass
        device.send("2S", "3S", "4S")
        last = json.loads(listener.stdout.readlines()[-1])
        assert last == {"event": "suggestion", "protocol": "angel-eye", "baud": 4800}
        assert listener.wait() == 0


def test_listen_takes_a_pattern_from_the_configuration(tmp_path):
    with Simulator() as device:
        (config := tmp_path / "house.toml").write_text(
            f'[[tables]]\nid = "1"\n[tables.shoe]\nport = "{device.settings.port}"\nprotocol = "pattern"\n'
            '[tables.shoe.pattern]\ncard = "#(?P<suit>.)(?P<rank>.)"\n'
        )
        with running("listen", device.settings.port, "--config", config) as listener:
            assert listener.stdout.readline() == "connected\n"
            device.write(b"#S4\n")
            assert listener.stdout.readline().split() == ["card", "4S"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["listen", "nothing", "--protocol", "betek"], "did you mean 'beetek'"),
        (["listen", "nothing", "--protocol", "pattern"], "--config"),
        (["listen", "socket://127.0.0.1", "--protocol", "lines"], "socket://HOST:PORT"),
        (["simulate", "beetek", "SHUFFLE"], "no message for SHUFFLE"),
    ],
)
def test_bad_arguments_get_one_message(arguments, complaint):
    result = subprocess.run([COMMAND, *arguments], capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert complaint in result.stderr


def test_ports_prefers_names_that_survive_a_replug(tmp_path, monkeypatch, capsys):
    from serial.tools import list_ports, list_ports_common

    from assistant.cli import ports

    (tmp_path / "usb-FTDI").symlink_to(tmp_path / "ttyUSB0")
    found = [list_ports_common.ListPortInfo(str(tmp_path / "ttyUSB0"))]
    monkeypatch.setattr(ports, "STABLE_NAMES", tmp_path)
    monkeypatch.setattr(list_ports, "comports", lambda: found)
    ports.ports()
    assert capsys.readouterr().out == f"{tmp_path / 'usb-FTDI'}\n"
