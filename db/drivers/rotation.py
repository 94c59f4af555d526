"""Names the automatic backups, and says which have had their time.

They are numbered in the order that they were made, since a wrong clock gives any date.
"""

import re
from contextlib import suppress
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

# Those of version 0.2.0 have no number.
_NAME = re.compile(r"(?:(?P<number>\d{5,})-)?(?P<day>\d{4}-\d\d-\d\d)(?P<schema>-schema-\d+)?\.db")
# A clock that jumps and comes back makes two backups out of step.
_SPARE = 2


class Backup(NamedTuple):
    number: int
    day: str
    daily: bool  # or else made before a migration
    path: Path


def history(folder: Path) -> list[Backup]:
    """Oldest first. The operator's own files are not among them."""
    return sorted(
        Backup(int(name["number"] or 0), name["day"], not name["schema"], file)
        for file in folder.glob("*.db")
        if (name := _NAME.fullmatch(file.name))
    )


def is_due(backups: list[Backup], today: date) -> bool:
    days = [backup.day for backup in backups if backup.daily]
    return days[-1:] != [str(today)]


def next_name(backups: list[Backup], today: date, schema: int | None = None) -> str:
    number = backups[-1].number + 1 if backups else 1
    return f"{number:05}-{today}-schema-{schema}.db" if schema else f"{number:05}-{today}.db"


def surplus(backups: list[Backup], keep: int) -> list[Backup]:
    """By count, not age, so that a bot that was off for a month still has a week of history.

    A backup that is not dated the day after the one before it takes a spare place, and so pushes none out.
    One from before a migration goes with the daily one that follows it.
    """
    dailies = [backup for backup in backups if backup.daily]
    counted = 0
    for kept, (newer, older) in enumerate(pairwise(reversed(dailies)), 1):
        counted += _is_next_day(older.day, newer.day)
        if counted == keep or kept == keep + _SPARE:
            return backups[: backups.index(older) + 1]
    return []


def _is_next_day(earlier: str, later: str) -> bool:
    with suppress(ValueError):  # a file that was renamed to no real date
        return date.fromisoformat(later) - date.fromisoformat(earlier) == timedelta(1)
    return False
