"""Prints the self-test's results, with no ids, so that they can be pasted into a bug report."""

import logging
import re
from textwrap import shorten

import click

_ID = re.compile(r"\d{15,}")
_LONGEST_WARNING = 300  # a firewall's answer is a whole web page


class Report:
    def __init__(self) -> None:
        self.has_failed = False

    def add(self, step: str, passed: bool, text: str) -> None:
        self.has_failed |= not passed
        verdict = click.style("pass", fg="green") if passed else click.style("FAIL", fg="red")
        click.echo(f"{verdict}  {step}: {_ID.sub('ID', text)}")


def say(text: str) -> None:
    """Prints a line that is no result, such as what the host should do next."""
    click.echo(f"      {_ID.sub('ID', text)}")


class WarningsWithoutIds(logging.Handler):
    """Prints what the delivery code logs, which is where Discord's error codes are."""

    def emit(self, record: logging.LogRecord) -> None:
        say(shorten(record.getMessage(), _LONGEST_WARNING))
