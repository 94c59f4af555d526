"""`guildle doctor --live`: a self-test in a real channel, of what no simulator can prove."""

import asyncio
import logging
import sys

import click
import discord

from bot.application import application_of, client_for, has_message_content
from bot.cli.discord_failures import DISCORD_FAILURES, failure_of
from bot.cli.failures import EXIT_BAD_SETTING, fail
from bot.cli.live.report import Report, WarningsWithoutIds
from bot.cli.live.steps import PROBE_NAME, Steps
from bot.connection import require_logins
from bot.delivery.outcome import FAILURES
from bot.settings import Settings

_UNSEEN = "Please report this, with the Discord app and device that you used."


def run_live_test(settings: Settings, channel_id: int) -> None:
    logging.getLogger().addHandler(WarningsWithoutIds(logging.WARNING))
    report, posted = Report(), list[int]()
    try:
        try:
            questions = asyncio.run(_run_steps(settings, channel_id, report, posted))
            for step, question in questions.items():
                is_seen = click.confirm(question, default=None)
                report.add(step, is_seen, "you saw it." if is_seen else f"you did not see it. {_UNSEEN}")
        finally:
            asyncio.run(_tidy(settings.token, channel_id, report, posted))
    except DISCORD_FAILURES as error:
        fail(*failure_of(error))
    sys.exit(EXIT_BAD_SETTING if report.has_failed else 0)


async def _run_steps(
    settings: Settings, channel_id: int, report: Report, posted: list[int]
) -> dict[str, str]:
    """Runs the steps that need the gateway, and returns the questions that are left for the host."""
    async with client_for(settings.token) as client:
        may_read_chat = has_message_content(application_of(client))
        await require_logins(client, settings.shards.total)
    steps = Steps(settings, channel_id, posted, may_read_chat=may_read_chat)
    async with steps.client:
        await steps.client.login(settings.token)
        tasks = [asyncio.create_task(work) for work in (steps.client.connect(), steps.run(report))]
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    return steps.questions


async def _tidy(token: str, channel_id: int, report: Report, posted: list[int]) -> None:
    async with client_for(token) as client:
        channel = client.get_partial_messageable(channel_id)
        made: list[discord.PartialMessage | discord.Emoji] = list(map(channel.get_partial_message, posted))
        made += [emoji for emoji in await client.fetch_application_emojis() if emoji.name == PROBE_NAME]
        is_tidy = True
        for thing in made:
            try:
                await thing.delete()
            except FAILURES:
                is_tidy = False
    if not is_tidy:
        report.add(
            "Tidying", False, f"delete what is left of the test's messages, and the emoji {PROBE_NAME}."
        )
    else:
        report.add("Tidying", True, "the test's messages and its emoji are deleted.")
