"""The truth that the networks learn from must say where things really are."""

import numpy as np
import pytest

from assistant.cards import Card
from assistant.readers.recognition import Recognizer
from assistant.readers.recognition.crops import moved, steps_between
from calibration.training.designs import own_design
from calibration.training.evaluate import outcomes
from calibration.training.scenes import Scene, Stage
from tests.readers.recognition.felt import felt


@pytest.fixture
def stage():
    stage = Stage(np.random.default_rng(1), felt(300, 300), held_out=False, squash=0.8, tilt_axis=0.5)
    stage.deal(own_design(), Card.parse("5D"), np.array([150, 140]), 0.7, 160)
    return stage


def verdicts(stage, cards):
    return [outcome.kind for outcome in outcomes(Scene(b"", stage.truth()), cards)]


def test_the_reader_finds_each_index_where_the_truth_puts_it(stage):
    indices = sorted(Recognizer().indices(stage.picture), key=lambda index: index.position[1])
    poses = np.array([(*index.position, np.radians(index.angle), index.index_height) for index in indices])
    assert np.abs(steps_between(poses, stage.truth()["pose"])).max() < 0.15


def test_a_covered_index_leaves_the_truth(stage):
    stage.lay(own_design().back(), stage.truth()["pose"][0, :2], 0, 110)
    assert stage.truth()["visible"].tolist() == [1]


def test_scoring_tells_each_kind_of_error_apart(stage):
    (seen,) = Recognizer().cards(stage.picture)
    assert verdicts(stage, [seen, seen]) == ["right", "doubled"]
    assert verdicts(stage, [seen.shifted(40, 0)]) == ["phantom", "missed"]


def test_a_step_between_poses_leads_from_one_to_the_other():
    poses, goals = np.random.default_rng(0).uniform((0, 0, -3, 8), (200, 200, 3, 40), (2, 50, 4))
    assert moved(poses, steps_between(poses, goals)) == pytest.approx(goals)
