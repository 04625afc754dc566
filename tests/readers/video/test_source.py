from urllib.parse import unquote, urlsplit

import pytest

from assistant.errors import BadInput
from assistant.readers.video.source import Source


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("0", "usb"),
        (" 2 ", "usb"),
        ("/dev/v4l/by-id/usb-cam-video-index0", "usb"),
        ("RTSP://camera.invalid/1", "stream"),
        ("clips/shoe.mp4", "file"),
        (r"C:\clips\me@table.mp4", "file"),
    ],
)
def test_a_source_is_known_by_its_form(text, kind):
    assert Source.parse(text).kind == kind


@pytest.mark.parametrize(
    "address",
    [
        "rtsp://admin:hunter2@camera.invalid/1",
        "rtsp://admin:a@b/c hunter2@camera.invalid/1",
        "http://camera.invalid/video?user=admin&pwd=hunter2",
        "rtsp://camera.invalid/user=admin_password=hunter2_channel=1",
    ],
)
def test_a_password_is_never_shown(address):
    source = Source.parse(address)
    assert "hunter2" not in f"{source} {source!r} {source.scrub(f'could not open {address}')}"
    assert "camera.invalid" in str(source)


@pytest.mark.parametrize("password", ["a#b", "a?b", "a/b", "a@b", "a b+c", "a:b", "é[]", "12#4", "100%"])
def test_any_password_reaches_the_camera_as_it_was_typed(password):
    url = urlsplit(Source.parse(f"rtsp://admin:{password}@camera.invalid:554/1?x=2").url)
    assert (url.username, unquote(url.password)) == ("admin", password)
    assert (url.hostname, url.port, url.path, url.query) == ("camera.invalid", 554, "/1", "x=2")


@pytest.mark.parametrize(
    "text", ["", "rtps://admin:hunter2@camera.invalid", "admin:hunter2@camera.invalid/1", "rtsp:/a:hunter2@b"]
)
def test_a_mistyped_address_is_refused_without_its_password(text):
    with pytest.raises(BadInput, match="rtsp") as refusal:
        Source.parse(text)
    assert "hunter2" not in str(refusal.value)


def test_a_missing_file_is_refused_but_a_missing_camera_is_awaited(tmp_path):
    Source.parse("987").check()
    with pytest.raises(BadInput, match=r"gone\.mp4: no such file"):
        Source.parse(str(tmp_path / "gone.mp4")).check()
