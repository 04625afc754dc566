import logging
import os
import socket
import termios
import threading
from types import SimpleNamespace

import pytest
import serial
import serial.rfc2217

from assistant.readers.serial import port
from assistant.readers.serial.interpreter import Interpreter
from assistant.readers.serial.messages import Ignored
from assistant.readers.serial.settings import PROTOCOLS, SerialSettings
from assistant.readers.serial.simulator import Simulator
from assistant.readers.sightings import CutCard, Gap, Passed, Shuffled
from tests.readers.serial.support import PATIENCE, cards, until, watching

on_each_wire = pytest.mark.parametrize("tcp_port", [None, 0], ids=["pty", "socket"])


def dealt(watch, count):
    return [watch.next(Passed).card for _ in range(count)]


@on_each_wire
@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_every_protocol_deals_through_its_simulator(protocol, tcp_port, tmp_path):
    with Simulator(protocol, tcp_port=tcp_port) as device, watching(device.settings, tmp_path) as watch:
        assert device.wait_for_host()
        device.send("AS", "AS", "?", "10h")
        assert dealt(watch, 4) == [*cards("AS AS"), None, *cards("TH")]


@on_each_wire
def test_an_unplugged_device_is_reported_and_reopened_with_a_gap(tcp_port, tmp_path):
    with Simulator(tcp_port=tcp_port) as device, watching(device.settings, tmp_path) as watch:
        assert device.wait_for_host()
        device.write(b"2C\nA")
        assert dealt(watch, 1) == cards("2C")
        device.unplug()
        assert watch.health("down").problem == "absent"
        device.plug()
        assert device.wait_for_host()
        assert watch.next(Gap).reason == "reconnected"
        device.write(b"S\nKD\n")
        assert dealt(watch, 1) == cards("KD"), "halves from two connections make no card"


def test_a_converter_that_hangs_up_loses_nothing_that_it_sent(tmp_path):
    with Simulator(tcp_port=0) as device, watching(device.settings, tmp_path) as watch:
        assert device.wait_for_host()
        device.send("AS", "KD")
        device.unplug()
        assert dealt(watch, 2) == cards("AS KD")


def test_a_device_that_is_absent_at_first_is_waited_for(tmp_path):
    with watching(SerialSettings(port=str(tmp_path / "shoe")), tmp_path) as watch:
        assert "Plug the device in" in watch.health("down").detail
        with Simulator(link=tmp_path / "shoe"):
            watch.health("ok")


def test_shuffle_cut_and_fault_are_passed_on_without_faces(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    with Simulator() as device, watching(device.settings, tmp_path) as watch:
        assert device.wait_for_host()
        device.write(b"SHUFFLE\nCUT\ndebug: saw 9H\nERROR jam at QS\n2C\n")
        watch.next(Shuffled), watch.next(CutCard)
        assert watch.health("warning").detail == "jam at ••"
        watch.health("ok")
    assert "debug: saw" in caplog.text
    assert not any(face in caplog.text for face in ("9H", "QS", "2C"))


@pytest.mark.parametrize("face", ["S4", "10-h", "Ace of Spades", "rank=12", "04 06 b9 1a", "000101"])
def test_no_spelling_of_a_face_is_logged(face, caplog):
    caplog.set_level(logging.INFO)
    list(Interpreter().sightings(Ignored(f"Reader v1.2 saw {face}"), 0))
    assert caplog.messages == ["Ignored from the serial device: 'Reader v1.2 saw ••'"]


def test_a_wrong_baud_rate_says_what_to_do(tmp_path):
    with Simulator("beetek", baud=4800) as device:
        with watching(device.settings.model_copy(update={"baud": 9600}), tmp_path) as watch:
            assert device.wait_for_host()
            device.send("AS")
            health = watch.health("warning")
        assert health.problem == "baud"
        assert "listen" in health.detail


def test_a_busy_port_says_what_to_do_and_is_taken_once_free(tmp_path):
    with Simulator() as device:
        rival = serial.Serial(device.settings.port, exclusive=True)
        with watching(device.settings, tmp_path) as watch:
            health = watch.health("down")
            assert (health.problem, "Close it" in health.detail) == ("busy", True)
            rival.close()
            watch.health("ok")


def test_a_missing_permission_names_the_group(tmp_path):
    user, nobody = os.geteuid(), 65534
    with Simulator(link=tmp_path / "shoe") as device:
        (tmp_path / "shoe").chmod(0)
        os.seteuid(user or nobody)  # Root may open anything.
        try:
            closed = next(port.Port(device.settings).events(threading.Event()))
        finally:
            os.seteuid(user)
    assert (closed.problem, "dialout" in closed.advice) == ("permission", True)


def test_a_plain_file_is_no_port(tmp_path):
    (tmp_path / "notes").touch()
    with watching(SerialSettings(port=str(tmp_path / "notes")), tmp_path) as watch:
        assert "not a serial port" in watch.health("down").detail


@pytest.mark.parametrize(
    ("error", "problem", "retried"),
    [
        (termios.error(5, "Input/output error"), "absent", True),
        (
            serial.SerialException("could not open port 'COM3': PermissionError(13, 'Access is denied.')"),
            "busy",
            True,
        ),
        (serial.SerialException(13, "Permission denied"), "permission", True),
        (ValueError("Invalid baud rate"), "settings", False),
    ],
)
def test_only_a_configuration_error_ends_the_retries(monkeypatch, error, problem, retried):
    stop, attempts = threading.Event(), []

    def refuse(*_, **__):
        attempts.append(1)
        if len(attempts) == 2:
            stop.set()
        raise error

    monkeypatch.setattr(serial, "serial_for_url", refuse)
    [closed] = port.Port(SerialSettings(port="COM3")).events(stop)
    assert (closed.problem, len(attempts) > 1) == (problem, retried)


def test_an_adapter_is_found_under_its_new_name(tmp_path, monkeypatch):
    adapter = SimpleNamespace(device=str(tmp_path / "ttyUSB0"), vid=1, pid=2, serial_number="A7")
    monkeypatch.setattr(port, "comports", lambda: [adapter])
    with Simulator(link=tmp_path / "ttyUSB0") as old, watching(old.settings, tmp_path) as watch:
        watch.health("ok")
        old.unplug()
        adapter.device = str(tmp_path / "ttyUSB1")
        with Simulator(link=tmp_path / "ttyUSB1") as new:
            assert new.wait_for_host()
            new.send("AS")
            assert dealt(watch, 1) == cards("AS")


def test_a_pattern_is_acknowledged(tmp_path):
    with Simulator("pattern") as device, watching(device.settings, tmp_path):
        assert device.wait_for_host()
        device.send("AS")
        assert until(device.replies) == b"\x06"


@pytest.mark.filterwarnings("ignore::DeprecationWarning:serial.rfc2217")
def test_an_rfc2217_converter_is_set_up_probed_and_heard(tmp_path):
    line = serial.serial_for_url("loop://")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE)
        address = f"rfc2217://127.0.0.1:{listener.getsockname()[1]}"
        with watching(SerialSettings(port=address, baud=19200), tmp_path) as watch:
            host = listener.accept()[0]
            converter = serial.rfc2217.PortManager(line, SimpleNamespace(write=host.sendall))

            def negotiate():
                while data := host.recv(1024):
                    list(converter.filter(data))

            thread = threading.Thread(target=negotiate, daemon=True)
            thread.start()
            watch.health("ok")
            host.sendall(b"AS\n")
            assert (dealt(watch, 1), line.baudrate) == (cards("AS"), 19200)
            assert watch.shoe._port._device._socket.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
            host.shutdown(socket.SHUT_RDWR)
            assert watch.health("down").problem == "absent"
            thread.join(PATIENCE)
            host.close()
            listener.close()


def test_a_scanner_with_no_terminator_gives_its_cards(tmp_path):
    with Simulator("codes") as device, watching(device.settings, tmp_path) as watch:
        assert device.wait_for_host()
        for code, card in ((b"000101", "AS"), (b"000102", "2S")):
            device.write(code)
            assert dealt(watch, 1) == cards(card)


def test_codes_that_may_be_tags_are_played_as_barcodes_under_a_warning(tmp_path):
    (tmp_path / "hex.csv").write_text("code,card\nCA000108,8S\n")
    with Simulator("codes") as device:
        settings = device.settings.model_copy(update={"codes": tmp_path / "hex.csv"})
        with watching(settings, tmp_path) as watch:
            assert device.wait_for_host()
            device.write(b"CA000108\r")
            assert watch.next(Passed).tag is None
            assert "rfid = true or rfid = false" in watch.health("warning").detail


def test_a_flood_is_a_fault_whose_cards_are_not_played(tmp_path):
    with Simulator() as device, watching(device.settings, tmp_path) as watch:
        assert device.wait_for_host()
        device.write(b"AS\n" * 1000)
        played = 0
        while not isinstance(sighting := watch.queue.get(timeout=PATIENCE), Gap):
            played += isinstance(sighting, Passed)
        assert 120 <= played < 500
        assert watch.health("down").problem == "flood"
        assert watch.next(Gap).reason == "flood"
        watch.health("ok")
        device.send("KD")
        assert dealt(watch, 1) == cards("KD")


@pytest.mark.filterwarnings("ignore::DeprecationWarning:serial.rfc2217")
def test_a_raw_converter_at_an_rfc2217_address_is_named_as_such(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        with watching(SerialSettings(port=f"rfc2217://{address}?timeout=0.2"), tmp_path) as watch:
            while (health := watch.health("down")).problem != "settings":
                pass
    assert "does not negotiate RFC 2217" in health.detail
    assert f"socket://{address}" in health.detail
