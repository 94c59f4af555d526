"""Each channel's open co-op."""

from db.database import Database, Statement
from engine.ids import ChannelId, GameId, PuzzleId


async def open_in(database: Database, channel_id: ChannelId) -> GameId | None:
    sql = "SELECT g.id FROM coops c JOIN games g ON g.puzzle_id = c.puzzle_id WHERE c.channel_id = :channel"
    game_id: GameId | None = await database.read_value(sql, channel=channel_id)
    return game_id


def add(channel_id: ChannelId, puzzle_id: PuzzleId) -> Statement:
    sql = "INSERT INTO coops (channel_id, puzzle_id) VALUES (:channel, :puzzle)"
    return Statement(sql, {"channel": channel_id, "puzzle": puzzle_id})


def remove(puzzle_id: PuzzleId) -> Statement:
    return Statement("DELETE FROM coops WHERE puzzle_id = :puzzle", {"puzzle": puzzle_id})
