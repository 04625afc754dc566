import json
import os
import subprocess
import sys

import cv2
import numpy as np
import pytest
from PIL import Image

from assistant.readers.recognition.photos import load_photo
from calibration.training.designs import own_design
from tests.cli.typed import refusal, run
from tests.readers.recognition.felt import felt, lay, studio_fan

PICTURE = lay(lay(felt(), "AS", 110, 120, 10), "TH", 330, 220, -30)
PHOTO = Image.fromarray(PICTURE[..., ::-1])


@pytest.fixture
def photo(tmp_path):
    PHOTO.save(tmp_path / "hand.jpg", quality=90)
    return tmp_path / "hand.jpg"


def cards(path):
    return [(card["card"], card["sure"]) for card in json.loads(run("read", path, "--json").stdout)["cards"]]


def test_json_has_a_line_for_each_file_and_jokers_apart(photo, tmp_path):
    cv2.imwrite(tmp_path / "joker.png", lay(felt(), own_design().joker(), 240, 180, 0, 220))
    hand, joker = map(json.loads, run("read", photo, tmp_path / "joker.png", "--json").stdout.splitlines())
    assert hand["file"] == str(photo)
    ace = hand["cards"][0]
    assert (ace["card"], ace["sure"]) == ("AS", True)
    assert (ace["confidence"], ace["x"], ace["y"]) == pytest.approx((1, 110, 120), rel=0.03)
    assert (len(hand["cards"]), joker["cards"], len(joker["jokers"])) == (2, [], 1)


def test_people_get_a_plain_line(photo, tmp_path):
    cv2.imwrite(tmp_path / "felt.png", felt())
    assert (
        run("read", photo, tmp_path / "felt.png").stdout == f"{photo}: AS TH\n{tmp_path}/felt.png: no cards\n"
    )


def test_a_covered_suit_is_left_open_and_card_is_still_a_whole_card(tmp_path):
    cv2.imwrite(path := tmp_path / "fan.png", studio_fan("KH", "4D"))
    assert run("read", path).stdout == f"{path}: 4D; not sure of K*\n"
    king, four = json.loads(run("read", path, "--json").stdout)["cards"]
    assert (king["face"], king["sure"], four["face"]) == ("K*", False, "4D")
    assert king["card"] in {"KS", "KH", "KD", "KC"}


def test_a_mirrored_picture_is_said_to_be_so(photo, tmp_path):
    cv2.imwrite(path := tmp_path / "webcam.png", cv2.flip(PICTURE, 1))
    assert run("read", path).stdout == f"{path}: TH AS; the picture is mirrored\n"
    lines = run("read", path, photo, "--json").stdout.splitlines()
    assert [json.loads(line)["mirrored"] for line in lines] == [True, False]


def test_annotated_pictures_overwrite_nothing(photo, tmp_path):
    run("read", photo, photo, "--annotate", tmp_path / "marked")
    first, _ = sorted((tmp_path / "marked").iterdir())
    assert cv2.absdiff(load_photo(first), PICTURE)[100:140, 90:130].mean() > 20


def test_a_folder_that_cannot_be_made_is_named(photo):
    assert refusal("read", photo, "--annotate", photo / "marked").startswith(f"{photo}/marked: cannot save")


def test_a_phone_held_upright_gives_an_upright_picture(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    PHOTO.rotate(90, expand=True).save(tmp_path / "phone.jpg", exif=exif, quality=95)
    assert cv2.absdiff(load_photo(tmp_path / "phone.jpg"), PICTURE).mean() < 3


@pytest.mark.parametrize(
    ("name", "mode"),
    [("a.png", "RGBA"), ("a.gif", "P"), ("a.JPG", "CMYK"), ("a.webp", "RGB"), ("café 1.tif", "RGB")],
)
def test_other_formats_read_the_same(tmp_path, name, mode):
    PHOTO.convert(mode).save(tmp_path / name)
    assert cards(tmp_path / name) == [("AS", True), ("TH", True)]


def test_sixteen_bit_grey_keeps_its_tones(tmp_path):
    grey = cv2.cvtColor(PICTURE, cv2.COLOR_BGR2GRAY)
    cv2.imwrite(tmp_path / "deep.png", grey.astype(np.uint16) * 257)
    assert np.array_equal(load_photo(tmp_path / "deep.png")[..., 0], grey)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "no such file"),
        (lambda path: path.write_bytes(b""), "the file is empty"),
        (lambda path: path.write_bytes(path.read_bytes()[:4000]), "the picture is cut short"),
        (lambda path: path.write_text("bet 1 10"), "this is not a picture"),
        (lambda path: path.write_bytes(b"\0\0\0\x18ftypheic" + bytes(40)), "HEIC pictures cannot be read"),
        (lambda path: Image.new("1", (12_000, 11_000)).save(path, "PNG"), "the picture is over the limit"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(photo, spoil, cause):
    spoil(photo)
    assert refusal("read", photo).startswith(f"{photo}: {cause}")


def test_reading_leaves_an_empty_home_folder_empty(photo, tmp_path):
    """Left to itself, onnxruntime queues telemetry there."""
    (home := tmp_path / "home").mkdir()
    # Not this process's environment, in which telemetry is already off.
    environment = {"HOME": str(home), "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-m", "assistant", "read", photo]
    assert subprocess.check_output(command, env=environment, text=True) == f"{photo}: AS TH\n"
    assert list(home.rglob("*")) == []
