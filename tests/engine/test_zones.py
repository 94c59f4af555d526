import json
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import zones
from engine.zones import Place, find_zone, search_zones

CLEAR = {
    "America/New_York": ["EST", "edt", "Eastern", "Eastern Standard Time", "Boston", " New  york", "NYC"],
    "America/Los_Angeles": ["PST", "Seattle", "San Francisco", "California", "america/los_angeles"],
    "America/Chicago": ["Texas", "Central time", "St.Louis, MO", "Saint Louis USA"],
    "America/Toronto": ["London, Ontario", "london canada", "Quebec City"],
    "America/Jamaica": ["Jamaica"],
    "America/Sao_Paulo": ["São Paulo", "SAO PAULO", "Sa\u0303o Paulo"],
    "Asia/Kolkata": ["India", "Delhi", "Mumbai", "Bangalore", "UTC+5:30", "+05:30", "+0530", "gmt +5.5"],
    "Asia/Shanghai": ["Beijing", "China", "Xian", "Xi'an"],
    "Europe/Berlin": ["Munich", "München", "Köln", "Cologne", "Germany", "CET"],
    "Europe/London": ["London", "UK", "U.K.", "Scotland", "BST"],
    "Europe/Madrid": ["Spain"],
    "Europe/Vienna": ["Wien"],
    "Europe/Warsaw": ["Łódź", "lodz"],
    "Europe/Zurich": ["Zürich", "zurich"],
    "Pacific/Apia": ["Samoa"],
    "Etc/GMT-2": ["UTC+2", "+2", "GMT+02:00", "Etc/GMT-2"],
    "Etc/GMT+5": ["GMT-5", "UTC−5", "Etc/GMT+5"],
    "UTC": ["utc", "GMT", "UTC+0", "Etc/UTC"],
}


def offsets(zone):
    return {datetime(2027, month, 1, tzinfo=ZoneInfo(zone)).utcoffset() for month in range(1, 13)}


@pytest.mark.parametrize(("typed", "zone"), [(typed, zone) for zone in CLEAR for typed in CLEAR[zone]])
def test_a_clear_name_is_taken_and_suggested_first(typed, zone):
    assert find_zone(typed) == search_zones(typed)[0].zone == zone


@pytest.mark.parametrize(
    ("typed", "rivals"),
    [
        ("United States", ["America/New_York", "America/Chicago", "America/Los_Angeles"]),
        ("Australia", ["Australia/Sydney", "Australia/Melbourne", "Australia/Brisbane"]),
        ("IST", ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"]),
        ("Portland", ["America/Los_Angeles", "America/New_York"]),
        ("Hyderabad", ["Asia/Kolkata", "Asia/Karachi"]),
        ("Georgia", ["America/New_York", "Asia/Tbilisi"]),
        ("UTC-3:30", ["America/St_Johns"]),  # only in winter
    ],
)
def test_a_doubtful_name_must_be_picked(typed, rivals):
    assert find_zone(typed) is None
    assert [place.zone for place in search_zones(typed)[: len(rivals)]] == rivals


@pytest.mark.parametrize("typed", ["narnia", "../etc/passwd", "?!", "UTC+15", "-13", "+2:07", "é " * 3000])
def test_nonsense_finds_nothing(typed):
    assert (find_zone(typed), search_zones(typed)) == (None, [])


@pytest.mark.parametrize(
    ("typed", "place"),
    [
        ("bost", Place("America/New_York", "Boston, United States")),
        ("portland, m", Place("America/New_York", "Portland, Maine, United States")),
        ("janeiro", Place("America/Sao_Paulo", "Rio de Janeiro, Brazil")),
        ("united st", Place("America/New_York", "United States (New York)")),
        ("america/new", Place("America/New_York", "America/New_York")),
        ("est", Place("America/New_York", "EST")),
        ("+2", Place("Etc/GMT-2", "UTC+2")),
        ("-09:30", Place("Pacific/Marquesas", "UTC-9:30")),
    ],
)
def test_a_suggestion_says_what_matched(typed, place):
    assert search_zones(typed)[0] == place


@pytest.mark.parametrize("minutes", [*range(-12 * 60, 15 * 60, 60), -570, 210, 270, 330, 345, 390, 525, 570])
def test_an_offset_holds_all_year(minutes):
    typed = f"UTC{'-' if minutes < 0 else '+'}{abs(minutes) // 60}:{abs(minutes) % 60:02}"
    assert offsets(find_zone(typed)) == {timedelta(minutes=minutes)}
    assert all(timedelta(minutes=minutes) in offsets(place.zone) for place in search_zones(typed))


def test_no_text_suggests_populous_zones_with_different_clocks():
    suggested = {place.zone for place in search_zones(" ")}
    assert len(suggested) == 25
    assert suggested >= {"UTC", "America/Los_Angeles", "Europe/London", "Asia/Kolkata", "Australia/Sydney"}
    assert find_zone("") is None


def test_every_zone_is_found_by_its_name_and_its_city():
    regions = ("Africa/", "America/", "Antarctica/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Indian/")
    for zone in available_timezones():
        if zone.startswith((*regions, "Pacific/", "US/")):
            assert find_zone(zone) == zone
            assert find_zone(zone.rpartition("/")[2]) is not None, zone


def test_every_zone_in_the_table_loads_and_can_be_picked():
    table = json.loads(Path(zones.__file__).with_name("places.json").read_text("utf-8"))
    for zone in {row[0] for row in table["cities"]}.union(*table["regions"].values()):
        assert find_zone(zone) == ZoneInfo(zone).key


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text("aeinost ,/", max_size=4) | st.from_regex(r"[+-]\d\d?(:30)?", fullmatch=True))
def test_any_text_gives_a_short_list_of_zones_that_can_be_picked(typed):
    suggested = [place.zone for place in search_zones(typed)]
    assert len(set(suggested)) == len(suggested) <= 25
    assert [find_zone(zone) for zone in suggested] == suggested
    assert find_zone(typed) in (None, *suggested[:1])
