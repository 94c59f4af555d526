"""Which games each player is at, and where and when they last turned to each."""

from typing import NamedTuple

from db.columns import scope_key
from db.database import Database, Statement
from engine.ids import ChannelId, EventId, GameId, UserId
from engine.scope import Scope


class Seat(NamedTuple):
    game_id: GameId
    channel_id: ChannelId | None  # where its board was last shown to the player, but for that DM
    chosen_by: EventId  # by which they last started, joined, resumed or came back to it
    chosen_at: int
    in_dm: bool = False  # whether a server's game has been brought to its player's DM


async def of_player(database: Database, scope: Scope, user_id: UserId, *, in_dm: bool) -> list[Seat]:
    """Gives a player's seat at their latest game, open or not, and then those at their open games.

    `in_dm` includes the servers' games that they have brought to their DM.
    """
    columns = ", ".join(Seat._fields)
    rows = await database.read(
        f"""
        SELECT 1 AS is_latest, {columns} FROM seats
        WHERE game_id = (SELECT last_game_id FROM players WHERE scope = :scope AND user_id = :user)
          AND user_id = :user AND NOT departed AND (:in_dm OR scope = :scope)
        UNION ALL
        SELECT 0, {columns} FROM seats WHERE scope = :scope AND user_id = :user AND playing AND NOT departed
        UNION ALL
        SELECT 0, {columns} FROM seats
        WHERE :in_dm AND user_id = :user AND playing AND in_dm AND {database.shards.own("scope")}
        ORDER BY is_latest DESC, chosen_by DESC
        """,
        scope=scope_key(scope),
        in_dm=in_dm,
        user=user_id,
    )
    return list(dict.fromkeys(Seat(*seat) for _, *seat in rows))


async def channel_of(database: Database, game_id: GameId, user_id: UserId) -> ChannelId | None:
    sql = "SELECT channel_id FROM seats WHERE game_id = :game AND user_id = :user"
    channel_id: ChannelId | None = await database.read_value(sql, game=game_id, user=user_id)
    return channel_id


async def shared_channels(database: Database, user_id: UserId) -> list[ChannelId]:
    """Lists the channels that the player's open games belong to, in any scope."""
    return await database.read_column(
        """
        SELECT DISTINCT p.channel_id FROM seats s
        JOIN games g ON g.id = s.game_id
        JOIN puzzles p ON p.id = g.puzzle_id
        WHERE s.user_id = :user AND s.playing AND p.channel_id IS NOT NULL
        ORDER BY p.channel_id
        """,
        user=user_id,
    )


def save(scope: Scope, user_id: UserId, seat: Seat) -> Statement:
    return Statement(
        """
        INSERT INTO seats (game_id, user_id, scope, channel_id, chosen_by, chosen_at, in_dm)
        VALUES (:game_id, :user, :scope, :channel_id, :chosen_by, :chosen_at, :in_dm)
        ON CONFLICT (game_id, user_id) DO UPDATE
        SET departed = FALSE, chosen_by = :chosen_by, chosen_at = :chosen_at,
            channel_id = COALESCE(:channel_id, seats.channel_id), in_dm = seats.in_dm OR :in_dm
        """,
        {"scope": scope_key(scope), "user": user_id, **seat._asdict()},
    )


def leave(game_id: GameId, user_id: UserId) -> Statement:
    """Marks a seat as left. The row stays, so that the player's guesses can be exported or erased."""
    sql = "UPDATE seats SET departed = TRUE WHERE game_id = :game AND user_id = :user"
    return Statement(sql, {"game": game_id, "user": user_id})
