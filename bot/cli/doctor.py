"""Checks each thing that the bot needs, and changes none of them."""

import os
import sys
from pathlib import Path

import click
import discord

from bot import application as app
from bot.application import PORTAL
from bot.cli.discord_failures import DISCORD_FAILURES, failure_of
from bot.cli.failures import EXIT_BAD_SETTING
from bot.delivery.permissions import invite_link
from bot.settings import TOKEN, BadSetting, Settings
from bot.storage import require_postgres_extra
from bot.words import WordBank, words_summary
from db.database import UnusableDatabase
from db.drivers import sqlite_file

OK, WARNING, FAULT = "ok", "warning", "FAULT"
_COLOURS = {OK: "green", WARNING: "yellow", FAULT: "red"}

Finding = tuple[str, str, object]  # verdict, subject, and what there is to say
_APP_NOT_CHECKED = WARNING, "App", "not checked: mend the token first."


async def examine(settings: Settings) -> None:
    findings = [*await _discord(settings), await _database(settings), _words(settings)]
    for verdict, subject, text in findings:
        click.echo(f"{click.style(f'{verdict:8}', fg=_COLOURS[verdict])}{subject}: {text}")
    if any(verdict == FAULT for verdict, _, _ in findings):
        sys.exit(EXIT_BAD_SETTING)


async def _discord(settings: Settings) -> list[Finding]:
    try:
        if not settings.token:
            raise BadSetting(f"{TOKEN} is not set: run guildle in a terminal for a guided set-up.")
        async with app.client_for(settings.token) as client:
            application = app.application_of(client)
    except BadSetting as error:
        return [(FAULT, "Token", error), _APP_NOT_CHECKED]
    except DISCORD_FAILURES as error:
        return [(FAULT, "Token", failure_of(error).sentence), _APP_NOT_CHECKED]
    token = OK, "Token", f"it is {application.name}'s. To invite it: {invite_link(application.id)}"
    return [token, _intent(application), *_app(application), _install_link(application)]


def _intent(application: discord.AppInfo) -> Finding:
    if app.has_message_content(application):
        return OK, "Intent", "Message Content is on."
    return WARNING, "Intent", f"chat needs an @mention: switch on Message Content under Bot at {PORTAL}."


def _app(application: discord.AppInfo) -> list[Finding]:
    faults: list[Finding] = [(FAULT, "App", obstacle) for obstacle in app.obstacles(application)]
    return faults or [(OK, "App", "it has no interactions URL, and requires no code grant.")]


def _install_link(application: discord.AppInfo) -> Finding:
    if app.install_link_omits_bot(application):
        advice = f"add the scope bot to Guild Install, under Installation at {PORTAL}"
        return (
            WARNING,
            "Installs",
            f"the app's install link gives a server the commands but no bot: {advice}.",
        )
    if app.allows_user_installs(application):
        return OK, "Installs", "User Install is on, so people can play anywhere."
    return OK, "Installs", "User Install is off, so games are in servers and the bot's DMs."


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
    """Raises unless the database and its folder, where SQLite keeps its log, can be written."""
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
    summary = words_summary(bank)
    if bank.notes:
        return (
            WARNING,
            "Words",
            f"{summary} Some of the file was doubtful: `guildle words {settings.words}` says what.",
        )
    return OK, "Words", summary
