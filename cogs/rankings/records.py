"""Works out a player's record from their results."""

from datetime import date
from typing import NamedTuple

from db.database import Database
from db.results import results, summaries
from db.results.summaries import RecordSoFar
from engine.days import DAY, days_from
from engine.ids import UserId
from engine.ranking import Ladder, Totals
from engine.runs import Runs, oldest_awaited_day
from engine.scope import Scope
from engine.stats import Record, Streak

RESULTS_AT_ONCE = 250


class TrackedRecord(NamedTuple):
    """Of the Times' puzzle."""

    totals: Totals
    streak: Streak


async def solo_record(database: Database, scope: Scope, user_id: UserId) -> Record:
    """Of the games played here. A long one is stored as it stands, and carried on from there next time."""
    record, position = await summaries.record(database, scope, user_id)
    saving = None
    while True:
        batch = await results.solo_after(database, scope, user_id, position, RESULTS_AT_ONCE)
        record = record.after([one.outcome for one in batch], sum(not one.ranked for one in batch))
        if len(batch) < RESULTS_AT_ONCE:
            break
        position = batch[-1].position
        saving = RecordSoFar(record, position), batch[-1].game_id
    if saving:
        await database.write(summaries.save_record(scope, user_id, *saving))
    return record


async def tracked_record(
    database: Database, scope: Scope, user_id: UserId, today: date
) -> TrackedRecord | None:
    won = await results.days_played(database, scope, user_id, Ladder.NYT)
    if not won:
        return None
    oldest_awaited = oldest_awaited_day(today)
    awaited = set(days_from(oldest_awaited, max(won) + DAY))
    runs = Runs().after(won, awaited).as_of(oldest_awaited, awaited)
    return TrackedRecord(await results.totals_on(database, scope, user_id, Ladder.NYT), runs.streak)
