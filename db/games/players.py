"""Each player's name in a scope, and the game that they last turned to there."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from db import personal
from db.columns import scope_from, scope_key
from db.database import Database, Statement
from db.personal import Records
from engine.ids import GameId, PuzzleId, UserId
from engine.scope import Scope

_READ_AT_ONCE = 1000


class Player(NamedTuple):
    name: str
    last_game_id: GameId | None


async def load(database: Database, scope: Scope, user_id: UserId) -> Player | None:
    sql = "SELECT name, last_game_id FROM players WHERE scope = :scope AND user_id = :user"
    rows = await database.read_as(Player, sql, scope=scope_key(scope), user=user_id)
    return rows[0] if rows else None


async def names_on(database: Database, puzzle_id: PuzzleId) -> dict[UserId, str]:
    """Everyone who has had a seat at a puzzle."""
    rows = await database.read(
        """
        SELECT p.user_id, p.name FROM games g
        JOIN seats s ON s.game_id = g.id
        JOIN players p ON p.scope = s.scope AND p.user_id = s.user_id
        WHERE g.puzzle_id = :puzzle
        """,
        puzzle=puzzle_id,
    )
    return dict(rows)


async def scopes_of(database: Database, user_id: UserId) -> list[Scope]:
    keys = await database.read_column("SELECT scope FROM players WHERE user_id = :user", user=user_id)
    return list(map(scope_from, keys))


async def everyone(database: Database) -> AsyncIterator[list[tuple[Scope, UserId]]]:
    """The players in this process's servers, in batches."""
    sql = f"""
        SELECT scope, user_id FROM players
        WHERE (scope, user_id) > (:scope, :user) AND {database.shards.own("scope")}
        ORDER BY scope, user_id LIMIT :most
    """
    scope = user_id = 0
    while rows := await database.read_bulk(sql, scope=scope, user=user_id, most=_READ_AT_ONCE):
        scope, user_id = rows[-1]
        yield [(scope_from(key), player_id) for key, player_id in rows]


def save(scope: Scope, user_id: UserId, player: Player) -> Statement:
    return Statement(
        """
        INSERT INTO players (scope, user_id, name, last_game_id) VALUES (:scope, :user, :name, :last_game_id)
        ON CONFLICT (scope, user_id) DO UPDATE SET name = :name, last_game_id = :last_game_id
        """,
        {"scope": scope_key(scope), "user": user_id, **player._asdict()},
    )


def add_nameless(scope: Scope, user_id: UserId) -> Statement:
    """A player who is known already keeps their name."""
    sql = "INSERT INTO players (scope, user_id, name) VALUES (:scope, :user, '') ON CONFLICT DO NOTHING"
    return Statement(sql, {"scope": scope_key(scope), "user": user_id})


async def export_player(database: Database, user_id: UserId) -> Records:
    sql = "SELECT scope AS server, name, last_game_id FROM players WHERE user_id = :user"
    return await personal.export(database, sql, user_id)


def erase_player(user_id: UserId) -> list[Statement]:
    return personal.about_player(user_id, "DELETE FROM players WHERE user_id = :user")


async def erase_scope(database: Database, scope: Scope) -> None:
    await database.delete_in_batches("players", "scope, user_id", "scope = :scope", scope=scope_key(scope))
