"""kill -9 under load, and an audit of what the database holds afterwards."""

import asyncio
import random
import re
import signal
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime
from pathlib import Path
from typing import NamedTuple

from bench.wire.output import Output
from bench.wire.player import Player
from bench.wire.standin import Standin
from db.database import Database
from db.drivers.sqlite import open_sqlite
from engine.scoring import Row, score

# With few answers, many games are won and many lost.
ANSWERS = ["CRANE", "ABIDE", "LIGHT", "NORTH", "HUSKY", "SMILE", "SPARK", "DRAFT", "GREEN", "DODGE"]

TURNS = 6

Shown = set[tuple[int, int, str, str]]  # game, turn, word and marks


def write_answers(folder: Path) -> str:
    (folder / "answers.csv").write_text("\n".join(ANSWERS))
    return "answers.csv"


async def keep_playing(player: Player, chance: random.Random, shown: Shown) -> None:
    """Plays until it is cancelled, and notes each row that the bot shows."""
    output: Output | None = None
    while True:
        words = re.findall(r"[⬜🟨🟩] `(\w{5})`", output.text) if output else []
        games = re.findall(r"'(?:guess|review):(\d+)'", repr(output.body)) if output else []
        rows = list(zip(words, output.rows, strict=True)) if output and games else []
        shown.update((int(game), turn, *row) for game in games for turn, row in enumerate(rows, 1))
        word = chance.choice([word for word in ANSWERS if word not in words])
        if output is None or " left" not in output.text:
            output = await player.slash("wordle")
        elif chance.random() < 0.5:
            output = await player.slash("guess", word=word)
        else:
            await player.discord.gateway.deliver(await player.type(word))  # Discord may deliver it twice
            output = await player.next()


class Finished(NamedTuple):
    scope: int
    user_id: int
    game_id: int
    day: date
    won: bool
    guesses: int


async def audit(database: Database, shown: Shown) -> dict[str, int]:
    """Raises unless every shown row is stored once, and the results equal a recount from the words."""
    guesses = await database.read("SELECT game_id, turn, word, marks FROM guesses ORDER BY game_id, turn")
    assert not (lost := shown - set(guesses)), f"answered but not stored: {lost}"
    assert max(Counter((game, word) for game, _, word, _ in guesses).values()) == 1, (
        "a guess was stored twice"
    )
    rows: dict[int, list[Row]] = defaultdict(list)
    for game_id, turn, word, marks in guesses:
        rows[game_id].append(Row(word, marks))
        assert len(rows[game_id]) == turn, "a turn is missing"

    finished = await _audit_games(database, rows)
    results = await database.read("""
        SELECT scope, user_id, position, game_id, ladder, season, day, won, guesses, turns, ranked, hard
        FROM results
    """)
    assert set(results) == set(_recount_results(finished)), "the results differ from a recount"
    return {"guesses answered": len(shown), "guesses stored": len(guesses), "games finished": len(finished)}


async def _audit_games(database: Database, rows: dict[int, list[Row]]) -> list[Finished]:
    """Checks each game's marks and ending against its words. Returns the finished ones, oldest first."""
    finished = []
    for game_id, answer, finished_at, ending, guesses, scope, user_id, playing in await database.read("""
        SELECT g.id, p.answers, g.finished_at, g.ending, g.guesses, s.scope, s.user_id, s.playing
        FROM games g JOIN puzzles p ON p.id = g.puzzle_id LEFT JOIN seats s ON s.game_id = g.id ORDER BY g.id
    """):
        words = [row.word for row in rows[game_id]]
        assert rows[game_id] == [(word, score(word, answer)) for word in words], "a guess has the wrong marks"
        assert answer not in words[:-1] and len(words) <= TURNS, "a game went on after its end"  # noqa: PT018
        won = answer in words
        over = won or len(words) == TURNS
        expected = ("won" if won else "out of turns", len(words)) if over else (None, None)
        assert (ending, guesses, finished_at is not None, playing) == (*expected, over, not over), (
            "a game's last guess and its end were stored apart"
        )
        if over:
            day = datetime.fromtimestamp(finished_at, UTC).date()
            finished.append(Finished(scope, user_id, game_id, day, won, guesses))
    return finished


def _recount_results(finished: list[Finished]) -> Iterator[tuple[object, ...]]:
    played = Counter[int]()
    for scope, user_id, game_id, day, won, guesses in finished:
        played[user_id] += 1
        yield scope, user_id, played[user_id], game_id, "free", 1, str(day), won, guesses, TURNS, True, False


async def crash(rounds: int, seed: int = 1) -> dict[str, int]:
    chance = random.Random(seed)
    shown: Shown = set()
    async with Standin() as discord:
        crowd = [Player(discord, discord.add_channel(number % 3), patience=30) for number in range(30)]
        for _ in range(rounds):
            bot = await discord.launch(GUILDLE_WORDS=write_answers(discord.folder))
            discord.outputs.clear()
            playing = [asyncio.create_task(keep_playing(player, chance, shown)) for player in crowd]
            enough = len(shown) + chance.randrange(20, 400)
            async with asyncio.timeout(30):
                while len(shown) < enough:  # noqa: ASYNC110
                    await asyncio.sleep(0.001)
            await discord.stop(bot, signal.SIGKILL)
            for task in playing:
                task.cancel()
            await asyncio.gather(*playing, return_exceptions=True)
        async with open_sqlite(discord.database) as database:
            return {"rounds": rounds} | await audit(database, shown)
