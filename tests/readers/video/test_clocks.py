from random import Random

import pytest

from assistant.readers.video.clocks import ArrivalClock, StreamClock

NOON = 1_800_000_000


def connect(clock, start, seconds, late=lambda at: 0.0, day=NOON, pace=1.0):
    """Ten frames a second, with the time of day from the fifth second. Gives the last one's timing error."""
    clock.begin_connection()
    for tenth in range(10 * seconds):
        taken, stamp = start + tenth / 10, pace * tenth / 10
        clock.note(stamp, arrived := taken + late(taken), day + taken if day and tenth >= 50 else None)
    return clock.time_of(stamp, arrived) - taken


def test_a_delay_that_grows_and_lasts_for_an_hour_never_passes_for_the_usual_one():
    clock = StreamClock()
    assert connect(clock, 0, 3600, lambda at: min(at / 10, 1.0)) == pytest.approx(0, abs=0.01)
    assert clock.lateness == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("pace", [0.9999, 1.0001])
def test_a_camera_whose_quartz_is_fast_or_slow_stays_on_time_all_night(pace):
    clock = StreamClock()
    assert connect(clock, 0, 36_000, pace=pace) == pytest.approx(0, abs=0.01)
    assert (clock.lateness, clock.corrected) == pytest.approx((0, 0), abs=0.01)


def test_a_connection_that_began_late_says_by_how_much_once_it_has_caught_up():
    clock = StreamClock()
    assert connect(clock, 0, 10, lambda at: min(max(6 - at, 0), 1)) == pytest.approx(0, abs=0.01)
    assert clock.corrected == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("late", [0.0, 1.5])
def test_a_new_connection_is_unchecked_until_the_time_of_day_shows_how_late_it_is(late):
    clock = StreamClock()
    connect(clock, 0, 10)
    connect(clock, 12, 3, lambda at: late)
    assert clock.is_unchecked
    assert connect(clock, 18, 6, lambda at: late) == pytest.approx(0, abs=0.01)
    assert (clock.is_unchecked, clock.lateness) == (False, pytest.approx(late, abs=0.01))
    assert not clock.may_be_late


@pytest.mark.parametrize(
    ("start", "day"), [(60, NOON - 2), (12, NOON - 3600), (12, None)], ids=["rebooted", "reset", "silent"]
)
def test_a_time_of_day_that_cannot_be_compared_corrects_nothing_and_proves_nothing(start, day):
    clock = StreamClock()
    connect(clock, 0, 10)
    assert connect(clock, start, 15, day=day) == pytest.approx(0, abs=0.01)
    assert (clock.is_unchecked, clock.lateness) == (False, pytest.approx(0, abs=0.01))
    assert clock.may_be_late


@pytest.mark.parametrize(("seconds", "day"), [(3, NOON), (10, None)], ids=["cut early", "no time of day"])
def test_with_nothing_to_compare_them_with_all_connections_but_the_first_may_be_late(seconds, day):
    clock = StreamClock()
    connect(clock, 0, seconds, day=day)
    assert not clock.may_be_late
    for start in (12, 30):
        connect(clock, start, 15, lambda at: 1.2, day=day)
        assert clock.may_be_late


def test_a_process_that_replaces_another_has_nothing_to_compare_with():
    connect(clock := StreamClock(resumed=True), 0, 15)
    assert clock.may_be_late


def test_after_a_long_break_only_a_time_of_day_that_agrees_is_proof():
    clock = StreamClock()
    connect(clock, 0, 10)
    connect(clock, 60, 15, lambda at: 1.2)
    assert clock.may_be_late
    connect(clock, 80, 15)
    assert not clock.may_be_late


def test_frames_with_no_timestamps_that_come_in_a_rush_are_spread_out_again():
    clock = ArrivalClock()
    arrivals = [max(tenth / 10, 3.0) if tenth > 10 else tenth / 10 for tenth in range(31)]
    numbers = [clock.note(arrived) for arrived in arrivals]
    assert list(map(clock.time_of, numbers, arrivals)) == pytest.approx([n / 10 for n in range(31)])


def latenesses(late, seconds):
    """Of 30 frames a second with no timestamps, each up to 30 ms later still."""
    clock, random = ArrivalClock(), Random(1)
    for number in range(30 * seconds):
        clock.note(number / 30 + late(number / 30) + random.uniform(0, 0.03))
        yield clock.lateness


def test_a_delay_that_grows_with_no_timestamps_shows_in_the_rate_and_is_known_a_minute_later():
    found = list(latenesses(lambda at: min(max(at - 10, 0) * 0.4, 1.5), 75))
    assert found[15 * 30] == pytest.approx(1.5, abs=0.2)
    assert found[-1] > 0.5


def test_a_rush_makes_up_for_a_stall():
    found = list(latenesses(lambda at: 12 - at if 10 < at < 12 else 0, 14))
    assert (max(found), found[-1]) == pytest.approx((2, 0), abs=0.1)


def test_neither_jitter_nor_a_rush_at_the_start_nor_a_frame_lost_now_and_then_is_a_delay():
    assert max(latenesses(lambda at: max(1 - at, 0) + at // 10 / 30, 600)) < 0.25


@pytest.mark.parametrize("rate", [1, 0.05], ids=["at once", "slowly"])
def test_a_delay_that_shrinks_is_still_known_an_hour_later(rate):
    connect(clock := StreamClock(), 0, 3600, lambda at: min(max(1 - (at - 5) * rate, 0), 1))
    assert clock.shrunk == pytest.approx(1, abs=0.02)


def test_a_delay_that_shrank_before_a_cut_or_during_it_is_known_afterwards():
    connect(clock := StreamClock(), 0, 10, lambda at: 1.5 if at < 3 else 1.0)
    connect(clock, 12, 10)
    assert (clock.may_be_late, clock.shrunk) == (False, pytest.approx(1.5, abs=0.02))


@pytest.mark.parametrize("pace", [0.9999, 1.0001])
def test_neither_quartz_nor_jitter_nor_a_rush_at_the_start_is_a_delay_that_shrinks(pace):
    random = Random(1)
    connect(clock := StreamClock(), 0, 7200, lambda at: max(2 - at, 0) + random.uniform(0, 0.09), pace=pace)
    assert clock.shrunk < 0.1


@pytest.mark.parametrize(
    ("late", "shrunk"),
    [(lambda at: min(max(11 - at, 0), 1), 1), (lambda at: 12 - at if 10 < at < 12 else 0, 0)],
    ids=["shrinks", "stalls"],
)
def test_with_no_timestamps_a_rush_that_follows_no_stall_is_a_delay_that_shrinks(late, shrunk):
    clock = ArrivalClock()
    for number in range(30 * 300):
        clock.note(number / 30 + late(number / 30))
    assert clock.shrunk == pytest.approx(shrunk, abs=0.05)
