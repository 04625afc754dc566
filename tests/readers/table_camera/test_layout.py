from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from assistant.errors import BadInput
from assistant.readers.table_camera.layout import DEALER, Layout, middle

EXAMPLES = sorted((Path(__file__).parents[3] / "calibration/layouts").glob("*.toml"))
TEXT = """frame = [1920, 1080]
dealer = [[780, 110], [1470, 110], [1470, 310], [780, 310]]

[boxes]
1 = [[1620, 350], [1449, 460], [1643, 833], [1881, 678]]
2 = [[1449, 460], [1261, 536], [1380, 939], [1643, 833]]
"""
SPOTS = "[spots]\n1 = [1840, 880, 52]\n"


@pytest.fixture
def load(tmp_path):
    def load(text=TEXT, encoding="utf-8"):
        (tmp_path / "layout.toml").write_text(text, encoding)
        return Layout.load(tmp_path / "layout.toml")

    return load


def test_a_card_belongs_to_the_area_that_holds_its_centre_at_any_frame_size(load):
    points = [(1000, 200), (1650, 600), (1400, 700), (100, 100)]
    assert [load().area_at(point) for point in points] == [DEALER, 1, 2, None]
    assert [load().scaled(960, 540).area_at((x / 2, y / 2)) for x, y in points] == [DEALER, 1, 2, None]


def test_what_calibration_learnt_is_saved_and_loaded(load, tmp_path):
    layout = replace(load(), index_height=13.5, outline=((0, 0), (1900, 0), (1900, 1000), (0, 1000)))
    layout = layout.with_felt(np.full((1080, 1920, 3), 90, np.uint8))
    layout.save(tmp_path / "saved.toml")
    assert Layout.load(tmp_path / "saved.toml") == layout


def test_spots_are_saved_scaled_and_kept_inside_the_mask(load, tmp_path):
    layout = load(TEXT + SPOTS)
    layout.save(tmp_path / "saved.toml")
    assert Layout.load(tmp_path / "saved.toml").spots == {1: (1840, 880, 52)}
    assert layout.scaled(960, 540).spots == {1: (920, 440, 26)}
    assert layout.mask()[960, 1880] and not load().mask()[960, 1880]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1 =", "3 =", "spot 3 has no box 3"),
        ("1 =", "2 =", "spot 2 lies nearer to box 1"),
        ("1 =", "D =", "'D' is not a box"),
        (", 52", "", r"line 7: spot 1 must be \[x, y, radius\]"),
        ("52", "900", "spot 1 needs a radius from 4 to 270"),
        ("1840", "2840", "spot 1 lies outside the frame"),
    ],
)
def test_a_bad_spot_is_named(load, old, new, message):
    with pytest.raises(BadInput, match=message):
        load(TEXT + SPOTS.replace(old, new))


def test_a_file_as_windows_saves_it_gives_the_same_layout(load):
    assert load(TEXT.replace("\n", "\r\n").replace("boxes", "Boxes"), "utf-16") == load()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("dealer", "daeler", "line 2: unknown key 'daeler'; did you mean 'dealer'"),
        ("frame = [1920, 1080]", "", "'frame' is missing"),
        ("[1920, 1080]", "[1920, nan]", "line 1: frame must be"),
        ("[1920, 1080]", "[640, 480]", "line 2: dealer lies outside the frame"),
        ("2 = ", "8 = ", "line 6: '8' is not a box"),
        ("[1261, 536], [1380, 939], ", "", "line 6: box 2 must be a list of 3"),
        ("[1470, 310], [780, 310]", "[780, 310], [1470, 310]", "line 2: dealer has no room"),
        ("[1261, 536], [1380, 939], [1643, 833]", "[1643, 833], [1881, 678], [1620, 350]", "on top of box 1"),
        ("\n\n", '\nfelt = "AAAA"\n', "line 3: the picture of the felt is damaged"),
        ("\n\n", "\nversion = 2\n", "upgrade"),
        ("[boxes]", "[boxes]\nindex_height = 12", "must come before"),
    ],
)
def test_a_faulty_layout_is_refused_with_its_line_and_cause(load, old, new, message):
    with pytest.raises(BadInput, match=rf"layout\.toml.*{message}"):
        load(TEXT.replace(old, new))


def test_every_example_loads_and_its_mask_holds_its_areas():
    assert len(EXAMPLES) >= 3
    for layout in map(Layout.load, EXAMPLES):
        assert all(layout.mask()[round(y), round(x)] for x, y in map(middle, layout.areas.values()))
