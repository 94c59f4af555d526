"""What tracking says of its channels, and of one result."""

import discord

from bot.ui.actions import ASK_FOR_TIME_ZONE
from bot.ui.message import Button, Message
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import Markup, channel_link, code, lines, listed, small
from bot.ui.text.viewer import Viewer
from cogs.tracking.store import WAITING_DAYS
from engine.ranking import DayResult
from engine.settings import ScopeSettings
from engine.tracking.numbers import TURNS, day_of

# The name of the command in a message's Apps menu. Like all commands' names, it is not translated.
COUNT_MY_RESULT = "Count my result"
TICK = "✅"  # the reaction on a counted paste


def may_tick(allowed: discord.Permissions) -> bool:
    return allowed.add_reactions and allowed.read_message_history


def game_text(puzzle: int, result: DayResult) -> Text:
    outcome = result.outcome
    score = Markup(f"{outcome.guesses if outcome.won else 'X'}/{TURNS}" + ("\\*" if result.hard else ""))
    return Text("NYT Wordle {puzzle} ({day}) {score}", puzzle=puzzle, day=day_of(puzzle), score=score)


def tracking_started(
    settings: ScopeSettings, allowed: discord.Permissions, viewer: Viewer, *, has_intent: bool
) -> Message:
    """Says what is tracked, and asks for a time zone. `allowed` is what the bot may do in the new channel."""
    state = lines(_tracked_line(settings, viewer), _how_it_counts(allowed, viewer, has_intent=has_intent))
    next_steps = lines(
        viewer.say("`/leaderboard game:nyt` ranks them, and `/moderate import` reads older ones."),
        None
        if settings.zone_chosen
        else viewer.say("Choose a time zone, so that I can tell which day the activity's recaps are about."),
        small(viewer.say("Tell your players. Anyone can opt out with `/privacy tracking`.")),
    )
    ask = Button(viewer.say("Choose a time zone"), ASK_FOR_TIME_ZONE.on(), "primary")
    return Message(f"{state}\n\n{next_steps}", () if settings.zone_chosen else (ask,), private=True)


def results_wait(new_names: int, viewer: Viewer, *, needs_zone: bool) -> Message:
    """Says what a recap's results wait for. It gives no name, since one may be from another channel."""
    names = viewer.count(
        "I cannot match {count} name in the Wordle activity's recaps. "
        "A moderator has {days} days to say whose it is, with `/moderate names`.",
        "I cannot match {count} names in the Wordle activity's recaps. "
        "A moderator has {days} days to say whose they are, with `/moderate names`.",
        new_names,
        days=WAITING_DAYS,
    )
    zone = viewer.say(
        "I cannot tell which day the Wordle activity's recaps are about. "
        "A moderator has {days} days to choose a time zone, with `/settings timezone`.",
        days=WAITING_DAYS,
    )
    return Message(lines(small(names) if new_names else None, small(zone) if needs_zone else None))


def tracking_stopped(settings: ScopeSettings, viewer: Viewer) -> Message:
    kept = viewer.say("The results that were counted stay.")
    return Message(lines(_tracked_line(settings, viewer), kept), private=True)


def _tracked_line(settings: ScopeSettings, viewer: Viewer) -> str:
    if not settings.tracked_channels:
        return viewer.say("No channel is tracked.")
    return viewer.say(
        "NYT Wordle results, pasted or from Discord's activity, are tracked in {channels}, threads included.",
        channels=listed(map(channel_link, settings.tracked_channels)),
    )


def _how_it_counts(allowed: discord.Permissions, viewer: Viewer, *, has_intent: bool) -> str:
    if not has_intent:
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
