"""What a race has beyond its boards: invitations, places and its rematch."""

from collections.abc import Mapping
from typing import NamedTuple

from db import personal
from db.columns import scope_key
from db.database import Database, Statement
from db.personal import OWN_GAMES, Records
from db.timers import timers
from engine.ids import GameId, PuzzleId, UserId
from engine.race import MAX_RACERS, Race
from engine.scope import Scope

_INVITED_TO = "SELECT puzzle_id FROM race_invitations WHERE user_id = :user"


class RaceRow(NamedTuple):
    entries_close_at: int
    announced: bool
    rematch_id: PuzzleId | None


class HeadToHead(NamedTuple):
    won: int
    lost: int
    drawn: int


async def load(database: Database, puzzle_id: PuzzleId) -> RaceRow | None:
    sql = "SELECT entries_close_at, announced, rematch_id FROM races WHERE puzzle_id = :puzzle"
    rows = await database.read_as(RaceRow, sql, puzzle=puzzle_id)
    return rows[0] if rows else None


async def invited(database: Database, puzzle_id: PuzzleId) -> frozenset[UserId]:
    sql = "SELECT user_id FROM race_invitations WHERE puzzle_id = :puzzle"
    return frozenset(await database.read_column(sql, puzzle=puzzle_id))


def add(puzzle_id: PuzzleId, race: Race) -> list[Statement]:
    create = "INSERT INTO races (puzzle_id, entries_close_at) VALUES (:puzzle, :closes_at)"
    invite = "INSERT INTO race_invitations (puzzle_id, user_id) VALUES (:puzzle, :user)"
    return [
        Statement(create, {"puzzle": puzzle_id, "closes_at": race.entries_close_at}),
        *(Statement(invite, {"puzzle": puzzle_id, "user": user_id}) for user_id in race.invited),
    ]


def set_rematch(puzzle_id: PuzzleId, rematch_id: PuzzleId) -> Statement:
    sql = "UPDATE races SET rematch_id = :rematch WHERE puzzle_id = :puzzle"
    return Statement(sql, {"puzzle": puzzle_id, "rematch": rematch_id})


def set_announced(puzzle_id: PuzzleId) -> Statement:
    return Statement("UPDATE races SET announced = TRUE WHERE puzzle_id = :puzzle", {"puzzle": puzzle_id})


def set_places(places: Mapping[GameId, int | None]) -> list[Statement]:
    """Stores the racers' places, passing over any board that has been erased meanwhile."""
    sql = "INSERT INTO race_places (game_id, place) SELECT id, :place FROM games WHERE id = :game"
    return [Statement(sql, {"game": game_id, "place": place}) for game_id, place in places.items()]


async def places(database: Database, puzzle_id: PuzzleId) -> dict[GameId, int | None]:
    sql = "SELECT game_id, place FROM race_places JOIN games ON id = game_id WHERE puzzle_id = :puzzle"
    return dict(await database.read(sql, puzzle=puzzle_id))


async def head_to_head(database: Database, scope: Scope, user_id: UserId, rival_id: UserId) -> HeadToHead:
    pairs = await database.read(
        """
        SELECT COALESCE(my_place.place, :unplaced), COALESCE(their_place.place, :unplaced) FROM seats me
        JOIN race_places my_place ON my_place.game_id = me.game_id
        JOIN games mine ON mine.id = me.game_id AND mine.counted
        JOIN games theirs ON theirs.puzzle_id = mine.puzzle_id AND theirs.counted
        JOIN seats rival ON rival.game_id = theirs.id AND rival.user_id = :rival
        JOIN race_places their_place ON their_place.game_id = theirs.id
        WHERE me.user_id = :user AND me.scope = :scope
        """,
        scope=scope_key(scope),
        user=user_id,
        rival=rival_id,
        unplaced=MAX_RACERS + 1,
    )
    won, lost = sum(mine < theirs for mine, theirs in pairs), sum(mine > theirs for mine, theirs in pairs)
    return HeadToHead(won, lost, len(pairs) - won - lost)


async def export_places(database: Database, user_id: UserId) -> Records:
    sql = f"SELECT game_id, place FROM race_places WHERE game_id IN ({OWN_GAMES}) ORDER BY game_id"
    return await personal.export(database, sql, user_id)


async def export_invitations(database: Database, user_id: UserId) -> Records:
    sql = f"SELECT id AS puzzle_id, scope AS server, channel_id FROM puzzles WHERE id IN ({_INVITED_TO})"
    return await personal.export(database, sql, user_id)


def erase_player(user_id: UserId, now: int) -> list[Statement]:
    """Erases a player's invitations, and has the races that wait for them looked at again."""
    return [
        *timers.bring_forward(user_id, now, _INVITED_TO),
        *personal.about_player(user_id, "DELETE FROM race_invitations WHERE user_id = :user"),
    ]
