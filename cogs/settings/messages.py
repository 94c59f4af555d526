"""A server's settings, as its moderators see them."""

from collections.abc import Mapping

from bot.ui.board import titled
from bot.ui.message import Message
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import Markup, channel_link, countdown, fits, lines, listed, role_mention, small
from bot.ui.text.viewer import Viewer
from cogs.settings.zones import local_clock, zone_name
from engine.ids import ChannelId
from engine.language import Language
from engine.languages import ENGLISH
from engine.ranking import Ladder
from engine.settings import ScopeSettings

MAIN_GAMES = {
    Ladder.NYT: Text("NYT Wordle"),
    Ladder.DAILY: Text("The daily word"),
    Ladder.FREE: Text("/wordle games"),
    Ladder.ALL: Text("Daily and /wordle games"),
}
_MOST_PROBLEMS = 8

# The bot's missing permissions by channel, or None for a channel that has been deleted.
Lacking = Mapping[ChannelId, list[Text] | None]


def zone_lines(settings: ScopeSettings, now: int, viewer: Viewer) -> str:
    calendar = settings.calendar
    time, next_word = local_clock(calendar.zone, now), countdown(calendar.ends(calendar.today(now)))
    return lines(
        viewer.say("Time zone: **{zone}**", zone=zone_name(calendar.zone)),
        small(viewer.say("It is {time} there. The next daily word is {when}.", time=time, when=next_word)),
    )


def channels_line(settings: ScopeSettings, viewer: Viewer) -> str:
    if not settings.channels:
        return viewer.say("Games: **in every channel**")
    return viewer.say("Games: {channels}", channels=listed(map(channel_link, settings.channels)))


def recap_line(settings: ScopeSettings, viewer: Viewer) -> str:
    plan = settings.recap
    if plan is None:
        return viewer.say("Recap: **off**")
    time = Markup(f"{max(plan.hour, 1):02}:00")  # a day closes at one
    return lines(
        viewer.say("Recap: in {channel} at **{time}**", channel=channel_link(plan.channel_id), time=time),
        small(viewer.say("It pings {role}.", role=role_mention(plan.role_id))) if plan.role_id else None,
    )


def recap_changed(before: ScopeSettings, after: ScopeSettings, viewer: Viewer) -> str:
    plan, notes = after.recap, []
    if plan and plan.hour == 0:
        notes.append(viewer.say("Games can be finished until 01:00, so I post then."))
    if plan and after.tracked_channels:
        notes.append(
            viewer.say("If Discord's Wordle activity is late with its results, I wait for them until 20:00.")
        )
    if plan and not before.recap:
        notes.append(viewer.say("Each month's winners are posted there too."))
    today = today_line(after, viewer) if after.today_channel_id != before.today_channel_id else None
    return lines(recap_line(after, viewer), *map(small, notes), today)


def today_line(settings: ScopeSettings, viewer: Viewer) -> str:
    if settings.today_channel_id is None:
        return viewer.say("Today post: **off**")
    return viewer.say("Today post: in {channel}", channel=channel_link(settings.today_channel_id))


def tracking_line(settings: ScopeSettings, viewer: Viewer) -> str:
    if not settings.tracked_channels:
        return viewer.say("NYT Wordle tracking: **off**")
    channels = listed(map(channel_link, settings.tracked_channels))
    return viewer.say("NYT Wordle tracking: {channels}", channels=channels)


def ladder_line(settings: ScopeSettings, viewer: Viewer) -> str:
    return viewer.say("Main game: **{game}**", game=MAIN_GAMES[settings.ladder])


def hard_line(settings: ScopeSettings, viewer: Viewer) -> str:
    if settings.hard:
        return viewer.say("Hard mode: **required in new games**")
    return viewer.say("Hard mode: **optional**")


def language_line(language: Language, viewer: Viewer) -> str:
    return viewer.say("Language: **{language}**", language=language.name)


def language_changed(language: Language, pack: str, viewer: Viewer) -> str:
    advice = viewer.say(
        "New games and my public messages now use this language, and only games in it are ranked. "
        "Private messages use each player's own Discord language."
    )
    caveat = viewer.say(
        "An AI model chose the words and wrote the translation. No native speaker has reviewed them."
    )
    return lines(
        language_line(language, viewer),
        pack_line(pack, viewer),
        advice,
        None if language is ENGLISH else small(caveat),
    )


def pack_line(name: str, viewer: Viewer) -> str:
    return viewer.say("Default pack: **{pack}**", pack=name)


def daily_lines(settings: ScopeSettings, lengths: list[int], viewer: Viewer) -> str:
    """Says how long the daily word is, given the `lengths` that the next one may have."""
    if len(lengths) == 1:
        chosen = viewer.count("Daily word: **{count} letter**", "Daily word: **{count} letters**", lengths[0])
    else:
        chosen = viewer.say(
            "Daily word: **{shortest} to {longest} letters**", shortest=min(lengths), longest=max(lengths)
        )
    if settings.daily_length in (None, *lengths):
        return chosen
    waiting = viewer.say(
        "You chose {length} letters, but the default pack has no such words.", length=settings.daily_length
    )
    return lines(chosen, small(waiting))


def daily_changed(settings: ScopeSettings, lengths: list[int], viewer: Viewer) -> str:
    advice = viewer.say("If someone has opened today's word, this starts tomorrow. Streaks carry on.")
    return lines(daily_lines(settings, lengths, viewer), advice)


def pack_changed(name: str, settings: ScopeSettings, daily_lengths: list[int], viewer: Viewer) -> str:
    advice = viewer.say(
        "New games and the daily word use this pack, and only its games are ranked. For a fair leaderboard, "
        "start a new season with `/moderate season`."
    )
    daily = daily_lines(settings, daily_lengths, viewer) if settings.daily_length else None
    return lines(pack_line(name, viewer), advice, daily)


def problems(
    settings: ScopeSettings, lacking: Lacking, viewer: Viewer, *, message_content: bool
) -> list[str]:
    found: list[str] = []
    if not message_content:
        found.append(
            viewer.say("Guesses need an @mention until my host turns on the Message Content intent.")
        )
        if settings.tracked_channels:
            found.append(viewer.say("Without that intent, I cannot read the results in tracked channels."))
    return found + [
        _problem(channel, missing, viewer) for channel, missing in lacking.items() if missing != []
    ]


def overview(
    settings: ScopeSettings,
    language: Language,
    pack: str,
    daily_lengths: list[int],
    now: int,
    problems: list[str],
    viewer: Viewer,
) -> Message:
    chosen = lines(
        titled("⚙️", Text("Settings"), viewer),
        zone_lines(settings, now, viewer),
        channels_line(settings, viewer),
        recap_line(settings, viewer),
        today_line(settings, viewer),
        tracking_line(settings, viewer),
        ladder_line(settings, viewer),
        language_line(language, viewer),
        pack_line(pack, viewer),
        daily_lines(settings, daily_lengths, viewer),
        hard_line(settings, viewer),
        viewer.say("Season: **{season}**", season=settings.season),
        viewer.say("Blocked words: **{number}**", number=len(settings.blocked)),
        None if problems else f"✅ {viewer.say('I have every permission I need.')}",
    )

    def with_problems(most: int) -> str:
        unlisted = len(problems) - most
        more = small(viewer.count("And {count} more channel.", "And {count} more channels.", unlisted))
        return lines(chosen, *(f"⚠️ {problem}" for problem in problems[:most]), more if unlisted > 0 else None)

    if text := next(filter(fits, map(with_problems, range(_MOST_PROBLEMS, -1, -1))), None):
        return Message(text, private=True)
    # Two full lists of channels, in a wordy language.
    top, tracking, rest = with_problems(1).partition(tracking_line(settings, viewer))
    return Message(top, private=True, sequel=Message(tracking + rest, private=True))


def _problem(channel_id: ChannelId, missing: list[Text] | None, viewer: Viewer) -> str:
    if missing is None:
        return viewer.say("The recap's channel has been deleted. Choose another with `/settings recap`.")
    permissions = listed(map(viewer.show, missing))
    return viewer.say(
        "I need {permissions} in {channel}.", channel=channel_link(channel_id), permissions=permissions
    )


def conflicting_option(name: str) -> Refused:
    return Refused(Text("`{option}` cannot be combined with the other options.", option=name))
