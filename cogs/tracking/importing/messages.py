"""What an import says: its public notice at each stage, and its answers to moderators."""

from collections.abc import Sequence
from datetime import date

from bot.ui.actions import Action
from bot.ui.cards import DONE, LOST, UNDER_WAY, card
from bot.ui.message import Button, Message
from bot.ui.notices import Notice, Offer, Refused, confirmation
from bot.ui.text.catalogue import Plural, Text
from bot.ui.text.markup import Markup, bold, channel_link, countdown, divided, dotted, lines, small
from bot.ui.text.viewer import Viewer
from cogs.tracking.importing.effects import Effects
from db.tracking.imports import Import, State
from engine.ids import ChannelId
from engine.settings import ScopeSettings
from engine.tracking.skips import Skip

STOP, RESUME = Action("importstop"), Action("importon")
ASK_TO_UNDO, UNDO = Action("importask"), Action("importundo")

NEEDS_INTENT = Text(
    "I cannot read old messages without the Message Content intent. "
    "Whoever hosts me can switch it on in Discord's developer portal, and restart me."
)
NONE_YET = Text("Nothing has been imported here. `/moderate import` reads a channel's old results.")
STOPPED = Notice(Text("That import has stopped. My post in its channel shows what it found."))
GONE = Text("That import has been undone.")

# Why an import ended early. Each of these can be continued.
WHY_STOPPED = {
    State.STOPPED: Text("A moderator stopped it."),
    State.NO_ACCESS: Text("I can no longer read the channel. I need View Channel and Read Message History."),
    State.NO_INTENT: NEEDS_INTENT,
}
SKIPPED: dict[str, Text] = {
    Skip.EARLY: Text("Posted before the puzzle came out"),
    Skip.LATE: Text("Posted too late"),
    Skip.ARCHIVE: Text("Old puzzles from NYT's archive"),
    Skip.QUOTED: Text("Quoted"),
    Skip.OTHER_GAME: Text("Another game"),
    Skip.NO_GRID: Text("Without a grid"),
    Skip.WRONG_GRID: Text("Grid and score differ"),
    Skip.SEVERAL: Text("Several in one message"),
    Skip.DELETED: Text("From deleted accounts"),
    Skip.NO_WINNER: Text("Recaps with no winner"),
    Skip.EXCLUDED: Text("Opted out or removed"),
}


def progress(job: Import, viewer: Viewer) -> Message:
    text = divided(
        lines(
            bold(viewer.say("Importing old Wordle results")),
            viewer.say("A moderator asked me to read this channel's history."),
            _messages_read(job, viewer),
        ),
        _opting_out(viewer),
    )
    return card(Message(text, (Button(viewer.say("Stop"), STOP.on(job.id)),)), viewer, UNDER_WAY)


def summary(job: Import, effects: Effects, settings: ScopeSettings, viewer: Viewer) -> Message:
    buttons = [Button(viewer.say("Undo"), ASK_TO_UNDO.on(job.id))]
    heading: str = bold(viewer.say("Wordle results imported"))
    if why := WHY_STOPPED.get(job.state):
        buttons.insert(0, Button(viewer.say("Continue"), RESUME.on(job.id), "primary"))
        heading = lines(bold(viewer.say("Wordle import stopped")), viewer.show(why))
    text = divided(
        lines(heading, _messages_read(job, viewer), *_findings(effects, viewer)),
        _skipped(job, viewer),
        lines(*_next_steps(effects, settings, viewer)),
        _opting_out(viewer),
    )
    return card(Message(text, tuple(buttons)), viewer, LOST if why else DONE)


def undone(viewer: Viewer) -> Message:
    text = lines(
        bold(viewer.say("Wordle import undone")),
        viewer.say("The results are back to how they were without it."),
    )
    return card(Message(text), viewer, LOST)


def _messages_read(job: Import, viewer: Viewer) -> str | None:
    return (
        viewer.count("{count} message read", "{count} messages read", job.messages) if job.messages else None
    )


def _opting_out(viewer: Viewer) -> str:
    return small(
        viewer.say("Only names, scores and squares are kept. To be left out, use `/privacy tracking`.")
    )


def _findings(effects: Effects, viewer: Viewer) -> list[str]:
    if not effects.days:
        return [viewer.say("No new results")]
    players = viewer.count("{count} player", "{count} players", effects.players)
    first, last = _full_date(effects.days[0], viewer), _full_date(effects.days[-1], viewer)
    dates = first if first == last else viewer.say("{first} to {last}", first=first, last=last)
    return [dotted(viewer.show(_difference(effects)), players), dates]


def _difference(effects: Effects) -> Text:
    """Names what an import has done, such as "5 new results and 1 score changed"."""
    added = Plural("{count} new result", "{count} new results", effects.added)
    changed = Plural("{count} score changed", "{count} scores changed", effects.changed)
    if effects.added and effects.changed:
        return Text("{added} and {changed}", added=added, changed=changed)
    return changed if effects.changed else added


def _full_date(day: date, viewer: Viewer) -> Markup:
    return viewer.say("{day} {month} {year}", day=day.day, month=viewer.month(day), year=str(day.year))


def _skipped(job: Import, viewer: Viewer) -> str | None:
    counts = [
        (Text("Counted already"), job.known),
        *((why, job.skipped.get(key, 0)) for key, why in SKIPPED.items()),
    ]
    rows = [viewer.say("{reason}: {number}", reason=why, number=count) for why, count in counts if count]
    return lines(bold(viewer.say("Skipped")), *rows) if rows else None


def _next_steps(effects: Effects, settings: ScopeSettings, viewer: Viewer) -> list[str]:
    steps: list[str] = []
    if effects.added:
        steps.append(viewer.say("See `/leaderboard game:nyt`."))
    if effects.waiting_names:
        steps.append(
            viewer.count(
                "I could not match {count} name to a member. A moderator can, with `/moderate names`.",
                "I could not match {count} names to members. A moderator can, with `/moderate names`.",
                effects.waiting_names,
            )
        )
    if effects.undated_recaps:
        steps.append(
            viewer.count(
                "I cannot tell the date of {count} post by the Wordle activity. Try `/settings timezone`.",
                "I cannot tell the dates of {count} posts by the Wordle activity. Try `/settings timezone`.",
                effects.undated_recaps,
            )
        )
    if not settings.tracked_channels:
        steps.append(viewer.say("To count new results as they are posted, use `/settings track`."))
    return steps


def started(job: Import) -> Notice:
    text = Text(
        "I am importing {channel}, and my post there shows how it is going. "
        "You can undo it later with `/moderate imports`.",
        channel=channel_link(job.channel_id),
    )
    return Notice(text, (Offer(Text("Stop"), STOP.on(job.id)),))


def cannot_announce(channel_id: ChannelId) -> Text:
    return Text(
        "I could not post in {channel} to tell its members about the import, so I did not start it.",
        channel=channel_link(channel_id),
    )


def under_way(job: Import) -> Refused:
    """Refuses a second import, without naming the channel, which this moderator may not be able to see."""
    text = Text("An import is under way in this server. Wait for it to end, or stop it.")
    return Refused(text, Offer(Text("Stop"), STOP.on(job.id)))


def listing(jobs: Sequence[tuple[Import, Effects]], viewer: Viewer) -> Message:
    """Lists imports with what each has done, which is no more than the leaderboard shows."""
    rows, buttons = [], []
    for number, (job, effects) in enumerate(jobs, 1):
        found = viewer.show(_difference(effects))
        rows.append(f"{number}. {dotted(channel_link(job.channel_id), countdown(job.started_at), found)}")
        if job.state is not State.DONE:
            rows.append(small(viewer.show(WHY_STOPPED.get(job.state, Text("It is under way.")))))
        buttons.append(Button(viewer.say("Undo {number}", number=number), ASK_TO_UNDO.on(job.id)))
    return Message(lines(*rows), tuple(buttons), private=True)


def undo_question(job: Import, effects: Effects) -> Notice:
    question = Text(
        "Undo the import of {channel} ({difference})? All other results stay.",
        channel=channel_link(job.channel_id),
        difference=_difference(effects),
    )
    return confirmation(question, Text("Undo"), UNDO.on(job.id))


def undoing(effects: Effects) -> Notice:
    return Notice(Text("I am undoing that import ({difference}).", difference=_difference(effects)))
