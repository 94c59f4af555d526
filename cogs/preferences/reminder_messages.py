"""A reminder, and how it stands in a player's preferences."""

from typing import NamedTuple

from bot.ui.actions import PLAY_DAILY_IN_DM, Action
from bot.ui.message import Button, Message
from bot.ui.notices import PLAY_DAILY, Notice
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import Markup, channel_link, countdown, lines, local_time, small
from bot.ui.text.viewer import Viewer
from engine.ids import ChannelId
from engine.ranking import Ladder
from engine.reminders import Reminder, Stopped, WallClock
from engine.scope import Scope

STOP = Action("remind-stop")


class Waiting(NamedTuple):
    """The puzzle that a player has yet to play today."""

    scope: Scope
    puzzle: Ladder
    server_name: str | None  # None for the player's own daily
    channel_id: ChannelId | None  # where to play it, or to post its result
    can_play_in_dm: bool
    streak: int | None  # None while it is in doubt
    ends_at: int
    is_last_reminder: bool


def reminder_message(waiting: Waiting, viewer: Viewer) -> Message:
    """Draws a reminder. It is never a card, whose text a phone's notification would not show."""
    next_word = small(viewer.say("Next word {when}", when=countdown(waiting.ends_at)))
    is_last = small(viewer.say("I will stop these reminders unless you play."))
    text = lines(
        f"⏰ {_headline(waiting, viewer)}",
        None if waiting.streak is None else f"🔥 {_at_stake(waiting.streak, viewer)}",
        _where_to_play(waiting, viewer),
        next_word if waiting.puzzle is Ladder.DAILY else None,  # the NYT's day is each player's own
        is_last if waiting.is_last_reminder else None,
    )
    stop = Button(viewer.say("Stop reminders"), STOP.on(*waiting.scope))
    play = _play_button(waiting, viewer)
    return Message(text, (play, stop) if play else (stop,))


def _headline(waiting: Waiting, viewer: Viewer) -> str:
    if waiting.server_name is None:
        return viewer.say("Your own daily word is waiting.")
    if waiting.puzzle is Ladder.NYT:
        return viewer.say("**{server}** is waiting for your NYT Wordle today.", server=waiting.server_name)
    return viewer.say("Today's word is waiting in **{server}**.", server=waiting.server_name)


def _at_stake(streak: int, viewer: Viewer) -> str:
    if not streak:
        return viewer.say("A win starts a streak.")
    return viewer.count(
        "Your streak of **{count} day** is at stake.", "Your streak of **{count} days** is at stake.", streak
    )


def _where_to_play(waiting: Waiting, viewer: Viewer) -> str | None:
    channel = channel_link(waiting.channel_id) if waiting.channel_id else None
    if waiting.scope.personal:
        return None
    if waiting.puzzle is Ladder.NYT:
        return channel and viewer.say(
            "Share your result in {channel}, unless you already have.", channel=channel
        )
    if waiting.can_play_in_dm:
        return viewer.say("Press **Play**, and type your guesses here.")
    if channel:
        return viewer.say("Send `/daily` in {channel}.", channel=channel)
    return viewer.say("Send `/daily` there.")


def _play_button(waiting: Waiting, viewer: Viewer) -> Button | None:
    if waiting.scope.personal:
        return PLAY_DAILY.button(viewer)
    if waiting.puzzle is Ladder.DAILY and waiting.can_play_in_dm:
        return Button(viewer.say("Play"), PLAY_DAILY_IN_DM.on(waiting.scope.owner_id), "primary")
    return None


def stopped(scope: Scope) -> Notice:
    if scope.personal:
        return Notice(Text("These reminders have stopped. To restart them, use `/preferences` here."))
    return Notice(Text("These reminders have stopped. To restart them, use `/preferences` in that server."))


def hour_label(hour: int) -> Markup:
    return Markup(f"{hour:02}:00")


def reminder_lines(reminder: Reminder | None, clock: WallClock, viewer: Viewer) -> str:
    if reminder is None or reminder.stopped in (Stopped.BY_PLAYER, Stopped.LEFT_SERVER):
        return viewer.say("Daily reminder: **off**")
    if reminder.stopped:
        why = (
            viewer.say("I could not DM you. Allow DMs, then set it again.")
            if reminder.stopped is Stopped.DMS_CLOSED
            else viewer.say("You had not played for a week.")
        )
        return lines(viewer.say("Daily reminder: **stopped**"), small(why))
    own_time = local_time(clock.next_at(reminder.hour))
    return lines(
        viewer.say("Daily reminder: **{time}**", time=hour_label(reminder.hour)),
        small(viewer.say("I will DM you if you have not played by then ({time}).", time=own_time)),
    )
