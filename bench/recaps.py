"""Two thousand servers' recaps fall due at once, under Discord's limits, while others play."""

import asyncio
import sqlite3
import time
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bench.meters import GUESSES, Figures, Meter, Table, launch, markdown, milliseconds, percentile
from bench.wire.payloads import Json
from bench.wire.player import Player
from bench.wire.standin import Standin
from db.drivers.sqlite import open_sqlite
from engine.days import DAY

SERVERS, PLAYERS = 2000, 14
_DUE_AFTER_SECONDS = 15  # time for the bot to start and settle
_PAUSE_SECONDS = 0.05  # between two commands

# Each server's players have won its daily in one to four guesses.
_FILL = [
    "INSERT INTO servers (id, recap_channel_id, recap_hour) SELECT server, channel, 0 FROM owed",
    "INSERT INTO recaps (server_id, next_day, attempted) SELECT server, :day, FALSE FROM owed",
    "INSERT INTO timers (key, kind, scope, due_at) SELECT server, 'recap', server, :due_at FROM owed",
    """
    INSERT INTO puzzles (id, scope, mode, language, length, variant, pack, answers, definitions, ranked, day,
                         solved, closes_at)
    SELECT server, server, 'daily', 'en', 5, 'classic', 'classic', 'CRANE', '', TRUE, :day, TRUE, 1 FROM owed
    """,
    f"""
    CREATE TEMP TABLE played AS
    WITH RECURSIVE users (user) AS (SELECT 1 UNION ALL SELECT user + 1 FROM users WHERE user < {PLAYERS})
    SELECT server, user, server + user AS game, 1 + user % 4 AS score FROM owed, users
    """,
    "INSERT INTO players (scope, user_id, name) SELECT server, user, 'player' || user FROM played",
    """
    INSERT INTO games (id, puzzle_id, hard, season, started_at, finished_at, ending, guesses)
    SELECT game, server, FALSE, 1, 0, user, 'won', score FROM played
    """,
    """
    INSERT INTO seats (game_id, user_id, scope, playing, chosen_by, chosen_at)
    SELECT game, user, server, FALSE, game, 0 FROM played
    """,
    """
    WITH turns (turn) AS (VALUES (1), (2), (3), (4))
    INSERT INTO guesses (game_id, turn, word, marks, user_id, played_at)
    SELECT game, turn, CASE turn WHEN score THEN 'CRANE' ELSE 'CAKES' END,
           CASE turn WHEN score THEN 'GGGGG' ELSE 'GY-Y-' END, user, 0
    FROM played, turns WHERE turn <= score
    """,
    """
    INSERT INTO results
        (scope, user_id, position, ladder, season, day, won, guesses, turns, ranked, hard, game_id)
    SELECT server, user, 1, 'daily', 1, :day, TRUE, score, 6, TRUE, FALSE, game FROM played
    """,
]


async def owe_recaps(path: Path, channels: list[Json], due_at: float) -> None:
    """Of the day before yesterday, which is closed at any hour."""
    async with open_sqlite(path):
        pass
    values = {"day": str(datetime.now(UTC).date() - 2 * DAY), "due_at": int(due_at)}
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("CREATE TEMP TABLE owed (server INTEGER, channel INTEGER)")
        connection.executemany("INSERT INTO owed VALUES (:guild_id, :id)", channels)
        for statement in _FILL:
            connection.execute(statement, values)


def recaps_in(discord: Standin, channels: list[Json]) -> Counter[str]:
    ids = {channel["id"] for channel in channels}
    return Counter(one["channel_id"] for one in discord.messages.values() if one["channel_id"] in ids)


async def _command_times(player: Player, seconds: float) -> list[float]:
    """Games, and after each the statistics, whose picture is drawn on the same thread as a recap's."""
    times, until = [], time.monotonic() + seconds
    steps = [("wordle", {}), *(("guess", {"word": word}) for word in [*GUESSES, "frogs"]), ("stats", {})]
    while time.monotonic() < until:
        player = Player(player.discord, player.channel, patience=player.patience)
        for command, options in steps:
            times.append(await milliseconds(player.slash(command, **options)))
            await player.rest(_PAUSE_SECONDS)
    return times


async def _race_result_seconds(host: Player) -> float:
    """From the last guess until the result is posted."""
    rival = Player(host.discord, host.channel, "rival", patience=host.patience)
    post = await host.slash("race")
    assert post
    await host.rest()
    await rival.click(post, "Join")
    await host.rest()
    await host.slash("guess", word="abide")
    await host.rest(5)  # so that the channel's own limit holds nothing back
    began = time.perf_counter()
    await rival.slash("guess", word="abide")
    while (result := (await host.until("wins!"))[-1]).kind != "message":
        pass
    return result.at - began


async def _figures(discord: Standin, channels: list[Json], seconds: float) -> Figures:
    player, host = (Player(discord, channel, patience=60) for channel in channels)
    times, race = await asyncio.gather(_command_times(player, seconds), _race_result_seconds(host))
    return {
        "Commands p50, ms": percentile(times, 0.5),
        "Commands p99, ms": percentile(times, 0.99),
        "A race's result, s": race,
    }


async def _peak_megabytes(meter: Meter, work: asyncio.Task[Figures]) -> float:
    peak = 0.0
    while not work.done():
        peak = max(peak, meter.megabytes)
        await asyncio.wait([work], timeout=0.1)
    return peak


async def recaps_at_once(servers: int = SERVERS) -> Table:
    """The bot is stopped partway and started again, and must still post each recap once."""
    async with Standin(rate_limit=True) as discord:
        (discord.folder / "one.csv").write_text("abide")
        channels = [discord.add_channel(server) for server in range(servers)]
        elsewhere = [discord.add_channel(servers) for _ in range(4)]
        due_at = time.time() + _DUE_AFTER_SECONDS
        await owe_recaps(discord.database, channels, due_at)
        meter = Meter(bot := await launch(discord, GUILDLE_WORDS="one.csv"))
        await meter.until_idle()
        quiet = await _figures(discord, elsewhere[:2], 5) | {"Memory, MB": meter.megabytes}
        assert not recaps_in(discord, channels), "the machine is too slow to measure it at rest"
        await asyncio.sleep(due_at - time.time())

        measuring = asyncio.create_task(_figures(discord, elsewhere[2:], servers / 50))
        peak = await _peak_megabytes(meter, measuring)
        busy, stopping_at = measuring.result() | {"Memory, MB": peak}, time.monotonic()
        assert await discord.stop(bot) == 0
        busy["SIGTERM, s"] = time.monotonic() - stopping_at
        busy["Posted by then"] = len(recaps_in(discord, channels))

        discord.forget_nonces()
        await launch(discord, GUILDLE_WORDS="one.csv")
        posted: Counter[str] = Counter()
        while len(posted) < servers:
            await asyncio.sleep(5)
            before, posted = posted, recaps_in(discord, channels)
            assert posted != before, f"{servers - len(posted)} recaps were lost"
        busy["All posted, s"], busy["Posted twice"] = time.time() - due_at, posted.total() - len(posted)
        assert not discord.violations, discord.violations[:3]
        return {"At rest": quiet, f"{servers:,} recaps due": busy}


if __name__ == "__main__":
    print(markdown(asyncio.run(recaps_at_once())))
