"""A recorder's footage of a rendered table, with a clock burned in over the felt."""

from dataclasses import replace

import cv2

from assistant.cards import Card
from assistant.readers.table_camera.camera import table_sightings
from assistant.readers.table_camera.sightings import FeltSeen
from calibration.footage.table_film import Film, Moment
from calibration.footage.table_scene import Piece, Scene
from calibration.training.designs import own_design
from tests.readers.video.clips import export

FPS = 5
SCENE = Scene(own_design(), boxes=3, size=(1280, 720))
KING = Card.parse("KH")


def with_a_clock(image, number):
    text, image = f"CAM 7  23:59:{number / FPS:05.2f}", image.copy()
    for colour, width in ((0, 0, 0), 8), ((255, 255, 255), 3):
        cv2.putText(image, text, (330, 500), cv2.FONT_HERSHEY_SIMPLEX, 1.1, colour, width, cv2.LINE_AA)
    return image


def test_an_empty_table_is_passed_over_and_its_clock_is_neither_card_nor_cover(tmp_path):
    film = Film(SCENE)
    empty = film.frame(Moment()).copy()
    dealt = film.frame(Moment((Piece(KING, SCENE.point(2, 700)),)))
    frames = (with_a_clock(dealt if 21 <= n / FPS < 23 else empty, n) for n in range(28 * FPS))
    path = export(tmp_path / "a.mp4", frames, FPS, key_every=4 * FPS)
    layout = replace(SCENE.layout(), index_height=10)

    reports = list(table_sightings(path, layout))

    assert all(isinstance(report, FeltSeen) for report in reports)
    assert [report.at for report in reports if 5 < report.at < 19] == [8, 12, 16]
    assert all(report.unobstructed == set(layout.areas) for report in reports if report.at < 21)
    assert {(card.guess, card.spot.area) for report in reports for card in report.cards} == {(KING, 2)}
    assert 21 < next(report.at for report in reports if report.cards) < 21.7
