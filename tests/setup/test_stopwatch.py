from math import inf

import pytest

from assistant.readers.sightings import Gap, PassAbandoned, PassBegan, Passed, SeenUpTo
from assistant.readers.table_camera.sightings import Arrival, FeltSeen, LyingCard, Spot
from assistant.setup.stopwatch import Stopwatch


def timed(*delays, in_use=0.0, ends=lambda at, id: Passed(at, id, None)):
    stopwatch = Stopwatch()
    for id, delay in enumerate(delays):
        stopwatch.press(pressed := 10.0 * id)
        stopwatch.hear(PassBegan(pressed + delay - in_use, id), in_use)
        stopwatch.hear(ends(pressed + delay - in_use + 0.5, id), in_use)
    return stopwatch


@pytest.mark.parametrize("in_use", [0.0, 0.5])
def test_the_delay_is_the_middle_of_three_tries_whatever_delay_is_in_use(in_use):
    assert timed(0.9, 1.1, 0.95, in_use=in_use).measured == 0.95


def test_there_is_none_until_three_tries_in_a_row_agree():
    assert [timed(*(1.0, 2.0, 1.0, 1.1, 1.2)[:count]).measured for count in (2, 3, 4, 5)] == [None] * 3 + [
        1.1
    ]


def test_a_press_that_trails_a_prompt_camera_gives_no_delay():
    assert timed(-0.1, -0.2, 0.05).measured == 0


def test_cards_that_come_quicker_than_the_camera_shows_them_give_no_delay():
    stopwatch = Stopwatch()
    for id in range(8):  # The camera is 1 s late, so each card shows just after the next press.
        stopwatch.press(pressed := 0.75 * id)
        if id:
            stopwatch.hear(PassBegan(pressed + 0.25, id), 0.0)
            stopwatch.hear(Passed(pressed + 0.5, id, None), 0.0)
    view = stopwatch.view(0.0, False, now=6.0)
    assert (view["tries"], view["measured"], view["press"]) == ([], None, "too_soon")


def test_a_delay_that_has_grown_is_measured_whole_though_frames_keep_their_true_times():
    stopwatch = Stopwatch()
    stopwatch.hear(SeenUpTo(0.0, 0.3, delay_has_grown=True, lateness=1.2), 0.3)
    for id in range(3):
        stopwatch.press(pressed := 10.0 * id)
        stopwatch.hear(PassBegan(pressed, id), 0.3)
        stopwatch.hear(Passed(pressed + 0.5, id, None), 0.3)
    assert stopwatch.measured == 1.5


@pytest.mark.parametrize(
    ("news", "measured"),
    [
        (SeenUpTo(40, lateness=0.1), 1.0),
        (SeenUpTo(40, lateness=1.3), None),
        (SeenUpTo(40, 1.0, excess_delay=0.8), None),
        (Gap(40, "the camera was blind"), None),
    ],
)
def test_a_measurement_cannot_be_kept_once_the_delay_may_have_changed(news, measured):
    (stopwatch := timed(1.0, 1.0, 1.0)).hear(news, 0.0)
    assert stopwatch.measured == measured


def test_a_hand_is_no_card_and_the_press_is_said_to_have_missed():
    view = timed(1.0, ends=PassAbandoned).view(0.0, False, now=6.0)
    assert (view["tries"], view["press"]) == ([], "missed")


def test_on_the_felt_each_new_card_is_timed_from_when_it_landed():
    stopwatch, cards = Stopwatch(), [LyingCard(9, Spot(0, 0, 0, 0), Arrival(-inf, 0.1), None)]
    for id in range(3):
        stopwatch.press(pressed := 10.0 * id)
        stopwatch.hear(FeltSeen(pressed + 0.1, tuple(cards)), 0.0)
        cards.append(LyingCard(id, Spot(1, 0, 0, 0), Arrival(pressed, pressed + 0.7), None))
        stopwatch.hear(FeltSeen(pressed + 1.5, tuple(cards)), 0.0)
    assert stopwatch.measured == 0.7
