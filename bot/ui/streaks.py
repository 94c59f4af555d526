"""Draws runs of days won."""

from bot.ui.text.markup import lines, small
from bot.ui.text.viewer import Viewer
from engine.stats import DailyRecord


def daily_streaks(record: DailyRecord, viewer: Viewer) -> str:
    own, server = record.streak, record.server_streak
    return lines(
        "🔥 " + viewer.say("Daily streak **{current}** · best **{best}**", **own._asdict()),
        server and small(viewer.say("Whole server's streak {current} · best {best}", **server._asdict())),
    )
