"""Names the automatic backups, and says which are no longer needed."""

import re
from datetime import date
from pathlib import Path
from typing import NamedTuple

_NAME = re.compile(r"(?P<number>\d{5,})-(?P<day>\d{4}-\d\d-\d\d)(?:-schema-(?P<schema>\d+))?\.db")


class Backup(NamedTuple):
    number: int  # they are numbered in the order that they were made
    day: str
    schema: int  # of a backup made before a migration, or 0 for a daily one
    path: Path


def history(folder: Path) -> list[Backup]:
    """Lists the automatic backups, oldest first. The operator's own files are not among them."""
    return sorted(
        Backup(int(name["number"]), name["day"], int(name["schema"] or 0), file)
        for file in folder.glob("*.db")
        if (name := _NAME.fullmatch(file.name))
    )


def is_due(backups: list[Backup], today: date) -> bool:
    days = [backup.day for backup in backups if not backup.schema]
    return days[-1:] != [str(today)]


def next_name(backups: list[Backup], today: date, schema: int | None = None) -> str:
    number = backups[-1].number + 1 if backups else 1
    return f"{number:05}-{today}-schema-{schema}.db" if schema else f"{number:05}-{today}.db"


def surplus(backups: list[Backup], keep: int) -> list[Backup]:
    """Lists all up to the newest daily backup that is not among the last `keep`.

    Going by count, a bot that was off for a month still has a week of history.
    """
    dropped = [backup for backup in backups if not backup.schema][:-keep]
    return backups[: backups.index(dropped[-1]) + 1] if dropped else []
