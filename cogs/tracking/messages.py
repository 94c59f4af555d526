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
    score = Markup(f"{outcome.guesses if outcome.won else 'X'}/{TURNS}")
    values = {"score": score, "puzzle": puzzle, "day": day_of(puzzle)}
    if result.hard:
        return Text("{score} in hard mode on NYT Wordle {puzzle} ({day})", **values)
    return Text("{score} on NYT Wordle {puzzle} ({day})", **values)


def tracking_started(
    settings: ScopeSettings, allowed: discord.Permissions, viewer: Viewer, *, has_intent: bool
) -> Message:
    """Says what is tracked, and asks for a time zone. `allowed` is what the bot may do in the new channel."""
    state = lines(_tracked_line(settings, viewer), _how_it_counts(allowed, viewer, has_intent=has_intent))
    next_steps = lines(
        viewer.say(
            "See the ranking with `/leaderboard game:nyt`, and add older results with `/moderate import`."
        ),
        None
        if settings.zone_chosen
        else viewer.say(
            "Choose a time zone, so that I can tell which day the Wordle activity's results belong to."
        ),
        small(viewer.say("Tell your players. Anyone can opt out with `/privacy tracking`.")),
    )
    buttons = () if settings.zone_chosen else (_zone_button(viewer),)
    return Message(f"{state}\n\n{next_steps}", buttons, private=True)


def names_wait(count: int, viewer: Viewer) -> Message:
    """Asks for a moderator to match new names. The names themselves are in the recap above."""
    text = viewer.count(
        "I could not match {count} name in the Wordle activity's results to a member. "
        "A moderator can do it with `/moderate names`, within {days} days.",
        "I could not match {count} names in the Wordle activity's results to members. "
        "A moderator can do it with `/moderate names`, within {days} days.",
        count,
        days=WAITING_DAYS,
    )
    return Message(small(text))


def zone_needed(viewer: Viewer) -> Message:
    text = viewer.say(
        "I cannot tell which day the Wordle activity's results belong to. "
        "I am keeping them, and will count them once a moderator chooses this server's time zone."
    )
    return Message(text, (_zone_button(viewer),))


def _zone_button(viewer: Viewer) -> Button:
    return Button(viewer.say("Choose a time zone"), ASK_FOR_TIME_ZONE.on(), "primary")


def tracking_stopped(settings: ScopeSettings, viewer: Viewer) -> Message:
    kept = viewer.say("The results so far stay on the leaderboard.")
    return Message(lines(_tracked_line(settings, viewer), kept), private=True)


def _tracked_line(settings: ScopeSettings, viewer: Viewer) -> str:
    if not settings.tracked_channels:
        return viewer.say("No channel is tracked.")
    return viewer.say(
        "I count the NYT Wordle results in {channels}, "
        "both pasted ones and those from Discord's Wordle activity.",
        channels=listed(map(channel_link, settings.tracked_channels)),
    )


def _how_it_counts(allowed: discord.Permissions, viewer: Viewer, *, has_intent: bool) -> str:
    if not has_intent:
        return viewer.say(
            "⚠️ I cannot read messages: whoever runs this bot must turn on Message Content "
            "in Discord's Developer Portal. "
            "Until then, players can open their result's message menu and choose Apps, then {command}.",
            command=code(COUNT_MY_RESULT),
        )
    if not allowed.view_channel:
        return viewer.say("⚠️ I cannot see that channel. Give me the View Channel permission there.")
    if not may_tick(allowed):
        return viewer.say(
            "Give me Add Reactions and Read Message History there, "
            "and I will mark each pasted result with a {tick}.",
            tick=TICK,
        )
    return viewer.say("I mark each pasted result with a {tick} once it is counted.", tick=TICK)
