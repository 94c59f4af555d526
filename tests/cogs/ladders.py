"""Results of the Times' puzzle, seasons and summaries, for the tests of what shows and stores them."""

from unittest.mock import patch

from cogs.rankings import records
from db.changes import Changes
from engine.days import DAY
from engine.outcome import Outcome
from engine.ranking import DayResult, Ladder
from engine.scope import Scope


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
    await world.bot.ledger.set_days(changes, scope, person.id, Ladder.NYT, by_day, now_in(world))
    await changes.commit(world.database)


async def end_season(moderator):
    """Returns the announcement, if it came in answer to the button."""
    await moderator.click(await moderator.slash("moderate season"), "Start")
    return next(iter(moderator.sequels), None)


async def leave_rows(world, subject):
    """In `seasons` and `summaries`. The latter would take hundreds of games at its true size."""
    await subject.play(1)
    with patch.object(records, "RESULTS_AT_ONCE", 1):
        await subject.slash("stats")
    await end_season(world.moderator().at(subject.channel))
