"""Sums up ranked results for leaderboards. These queries read a whole server, so they use the bulk reader."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from db.columns import scope_key
from db.database import Database
from db.results.results import ON_SIDE_LADDER, on_ladder
from engine.ids import UserId
from engine.ranking import AnyLadder, Standing, Table, Totals, ladder_named
from engine.scope import Scope


class UnrankedPlayer(NamedTuple):
    user_id: UserId
    name: str
    games: int
    wins: int


def _ranked(table: Table, season: int | None) -> str:
    """The condition that picks a table's results, from one season or from all."""
    in_season, in_mode = "AND season = :season" if season else "", "AND hard" if table.hard else ""
    return f"scope = :scope AND {on_ladder(table.ladder)} AND ranked {in_season} {in_mode}"


async def totals(
    database: Database, scope: Scope, table: Table, season: int | None, today: date
) -> dict[UserId, Totals]:
    rows = await database.read_bulk(
        f"""
        SELECT user_id, COUNT(*), COUNT(*) FILTER (WHERE won),
               SUM(CASE WHEN won THEN guesses ELSE turns + 1 END), SUM(turns + 1)
        FROM results WHERE {_ranked(table, season)} AND day BETWEEN :first AND :last GROUP BY user_id
        """,
        scope=scope_key(scope),
        ladder=table.ladder.value,
        season=season,
        first=table.period.start(today).isoformat(),
        last=table.period.end(today).isoformat(),
    )
    return {user: Totals(games, wins, score, worst - score) for user, games, wins, score, worst in rows}


async def win_streaks(database: Database, scope: Scope, table: Table, season: int) -> dict[UserId, int]:
    """Counts each player's wins since their last loss of the season."""
    own = f"user_id = p.user_id AND {_ranked(table, season)}"
    last_loss = f"SELECT position FROM results WHERE {own} AND NOT won ORDER BY position DESC LIMIT 1"
    rows = await database.read_bulk(
        f"""
        SELECT user_id, (SELECT COUNT(*) FROM results WHERE {own} AND position > COALESCE(({last_loss}), -1))
        FROM players p WHERE scope = :scope
        """,
        scope=scope_key(scope),
        ladder=table.ladder.value,
        season=season,
    )
    return dict(rows)


async def has_results(database: Database, scope: Scope, ladder: AnyLadder, season: int | None) -> bool:
    """Tells whether a ladder has a ranked result, in one season or in any."""
    sql = f"SELECT 1 FROM results WHERE {_ranked(Table.usual(ladder), season)} LIMIT 1"
    return bool(await database.read_bulk(sql, scope=scope_key(scope), ladder=ladder.value, season=season))


async def side_ladders_played(database: Database, scope: Scope, season: int | None) -> list[AnyLadder]:
    """Lists the other lengths and variants that have a ranked result, in one season or in any."""
    in_season = "AND season = :season" if season else ""
    picked = f"scope = :scope AND {ON_SIDE_LADDER} AND ranked {in_season}"
    sql = f"SELECT DISTINCT ladder FROM results WHERE {picked}"
    rows = await database.read_bulk(sql, scope=scope_key(scope), season=season)
    return [ladder for (name,) in sorted(rows) if (ladder := ladder_named(name))]


async def unranked_players(database: Database, scope: Scope, season: int, most: int) -> list[UnrankedPlayer]:
    """Finds the players who have won the most unranked games in a season."""
    rows = await database.read_bulk(
        """
        SELECT r.user_id, p.name, COUNT(*) AS games, COUNT(*) FILTER (WHERE r.won) AS wins
        FROM results r JOIN players p ON p.scope = r.scope AND p.user_id = r.user_id
        WHERE r.scope = :scope AND r.season = :season AND NOT r.ranked
        GROUP BY r.user_id, p.name ORDER BY wins DESC, games, r.user_id LIMIT :most
        """,
        scope=scope_key(scope),
        season=season,
        most=most,
    )
    return [UnrankedPlayer(*row) for row in rows]


async def with_names(database: Database, scope: Scope, standings: Sequence[Standing]) -> list[Standing]:
    if not standings:
        return []
    user_ids = ", ".join(f"{standing.user_id:d}" for standing in standings)
    sql = f"SELECT user_id, name FROM players WHERE scope = :scope AND user_id IN ({user_ids})"
    names: dict[UserId, str] = dict(await database.read(sql, scope=scope_key(scope)))
    return [standing._replace(name=names.get(standing.user_id, "")) for standing in standings]
