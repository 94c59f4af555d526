"""Fills a database with finished games, far faster than playing them."""

import random
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bench.wire.payloads import guild_id
from db.drivers.sqlite import open_sqlite
from engine.days import DAY
from engine.scoring import score

DAYS = 30
FIRST_USER = 10**17
SMALL_SERVER_PLAYERS = 20
_ANSWER, _WRONG_WORDS = "CRANE", ("BIRDS", "LAMPS", "CAKES", "HOURS", "VINES", "FROGS")
_LOSS = 7
_SCORES = [2, 3, 3, 4, 4, 4, 5, 5, 6, _LOSS]


class _Seed(NamedTuple):
    server: int
    user: int
    position: int
    mode: str
    day: str
    score: int


def _games(total: int) -> Iterator[_Seed]:
    """A fifth are in server 0, ten a player. The rest are in small servers, twenty a player."""
    chance, today = random.Random(1), datetime.now(UTC).date()
    large = [(0, 10)] * (total // 50)
    small = [(1 + number // SMALL_SERVER_PLAYERS, 20) for number in range(total // 25)]
    for user, (server, games) in enumerate([*large, *small], FIRST_USER):
        agos = sorted(chance.sample(range(DAYS), games), reverse=True)
        played = [(today - DAY * ago, "daily" if ago and chance.random() < 1 / 3 else "free") for ago in agos]
        for position, (day, mode) in enumerate(played, 1):
            yield _Seed(guild_id(server), user, position, mode, str(day), chance.choice(_SCORES))


_TURNS = ", ".join(
    f"({turn}, '{word}', '{score(word, _ANSWER)}')" for turn, word in enumerate(_WRONG_WORDS, 1)
)
_FILL = f"""
    CREATE TEMP TABLE played AS SELECT 1000 * row_number() OVER (ORDER BY day, random()) AS id, * FROM seed;
    CREATE TEMP TABLE numbered AS SELECT *, score < {_LOSS} AS won, MIN(score, 6) AS guesses,
        CASE mode WHEN 'daily' THEN MIN(id) OVER (PARTITION BY server, day, mode) ELSE id END AS puzzle
        FROM played ORDER BY id;
    INSERT INTO puzzles (id, scope, mode, language, length, variant, pack, answers, definitions, ranked,
                         day, solved, closes_at)
        SELECT id, server, mode, 'en', 5, 'classic', 'classic', '{_ANSWER}',
               'a tall machine that lifts heavy things', TRUE,
               CASE mode WHEN 'daily' THEN day END, mode = 'daily', CASE mode WHEN 'daily' THEN 1 END
        FROM numbered WHERE id = puzzle;
    INSERT INTO games (id, puzzle_id, hard, season, started_at, finished_at, ending, guesses)
        SELECT id, puzzle, FALSE, 1, id, id, CASE WHEN won THEN 'won' ELSE 'out of turns' END, guesses
        FROM numbered;
    INSERT INTO seats (game_id, user_id, scope, playing, chosen_by, chosen_at)
        SELECT id, user, server, FALSE, id, id FROM numbered;
    WITH turns (turn, word, marks) AS (VALUES {_TURNS})
    INSERT INTO guesses (game_id, turn, word, marks, user_id, event_id, played_at)
        SELECT id, turn, CASE turn WHEN score THEN '{_ANSWER}' ELSE word END,
               CASE turn WHEN score THEN 'GGGGG' ELSE marks END, user, id + turn, id
        FROM numbered CROSS JOIN turns WHERE turn <= score;
    INSERT INTO results
        (scope, user_id, position, ladder, season, day, won, guesses, turns, ranked, hard, game_id)
        SELECT server, user, position, mode, 1, day, won, guesses, 6, TRUE, FALSE, id FROM numbered
        ORDER BY server, user, position;
    INSERT INTO players (scope, user_id, name, last_game_id)
        SELECT server, user, 'player' || user % 100000, MAX(id) FROM numbered GROUP BY server, user;
"""


async def make_history(path: Path, games: int) -> None:
    async with open_sqlite(path):
        pass
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"""
            PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000;
            PRAGMA temp_store = MEMORY;
            CREATE TEMP TABLE seed ({", ".join(_Seed._fields)});
        """)
        connection.executemany(
            f"INSERT INTO seed VALUES ({', '.join('?' * len(_Seed._fields))})", _games(games)
        )
        connection.executescript(_FILL)
