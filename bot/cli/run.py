"""Runs the bot until it is told to stop."""

import asyncio
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import discord

from bot import clock
from bot.application import PORTAL, application_of, client_for, connector, has_message_content, obstacles
from bot.cli.discord_failures import DISCORD_FAILURES, failure_of
from bot.cli.failures import fail
from bot.cli.guided_setup import offer_live_test, working_token
from bot.client import Guildle
from bot.connection import require_logins
from bot.delivery.discord_time import following_discords_time
from bot.health import serve_health
from bot.settings import TOKEN, BadSetting, Settings
from bot.storage import open_database
from bot.ui.text.viewer import TERMINAL
from bot.ui.word_files import note_text
from bot.words import WordBank, words_summary
from db.database import UnavailableDatabase
from db.drivers import backups
from engine.days import Calendar

log = logging.getLogger("guildle")

_SECONDS_TO_STOP = 4.3  # so that the process is gone within five
# A guess takes the interpreter back from a busy thread a dozen times, which by default costs 5 ms apiece.
_THREAD_SWITCH_SECONDS = 0.00005
_BACKUP_CHECK_SECONDS = 3600
_MOST_NOTES_LOGGED = 10
_NO_MESSAGE_CONTENT = (
    f"Message Content is off, so guesses in chat need an @mention. Switch it on under Bot at {PORTAL}, "
    "then restart. From 10,000 users, Discord must approve it first."
)


def run_bot(settings: Settings) -> None:
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    words = WordBank.load(settings.words)
    discord.utils.setup_logging()
    logging.getLogger("discord").setLevel(logging.WARNING)
    try:
        if sys.stdin.isatty() and sys.stdout.isatty():
            settings = replace(settings, token=working_token(settings.token))
        elif not settings.token:
            raise BadSetting(f"{TOKEN} is not set: put it in .env, or run guildle in a terminal for help.")
        try:
            _run(_serve_until_stopped(settings, words, may_read_chat=True))
        except discord.PrivilegedIntentsRequired:
            # Message Content has been taken away. A client's intents are fixed, so a new one takes over.
            _run(_serve_until_stopped(settings, words, may_read_chat=False))
    except DISCORD_FAILURES as error:
        fail(*failure_of(error))


def _run(main: Coroutine[Any, Any, None]) -> None:
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import uvloop

        uvloop.run(main)


def cancel_on_signals(then: Callable[[], None] = lambda: None) -> None:
    """Makes SIGTERM and Ctrl-C cancel the running task, once, so that it can clean up."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task

    def cancel() -> None:
        if not task.cancelling():
            task.cancel()
            then()

    for number in (signal.SIGINT, signal.SIGTERM):
        if sys.platform == "win32":
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(cancel))
        else:
            loop.add_signal_handler(number, cancel)


async def _serve_until_stopped(settings: Settings, words: WordBank, *, may_read_chat: bool) -> None:
    cancel_on_signals(then=_leave_in_time)
    try:
        await _serve(settings, words, may_read_chat=may_read_chat)
    except asyncio.CancelledError:
        log.info("Stopped")


def _leave_in_time() -> None:
    """Ends the process soon, even if a thread or a silent gateway would keep it.

    Every write is a transaction, so leaving one behind damages nothing.
    """

    def leave() -> None:
        log.warning("Stopped, without waiting for the work that was still under way")
        os._exit(0)

    deadline = threading.Timer(_SECONDS_TO_STOP, leave)
    deadline.daemon = True
    deadline.start()


async def _serve(settings: Settings, words: WordBank, *, may_read_chat: bool) -> None:
    async with AsyncExitStack() as stack:
        database = await stack.enter_async_context(open_database(settings))
        async with client_for(settings.token) as client:
            application = application_of(client)
            await require_logins(client, settings.shards.total)  # all processes may be starting together
        message_content = may_read_chat and has_message_content(application)
        bot = await stack.enter_async_context(
            Guildle(
                database,
                words,
                message_content=message_content,
                connector=connector(),
                requests_per_second=settings.requests_per_second,
            )
        )
        if sys.stdout.isatty():
            bot.add_listener(offer_live_test, "on_guild_join")
        if settings.health_port:
            await stack.enter_async_context(
                serve_health(bot, database, settings.health_host, settings.health_port)
            )
        _log_start(settings, words, application)
        if not message_content:
            log.warning(_NO_MESSAGE_CONTENT)
        await stack.enter_async_context(following_discords_time(bot.timers.look_again))
        try:
            await bot.login(settings.token)
        except Exception as error:
            if database.failing:
                raise UnavailableDatabase(
                    f"Cannot write to the database ({error}): try again later."
                ) from None
            raise
        if isinstance(settings.database, Path) and settings.backups:
            backing_up = asyncio.create_task(_back_up_daily(settings.database, settings.backups))
            stack.push_async_callback(asyncio.wait, [backing_up])
            stack.callback(backing_up.cancel)
        connection = asyncio.create_task(bot.connect())
        stack.callback(connection.cancel)
        done, _ = await asyncio.wait([connection, database.taken_over], return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()


async def _back_up_daily(database: Path, keep: int) -> None:
    while True:
        try:
            if made := await backups.daily(database, Calendar().today(clock.now()), keep):
                log.info("Backed up to %s", made)
        except Exception:
            log.exception("The daily backup failed, and will be tried again in an hour")
        await asyncio.sleep(_BACKUP_CHECK_SECONDS)


def _log_start(settings: Settings, words: WordBank, application: discord.AppInfo) -> None:
    log.info("Games are kept in %s", settings.database_name)
    log.info("Words: %s", words_summary(words))
    for note in words.notes[:_MOST_NOTES_LOGGED]:
        log.warning("In the word file, %s", TERMINAL.show(note_text(note)))
    if len(words.notes) > _MOST_NOTES_LOGGED:
        log.warning("There is more: `guildle words %s` lists it", settings.words)
    for obstacle in obstacles(application):
        log.warning(obstacle)
