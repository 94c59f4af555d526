"""What tracking says of its channels, and of one result."""

import discord

from bot.ui.message import Message
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import Markup, channel_link, code, lines, listed, small
from bot.ui.text.viewer import Viewer
from cogs.tracking.sheet import OPEN_DAYS
from db.tracking.tracked import Report
from engine.settings import ScopeSettings
from engine.tracking.numbers import TURNS, day_of

# The name of the command in a message's Apps menu. Like all commands' names, it is not translated.
COUNT_MY_RESULT = "Count my result"
TICK = "✅"  # the reaction on a counted paste


def may_tick(allowed: discord.Permissions) -> bool:
    return allowed.add_reactions and allowed.read_message_history


def game_text(report: Report) -> Text:
    outcome = report.outcome
    score = f"{outcome.guesses if outcome.won else 'X'}/{TURNS}" + ("\\*" if report.hard else "")
    day = day_of(report.puzzle)
    return Text("Wordle {puzzle} ({day}) {score}", puzzle=report.puzzle, day=day, score=Markup(score))


def tracking_started(
    settings: ScopeSettings, allowed: discord.Permissions, viewer: Viewer, *, message_content: bool
) -> Message:
    """`allowed` is what the bot may do in the channel that was added."""
    state = lines(
        _tracked_line(settings, viewer), _how_it_counts(allowed, viewer, message_content=message_content)
    )
    next_steps = lines(
        viewer.say("`/leaderboard game:nyt` ranks them, and `/moderate import` reads older ones."),
        None if settings.zone_chosen else viewer.say("Set `/settings timezone`, which helps to date recaps."),
        small(viewer.say("Tell your players. Anyone can opt out with `/privacy tracking`.")),
    )
    return Message(f"{state}\n\n{next_steps}", private=True)


def names_wait(count: int, viewer: Viewer) -> Message:
    text = viewer.count(
        "I cannot match {count} name in the Wordle activity's recaps. "
        "A moderator has {days} days to say whose it is, with `/moderate names`.",
        "I cannot match {count} names in the Wordle activity's recaps. "
        "A moderator has {days} days to say whose they are, with `/moderate names`.",
        count,
        days=OPEN_DAYS,
    )
    return Message(small(text))


def tracking_stopped(settings: ScopeSettings, viewer: Viewer) -> Message:
    kept = viewer.say("The results that were counted stay.")
    return Message(lines(_tracked_line(settings, viewer), kept), private=True)


def _tracked_line(settings: ScopeSettings, viewer: Viewer) -> str:
    if not settings.tracked_channels:
        return viewer.say("No channel is tracked.")
    return viewer.say(
        "Results from the Times and Discord's Wordle activity are tracked in {channels}, threads included.",
        channels=listed(map(channel_link, settings.tracked_channels)),
    )


def _how_it_counts(allowed: discord.Permissions, viewer: Viewer, *, message_content: bool) -> str:
    if not message_content:
        return viewer.say(
            "⚠️ I cannot read messages: whoever runs this bot must turn on its Message Content intent. "
            "Until then, a player counts a paste with {command}, under Apps in that message's menu.",
            command=code(COUNT_MY_RESULT),
        )
    if not allowed.view_channel:
        return viewer.say("⚠️ Nothing is counted there until I have View Channel.")
    if not may_tick(allowed):
        return viewer.say(
            "With Add Reactions and Read Message History there, I would give each counted paste a {tick}.",
            tick=TICK,
        )
    return viewer.say("Each counted paste gets a {tick}.", tick=TICK)
