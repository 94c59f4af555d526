"""Exporting and erasing a player's games."""

from collections import defaultdict
from collections.abc import Collection

from db import personal
from db.database import Database, Statement
from db.games.games import in_modes
from db.personal import GAMES_ERASED_AT_ONCE, OWN_GAMES, Batches, Records, about_player
from engine.ids import UserId

_OWN_GAMES_IN_RANGE = f"{OWN_GAMES} AND game_id BETWEEN :first AND :last"
# A shared board belongs to its other players too, so an erased player's rows stay on it.
_NO_AUTHOR = "user_id = NULL, event_id = NULL"


async def export_player(database: Database, user_id: UserId) -> Batches:
    """Yields the player's games, each with its answer only if it is over."""
    sql = """
        SELECT s.game_id, g.puzzle_id, s.scope AS server, p.mode, p.language, p.length, p.variant,
               p.pack, p.ranked, p.day, g.hard, g.season, g.started_at,
               COALESCE(g.closes_at, p.closes_at) AS closes_at, g.finished_at, g.ending, g.counted, g.shared,
               g.review_shared, p.private, p.length_chosen,
               CASE WHEN g.finished_at IS NOT NULL THEN COALESCE(g.answer, p.answers) END AS answer,
               s.playing, s.departed, s.in_dm, s.channel_id, s.chosen_by AS chosen_by_id, s.chosen_at
        FROM seats s
        JOIN games g ON g.id = s.game_id
        JOIN puzzles p ON p.id = g.puzzle_id
        WHERE s.user_id = :user
    """
    async for games in personal.export_in_batches(database, sql, user_id, by="game_id"):
        first, last = (int(games[end]["game_id"]) for end in (0, -1))
        guesses = await _export_guesses(database, user_id, first, last)
        yield [game | {"guesses": guesses[game["game_id"]]} for game in games]


async def _export_guesses(database: Database, user_id: UserId, first: int, last: int) -> dict[str, Records]:
    """Returns the player's own guesses, by game."""
    sql = f"""
        SELECT game_id, turn, word, marks, event_id, played_at FROM guesses
        WHERE game_id IN ({_OWN_GAMES_IN_RANGE}) AND user_id = :user ORDER BY game_id, turn
    """
    by_game: dict[str, Records] = defaultdict(list)
    for guess in await personal.export(database, sql, user_id, first=first, last=last):
        by_game[guess.pop("game_id")].append(guess)
    return by_game


async def erase_history(database: Database, user_id: UserId, solo_modes: Collection[str], now: int) -> None:
    """Deletes in batches the player's games that are long over. The rest need marks left, or redrawing."""
    settled = """
        SELECT s.game_id FROM seats s
        JOIN games g ON g.id = s.game_id
        JOIN puzzles p ON p.id = g.puzzle_id
        WHERE s.user_id = :user AND s.game_id BETWEEN :first AND :last AND NOT s.playing
          AND (p.day IS NULL OR p.closes_at <= :now)
          AND NOT EXISTS (SELECT 1 FROM timers WHERE key = p.id)
          AND NOT EXISTS (SELECT 1 FROM posts WHERE puzzle_id = p.id AND NOT concluded)
    """
    solo = f"games WHERE id IN ({settled}) AND {in_modes(solo_modes)}"
    queries = (
        # With neither a day nor a post, nobody else can have played the puzzle.
        f"""
        DELETE FROM puzzles WHERE id IN (SELECT puzzle_id FROM {solo})
        AND day IS NULL AND NOT EXISTS (SELECT 1 FROM posts WHERE puzzle_id = puzzles.id)
        """,
        f"DELETE FROM {solo}",
        f"UPDATE guesses SET {_NO_AUTHOR} WHERE game_id IN ({settled}) AND user_id = :user",
        f"DELETE FROM seats WHERE game_id IN ({settled}) AND user_id = :user",
    )
    following, last = f"{OWN_GAMES} AND game_id > :last ORDER BY game_id LIMIT {GAMES_ERASED_AT_ONCE}", 0
    while batch := await database.read_bulk(following, user=user_id, last=last):
        (first,), (last,) = batch[0], batch[-1]
        await database.write_batch(*about_player(user_id, *queries, first=first, last=last, now=now))


def erase_player(user_id: UserId, solo_modes: Collection[str]) -> list[Statement]:
    return about_player(
        user_id,
        f"DELETE FROM games WHERE id IN ({OWN_GAMES}) AND {in_modes(solo_modes)}",
        f"UPDATE guesses SET {_NO_AUTHOR} WHERE game_id IN ({OWN_GAMES}) AND user_id = :user",
        "DELETE FROM seats WHERE user_id = :user",
        "DELETE FROM puzzles WHERE scope = :own_scope",
    )
