"""Times the same acts after a little play and after a great deal, since the cost should not follow it."""

import asyncio
from statistics import median

from bench.commands import until_backed_up
from bench.history import FIRST_USER, add_entrants, add_other_ladders, make_keen_players
from bench.meters import GUESSES, Figures, Table, launch
from bench.tour import PACK, Stopwatch, Times
from bench.wire import payloads
from bench.wire.payloads import Json
from bench.wire.player import Player
from bench.wire.standin import Standin

# The results of one player, the entrants of one challenge, and the servers with a full pack.
SIZES = {"A little play": (100, 20, 1), "A great deal": (10_000, 20_000, 12)}
_ROUNDS = 9
_BETWEEN_EDITS_SECONDS = 1.1  # so that the pacing of a channel is not what is timed


async def keen_players() -> Table:
    return {name: await _with(*size) for name, size in SIZES.items()}


async def _with(results: int, entrants: int, servers_with_packs: int) -> Figures:
    async with Standin() as discord:
        await make_keen_players(discord.database, {0: results})
        add_other_ladders(discord.database)
        channels = [discord.add_channel(server) for server in range(1 + servers_with_packs)]
        await launch(discord)
        await until_backed_up(discord)
        times: Times = {}
        user = payloads.user(FIRST_USER, "keen")
        keen = Stopwatch(Player(discord, channels[0], admin=True, user=user, patience=30), times)
        await _record(keen)
        await _challenge(keen, entrants, times)
        await _packs(discord, channels[1:], times)
        question = await keen.slash("moderate remove", "Remove", player=keen.player)
        await keen.click(question, "Remove", "emoved", timed_as="Remove results")
        sizes = {"Results": results, "Entrants": entrants, "Servers with a full pack": servers_with_packs}
        return sizes | {f"{name}, ms": median(each) for name, each in times.items()}


async def _record(keen: Stopwatch) -> None:
    await keen.slash("preferences", "ard mode", timed_as="`/preferences`", style="sentences")  # no picture
    await keen.slash("stats", "keen", timed_as="The first `/stats` ever")
    await keen.slash("daily", "6 guesses left")
    for word in GUESSES:
        await keen.slash("guess", "left", timed_as="A guess in the daily", word=word)
    await keen.slash("guess", "Daily streak", timed_as="Its last guess", word="frogs")
    for _ in range(_ROUNDS):
        await keen.slash("stats", "keen", timed_as="`/stats` as text")
    await keen.slash("preferences", "ard mode", timed_as="`/preferences`", style="standard")
    for _ in range(_ROUNDS):
        await keen.slash("stats", "keen", timed_as="`/stats` with its picture")


async def _challenge(host: Stopwatch, entrants: int, times: Times) -> None:
    discord, channel = host.player.discord, host.player.channel
    form = await host.slash("challenge", "word")
    post = await host.time("A challenge's form", host.player.submit(form, "crane"), "Challenge")
    add_entrants(discord.database, int(channel["guild_id"]), entrants)
    for entered in range(entrants + 1, entrants + 1 + _ROUNDS):
        await asyncio.sleep(_BETWEEN_EDITS_SECONDS)
        await Stopwatch(Player(discord, channel, patience=30), times).click_to_post(
            post, "Try it", f"{entered:,} players", timed_as="An entry, until the post shows it"
        )


async def _packs(discord: Standin, channels: list[Json], times: Times) -> None:
    """The servers take turns, which is the worst case for a cache."""
    players = [Stopwatch(Player(discord, channel, admin=True, patience=30), times) for channel in channels]
    for player in players:
        question = await player.slash("packs add", "Keep this pack?", name="large", file=PACK)
        await player.click(question, "Keep", "large")
        await player.slash("wordle", "6 guesses left", pack="large")
    for word in GUESSES:
        for player in players:
            await player.slash("guess", "left", timed_as="A guess with a full pack", word=word)
        for player in players:
            await player.slash(
                "guess", "Not in the word list", timed_as="A typo with a full pack", word="xqzzy"
            )
