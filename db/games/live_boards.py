"""The message that holds each open game's newest public board."""

from typing import NamedTuple

from db.database import Database, Statement
from engine.ids import ChannelId, GameId, MessageId


class LiveBoard(NamedTuple):
    channel_id: ChannelId
    message_id: MessageId
    rows: int | None  # how many it shows; None if it is merged or finished, and so is left alone


async def newest(database: Database, most: int) -> dict[GameId, LiveBoard]:
    """Those of this process's open games, oldest first."""
    rows = await database.read(
        f"""
        SELECT id, board_channel_id, board_message_id, board_rows FROM games
        WHERE id IN (SELECT game_id FROM seats WHERE playing AND {database.shards.own("scope")})
          AND board_message_id IS NOT NULL
        ORDER BY board_message_id DESC LIMIT :most
        """,
        most=most,
    )
    return {game_id: LiveBoard(*live) for game_id, *live in reversed(rows)}


def save(game_id: GameId, live: LiveBoard) -> Statement:
    return Statement(
        """
        UPDATE games SET board_channel_id = :channel_id, board_message_id = :message_id, board_rows = :rows
        WHERE id = :game
        """,
        {"game": game_id, **live._asdict()},
    )
