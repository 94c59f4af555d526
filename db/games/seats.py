"""Which games each player is at, and where and when they last turned to each."""

from typing import NamedTuple

from db.columns import scope_key
from db.database import Database, Statement
from engine.ids import ChannelId, EventId, GameId, UserId
from engine.scope import Scope


class Seat(NamedTuple):
    game_id: GameId
    channel_id: ChannelId | None  # where the player last had its board shown
    chosen_by: EventId  # by which they last started, joined, resumed or came back to it
    chosen_at: int
    prompted_by: EventId | None = None  # the last typed word that drew a question or a hint about it


class Activity(NamedTuple):
    user_id: UserId
    channel_id: ChannelId
    active_at: int


async def of_player(
    database: Database, scope: Scope, user_id: UserId, last_game_id: GameId | None
) -> list[Seat]:
    """The last game that they turned to, open or not, and then their other open games, latest first."""
    columns = ", ".join(Seat._fields)
    seats = await database.read_as(
        Seat,
        f"""
        SELECT {columns} FROM seats WHERE scope = :scope AND user_id = :user AND playing AND NOT departed
        UNION SELECT {columns} FROM seats WHERE game_id = :last AND user_id = :user AND NOT departed
        """,
        scope=scope_key(scope),
        user=user_id,
        last=last_game_id,
    )
    return sorted(seats, key=lambda seat: (seat.game_id == last_game_id, seat.chosen_by), reverse=True)


async def active_since(database: Database, cutoff: int) -> list[Activity]:
    """The players whose open game, in this process, was chosen or guessed in after `cutoff`."""
    # Grouped in the order of seats_in_play, without which SQLite reads every seat that there has been.
    return await database.read_as(
        Activity,
        f"""
        SELECT s.user_id, s.channel_id, COALESCE(MAX(w.played_at), s.chosen_at) FROM seats s
        LEFT JOIN guesses w ON w.game_id = s.game_id AND w.played_at > s.chosen_at
        WHERE s.playing AND NOT s.departed AND s.channel_id IS NOT NULL AND {database.shards.own("s.scope")}
        GROUP BY s.scope, s.user_id, s.game_id
        HAVING COALESCE(MAX(w.played_at), s.chosen_at) > :cutoff
        ORDER BY 3
        """,
        cutoff=cutoff,
    )


async def shared_channels(database: Database, user_id: UserId) -> list[ChannelId]:
    """The channels that the player's open games belong to, in any scope."""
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
        INSERT INTO seats (game_id, user_id, scope, channel_id, chosen_by, chosen_at, prompted_by)
        VALUES (:game_id, :user, :scope, :channel_id, :chosen_by, :chosen_at, :prompted_by)
        ON CONFLICT (game_id, user_id) DO UPDATE
        SET departed = FALSE, channel_id = :channel_id, chosen_by = :chosen_by, chosen_at = :chosen_at,
            prompted_by = :prompted_by
        """,
        {"scope": scope_key(scope), "user": user_id, **seat._asdict()},
    )


def leave(game_id: GameId, user_id: UserId) -> Statement:
    """The row stays, so that the player's guesses can still be found to export or erase."""
    sql = "UPDATE seats SET departed = TRUE WHERE game_id = :game AND user_id = :user"
    return Statement(sql, {"game": game_id, "user": user_id})
