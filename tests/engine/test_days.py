from datetime import date, datetime
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.days import DAY, Calendar, days_from
from engine.streaks import StreakRule

HOUR = 3600
ZONES = [
    "UTC",
    "America/New_York",
    "America/Havana",
    "Asia/Kathmandu",
    "Pacific/Kiritimati",
    "Pacific/Pago_Pago",
]


def utc(text):
    return int(datetime.fromisoformat(f"{text}+00:00").timestamp())


@pytest.mark.parametrize(
    ("zone", "moment", "day"),
    [
        ("America/New_York", "2027-03-15 03:59", "2027-03-14"),
        ("America/New_York", "2027-03-15 04:00", "2027-03-15"),
        ("America/Chicago", "2027-10-02 04:00", "2027-10-01"),
    ],
)
def test_the_day_is_the_servers(zone, moment, day):
    assert Calendar(zone).today(utc(moment)).isoformat() == day


@given(st.lists(st.tuples(st.sampled_from(ZONES), st.integers(0, 30)), min_size=1, max_size=4))
def test_changes_of_zone_reuse_no_date_and_excuse_every_short_day(changes):
    """A player who plays whenever they can, while the zone keeps changing."""
    calendar, now, seen, excused = Calendar(), utc("2027-03-12 00:00"), [], set()
    for zone, hours in [*changes, (None, 60)]:
        for _ in range(hours + 1):
            seen.append(calendar.today(now))
            assert calendar.ends(seen[-1]) > now
            now += HOUR
        if zone:
            promised = calendar.ends(calendar.today(now))
            calendar, lost = calendar.moved(zone, now, calendar.today(now))
            assert calendar.ends(calendar.today(now)) >= promised
            excused.update(lost)
    assert seen == sorted(seen)
    hours_of = {day: len(list(run)) for day, run in groupby(seen)}
    assert all(hours_of.get(day, 0) >= 17 or day in excused for day in days_from(seen[0], seen[-1]))


def test_streaks():
    def streak(days, today, excused=()):
        first = date(2027, 1, 1)
        won = {first + DAY * n: mark == "W" for n, mark in enumerate(days) if mark != "."}
        day = first + DAY * today
        return StreakRule(day, day, {first + DAY * n for n in excused}).streak(won)

    assert streak("WWW.W", today=4) == (1, 3)
    assert streak("WWW.W", today=4, excused=[3]) == (4, 4)
    assert streak("WWLW", today=4, excused=[2]) == (1, 2)
    assert streak("WW", today=2) == (2, 2)
    assert streak("WW", today=3) == (0, 2)


@pytest.mark.parametrize(
    ("start", "end", "days"),
    [("01 22:00", "03 06:00", [2, 3]), ("01 19:00", "02 05:00", [1, 2]), ("01 12:00", "01 17:00", [])],
)
def test_which_days_an_outage_spoils(start, end, days):
    assert [
        day.day for day in Calendar().days_spoiled(utc(f"2027-01-{start}"), utc(f"2027-01-{end}"))
    ] == days


some_days = st.sets(st.integers(0, 9).map(lambda ago: date(2027, 1, 10) - ago * DAY))


@given(some_days.filter(bool), some_days)
def test_a_streak_is_alive_exactly_if_its_last_win_is_recent_enough(wins, excused):
    today = date(2027, 1, 10)
    rule = StreakRule(today, today, excused)
    assert bool(rule.streak(dict.fromkeys(wins, True)).current) == (max(wins) >= rule.last_required)
