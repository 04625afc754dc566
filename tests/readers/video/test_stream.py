"""Network cameras: H.264 through a real RTSP server, and Motion JPEG over HTTP."""

import logging
import time
from urllib.parse import quote

import numpy as np
import pytest

from assistant.readers.sightings import Gap, Health, SeenUpTo
from assistant.readers.video.process import Camera
from assistant.readers.video.settings import CameraSettings
from tests.readers.video.clips import NetworkCamera, Shade, running, shade, shades
from tests.readers.video.rtsp import PASSWORD, Link, encode, make_certificate
from tests.waiting import eventually

FPS = 20
LAP = 2  # Seconds, after which the footage starts again.


@pytest.fixture(scope="module")
def footage(tmp_path_factory):
    return encode(tmp_path_factory.mktemp("footage") / "a.mp4", map(shade, range(LAP * FPS)), FPS, 1)


@pytest.fixture
def link(rtsp_camera, footage):
    return rtsp_camera(footage, lead_in=LAP)


def camera_at(address, delay=0.0, **settings):
    """As patient as a shoe camera, so that a busy computer makes it skip nothing."""
    return Camera(
        CameraSettings(source=address, delay=delay, **settings), shades(), longest_gap=1.0, patience=30
    )


def until_well(camera):
    eventually(lambda: camera.health.state == "ok")


def watch_for(camera, seconds):
    until = time.monotonic() + seconds
    eventually(lambda: camera.last_frame_at > until)


def steps(numbers, lap=1 << 12):
    return {step % lap for step in np.diff(numbers)}


def mistiming(link, seen):
    """Seconds from when the frame was taken to the time that it was given."""
    return (seen.at - link.sender.began - seen.number / FPS + LAP / 4) % LAP - LAP / 4


def test_a_frame_has_the_time_at_which_it_was_taken_on_the_clock_of_last_frame_at(link):
    link.delay = 1.0
    camera = camera_at(link.address, delay=1.0)
    with running(camera) as heard:
        until_well(camera)
        watch_for(camera, 1)
    assert mistiming(link, heard.of(Shade)[-1]) == pytest.approx(0, abs=0.3)
    assert camera.last_frame_at == heard.of(Shade)[-1].at


def test_a_stream_that_was_held_is_caught_up_with_every_frame_at_its_own_time(link):
    camera = camera_at(link.address)
    with running(camera) as heard:
        until_well(camera)
        before = len(heard.numbers())
        link.hold(2.5)
        watch_for(camera, 3)
        until_well(camera)
    assert steps(heard.numbers(), LAP * FPS) == {1}
    assert np.diff([seen.at for seen in heard.of(Shade)[before:]]) == pytest.approx(1 / FPS, abs=0.04)
    assert (link.connections, heard.of(Gap)) == (1, [])


def test_a_delay_that_grows_is_a_warning_until_it_goes(link):
    camera = camera_at(link.address)
    with running(camera) as heard:
        until_well(camera)
        link.delay = 1.0
        eventually(lambda: "has grown" in camera.health.detail)
        assert (camera.health.state, camera.health.problem) == ("warning", "delayed")
        assert mistiming(link, heard.of(Shade)[-1]) == pytest.approx(0, abs=0.3)
        link.delay = 0.0
        until_well(camera)


def test_a_delay_that_grew_while_the_connection_was_cut_is_found_out(link):
    camera = camera_at(link.address)
    with running(camera) as heard:
        until_well(camera)
        watch_for(camera, 10)  # The server first gives its time of day then.
        before = len(heard.of(Health))
        link.cut(0.5)
        eventually(lambda: camera.health.state == "down")
        link.delay = 1.0
        eventually(lambda: "has grown" in camera.health.detail)
        watch_for(camera, 0)
    assert mistiming(link, heard.of(Shade)[-1]) == pytest.approx(0, abs=0.3)
    since = heard.of(Health)[before:]
    assert "ok" not in [health.state for health in since]
    assert any(health.lossy and "being checked" in health.detail for health in since)


def test_a_connection_that_is_cut_before_any_time_of_day_comes_back_under_a_warning(link):
    camera = camera_at(link.address)
    with running(camera):
        until_well(camera)
        link.cut(0.3)
        link.delay = 1.2
        eventually(lambda: camera.health.state == "down")
        eventually(lambda: camera.health.state != "down")
        assert (camera.health.state, camera.health.problem) == ("warning", "delayed")


def cut_short(link):
    """A decoder may not notice bytes that are only changed, least of all in noise."""
    for _ in range(20):
        link.spoilers.put(lambda packet: packet[:2] + len(packet[4:24]).to_bytes(2) + packet[4:24])


@pytest.mark.parametrize("spoil", [Link.lose, cut_short])
def test_a_damaged_packet_is_a_warning_until_a_key_frame_comes_whole(link, spoil):
    camera = camera_at(link.address)
    with running(camera) as heard:
        until_well(camera)
        spoil(link)
        eventually(lambda: "damaged" in heard.problems())
        until_well(camera)
    assert all(health.can_lose_cards for health in heard.of(Health) if health.problem == "damaged")
    assert link.connections == 1


def test_key_frames_far_apart_are_waited_for_and_a_still_picture_between_them_is_not_frozen(
    rtsp_camera, tmp_path
):
    """The encoder drops a sensor's noise but for key frames, of which this camera sends one in 7 s."""
    still = [shade(number // (7 * FPS)) for number in range(14 * FPS)]
    link = rtsp_camera(encode(tmp_path / "still.mp4", still, FPS, 7), lead_in=14)
    camera = camera_at(link.address)
    with running(camera) as heard:
        until_well(camera)
        watch_for(camera, 5.5)
    assert (heard.problems(), link.connections) == (["starting", ""], 1)


def test_a_stalled_server_that_greets_each_connection_with_a_few_frames_stays_down(rtsp_camera, tmp_path):
    link = rtsp_camera(encode(tmp_path / "keys.mp4", map(shade, range(FPS)), FPS, 1 / FPS), lead_in=1)
    camera = camera_at(link.address)
    with running(camera) as heard:
        until_well(camera)
        link.most_packets = 40
        eventually(lambda: camera.health.problem == "frozen")
        told, seen = len(heard.of(Health)), len(heard.numbers())
        eventually(lambda: len(heard.numbers()) > seen + 2)
        assert {health.state for health in heard.of(Health)[told - 1 :]} == {"down"}
        link.most_packets = None
        eventually(lambda: camera.health.state != "down")


@pytest.mark.parametrize("password", [PASSWORD, quote(PASSWORD, safe="")])
def test_a_password_is_taken_as_it_is_typed_or_escaped(rtsp_camera, footage, password):
    address = rtsp_camera(footage, lead_in=LAP, private=True).address
    with running(camera_at(address.replace("//", f"//admin:{password}@"))) as heard:
        eventually(heard.numbers)
    assert heard.problems()[:2] == ["starting", ""]


def failure_of(address, **settings):
    camera = camera_at(address, **settings)
    with running(camera) as heard:
        eventually(lambda: camera.health.problem != "starting")
    assert not heard.numbers()
    return camera.health


def test_a_wrong_password_and_a_wrong_path_are_named(rtsp_camera, footage, caplog):
    caplog.set_level(logging.DEBUG)
    address = rtsp_camera(footage, lead_in=LAP, private=True).address
    refused = failure_of(address.replace("//", "//admin:hun#ter3@"))
    assert (refused.problem, "refuses the user name or the password" in refused.detail) == ("login", True)
    lost = failure_of(address.replace("//", f"//admin:{PASSWORD}@") + "x")
    assert "no stream at that path" in lost.detail
    assert "hun" not in f"{refused} {lost} {caplog.text}"


@pytest.fixture
def secure_address(rtsp_server, link):
    return f"rtsps://127.0.0.1:{rtsp_server.tls_port}/{link.sender.path}"


def test_a_cameras_own_certificate_is_named_as_the_cause_and_can_be_trusted(rtsp_server, secure_address):
    refused = failure_of(secure_address)
    assert (refused.problem, "self-signed" in refused.detail) == ("certificate", True)
    with running(camera_at(secure_address, certificate=rtsp_server.certificate)) as heard:
        eventually(heard.numbers)


def test_no_other_certificate_will_do(rtsp_server, secure_address, tmp_path):
    other = make_certificate(tmp_path, "camera")
    assert "this camera's" in failure_of(secure_address, certificate=other).detail
    assert "no certificate" in failure_of(secure_address, certificate=tmp_path / "camera.key").detail
    assert "no such file" in failure_of(secure_address, certificate=tmp_path / "gone.pem").detail


def test_a_port_that_speaks_only_tls_is_named(secure_address):
    assert "write rtsps://" in failure_of(secure_address.replace("rtsps", "rtsp")).detail


def test_a_port_that_does_not_speak_tls_is_named(link):
    assert "does not speak TLS" in failure_of(link.sender.address.replace("rtsp", "rtsps")).detail


@pytest.mark.parametrize(
    "spoil",
    [lambda whole: whole[:40], lambda whole: whole[: len(whole) // 2], lambda whole: bytes(len(whole))],
    ids=["its head alone", "half", "zeros"],
)
def test_one_damaged_jpeg_costs_that_picture_at_most(spoil):
    with NetworkCamera() as server, running(camera := camera_at(server.address)) as heard:
        until_well(camera)
        server.spoilers.append(spoil)
        eventually(lambda: not server.spoilers)
        watch_for(camera, 0.5)
        until_well(camera)
    assert steps(heard.numbers()) <= {1, 2}
    assert (server.connections, heard.of(Gap)) == (1, [])


def test_motion_jpeg_that_was_held_is_caught_up_but_doubted_since_it_has_no_timestamps():
    with NetworkCamera() as server, running(camera := camera_at(server.address)) as heard:
        until_well(camera)
        server.state = "held"
        eventually(lambda: "held up" in camera.health.detail)
        server.state = "well"
        watch_for(camera, 0.5)
    assert (steps(heard.numbers()), server.connections) == ({1}, 1)
    assert heard.of(Gap)


def test_motion_jpeg_whose_delay_grows_is_a_warning_until_it_catches_up():
    with NetworkCamera() as server, running(camera := camera_at(server.address)) as heard:
        until_well(camera)
        watch_for(camera, 5)
        for _ in range(15):
            server.delay += 0.1
            time.sleep(0.25)
        eventually(lambda: "has grown" in camera.health.detail)
        eventually(lambda: heard.of(SeenUpTo)[-1].unseen_delay >= 1.5)
        server.delay = 0.0
        until_well(camera)


def test_motion_jpeg_that_is_opened_again_may_be_later_or_prompter_than_it_was():
    with NetworkCamera() as device:
        camera = camera_at(device.address, delay=0.5)
        with running(camera) as heard:
            until_well(camera)
            device.state = "unplugged"
            eventually(lambda: camera.health.state == "down")
            device.state = "well"
            eventually(lambda: "cannot be checked" in camera.health.detail)
            watch_for(camera, 0)
    assert (heard.of(SeenUpTo)[-1].unseen_delay, heard.of(SeenUpTo)[-1].excess_delay) == (2, 0.5)
