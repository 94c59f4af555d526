"""The names that a leaderboard shows for players who are known from tracked results."""

from db.columns import scope_key
from db.database import Database, Statement
from engine.ids import UserId
from engine.scope import Scope

_PLAYER = "scope = :scope AND user_id = :user"


async def nameless(database: Database, scope: Scope) -> list[UserId]:
    sql = "SELECT user_id FROM players WHERE scope = :scope AND name = '' ORDER BY user_id"
    return [user_id for (user_id,) in await database.read_bulk(sql, scope=scope_key(scope))]


def show_as(scope: Scope, user_id: UserId, name: str, *, replace: bool) -> Statement:
    """Names a player. Someone with no result or game here stays unknown."""
    outdated = "name <> :name" if replace else "name = ''"
    sql = f"UPDATE players SET name = :name WHERE {_PLAYER} AND {outdated}"
    return Statement(sql, {"scope": scope_key(scope), "user": user_id, "name": name})


def drop_if_unused(scope: Scope, user_id: UserId) -> Statement:
    """Forgets a player who was known here only by tracked results, once those are gone."""
    sql = f"""
        DELETE FROM players WHERE {_PLAYER}
          AND NOT EXISTS (SELECT 1 FROM results WHERE {_PLAYER})
          AND NOT EXISTS (SELECT 1 FROM seats WHERE {_PLAYER})
          AND NOT EXISTS (SELECT 1 FROM challenges WHERE host_id = :user)
          AND NOT EXISTS (SELECT 1 FROM recap_ranks WHERE server_id = :scope AND user_id = :user)
    """
    return Statement(sql, {"scope": scope_key(scope), "user": user_id})
