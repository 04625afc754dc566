from datetime import date, datetime, time
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.pit.clock import HouseClock, moment_of

PARIS = HouseClock(ZoneInfo("Europe/Paris"), time(12))


def test_the_small_hours_belong_to_the_evening_before():
    assert PARIS.day_of(moment_of("2025-01-11T07:59+01:00")) == date(2025, 1, 10)
    assert PARIS.day_of(moment_of("2025-01-11T12:00+01:00")) == date(2025, 1, 11)


@pytest.mark.parametrize(("day", "hours"), [(date(2025, 3, 29), 23), (date(2025, 10, 25), 25)])
def test_a_day_on_which_the_clocks_change_is_shorter_or_longer(day, hours):
    start, end = PARIS.span(day)
    assert end - start == hours * 3600


@given(
    zone=st.sampled_from(["Europe/Paris", "America/Santiago", "Australia/Lord_Howe", "Asia/Kathmandu"]),
    starts=st.sampled_from([time(0), time(2, 30), time(3), time(8), time(23, 45)]),
    change=st.sampled_from(["03-30T01", "10-26T01", "04-06T03", "09-07T04", "04-05T15", "10-04T15"]),
    quarters=st.integers(-8, 8),
)
def test_every_moment_near_a_clock_change_lies_in_its_own_gaming_day(zone, starts, change, quarters):
    clock = HouseClock(ZoneInfo(zone), starts)
    moment = moment_of(f"2025-{change}:00+00:00") + 900 * quarters
    start, end = clock.span(clock.day_of(moment))
    assert start <= moment < end


def test_a_time_read_off_the_cctv_allows_for_its_offset_and_for_an_hour_that_comes_twice():
    clock = HouseClock(PARIS.zone, time(12), cctv_offset=90)
    first, last = clock.readings(datetime.fromisoformat("2025-10-26T02:30"))
    assert (first, last - first) == (moment_of("2025-10-26T00:28:30+00:00"), 3600)
    assert f"{clock.cctv(last):%H:%M:%S %Z}" == "02:30:00 CET"
