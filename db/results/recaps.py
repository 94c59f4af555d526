"""What a recap tells of a day, how far each server's have come, and the ranks that the last one saw."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from db import personal
from db.columns import day_from, day_text, lines_from, scope_key
from db.database import Database, Statement
from db.games.entrants import Finisher
from db.personal import Records
from db.results.leaderboard import Standing
from engine.board import Puzzle
from engine.days import DAY
from engine.game import Ending
from engine.ids import GameId, UserId
from engine.outcome import Outcome
from engine.scope import Scope

_OWN_RANKS = "server_id IN (SELECT scope FROM players WHERE user_id = :user) AND user_id = :user"
_FINISHED = "games WHERE puzzle_id = :puzzle AND counted = TRUE AND ending IS NOT NULL"


class Progress(NamedTuple):
    next_day: date | None = None  # the oldest day to recap; None while recaps are off
    attempted: bool = False  # whether that day's recap may be in the channel already
    recapped_day: date | None = None  # the latest day that is done with

    def after(self, day: date) -> "Progress":
        return Progress(day + DAY, recapped_day=max(day, self.recapped_day or day))

    def may_have_posted(self, day: date) -> bool:
        """The bot may have died just after posting it, or a wrong clock may have been here before."""
        return (self.attempted and day == self.next_day) or day <= (self.recapped_day or date.min)


async def players_by_score(database: Database, puzzle: Puzzle) -> Counter[int]:
    sql = f"SELECT ending, guesses, COUNT(*) FROM {_FINISHED} GROUP BY ending, guesses"
    counts: Counter[int] = Counter()
    for ending, guesses, count in await database.read(sql, puzzle=puzzle.id):
        counts[Outcome(ending == Ending.WON, guesses, puzzle.rules.turns).score] += count
    return counts


async def first_finishers(
    database: Database, puzzle: Puzzle, scores: Iterable[int], most: int
) -> list[Finisher]:
    """The earliest with each score, the best score first. Nobody else's name is looked up."""
    turns = puzzle.rules.turns

    def earliest(score: int) -> str:
        ending = f"<> '{Ending.WON}'" if score > turns else f"= '{Ending.WON}' AND guesses = {score:d}"
        return f"""
            SELECT * FROM (
                SELECT {score:d} AS score, id, guesses, finished_at FROM {_FINISHED} AND ending {ending}
                ORDER BY finished_at, id LIMIT :most
            ) earliest
        """

    rows = await database.read(
        f"""
        SELECT g.id, p.user_id, p.name, g.score, g.guesses FROM ({"UNION ALL".join(map(earliest, scores))}) g
        JOIN seats s ON s.game_id = g.id
        JOIN players p ON p.scope = s.scope AND p.user_id = s.user_id
        ORDER BY g.score, g.finished_at, g.id
        """,
        puzzle=puzzle.id,
        most=most,
    )
    return [
        Finisher(game_id, user_id, name, Outcome(score <= turns, guesses, turns))
        for game_id, user_id, name, score, guesses in rows
    ]


async def grids(database: Database, game_ids: Sequence[GameId]) -> list[list[tuple[str, ...]]]:
    """For each game, the marks of each guess against each answer."""
    by_game: dict[GameId, list[tuple[str, ...]]] = {game_id: [] for game_id in game_ids}
    values = {f"game{number}": game_id for number, game_id in enumerate(game_ids)}
    wanted = ", ".join(f":{name}" for name in values)
    sql = f"SELECT game_id, marks FROM guesses WHERE game_id IN ({wanted}) ORDER BY game_id, turn"
    for game_id, marks in await database.read(sql, **values) if values else ():
        by_game[game_id].append(lines_from(marks))
    return list(by_game.values())


async def progress(database: Database, scope: Scope) -> Progress:
    sql = "SELECT next_day, attempted, recapped_day FROM recaps WHERE server_id = :scope"
    for next_day, attempted, recapped_day in await database.read(sql, scope=scope_key(scope)):
        return Progress(day_from(next_day), attempted, day_from(recapped_day))
    return Progress()


def set_progress(scope: Scope, progress: Progress) -> Statement:
    return Statement(
        """
        INSERT INTO recaps (server_id, next_day, attempted, recapped_day)
        VALUES (:scope, :next_day, :attempted, :recapped_day)
        ON CONFLICT (server_id) DO UPDATE
        SET next_day = :next_day, attempted = :attempted, recapped_day = :recapped_day
        """,
        {
            "scope": scope_key(scope),
            "next_day": day_text(progress.next_day),
            "attempted": progress.attempted,
            "recapped_day": day_text(progress.recapped_day),
        },
    )


async def last_ranks(database: Database, scope: Scope) -> dict[UserId, int]:
    sql = "SELECT user_id, rank FROM recap_ranks WHERE server_id = :scope"
    return dict(await database.read(sql, scope=scope_key(scope)))


def set_ranks(scope: Scope, standings: Iterable[Standing]) -> list[Statement]:
    """A player who has been erased since the standings were read is passed over."""
    add = """
        INSERT INTO recap_ranks (server_id, user_id, rank)
        SELECT scope, user_id, :rank FROM players WHERE scope = :scope AND user_id = :user
    """
    return [
        personal.delete_scope("recap_ranks", scope, "server_id"),
        *(
            Statement(add, {"scope": scope_key(scope), "user": one.user_id, "rank": one.rank})
            for one in standings
        ),
    ]


def remove_rank(scope: Scope, user_id: UserId) -> Statement:
    sql = "DELETE FROM recap_ranks WHERE server_id = :scope AND user_id = :user"
    return Statement(sql, {"scope": scope_key(scope), "user": user_id})


async def export_player(database: Database, user_id: UserId) -> Records:
    sql = f"SELECT server_id AS server, rank FROM recap_ranks WHERE {_OWN_RANKS}"
    return await personal.export(database, sql, user_id)


def erase_player(user_id: UserId) -> list[Statement]:
    return personal.about_player(user_id, f"DELETE FROM recap_ranks WHERE {_OWN_RANKS}")


def erase_scope(scope: Scope) -> list[Statement]:
    return [personal.delete_scope(table, scope, "server_id") for table in ("recaps", "recap_ranks")]
