"""Stores, loads and erases puzzles."""

from typing import NamedTuple

from db.columns import day_from, day_text, lines_from, one_a_line, scope_from, scope_key
from db.database import Database, Statement
from db.games import pools
from db.personal import GAMES_ERASED_AT_ONCE, OWN_PUZZLES, about_player
from engine.board import Puzzle
from engine.ids import ChannelId, PuzzleId, UserId
from engine.packs import RECENT_ANSWERS
from engine.pool import Cover
from engine.rules import rules_named
from engine.scope import Scope

_GAMES_IN_ROUNDS = 10_000  # so that no record is long enough to hold up others' guesses


class _Row(NamedTuple):
    id: PuzzleId
    scope: int
    mode: str
    language: str
    length: int
    variant: str
    pack: str
    answers: str
    definitions: str
    ranked: bool
    day: str | None
    closes_at: int | None
    channel_id: ChannelId | None
    private: bool
    length_chosen: bool
    pool_id: int | None
    blocked: str | None
    spellings: str | None
    any_letters: bool


_COLUMNS = ", ".join(_Row._fields)
_INSERT = f"INSERT INTO puzzles ({_COLUMNS}) VALUES ({', '.join(f':{name}' for name in _Row._fields)})"


def _to_puzzle(row: _Row, cover: Cover | None) -> Puzzle:
    return Puzzle(
        id=row.id,
        scope=scope_from(row.scope),
        mode=row.mode,
        rules=rules_named(row.language, row.length, row.variant),
        pack=row.pack,
        answers=lines_from(row.answers),
        definitions=lines_from(row.definitions),
        ranked=row.ranked,
        day=day_from(row.day),
        closes_at=row.closes_at,
        channel_id=row.channel_id,
        private=row.private,
        length_chosen=row.length_chosen,
        cover=cover,
        spellings=lines_from(row.spellings) if row.spellings else (),
        any_letters=row.any_letters,
    )


def _to_row(puzzle: Puzzle) -> _Row:
    return _Row(
        id=puzzle.id,
        scope=scope_key(puzzle.scope),
        mode=puzzle.mode,
        language=puzzle.rules.language.code,
        length=puzzle.rules.length,
        variant=puzzle.rules.variant.name,
        pack=puzzle.pack,
        answers=one_a_line(puzzle.answers),
        definitions=one_a_line(puzzle.definitions),
        ranked=puzzle.ranked,
        day=day_text(puzzle.day),
        closes_at=puzzle.closes_at,
        channel_id=puzzle.channel_id,
        private=puzzle.private,
        length_chosen=puzzle.length_chosen,
        pool_id=puzzle.cover.pool_id if puzzle.cover else None,
        blocked=one_a_line(puzzle.cover.blocked) if puzzle.cover else None,
        spellings=one_a_line(puzzle.spellings) or None,
        any_letters=puzzle.any_letters,
    )


async def find(database: Database, condition: str, **values: object) -> Puzzle | None:
    rows = await database.read_as(_Row, f"SELECT {_COLUMNS} FROM puzzles WHERE {condition}", **values)
    return _to_puzzle(rows[0], await _cover_of(database, rows[0])) if rows else None


async def _cover_of(database: Database, row: _Row) -> Cover | None:
    if row.pool_id is None:
        return None
    return Cover(
        await pools.load(database, row.pool_id), lines_from(row.blocked) if row.blocked else (), row.pool_id
    )


async def load(database: Database, puzzle_id: PuzzleId) -> Puzzle | None:
    return await find(database, "id = :puzzle", puzzle=puzzle_id)


async def read_answers(database: Database, sql: str, **values: object) -> list[str]:
    """Returns every word of a query that selects `answers`."""
    return [word for answers in await database.read_column(sql, **values) for word in lines_from(answers)]


async def recent_answers(database: Database, user_id: UserId) -> list[str]:
    """Lists a player's last answers, newest first. Avoiding an open one would give it away."""
    return await read_answers(
        database,
        """
        SELECT p.answers FROM seats s
        JOIN games g ON g.id = s.game_id
        JOIN puzzles p ON p.id = g.puzzle_id
        WHERE s.user_id = :user AND NOT s.playing
        ORDER BY s.game_id DESC LIMIT :most
        """,
        user=user_id,
        most=RECENT_ANSWERS,
    )


async def answers_from(database: Database, user_id: UserId, pack: str, scope: Scope | None) -> list[str]:
    """Lists the answers that a player has had from a pack, in one scope or any, newest first.

    Open games do not count, nor do evasive ones, whose word was never settled in advance.
    """
    played = await database.read_column(
        f"""
        SELECT p.answers FROM (
            SELECT game_id FROM seats WHERE user_id = :user AND NOT playing ORDER BY game_id DESC LIMIT :most
        ) s
        JOIN games g ON g.id = s.game_id
        JOIN puzzles p ON p.id = g.puzzle_id
        WHERE p.pool_id IS NULL AND p.pack = :pack {"AND p.scope = :scope" if scope else ""}
        ORDER BY s.game_id DESC
        """,
        user=user_id,
        most=_GAMES_IN_ROUNDS,
        pack=pack,
        scope=scope_key(scope) if scope else None,
    )
    return [word for answers in played for word in reversed(lines_from(answers))]


def add(puzzle: Puzzle) -> Statement:
    return Statement(_INSERT, _to_row(puzzle)._asdict())


def replace_answers(puzzle: Puzzle) -> Statement:
    return Statement(
        """
        UPDATE puzzles
        SET language = :language, length = :length, variant = :variant, pack = :pack, answers = :answers,
            definitions = :definitions, ranked = :ranked, length_chosen = :length_chosen,
            pool_id = :pool_id, blocked = :blocked, spellings = :spellings, any_letters = :any_letters
        WHERE id = :id
        """,
        _to_row(puzzle)._asdict(),
    )


def set_private(puzzle: Puzzle) -> Statement:
    sql = "UPDATE puzzles SET private = :private WHERE id = :puzzle"
    return Statement(sql, {"puzzle": puzzle.id, "private": puzzle.private})


def set_closing(puzzle_id: PuzzleId, closes_at: int) -> Statement:
    sql = "UPDATE puzzles SET closes_at = :closes_at WHERE id = :puzzle"
    return Statement(sql, {"puzzle": puzzle_id, "closes_at": closes_at})


def erase_own(user_id: UserId, mode: str) -> list[Statement]:
    """Erases a player's puzzles in a mode for one player. Foreign keys take the games."""
    return about_player(
        user_id, f"DELETE FROM puzzles WHERE id IN ({OWN_PUZZLES}) AND mode = :mode", mode=mode
    )


async def erase_scope(database: Database, scope: Scope) -> None:
    """Erases a scope's puzzles and all that refers to them, in batches so that no guess waits."""
    some = f"SELECT id FROM puzzles WHERE scope = :scope LIMIT {GAMES_ERASED_AT_ONCE}"
    while found := await database.read_bulk(some, scope=scope_key(scope)):
        values = {f"id{number}": puzzle_id for number, (puzzle_id,) in enumerate(found)}
        listed = ", ".join(f":{name}" for name in values)
        # The games go first, since one puzzle can have thousands.
        await database.delete_in_batches(
            "games", "id", f"puzzle_id IN ({listed})", at_once=GAMES_ERASED_AT_ONCE, **values
        )
        await database.write_batch(Statement(f"DELETE FROM puzzles WHERE id IN ({listed})", values))
