"""Finds a time zone from what a person types: a city, country, state, abbreviation, offset or zone name.

The names are in places.json, which tools/build_zones.py builds from GeoNames.
"""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

MAX_SUGGESTIONS = 25

_LONGEST_NAME = 100
# A name is beyond doubt when this share of the people it could mean keep the same time.
# Spain passes in spite of the Canaries; Portland, with Oregon's ten times the size of Maine's, does not.
_CLEAR_MAJORITY = 0.93
# Clocks are compared over one fixed year, so that no answer depends on the day it is asked.
_SAMPLE_YEAR = 2027
# Offered before anything is typed. By population alone, Denver and Sydney would miss the list.
_USUAL_ZONES = (
    "UTC",
    "America/New_York",
    "America/Chicago",
    "America/Denver",
    "America/Los_Angeles",
    "Europe/London",
    "Europe/Berlin",
    "Australia/Sydney",
)

# Other zone names mislead: EST ignores summer time, and Etc/GMT+5 is five hours behind.
_ZONE_NAME = re.compile(
    "(Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Canada|Europe|Indian|Pacific|US)/"
)
_OFFSET = re.compile(
    r"(?P<etc>etc/)?(?:utc|gmt)? *(?P<sign>[-+−–]) *(?P<hours>\d\d?)"
    r"(?:[:.]?(?P<minutes>[0-5]\d)|(?P<half>\.5))?"
)
_TIME_SUFFIX = re.compile(r"( standard| daylight| summer)? time( ?zone)?$")
# Accents once split from their letters, and marks that people leave out: Xi'an, D.C.
_IGNORED = re.compile(r"[\u0300-\u036f'‘’ʻ]|(?<=\b\w)\.")
# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "ħ": "h", "æ": "ae", "ə": "a"}
)


class Place(NamedTuple):
    zone: str
    name: str  # what matched, fit to show a person


class _Entry(NamedTuple):
    key: str
    place: Place
    people: int = 0  # in thousands
    qualifiers: frozenset[str] = frozenset()  # what may follow the name, as in "Portland, Maine"


class _Index(NamedTuple):
    entries: list[_Entry]  # most people first
    by_key: dict[str, list[_Entry]]
    zone_by_name: dict[str, str]  # by a zone's full name, or the city in it
    zones: list[str]  # most people first


def search_zones(text: str) -> list[Place]:
    """Lists the places that `text` could mean or be the start of: best first, one for each zone."""
    if len(text) > _LONGEST_NAME:
        return []
    if not text.strip():
        return _one_per_zone(_spread())
    if (offset := _read_offset(text)) is not None:
        return _one_per_zone(_places_at(offset))
    typed = _typed_key(text)
    if not typed:
        return []
    holding = [entry for entry in _index().entries if typed in entry.key]
    matches = chain(
        _named(typed),
        (entry for entry in holding if entry.key.startswith(typed)),
        (entry for entry in holding if f" {typed}" in entry.key),
        (entry for entry, rest in _splits(typed) if any(name.startswith(rest) for name in entry.qualifiers)),
    )
    return _one_per_zone(entry.place for entry in matches)


def find_zone(text: str) -> str | None:
    """Returns the zone that `text` means, or None if it is unknown or could be several."""
    if len(text) > _LONGEST_NAME:
        return None
    if (offset := _read_offset(text)) is not None:
        return _steady_zone(offset)
    typed = _typed_key(text)
    return _index().zone_by_name.get(typed) or _clear_favourite(_named(typed))


def _key(name: str) -> str:
    """Strips a name of its case, accents and punctuation."""
    plain = _IGNORED.sub("", unicodedata.normalize("NFKD", name))
    words = " ".join(re.findall(r"[^\W_]+", plain.casefold().translate(_PLAIN_LETTERS)))
    return re.sub(r"\bst ", "saint ", words)


def _typed_key(text: str) -> str:
    return _TIME_SUFFIX.sub("", _key(text))


def _named(typed: str) -> list[_Entry]:
    """Finds the entries with exactly that name, the likeliest first."""
    index = _index()
    entries = index.by_key.get(typed) or [entry for entry, rest in _splits(typed) if rest in entry.qualifiers]
    return sorted(entries, key=lambda entry: entry.place.zone != index.zone_by_name.get(typed))


def _splits(typed: str) -> Iterator[tuple[_Entry, str]]:
    """Gives each entry whose name opens `typed`, with the words that follow it."""
    for space in re.finditer(" ", typed):
        for entry in _index().by_key.get(typed[: space.start()], ()):
            yield entry, typed[space.end() :]


def _clear_favourite(entries: list[_Entry]) -> str | None:
    if not entries:
        return None
    zone = entries[0].place.zone
    agreeing = sum(entry.people for entry in entries if _clock(entry.place.zone) == _clock(zone))
    return zone if agreeing >= _CLEAR_MAJORITY * sum(entry.people for entry in entries) else None


def _one_per_zone(places: Iterable[Place]) -> list[Place]:
    first: dict[str, Place] = {}
    for place in places:
        first.setdefault(place.zone, place)
        if len(first) == MAX_SUGGESTIONS:
            break
    return list(first.values())


@cache
def _clock(zone: str) -> tuple[timedelta | None, ...]:
    """Returns a zone's offset in each month. Zones with equal clocks are as good as each other."""
    rules = ZoneInfo(zone)
    return tuple(datetime(_SAMPLE_YEAR, month, 15, tzinfo=rules).utcoffset() for month in range(1, 13))


@cache
def _spread() -> list[Place]:
    """Lists the usual zones, then the most populous zone of each other clock."""
    by_clock: dict[tuple[timedelta | None, ...], str] = {}
    for zone in (*_USUAL_ZONES, *_index().zones):
        by_clock.setdefault(_clock(zone), zone)
    return [Place(zone, zone) for zone in by_clock.values()]


def _read_offset(text: str) -> timedelta | None:
    match = _OFFSET.fullmatch(text.strip().lower())
    if match is None:
        return None
    size = timedelta(hours=int(match["hours"]), minutes=30 if match["half"] else int(match["minutes"] or 0))
    # The Etc zones have their sign the wrong way round.
    is_ahead = (match["sign"] == "+") != bool(match["etc"])
    return size if is_ahead else -size


def _steady_zone(offset: timedelta) -> str | None:
    """Finds a zone that is at `offset` all year."""
    hours, part = divmod(offset, timedelta(hours=1))
    if not part and -12 <= hours <= 14:
        return f"Etc/GMT{-hours:+}" if hours else "UTC"
    return next((zone for zone in _index().zones if set(_clock(zone)) == {offset}), None)


def _places_at(offset: timedelta) -> Iterator[Place]:
    """Lists the offset itself, then the zones that are at it for some of the year."""
    if steady := _steady_zone(offset):
        hours, minutes = divmod(abs(offset) // timedelta(minutes=1), 60)
        sign = "-" if offset < timedelta() else "+"
        yield Place(steady, f"UTC{sign}{hours}:{minutes:02}".removesuffix(":00") if offset else "UTC")
    yield from (Place(zone, zone) for zone in _index().zones if offset in _clock(zone))


@cache
def _index() -> _Index:
    table = json.loads(Path(__file__).with_name("places.json").read_text("utf-8"))
    regions = list(_region_entries(table["regions"]))
    cities = list(_city_entries(table["cities"]))
    people: Counter[str] = Counter()
    for city in cities:
        people[city.place.zone] += city.people

    # Of two names for one zone, such as Asia/Istanbul and Europe/Istanbul, the table's comes first.
    zones = sorted(filter(_ZONE_NAME.match, available_timezones()), key=lambda zone: (-people[zone], zone))
    zone_by_name = _name_zones(zones, regions)
    zone_names = [_Entry(key, Place(zone, zone)) for key, zone in zone_by_name.items()]

    entries = sorted([*regions, *cities, *zone_names], key=lambda entry: -entry.people)
    by_key = defaultdict(list)
    for entry in entries:
        by_key[entry.key].append(entry)
    return _Index(entries, dict(by_key), zone_by_name, zones)


def _name_zones(zones: list[str], regions: list[_Entry]) -> dict[str, str]:
    """Enters each zone under its full name and under its city."""
    named = {_key("Etc/UTC"): "UTC"}
    for zone in zones:
        named.setdefault(_key(zone), zone)
        named.setdefault(_key(_city_of(zone)), zone)
    # A region's main zone outranks a zone that shares its name: Pacific/Samoa is a day behind Samoa.
    smallest_first = sorted(regions, key=lambda region: region.people)
    return named | {region.key: region.place.zone for region in smallest_first if region.key in named}


def _city_of(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def _region_entries(regions: dict[str, dict[str, int]]) -> Iterator[_Entry]:
    for name, zones in regions.items():
        for zone, people in zones.items():
            label = name if len(zones) == 1 else f"{name} ({_city_of(zone)})"
            yield _Entry(_key(name), Place(zone, label), people, frozenset({_key(_city_of(zone))}))


def _city_entries(rows: list[tuple[str, list[str], list[str], dict[str, int]]]) -> Iterator[_Entry]:
    namesakes = Counter((name, country[0]) for _, country, _, cities in rows for name in cities)
    for zone, country, state, cities in rows:
        both = [f"{state_name} {country_name}" for state_name in state for country_name in country]
        qualifiers = frozenset(map(_key, [*country, *state, *both]))
        for name, people in cities.items():
            shown_state = state[:1] if namesakes[name, country[0]] > 1 else []
            label = ", ".join([name, *shown_state, country[0]])
            yield _Entry(_key(name), Place(zone, label), people, qualifiers)
