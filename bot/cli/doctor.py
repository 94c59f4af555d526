"""Checks each thing that the bot needs, and changes none of them."""

import os
import sys
from collections.abc import AsyncIterator
from pathlib import Path

import aiohttp
import click
import discord

from bot.application import PORTAL, application_of, has_message_content
from bot.cli.failures import EXIT_BAD_SETTING
from bot.delivery.permissions import invite_link
from bot.settings import TOKEN, BadSetting, Settings
from bot.storage import require_postgres_extra
from bot.text.viewer import TERMINAL
from bot.words import WordBank
from db.database import UnusableDatabase
from db.drivers import sqlite_file

OK, WARNING, FAULT = "ok", "warning", "FAULT"
_COLOURS = {OK: "green", WARNING: "yellow", FAULT: "red"}

Finding = tuple[str, str, object]  # verdict, subject, and what there is to say


async def examine(settings: Settings) -> None:
    findings = [*[found async for found in _discord(settings)], await _database(settings), _words(settings)]
    for verdict, subject, text in findings:
        click.echo(f"{click.style(f'{verdict:8}', fg=_COLOURS[verdict])}{subject}: {text}")
    if any(verdict == FAULT for verdict, _, _ in findings):
        sys.exit(EXIT_BAD_SETTING)


async def _discord(settings: Settings) -> AsyncIterator[Finding]:
    try:
        if not settings.token:
            raise BadSetting(f"{TOKEN} is not set: run guildle in a terminal for a guided set-up.")
        async with application_of(settings.token) as application:
            yield OK, "Token", f"it is {application.name}'s. To invite it: {invite_link(application.id)}"
    except BadSetting as error:
        yield FAULT, "Token", error
    except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
        yield FAULT, "Token", f"cannot reach Discord ({error}): check the connection."
    else:
        if has_message_content(application):
            yield OK, "Intent", "Message Content is on."
        else:
            yield (
                WARNING,
                "Intent",
                f"chat needs an @mention: switch on Message Content under Bot at {PORTAL}.",
            )
        return
    yield WARNING, "Intent", "not checked: mend the token first."


async def _database(settings: Settings) -> Finding:
    database = settings.database
    try:
        version = await (
            _sqlite_version(database) if isinstance(database, Path) else _postgres_version(database)
        )
    except (BadSetting, UnusableDatabase) as error:
        return FAULT, "Database", error
    state = f"is sound, at schema {version}" if version else "will be set up at the first start"
    return OK, "Database", f"{settings.database_name} {state}."


def _check_writable(path: Path) -> None:
    """SQLite writes its log beside the file, so the folder counts too."""
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)) or (
        path.exists() and not os.access(path, os.W_OK)
    ):
        raise BadSetting(f"This user cannot write {path}: change its owner, or GUILDLE_DATABASE.")


async def _sqlite_version(path: Path) -> int:
    with sqlite_file.plain_errors(path):
        _check_writable(path)
        return await sqlite_file.inspect(path, thorough=True)


async def _postgres_version(url: str) -> int:
    require_postgres_extra()
    from db.drivers.postgres_setup import check_rights, connect, plain_errors, stored_version

    with plain_errors():
        async with connect(url) as connection:
            await check_rights(connection)
            return await stored_version(connection)


def _words(settings: Settings) -> Finding:
    try:
        bank = WordBank.load(settings.words)
    except BadSetting as error:
        return FAULT, "Words", error
    size = TERMINAL.count("{count} word", "{count} words", len(bank.packs[bank.default_pack].definitions))
    packs = TERMINAL.count("{count} pack", "{count} packs", len(bank.packs))
    summary = f"{packs}; the default, {bank.default_pack}, has {size}."
    if bank.notes:
        return (
            WARNING,
            "Words",
            f"{summary} Some of the file was doubtful: `guildle words {settings.words}` says what.",
        )
    return OK, "Words", summary
