"""What one person's heavy work costs everyone else: python -m bench.heavy [PART OF A JOB'S NAME ...]"""

import asyncio
import os
import shutil
import sqlite3
import sys
import tempfile
import time
from asyncio.subprocess import Process
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from bench import history
from bench.meters import GUESSES, Figures, Meter, Table, launch, markdown, percentile
from bench.wire import payloads as p
from bench.wire.output import Output
from bench.wire.player import Player
from bench.wire.standin import Standin
from bench.worst_files import worst_files, worst_guesses

KEEN_GAMES, SERVER_GAMES = 20_000, 100_000
CROWD, REVIEWS = 20, 60
_BYSTANDERS, _BYSTANDERS_PAUSE = 5, 0.05
_PATIENCE = 300
_LARGE_SERVER, _FIRST_OTHER_SERVER = 0, 100_000  # by index


class Stage(NamedTuple):
    """A running bot, and a channel for each person in a job."""

    discord: Standin
    channels: list[p.Json]

    def member(self, number: int = 0) -> Player:
        """A moderator in a server of their own, and its keen player if it has one."""
        user = p.user(history.FIRST_USER + number, f"member{number}")
        return Player(self.discord, self.channels[number], user=user, admin=True, patience=_PATIENCE)


Work = Callable[[], Awaitable[object]]
Fill = Callable[[Path], Awaitable[None]]

_EMPTY = partial(history.make_history, games=0)
_ONE_KEEN_PLAYER = partial(history.make_keen_players, players={0: KEEN_GAMES})
_KEEN_CROWD = partial(history.make_keen_players, players=dict.fromkeys(range(CROWD), KEEN_GAMES))
_A_LARGE_SERVER = partial(history.make_history, games=5 * SERVER_GAMES)  # of which it has a fifth


class Job(NamedTuple):
    prepare: Callable[[Stage], Awaitable[Work]]  # only the work that it returns is measured
    fill: Fill = _EMPTY
    first_server: int = 0


async def _answer(action: Awaitable[Output | None]) -> Output:
    output = await action
    assert output, "no answer"
    assert "Sorry" not in output.text, output.text
    return output


async def _together(actions: Iterable[Awaitable[Output | None]]) -> list[Output]:
    return await asyncio.gather(*map(_answer, actions))


# Exporting and erasing


async def _exports(stage: Stage, command: str, people: int) -> Work:
    async def work() -> None:
        answers = await _together(stage.member(number % people).slash(command) for number in range(CROWD))
        assert sum(bool(answer.files) for answer in answers) >= people

    return work


async def _erase_player(stage: Stage) -> Work:
    keen = stage.member()
    question = await _answer(keen.slash("privacy erase"))
    return lambda: _answer(keen.click(question, "Erase"))


async def _erase_during_backup(stage: Stage) -> Work:
    erase = await _erase_player(stage)

    async def work() -> None:
        with closing(sqlite3.connect(stage.discord.database)) as backup:  # to the bot, it is a long read
            backup.executescript("BEGIN; SELECT COUNT(*) FROM players")
            await erase()
            await asyncio.sleep(2)
        await asyncio.sleep(2)

    return work


async def _erase_server(stage: Stage) -> Work:
    async def work() -> None:
        timer = "INSERT OR REPLACE INTO timers (key, kind, scope, due_at) VALUES (?1, 'departure', ?1, 1)"
        with closing(sqlite3.connect(stage.discord.database)) as connection, connection:
            connection.execute(timer, [p.guild_id(_LARGE_SERVER)])
        await wake_timers()
        while "Erased the data of server" not in stage.discord.log.read_text():  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    wake_timers = await _erase_player(stage)  # erasing anyone has every timer looked at
    return work


# Uploads


async def _upload_and_keep(moderator: Player, name: str, data: bytes, **options: object) -> None:
    shown = await _answer(moderator.slash("packs add", name=name, file=data, **options))
    if "every cell" in shown.buttons:
        shown = await _answer(moderator.click(shown, "every cell"))
    if "Keep" in shown.buttons:
        await _answer(moderator.click(shown, "Keep"))


async def _uploads(stage: Stage) -> Work:
    """Each comes from another moderator."""
    files = list(worst_files().values())
    return lambda: asyncio.gather(
        *(_upload_and_keep(stage.member(number), f"pack {number}", data) for number, data in enumerate(files))
    )


async def _uploads_with_guesses(stage: Stage) -> Work:
    files = list(worst_guesses().values()) * 4
    return lambda: asyncio.gather(
        *(
            _upload_and_keep(stage.member(number), f"pack {number}", words, language="other", guesses=guesses)
            for number, (words, guesses) in enumerate(files)
        )
    )


# Reviews


async def _reviews(stage: Stage, people: int) -> Work:
    for member in map(stage.member, range(people)):
        await member.slash("wordle")
        for word in [*GUESSES, "frogs"]:
            await member.slash("guess", word=word)

    async def review_and_share(member: Player) -> None:
        review = await _answer(member.slash("review"))
        if people > 1:
            await _answer(member.click(review, "Share"))

    return lambda: asyncio.gather(*(review_and_share(stage.member(n % people)) for n in range(REVIEWS)))


async def _nothing(stage: Stage) -> Work:
    return partial(asyncio.sleep, 3)


JOBS = {
    "No heavy work": Job(_nothing),
    "20 exports by one player": Job(partial(_exports, command="privacy export", people=1), _ONE_KEEN_PLAYER),
    "Exports by 20 players": Job(partial(_exports, command="privacy export", people=CROWD), _KEEN_CROWD),
    "20 exports of a server": Job(partial(_exports, command="moderate export", people=1), _A_LARGE_SERVER),
    "The worst uploads at once": Job(_uploads),
    "Twelve uploads with the worst guesses": Job(_uploads_with_guesses),
    "60 reviews by one member": Job(partial(_reviews, people=1)),
    "60 members review and share": Job(partial(_reviews, people=REVIEWS)),
    "Erasing a server": Job(_erase_server, _A_LARGE_SERVER, first_server=_LARGE_SERVER + 1),
    "Erasing a player": Job(_erase_player, _ONE_KEEN_PLAYER),
    "Erasing a player during a backup": Job(_erase_during_backup, _ONE_KEEN_PLAYER),
}


# Measuring


class _Run(NamedTuple):
    discord: Standin
    process: Process
    bystanders: list[Player]
    work: Work


@asynccontextmanager
async def _set_up(job: Job, database: Path) -> AsyncIterator[_Run]:
    async with Standin() as discord:
        shutil.copy(database, discord.database)
        os.sync()  # or the bot's first commit would wait for the whole copy
        servers = range(job.first_server, job.first_server + REVIEWS)
        stage = Stage(discord, [discord.add_channel(server) for server in servers])
        others = [Player(discord, discord.add_channel(_FIRST_OTHER_SERVER + n)) for n in range(_BYSTANDERS)]
        process = await launch(discord, GUILDLE_BACKUPS="0")
        yield _Run(discord, process, others, await job.prepare(stage))


async def _play_until(done: "asyncio.Future[object]", player: Player) -> list[float]:
    """How long each command took, in milliseconds. One that gets no answer counts as Discord's 3 s."""
    waits = []
    for word in cycle([None, *GUESSES, "frogs"]):
        if done.done():
            break
        sent = time.perf_counter()
        shown = await (player.slash("guess", word=word) if word else player.slash("wordle"))
        waits.append(((shown.at if shown else time.perf_counter()) - sent) * 1e3)
        await asyncio.sleep(_BYSTANDERS_PAUSE)
    return waits


async def _peak_until(done: "asyncio.Future[object]", meter: Meter) -> float:
    peak = meter.megabytes
    while not done.done():
        await asyncio.sleep(0.005)
        peak = max(peak, meter.megabytes)
    return peak


async def _cost_to_others(run: _Run) -> Figures:
    warm_up = asyncio.ensure_future(asyncio.sleep(1, object()))
    await asyncio.gather(*(_play_until(warm_up, player) for player in run.bystanders))
    meter, began = Meter(run.process), time.perf_counter()
    before, working = meter.megabytes, asyncio.ensure_future(run.work())
    peak = asyncio.create_task(_peak_until(working, meter))
    each = await asyncio.gather(*(_play_until(working, player) for player in run.bystanders))
    await working
    waits = [wait for own in each for wait in own]
    return {
        "Takes, s": time.perf_counter() - began,
        "Others' commands": len(waits),
        "Their p99, ms": percentile(waits, 0.99),
        "Their slowest, ms": max(waits),
        "Memory rises, MB": await peak - before,
    }


async def _seconds_to_stop(run: _Run, after: float) -> float:
    working = asyncio.ensure_future(run.work())
    await asyncio.sleep(after)
    began = time.perf_counter()
    with suppress(TimeoutError):
        await asyncio.wait_for(run.discord.stop(run.process), 30)
    working.cancel()
    await asyncio.gather(working, return_exceptions=True)
    return time.perf_counter() - began


async def measure(job: Job) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        await job.fill(database := Path(folder, "history.db"))
        async with _set_up(job, database) as run:
            figures = await _cost_to_others(run)
        async with _set_up(job, database) as run:
            return figures | {"SIGTERM, s": await _seconds_to_stop(run, min(1, figures["Takes, s"] / 4))}


async def heavy_jobs(names: Iterable[str] = JOBS) -> Table:
    """A row for each job."""
    table: Table = {}
    for name in names:
        for column, value in (await measure(JOBS[name])).items():
            table.setdefault(column, {})[name] = value
    return table


if __name__ == "__main__":
    chosen = [name for name in JOBS if any(part in name for part in sys.argv[1:] or [""])]
    print(markdown(asyncio.run(heavy_jobs(chosen))))
