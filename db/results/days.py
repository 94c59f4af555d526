"""The results of a daily puzzle, which is either the bot's own daily word or NYT Wordle.

Both are in `results`. They differ only in where their squares and the server's streak are kept.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import date

from db.columns import scope_key
from db.database import Database
from db.games import dailies
from db.games.races import HeadToHead
from db.results.results import ON_DAILY_PUZZLE
from db.tracking import tracked
from engine.ids import UserId
from engine.outcome import Outcome
from engine.puzzle_day import Finisher
from engine.ranking import Ladder
from engine.scope import Scope

_PUZZLE = f"scope = :scope AND {ON_DAILY_PUZZLE}"
_MOST_GRIDS = 13  # as many as a recap's picture has


async def finishers(database: Database, scope: Scope, ladder: Ladder, day: date) -> list[Finisher]:
    """Everyone with a result that day: the best first, and of equals the earliest."""
    rows = await database.read_bulk(
        f"""
        SELECT r.user_id, p.name, r.won, r.guesses, r.turns, r.game_id
        FROM (SELECT * FROM results WHERE {_PUZZLE} AND day = :day) r
        JOIN players p ON p.scope = r.scope AND p.user_id = r.user_id
        LEFT JOIN games g ON g.id = r.game_id
        ORDER BY CASE WHEN r.won THEN r.guesses ELSE r.turns + 1 END, g.finished_at, g.id, r.user_id
        """,
        scope=scope_key(scope),
        ladder=ladder.value,
        day=day.isoformat(),
    )
    found = [
        Finisher(user, name, Outcome(won, guesses, turns)) for user, name, won, guesses, turns, _ in rows
    ]
    if not found:
        return []
    if ladder is Ladder.NYT:
        return await _with_pasted_grids(database, scope, day, found)
    return await _with_played_grids(database, [row[-1] for row in rows[:_MOST_GRIDS]], found)


async def _with_played_grids(
    database: Database, game_ids: list[int], found: list[Finisher]
) -> list[Finisher]:
    """Gives the first finishers the grids of those games."""
    grids = defaultdict(list)
    sql = f"SELECT game_id, marks FROM guesses WHERE game_id IN ({_listed(game_ids)}) ORDER BY turn"
    for game_id, marks in await database.read_bulk(sql):
        grids[game_id].append(marks)
    with_grids = [one._replace(grid=tuple(grids[game])) for one, game in zip(found, game_ids, strict=False)]
    return with_grids + found[len(with_grids) :]


async def _with_pasted_grids(
    database: Database, scope: Scope, day: date, found: list[Finisher]
) -> list[Finisher]:
    """Puts equals in the order of posting, but those from the activity last, since they have no grid."""
    unmatched, matched = {one.user_id: one for one in found}, []
    for report in await tracked.results_on(database, scope, day):
        if finisher := unmatched.pop(report.user_id, None):
            matched.append(finisher._replace(grid=report.rows, imported=report.imported))
    return sorted([*matched, *unmatched.values()], key=lambda one: (one.outcome.score, not one.grid))


async def played_by(database: Database, scope: Scope, ladder: Ladder, user_id: UserId) -> dict[date, bool]:
    """Whether the player won, for each day that they played."""
    sql = f"SELECT day, won FROM results WHERE {_PUZZLE} AND user_id = :user"
    rows = await database.read(sql, scope=scope_key(scope), ladder=ladder.value, user=user_id)
    return {date.fromisoformat(day): won for day, won in rows}


async def played_between(
    database: Database,
    scope: Scope,
    ladder: Ladder,
    first: date,
    last: date,
    user_ids: Collection[UserId] | None,
    *,
    hard: bool,
) -> dict[date, dict[UserId, bool]]:
    """Reads who won and who lost on each day from `first` to `last`. None stands for every player."""
    of_players = f"AND user_id IN ({_listed(user_ids)})" if user_ids else ""
    rows = await database.read_bulk(
        f"""
        SELECT day, user_id, won FROM results
        WHERE {_PUZZLE} AND day BETWEEN :first AND :last {of_players} {"AND hard" if hard else ""}
        """,
        scope=scope_key(scope),
        ladder=ladder.value,
        first=first.isoformat(),
        last=last.isoformat(),
    )
    by_day: dict[str, dict[UserId, bool]] = defaultdict(dict)
    for day, user_id, won in rows:
        by_day[day][user_id] = won
    return {date.fromisoformat(day): results for day, results in by_day.items()}


async def solved(database: Database, scope: Scope, ladder: Ladder) -> list[date]:
    """The days on which anyone won."""
    if ladder is Ladder.DAILY:  # a puzzle stays solved when its winner is erased
        return await dailies.solved_days(database, scope)
    sql = f"SELECT DISTINCT day FROM results WHERE {_PUZZLE} AND won"
    rows = await database.read_bulk(sql, scope=scope_key(scope), ladder=ladder.value)
    return [date.fromisoformat(day) for (day,) in rows]


async def games_played(database: Database, scope: Scope, ladder: Ladder, last: date) -> dict[UserId, int]:
    """Counts each player's games up to that day."""
    sql = f"SELECT user_id, COUNT(*) FROM results WHERE {_PUZZLE} AND day <= :last GROUP BY user_id"
    rows = await database.read_bulk(sql, scope=scope_key(scope), ladder=ladder.value, last=last.isoformat())
    return dict(rows)


async def head_to_head(
    database: Database, scope: Scope, ladder: Ladder, user_id: UserId, rival_id: UserId
) -> HeadToHead:
    """Compares two players' scores on the days that both played."""
    sql = f"""
        SELECT day, CASE WHEN won THEN guesses ELSE turns + 1 END FROM results
        WHERE {_PUZZLE} AND user_id = :user
    """
    own, rivals = [
        dict[str, int](await database.read_bulk(sql, scope=scope_key(scope), ladder=ladder.value, user=user))
        for user in (user_id, rival_id)
    ]
    margins = [rivals[day] - score for day, score in own.items() if day in rivals]
    return HeadToHead(sum(one > 0 for one in margins), sum(one < 0 for one in margins), margins.count(0))


def _listed(ids: Collection[int]) -> str:
    return ", ".join(f"{one:d}" for one in ids)
