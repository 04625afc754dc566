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


@pytest.mark.parametrize(
    ("start", "day"), [(60, NOON - 2), (12, NOON - 3600), (12, None)], ids=["rebooted", "reset", "silent"]
)
def test_a_time_of_day_that_cannot_be_compared_raises_no_false_alarm(start, day):
    clock = StreamClock()
    connect(clock, 0, 10)
    assert connect(clock, start, 15, day=day) == pytest.approx(0, abs=0.01)
    assert (clock.is_unchecked, clock.lateness) == (False, pytest.approx(0, abs=0.01))


def test_frames_with_no_timestamps_that_come_in_a_rush_are_spread_out_again():
    clock = ArrivalClock()
    arrivals = [max(tenth / 10, 3.0) if tenth > 10 else tenth / 10 for tenth in range(31)]
    numbers = [clock.note(arrived) for arrived in arrivals]
    assert list(map(clock.time_of, numbers, arrivals)) == pytest.approx([n / 10 for n in range(31)])
