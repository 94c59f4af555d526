"""Fills a database with finished games, far faster than playing them."""

import random
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path
from typing import NamedTuple

from bench.wire.payloads import Json, guild_id
from db.drivers.sqlite import open_sqlite
from engine.days import DAY
from engine.ranking import Period
from engine.scoring import score

DAYS = 30
FIRST_USER = 10**17
SMALL_SERVER_PLAYERS = 20
_ANSWER, _WRONG_WORDS = "CRANE", ("BIRDS", "LAMPS", "CAKES", "HOURS", "VINES", "FROGS")
_LOSS = 7
_SCORES = [2, 3, 3, 4, 4, 4, 5, 5, 6, _LOSS]
_FREE_GAMES_A_DAY = 9


class _Seed(NamedTuple):
    server: int
    user: int
    position: int
    mode: str
    day: str
    week: str
    month: str
    score: int
    streak: int  # after this game
    streak_in_mode: int


def _games(total: int) -> Iterator[_Seed]:
    """A fifth are in server 0, ten a player. The rest are in small servers, twenty a player."""
    chance, today = random.Random(1), datetime.now(UTC).date()
    large = [(0, 10)] * (total // 50)
    small = [(1 + number // SMALL_SERVER_PLAYERS, 20) for number in range(total // 25)]
    for user, (server, games) in enumerate([*large, *small], FIRST_USER):
        agos = sorted(chance.sample(range(DAYS), games), reverse=True)
        played = [(today - DAY * ago, "daily" if ago and chance.random() < 1 / 3 else "free") for ago in agos]
        yield from _seeds(server, user, played, chance)


def _keen_games(players: Mapping[int, int]) -> Iterator[_Seed]:
    """Each plays the daily and nine free games a day, up to yesterday, in a server of their own."""
    chance, today, modes = (
        random.Random(1),
        datetime.now(UTC).date(),
        ["daily", *["free"] * _FREE_GAMES_A_DAY],
    )
    for server, games in players.items():
        played = [(today - DAY * ago, mode) for ago in range(games // len(modes), 0, -1) for mode in modes]
        yield from _seeds(server, FIRST_USER + server, played, chance)


def _seeds(server: int, user: int, played: list[tuple[date, str]], chance: random.Random) -> Iterator[_Seed]:
    streaks, last_daily = {"all": 0, "free": 0, "daily": 0}, date.min
    for position, (day, mode) in enumerate(played, 1):
        result = chance.choice(_SCORES)
        if mode == "daily":
            streaks[mode], last_daily = streaks[mode] if day - last_daily == DAY else 0, day
        for ladder in ("all", mode):
            streaks[ladder] = streaks[ladder] + 1 if result < _LOSS else 0
        dates = (str(period.start(day)) for period in (Period.TODAY, Period.WEEK, Period.MONTH))
        yield _Seed._make(
            [guild_id(server), user, position, mode, *dates, result, streaks["all"], streaks[mode]]
        )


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
# Beside MAX(day), SQLite takes the streak from that same row: the period's last game.
_SUM = "".join(
    f"""
    INSERT INTO totals
        (scope, season, ladder, period, start, user_id, games, wins, score, points, streak, streak_day)
        SELECT server, 1, {ladder}, '{period}', {start}, user, COUNT(*), SUM(won), SUM(score),
               SUM({_LOSS} - score), {streak}, CASE {ladder} WHEN 'daily' THEN MAX(day) END
        FROM numbered GROUP BY 1, 3, 5, 6;
    """
    for ladder, streak in (("'all'", "streak"), ("mode", "streak_in_mode"))
    for period, start in zip(Period, ("day", "week", "month", f"'{date.min}'"), strict=True)
)


_SUMS = "period, start, user_id, games, wins, score, points, streak, streak_day"
_OTHER_LADDERS = f"""
    INSERT INTO results (scope, user_id, position, ladder, season, day, won, guesses, turns, ranked, hard)
        SELECT scope, user_id, position + 1000000, 'nyt', season, day, won, guesses, turns, ranked, hard
        FROM results WHERE ladder = 'daily';
    INSERT INTO totals (scope, season, ladder, {_SUMS})
        SELECT scope, season, 'nyt', {_SUMS} FROM totals WHERE ladder = 'daily';
    UPDATE results SET hard = TRUE WHERE user_id % 4 = 3;
    UPDATE games SET hard = TRUE WHERE id IN (SELECT game_id FROM results WHERE hard);
    INSERT INTO totals (scope, season, ladder, {_SUMS})
        SELECT scope, season, 'hard ' || ladder, {_SUMS} FROM totals WHERE user_id % 4 = 3;
"""
_ENTRANTS = f"""
    WITH RECURSIVE numbers (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM numbers WHERE id < :entrants)
    INSERT INTO games (id, puzzle_id, hard, season, started_at, finished_at, ending, guesses)
        SELECT :first_id + id, :puzzle, FALSE, 1, id, id,
               CASE id % 10 WHEN 0 THEN 'out of turns' ELSE 'won' END, 6 - id % 5 FROM numbers;
    INSERT INTO seats (game_id, user_id, scope, playing, chosen_by, chosen_at)
        SELECT id, {FIRST_USER} + 1000 + started_at, :server, FALSE, id, id
        FROM games WHERE puzzle_id = :puzzle;
    INSERT INTO players (scope, user_id, name)
        SELECT :server, {FIRST_USER} + 1000 + started_at, 'entrant' FROM games WHERE puzzle_id = :puzzle
"""


async def make_history(path: Path, games: int) -> None:
    await _fill(path, _games(games))


async def make_keen_players(path: Path, players: Mapping[int, int]) -> None:
    """`players` gives the number of games for each server's one player, who is FIRST_USER + its index."""
    await _fill(path, _keen_games(players))


def add_other_ladders(path: Path) -> None:
    """Everyone did the Times' puzzle just as they did the daily, and one in four plays in hard mode."""
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000; {_OTHER_LADDERS}")


def add_entrants(path: Path, server_id: int, entrants: int) -> None:
    """To the one challenge of that server. They have all finished."""
    with closing(sqlite3.connect(path)) as connection, connection:
        challenge = "SELECT id FROM puzzles WHERE scope = ? AND mode = 'challenge'"
        [(puzzle,)] = connection.execute(challenge, [server_id])
        [(first_id,)] = connection.execute("SELECT MAX(id) FROM games WHERE id < ?", [FIRST_USER])
        values = {"server": server_id, "puzzle": puzzle, "entrants": entrants, "first_id": first_id}
        for statement in _ENTRANTS.split(";"):
            connection.execute(statement, values)


async def _fill(path: Path, seeds: Iterable[_Seed]) -> None:
    async with open_sqlite(path):
        pass
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"""
            PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000;
            PRAGMA temp_store = MEMORY;
            CREATE TEMP TABLE seed ({", ".join(_Seed._fields)});
        """)
        connection.executemany(f"INSERT INTO seed VALUES ({', '.join('?' * len(_Seed._fields))})", seeds)
        connection.executescript(_FILL + _SUM)


def owe_a_recap(path: Path, channel: Json) -> None:
    """Has the bot, as it starts, recap the day before yesterday, which is closed at any hour."""
    values = {
        "server": int(channel["guild_id"]),
        "channel": int(channel["id"]),
        "day": str(datetime.now(UTC).date() - 2 * DAY),
    }
    with closing(sqlite3.connect(path)) as connection, connection:
        for statement in (
            "INSERT INTO servers (id, recap_channel_id, recap_hour) VALUES (:server, :channel, 9)",
            "INSERT INTO recaps (server_id, next_day, attempted) VALUES (:server, :day, FALSE)",
            "INSERT INTO timers (key, kind, scope, due_at) VALUES (:server, 'recap', :server, 1)",
        ):
            connection.execute(statement, values)
