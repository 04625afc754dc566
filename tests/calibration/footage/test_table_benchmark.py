"""The table benchmark's verdicts and spoiling, on which its figures rest."""

from random import Random

import pytest

from assistant.cards import Card
from assistant.game import PRESETS, Game, parse, report_of
from assistant.readers.recognition import Recognizer
from calibration.footage.table_film import Film, Moment
from calibration.footage.table_scene import Piece, Scene
from calibration.training.designs import own_design
from tests.benchmarks.table_spoiling import Spoiler
from tests.benchmarks.table_verdicts import DealtRound, judged

DEALT = "TS@1 9H@D KD@1 8C@D"


def report(cards):
    game = Game(PRESETS["italian"])
    for id, input in enumerate([*parse("bet 1 10"), *parse(cards)]):
        game.apply(input, id)
    return report_of(game.round)


def in_doubt(cards):
    return {**report(cards), "certain": False}


@pytest.mark.parametrize(
    ("reports", "verdict"),
    [
        ([report(DEALT)], "right and certain"),
        ([report("KD@1 9H@D TS@1 8C@D")], "right and certain"),
        ([in_doubt(DEALT)], "right but in doubt"),
        ([report("TS@1 9H@D QD@1 8C@D")], "WRONG AND CERTAIN"),
        ([report("TS@1 9H@D KH@1 8C@D")], "WRONG AND CERTAIN"),
        ([report("TS@1 9H@D KD@1")], "wrong and in doubt"),
        ([], "wrong and in doubt"),
        ([report(DEALT), report("TS@1")], "wrong and in doubt"),
        ([report(DEALT), report(DEALT)], "WRONG AND CERTAIN"),
    ],
)
def test_a_round_is_right_only_if_it_is_reported_once_with_its_own_cards(reports, verdict):
    assert judged(DealtRound(report(DEALT), reports=reports))["verdict"] == verdict


@pytest.mark.parametrize(
    ("final", "verdict"),
    [(report(DEALT + " 2C@D"), "flagged by name"), (in_doubt(DEALT), "in doubt"), (report(DEALT), "MISSED")],
)
def test_a_planted_error_is_missed_if_its_round_is_certain_and_does_not_name_it(final, verdict):
    assert judged(DealtRound(report(DEALT), "dealer_overdraw", [final]))["verdict"] == verdict


def test_half_of_the_spoilt_sightings_are_lost_and_half_come_late():
    spoiler = Spoiler(0.2, Random(1))
    at_once, late = spoiler.delivered(range(2000), now=0), spoiler.delivered([], now=3)
    assert (len(at_once), len(late)) == (pytest.approx(1600, abs=60), pytest.approx(200, abs=45))
    assert not set(at_once) & set(late)


def test_a_misnamed_index_is_as_sure_as_the_right_one():
    scene, six = Scene(own_design()), Card.parse("6S")
    picture = Film(scene).frame(Moment((Piece(six, (0, 300)),)))[560:800, 840:1080]
    reader = Recognizer()
    with Spoiler(1, Random(1)).misnaming():
        wrong = reader.indices(picture, 15)
    right = reader.indices(picture, 15)
    assert [index.card for index in right] == [six, six] and six not in [index.card for index in wrong]
    assert [index.confidence for index in wrong] == [index.confidence for index in right]
