"""Results of NYT Wordle, seasons and titles, for the tests of what shows and stores them."""

import re
from datetime import date

from db.changes import Changes
from db.results import titles
from engine.days import DAY
from engine.outcome import Outcome
from engine.ranking import DayResult, Ladder
from engine.scope import Scope
from engine.tracking.numbers import puzzle_on
from tests.world import lines, parts, text_of


def now_in(world):
    return int(world.env.now().timestamp())


async def track(world, person, *scores, hard=False):
    """One score a day, up to today. A 7 is a loss, and None a day without a result."""
    today, changes = world.env.now().date(), Changes()
    by_day = {
        today - ago * DAY: score and DayResult(Outcome(score < 7, min(score, 6), 6), hard)
        for ago, score in enumerate(reversed(scores))
    }
    scope = Scope.of_server(world.server.id)
    await world.bot.results.set_days(changes, scope, person.id, Ladder.NYT, by_day, now_in(world))
    await world.as_the_bot(changes.commit(world.database))


async def end_season(moderator):
    """Returns the announcement, if it came in the moderator's channel."""
    shown = await moderator.click(await moderator.slash("moderate season"), "Start")
    return next((one for one in [shown, *moderator.sequels] if "🏆" in text_of(one)), None)


async def leave_rows(world, subject):
    """In `seasons` and `titles`. A title would take a month of play."""
    await subject.play(1)
    scope = Scope.of_server(subject.channel.guild.id)
    await world.database.write(titles.award(scope, date(2025, 12, 1), subject.id, Ladder.ALL))
    await end_season(world.moderator().at(subject.channel))


def figures(message):
    """What is in bold: the names and numbers, without the words around them."""
    return re.findall(r"\*\*(.+?)\*\*", text_of(message))


def scores(message):
    """The lines of a post that give a score or a place."""
    return [line for line in lines(message) if line.startswith("`")]


def alt_text(message):
    in_card = [item for part in parts(message) for item in getattr(part, "items", ())]
    return (in_card or message.attachments)[0].description


def paste(score, day=date(2026, 1, 1)):
    grid = ["⬜🟨⬜⬜⬜"] * (score - 1) + ["🟩🟩🟩🟩🟩"]
    return "\n".join([f"Wordle {puzzle_on(day):,} {'X' if score > 6 else score}/6", "", *grid[:6]])
