"""Games and guesses. Functions that change them return statements, to be written together."""

from collections.abc import Collection
from typing import NamedTuple

from db.columns import lines_from, one_a_line, scope_key
from db.database import Database, Statement
from db.games import puzzles
from db.personal import OWN_GAMES
from engine.board import Board
from engine.game import Ending, Game
from engine.ids import EventId, GameId, PuzzleId, UserId
from engine.scope import Scope
from engine.scoring import Guess


class _GameAndGuess(NamedTuple):
    puzzle_id: PuzzleId
    hard: bool
    season: int
    closes_at: int | None
    ending: str | None
    counted: bool
    answer: str | None
    # Empty for a game without guesses.
    word: str
    marks: str
    event_id: EventId | None
    author_id: UserId | None
    played_at: int


async def load(database: Database, game_id: GameId) -> Board | None:
    # One query, so that the game's ending and its guesses are of the same moment.
    rows = await database.read_as(
        _GameAndGuess,
        """
        SELECT g.puzzle_id, g.hard, g.season, g.closes_at, g.ending, g.counted, g.answer,
               COALESCE(w.word, ''), COALESCE(w.marks, ''), w.event_id, w.user_id, COALESCE(w.played_at, 0)
        FROM games g LEFT JOIN guesses w ON w.game_id = g.id
        WHERE g.id = :game ORDER BY w.turn
        """,
        game=game_id,
    )
    puzzle = await puzzles.load(database, rows[0].puzzle_id) if rows else None
    if puzzle is None:
        return None
    players = await database.read_column(
        "SELECT user_id FROM seats WHERE game_id = :game AND NOT departed ORDER BY user_id", game=game_id
    )
    last, played = rows[-1], [row for row in rows if row.word]
    guesses = tuple(Guess(row.word, lines_from(row.marks)) for row in played)
    answers, ending = (
        (last.answer,) if last.answer else puzzle.answers,
        Ending(last.ending) if last.ending else None,
    )
    game = Game(puzzle.rules, answers, last.hard, guesses, ending, puzzle.cover)
    return Board(
        id=game_id,
        puzzle=puzzle,
        game=game,
        players=tuple(players),
        season=last.season,
        closes_at=last.closes_at,
        counted=last.counted,
        events=tuple(row.event_id for row in played),
        authors=tuple(row.author_id for row in played),
        guessed_at=last.played_at,
    )


async def last_finished(database: Database, scope: Scope, user_id: UserId) -> GameId | None:
    game_id: GameId | None = await database.read_value(
        """
        SELECT g.id FROM seats s
        JOIN games g ON g.id = s.game_id
        WHERE s.user_id = :user AND (s.scope = :scope OR (s.in_dm AND :personal))
          AND NOT s.departed AND g.finished_at IS NOT NULL
        ORDER BY g.finished_at DESC, g.id DESC LIMIT 1
        """,
        scope=scope_key(scope),
        personal=scope.personal,
        user=user_id,
    )
    return game_id


async def of_player_on(database: Database, puzzle_id: PuzzleId, user_id: UserId) -> GameId | None:
    game_id: GameId | None = await database.read_value(
        """
        SELECT g.id FROM games g
        JOIN seats s ON s.game_id = g.id AND s.user_id = :user
        WHERE g.puzzle_id = :puzzle
        """,
        puzzle=puzzle_id,
        user=user_id,
    )
    return game_id


async def all_on(database: Database, puzzle_id: PuzzleId) -> list[GameId]:
    """Lists the games on a puzzle, oldest first."""
    sql = "SELECT id FROM games WHERE puzzle_id = :puzzle ORDER BY id"
    return await database.read_column(sql, puzzle=puzzle_id)


async def overdue_on(database: Database, puzzle_id: PuzzleId, now: int) -> list[GameId]:
    return await database.read_column(
        """
        SELECT g.id FROM games g JOIN puzzles p ON p.id = g.puzzle_id
        WHERE g.puzzle_id = :puzzle AND g.finished_at IS NULL AND COALESCE(g.closes_at, p.closes_at) <= :now
        """,
        puzzle=puzzle_id,
        now=now,
    )


def add(board: Board, now: int) -> Statement:
    return Statement(
        """
        INSERT INTO games (id, puzzle_id, hard, season, started_at, closes_at)
        VALUES (:game, :puzzle, :hard, :season, :now, :closes_at)
        """,
        {
            "game": board.id,
            "puzzle": board.puzzle.id,
            "hard": board.game.hard,
            "season": board.season,
            "now": now,
            "closes_at": board.closes_at,
        },
    )


def set_hard(board: Board) -> Statement:
    sql = "UPDATE games SET hard = :hard WHERE id = :game"
    return Statement(sql, {"game": board.id, "hard": board.game.hard})


def add_last_guess(board: Board) -> Statement:
    guesses = board.game.guesses
    return Statement(
        """
        INSERT INTO guesses (game_id, turn, word, marks, user_id, event_id, played_at)
        VALUES (:game, :turn, :word, :marks, :user, :event, :played_at)
        """,
        {
            "game": board.id,
            "turn": len(guesses),
            "word": guesses[-1].word,
            "marks": one_a_line(guesses[-1].marks),
            "user": board.authors[-1],
            "event": board.events[-1],
            "played_at": board.guessed_at,
        },
    )


def finish(board: Board, now: int) -> list[Statement]:
    values = {
        "game": board.id,
        "now": now,
        "ending": str(board.game.ending),
        "guesses": len(board.game.guesses),
        "counted": board.counted,
        "answer": board.game.answers[0] if board.game.cover else None,
    }
    end = """
        UPDATE games SET finished_at = :now, ending = :ending, guesses = :guesses, counted = :counted,
                         answer = :answer
        WHERE id = :game
    """
    return [
        Statement(end, values),
        Statement("UPDATE seats SET playing = FALSE WHERE game_id = :game", values),
    ]


async def are_squares_posted(database: Database, game_id: GameId) -> bool:
    return bool(await database.read_value("SELECT shared FROM games WHERE id = :game", game=game_id))


async def is_review_posted(database: Database, game_id: GameId) -> bool:
    return bool(await database.read_value("SELECT review_shared FROM games WHERE id = :game", game=game_id))


def mark_review_posted(game_id: GameId) -> Statement:
    return Statement("UPDATE games SET review_shared = TRUE WHERE id = :game", {"game": game_id})


def mark_squares_posted(game_id: GameId) -> Statement:
    return Statement("UPDATE games SET shared = TRUE WHERE id = :game", {"game": game_id})


def in_modes(modes: Collection[str]) -> str:
    """Returns the SQL condition that a game is in one of these modes. Their names are not escaped."""
    names = ", ".join(f"'{mode}'" for mode in modes)
    return f"(SELECT mode FROM puzzles p WHERE p.id = games.puzzle_id) IN ({names})"


def _with_result(solo_modes: Collection[str]) -> str:
    """Returns the SQL condition for a player's games that have a result, or will by running out of time."""
    return f"""
        id IN ({OWN_GAMES} AND scope = :scope) AND counted AND {in_modes(solo_modes)}
        AND (finished_at IS NOT NULL OR (SELECT closes_at FROM puzzles p WHERE p.id = games.puzzle_id) > 0)
    """


async def count_results(
    database: Database, scope: Scope, user_id: UserId, solo_modes: Collection[str]
) -> int:
    """Counts a player's results in a scope: those of their games, and those that have no game."""
    sql = f"""
        SELECT (SELECT COUNT(*) FROM games WHERE {_with_result(solo_modes)})
             + (SELECT COUNT(*) - COUNT(game_id) FROM results WHERE scope = :scope AND user_id = :user)
    """
    return int(await database.read_value(sql, scope=scope_key(scope), user=user_id))


def stop_counting(scope: Scope, user_id: UserId, solo_modes: Collection[str]) -> Statement:
    sql = f"UPDATE games SET counted = FALSE WHERE {_with_result(solo_modes)}"
    return Statement(sql, {"scope": scope_key(scope), "user": user_id})
