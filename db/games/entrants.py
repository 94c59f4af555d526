"""Who has played a puzzle that many play on boards of their own, and how they did."""

from typing import NamedTuple

from db.database import Database
from engine.board import Puzzle
from engine.game import Ending
from engine.ids import GameId, UserId
from engine.outcome import Outcome

_EVERYONE = 2**31 - 1
# Each of these is one stretch of the index games_on_puzzle, where the winners stand in their order.
_ENTERED = "games WHERE puzzle_id = :puzzle AND counted = TRUE"
_WON = f"{_ENTERED} AND ending = '{Ending.WON}'"
_LOSSES = ", ".join(f"'{ending}'" for ending in Ending if ending is not Ending.WON)
_LOST = f"{_ENTERED} AND ending IN ({_LOSSES})"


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
    """Lists those who have finished a puzzle: the best first, and of equals the earliest."""
    games = await _read(database, puzzle, _WON, "guesses, finished_at, id", most, skip)
    if len(games) < most:
        winners = skip + len(games) if games or not skip else await _count(database, puzzle, _WON)
        games += await _read(
            database, puzzle, _LOST, "finished_at, id", most - len(games), max(0, skip - winners)
        )
    return games


async def _read(
    database: Database, puzzle: Puzzle, games: str, order: str, most: int, skip: int
) -> list[Finisher]:
    rows = await database.read(
        f"""
        SELECT g.id, p.user_id, p.name, g.ending, g.guesses
        FROM (
            SELECT id, ending, guesses, finished_at FROM {games} ORDER BY {order} LIMIT :most OFFSET :skip
        ) g
        JOIN seats s ON s.game_id = g.id
        JOIN players p ON p.scope = s.scope AND p.user_id = s.user_id
        ORDER BY {order}
        """,
        puzzle=puzzle.id,
        most=most,
        skip=skip,
    )
    return [
        Finisher(game_id, user_id, name, Outcome(ending == Ending.WON, guesses, puzzle.rules.turns))
        for game_id, user_id, name, ending, guesses in rows
    ]


async def tally(database: Database, puzzle: Puzzle) -> Tally:
    [(playing, lost, won)] = await database.read(
        f"""
        SELECT (SELECT COUNT(*) FROM {_ENTERED} AND ending IS NULL), (SELECT COUNT(*) FROM {_LOST}),
               (SELECT COUNT(*) FROM {_WON})
        """,
        puzzle=puzzle.id,
    )
    return Tally(playing + lost + won, lost + won, won)


async def _count(database: Database, puzzle: Puzzle, games: str) -> int:
    return int(await database.read_value(f"SELECT COUNT(*) FROM {games}", puzzle=puzzle.id))
