"""Who has played a puzzle that many play on boards of their own, and how they did."""

from typing import NamedTuple

from db.columns import lines_from
from db.database import Database
from engine.board import Puzzle
from engine.game import Ending
from engine.ids import GameId, UserId
from engine.outcome import Outcome

_EVERYONE = 2**31 - 1


class Finisher(NamedTuple):
    game_id: GameId
    user_id: UserId
    name: str
    outcome: Outcome


class Tally(NamedTuple):
    entered: int
    finished: int
    won: int


async def finishers(
    database: Database, puzzle: Puzzle, most: int = _EVERYONE, skip: int = 0
) -> list[Finisher]:
    """The best first, and of equals the earliest."""
    rows = await database.read(
        f"""
        SELECT g.id, p.user_id, p.name, g.ending, g.guesses FROM games g
        JOIN seats s ON s.game_id = g.id
        JOIN players p ON p.scope = s.scope AND p.user_id = s.user_id
        WHERE g.puzzle_id = :puzzle AND g.counted AND g.ending IS NOT NULL
        ORDER BY CASE g.ending WHEN '{Ending.WON}' THEN g.guesses END NULLS LAST, g.finished_at, g.id
        LIMIT :most OFFSET :skip
        """,
        puzzle=puzzle.id,
        most=most,
        skip=skip,
    )
    return [
        Finisher(game_id, user_id, name, Outcome(ending == Ending.WON, guesses, puzzle.rules.turns))
        for game_id, user_id, name, ending, guesses in rows
    ]


async def grid(database: Database, game_id: GameId) -> list[tuple[str, ...]]:
    """The marks of each guess, against each answer."""
    sql = "SELECT marks FROM guesses WHERE game_id = :game ORDER BY turn"
    return list(map(lines_from, await database.read_column(sql, game=game_id)))


async def tally(database: Database, puzzle: Puzzle) -> Tally:
    [counts] = await database.read_as(
        Tally,
        f"""
        SELECT COUNT(*), COUNT(ending), COUNT(CASE ending WHEN '{Ending.WON}' THEN 1 END) FROM games
        WHERE puzzle_id = :puzzle AND counted
        """,
        puzzle=puzzle.id,
    )
    return counts
