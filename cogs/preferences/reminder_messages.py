"""A reminder, and how it stands in a player's preferences."""

from typing import NamedTuple

from bot.ui.actions import Action
from bot.ui.message import Button, Message
from bot.ui.notices import PLAY_DAILY, Notice
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import Markup, channel_link, countdown, lines, local_time, small
from bot.ui.text.viewer import Viewer
from engine.ids import ChannelId
from engine.reminders import Reminder, Stopped, WallClock
from engine.scope import Scope

STOP = Action("remind-stop")


class Nudge(NamedTuple):
    """What one reminder has to say."""

    scope: Scope
    server_name: str | None  # None for the player's own daily
    channel_id: ChannelId | None  # where it can be played
    streak: int
    ends_at: int
    is_last: bool


def reminder_message(nudge: Nudge, viewer: Viewer) -> Message:
    """It is never a card, whose text a phone's notification would not show."""
    buttons = [Button(viewer.say("Stop reminders"), STOP.on(*nudge.scope))]
    if nudge.server_name is None:
        waiting, way = viewer.say("Your own daily word is waiting."), None
        buttons.insert(0, PLAY_DAILY.button(viewer))
    else:
        waiting = viewer.say("Today's word is waiting in **{server}**.", server=nudge.server_name)
        way = (
            viewer.say("Send `/daily` in {channel}.", channel=channel_link(nudge.channel_id))
            if nudge.channel_id
            else viewer.say("Send `/daily` there.")
        )
    at_stake = viewer.count(
        "Your streak of **{count} day** is at stake.",
        "Your streak of **{count} days** is at stake.",
        nudge.streak,
    )
    text = lines(
        f"⏰ {waiting}",
        f"🔥 {at_stake if nudge.streak else viewer.say('A win starts a streak.')}",
        way,
        small(viewer.say("Next word {when}", when=countdown(nudge.ends_at))),
        small(viewer.say("This is the last reminder, unless you play.")) if nudge.is_last else None,
    )
    return Message(text, tuple(buttons))


def stopped(scope: Scope) -> Notice:
    if scope.personal:
        return Notice(Text("These reminders have stopped. `/preferences reminder` here starts them again."))
    return Notice(
        Text("These reminders have stopped. `/preferences reminder` in that server starts them again.")
    )


def hour_label(hour: int) -> Markup:
    return Markup(f"{hour:02}:00")


def reminder_lines(reminder: Reminder | None, clock: WallClock, viewer: Viewer) -> str:
    if reminder is None or reminder.stopped is Stopped.BY_PLAYER:
        return viewer.say("Reminder here: **off**")
    if reminder.stopped:
        why = (
            viewer.say("I could not DM you. Allow DMs, then set it again.")
            if reminder.stopped is Stopped.DMS_CLOSED
            else viewer.say("It went unanswered for a week.")
        )
        return lines(viewer.say("Reminder here: **stopped**"), small(why))
    return lines(
        viewer.say("Reminder here: **{time}**", time=hour_label(reminder.hour)),
        small(
            viewer.say(
                "A DM on days that you have not played. For you that is {time}.",
                time=local_time(clock.next_at(reminder.hour)),
            )
        ),
    )
