"""Who set each challenge, and their hint."""

from typing import NamedTuple

from db import personal
from db.columns import scope_key
from db.database import Database, Statement
from db.games import posts
from db.personal import Records
from db.timers import timers
from engine.ids import PuzzleId, UserId
from engine.scope import Scope

_HOSTED = "SELECT puzzle_id FROM challenges WHERE host_id = :user"


class Host(NamedTuple):
    """Who set a challenge, and their hint. The fields are empty once the host is erased."""

    user_id: UserId | None
    name: str
    hint: str


async def host_of(database: Database, puzzle_id: PuzzleId) -> Host:
    [host] = await database.read_as(
        Host,
        """
        SELECT c.host_id, COALESCE(player.name, ''), c.hint FROM challenges c
        JOIN puzzles p ON p.id = c.puzzle_id
        LEFT JOIN players player ON player.scope = p.scope AND player.user_id = c.host_id
        WHERE c.puzzle_id = :puzzle
        """,
        puzzle=puzzle_id,
    )
    return host


async def count_open(database: Database, scope: Scope, host_id: UserId, now: int) -> int:
    sql = f"SELECT COUNT(*) FROM puzzles WHERE id IN ({_HOSTED}) AND scope = :scope AND closes_at > :now"
    return int(await database.read_value(sql, user=host_id, scope=scope_key(scope), now=now))


def add(puzzle_id: PuzzleId, host_id: UserId, hint: str) -> Statement:
    sql = "INSERT INTO challenges (puzzle_id, host_id, hint) VALUES (:puzzle, :host, :hint)"
    return Statement(sql, {"puzzle": puzzle_id, "host": host_id, "hint": hint})


async def export_player(database: Database, user_id: UserId) -> Records:
    return await personal.export(
        database,
        """
        SELECT c.puzzle_id, p.scope AS server, p.channel_id, player.name, p.answers AS word, c.hint,
               p.closes_at
        FROM challenges c
        JOIN puzzles p ON p.id = c.puzzle_id
        LEFT JOIN players player ON player.scope = p.scope AND player.user_id = c.host_id
        WHERE c.host_id = :user ORDER BY c.puzzle_id
        """,
        user_id,
    )


def erase_player(user_id: UserId, now: int) -> list[Statement]:
    """Removes a host's name and hint from their challenges. The words stay for their players."""
    return [
        *posts.mark_player(user_id, _HOSTED),
        *timers.bring_forward(user_id, now, _HOSTED),
        *personal.about_player(
            user_id, "UPDATE challenges SET host_id = NULL, hint = '' WHERE host_id = :user"
        ),
    ]
