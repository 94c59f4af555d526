"""What heavy work in some servers costs those who are guessing in others."""

import asyncio
import os
import time
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bench import history
from bench.meters import GUESSES, Figures, Meter, Table, launch, milliseconds, percentile
from bench.wire import payloads as p
from bench.wire.output import Output
from bench.wire.player import Player
from bench.wire.standin import Standin
from bench.worst_files import worst_files, worst_guesses

SERVER_GAMES = 40_000
EXPORTS, REVIEWS = 20, 60
_BYSTANDERS, _BYSTANDERS_PAUSE = 5, 0.05
_PATIENCE = 300
_FIRST_OTHER_SERVER = 100_000  # by index


class Stage(NamedTuple):
    """A running bot, and a channel for each person in a job."""

    discord: Standin
    channels: list[p.Json]

    def member(self, number: int = 0) -> Player:
        """A moderator in a server of their own."""
        user = p.user(history.FIRST_USER + number, f"member{number}")
        return Player(self.discord, self.channels[number], user=user, admin=True, patience=_PATIENCE)


Work = Callable[[], Awaitable[object]]
Fill = Callable[[Path], Awaitable[None]]

_EMPTY = partial(history.make_history, games=0)
_A_LARGE_SERVER = partial(history.make_history, games=5 * SERVER_GAMES)  # of which it has a fifth


class Job(NamedTuple):
    prepare: Callable[[Stage], Awaitable[Work]]  # only the work that it returns is measured
    fill: Fill = _EMPTY


async def _answer(action: Awaitable[Output | None]) -> Output:
    output = await action
    assert output, "no answer"
    assert "Sorry" not in output.text, output.text
    return output


async def _together(actions: Iterable[Awaitable[Output | None]]) -> list[Output]:
    return await asyncio.gather(*map(_answer, actions))


async def _exports(stage: Stage) -> Work:
    async def work() -> None:
        answers = await _together(stage.member().slash("moderate export") for _ in range(EXPORTS))
        assert any(answer.files for answer in answers)

    return work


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


async def _reviews(stage: Stage) -> Work:
    for member in map(stage.member, range(REVIEWS)):
        await member.slash("wordle")
        for word in [*GUESSES, "frogs"]:
            await member.slash("guess", word=word)

    async def review_and_share(member: Player) -> None:
        review = await _answer(member.slash("review"))
        await _answer(member.click(review, "Share"))

    return lambda: asyncio.gather(*(review_and_share(stage.member(n)) for n in range(REVIEWS)))


async def _nothing(stage: Stage) -> Work:
    return partial(asyncio.sleep, 3)


JOBS = {
    "No heavy work": Job(_nothing),
    "20 exports of a server with 40,000 games": Job(_exports, _A_LARGE_SERVER),
    "The costliest word files, all at once": Job(_uploads),
    "Twelve uploads with 1 MB of guesses each": Job(_uploads_with_guesses),
    "60 members review and share": Job(_reviews),
}


async def _play_until(done: "asyncio.Future[object]", player: Player) -> list[float]:
    """Plays in chat, and returns how long each guess took, in milliseconds."""
    waits = []
    while not done.done():
        await _answer(player.slash("wordle"))
        for word in [*GUESSES, "frogs"]:
            waits.append(await milliseconds(player.say(word)))
            await asyncio.sleep(_BYSTANDERS_PAUSE)
    return waits


async def measure(job: Job) -> Figures:
    async with Standin() as discord:
        await job.fill(discord.database)
        os.sync()  # or the bot's first commit would wait for all of that
        stage = Stage(discord, [discord.add_channel(server) for server in range(REVIEWS)])
        others = [Player(discord, discord.add_channel(_FIRST_OTHER_SERVER + n)) for n in range(_BYSTANDERS)]
        meter = Meter(await launch(discord, GUILDLE_BACKUPS="0"))
        work = await job.prepare(stage)
        began, working = time.perf_counter(), asyncio.ensure_future(work())
        each = await asyncio.gather(*(_play_until(working, player) for player in others))
        await working
        waits = [wait for own in each for wait in own]
        return {
            "Takes, s": time.perf_counter() - began,
            "Others' guesses, p50, ms": percentile(waits, 0.5),
            "The slowest, ms": max(waits),
            "Memory afterwards, MB": meter.megabytes,
        }


async def heavy_jobs() -> Table:
    """A row for each job."""
    table: Table = {}
    for name, job in JOBS.items():
        for column, value in (await measure(job)).items():
            table.setdefault(column, {})[name] = value
    return table
