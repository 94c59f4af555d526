"""Finds the errors in what a bot has printed."""

import re
from collections.abc import Collection

import click

_TIME = r"\[?\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\]? "
_RECORD_START = re.compile(f"^(?={_TIME})", re.MULTILINE)
_ERROR_RECORD = re.compile(rf"{_TIME}\[?(?:ERROR|CRITICAL)\b")
_TRACEBACK = re.compile(r"Traceback \(most recent call last\):\n(?: .*\n)*(.*)")


def errors_in(printed: str) -> dict[str, str]:
    """Each error's whole record, by its last exception or, if it has no traceback, by its first line."""
    errors = {}
    for record in _RECORD_START.split(click.unstyle(printed)):  # in a container, discord.py colours it
        if exceptions := _TRACEBACK.findall(record):
            errors[exceptions[-1]] = record
        elif _ERROR_RECORD.match(record):
            errors[record.splitlines()[0]] = record
    return errors


def check_errors(printed: str, allowed: Collection[str] = (), required: Collection[str] = ()) -> None:
    """Raises unless each error matches an `allowed` pattern, and each `required` one matches an error."""
    errors = errors_in(printed)
    for error, record in errors.items():
        assert any(re.search(pattern, error) for pattern in allowed), f"the bot logged an error:\n{record}"
    for pattern in required:
        assert any(re.search(pattern, error) for error in errors), f"the bot did not log {pattern!r}"
