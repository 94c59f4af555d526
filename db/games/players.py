"""Each player's name in a scope, and their latest game there."""

from db import personal
from db.columns import scope_from, scope_key
from db.database import Database, Statement
from db.personal import Records
from engine.ids import GameId, PuzzleId, UserId
from engine.scope import Scope


async def name_of(database: Database, scope: Scope, user_id: UserId) -> str | None:
    sql = "SELECT name FROM players WHERE scope = :scope AND user_id = :user"
    name: str | None = await database.read_value(sql, scope=scope_key(scope), user=user_id)
    return name


async def names_on(database: Database, puzzle_id: PuzzleId) -> dict[UserId, str]:
    """Returns the names of everyone who has had a seat at a puzzle."""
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


def save(scope: Scope, user_id: UserId, name: str, last_game_id: GameId | None) -> Statement:
    return Statement(
        """
        INSERT INTO players (scope, user_id, name, last_game_id) VALUES (:scope, :user, :name, :last_game_id)
        ON CONFLICT (scope, user_id) DO UPDATE SET name = :name, last_game_id = :last_game_id
        """,
        {"scope": scope_key(scope), "user": user_id, "name": name, "last_game_id": last_game_id},
    )


def set_latest(scope: Scope, user_id: UserId, game_id: GameId) -> Statement:
    return Statement(
        """
        INSERT INTO players (scope, user_id, name, last_game_id) VALUES (:scope, :user, '', :game)
        ON CONFLICT (scope, user_id) DO UPDATE SET last_game_id = :game
        """,
        {"scope": scope_key(scope), "user": user_id, "game": game_id},
    )


def rename(scope: Scope, user_id: UserId, name: str) -> Statement:
    sql = "UPDATE players SET name = :name WHERE scope = :scope AND user_id = :user"
    return Statement(sql, {"scope": scope_key(scope), "user": user_id, "name": name})


def add_nameless(scope: Scope, user_id: UserId) -> Statement:
    """Adds a player without a name. One who is known already keeps theirs."""
    sql = "INSERT INTO players (scope, user_id, name) VALUES (:scope, :user, '') ON CONFLICT DO NOTHING"
    return Statement(sql, {"scope": scope_key(scope), "user": user_id})


async def export_player(database: Database, user_id: UserId) -> Records:
    sql = "SELECT scope AS server, name, last_game_id FROM players WHERE user_id = :user"
    return await personal.export(database, sql, user_id)


def erase_player(user_id: UserId) -> list[Statement]:
    return personal.about_player(user_id, "DELETE FROM players WHERE user_id = :user")


async def erase_scope(database: Database, scope: Scope) -> None:
    await database.delete_in_batches("players", "scope, user_id", "scope = :scope", scope=scope_key(scope))
