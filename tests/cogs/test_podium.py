"""The monthly podium and its titles."""

import asyncio
import json
from datetime import date, datetime

import pytest

from tests.cogs.ladders import end_season, figures, paste, scores, track
from tests.world import lines, text_of


@pytest.fixture
async def mod(world):
    mod = world.moderator()
    await mod.slash("settings recap", channel=world.channel)
    await mod.slash("settings today", off=True)
    return mod


def podiums(world):
    return [message for message in world.channel.history() if text_of(message).startswith("🏆")]


async def december(world, player, *scores):
    """Results up to the 31st. Starting a game tells the bot their name."""
    await player.slash("wordle")
    await track(world, player, *scores, None)


async def title_holders(world):
    return await world.database.read_column("SELECT user_id FROM titles ORDER BY user_id")


async def test_on_the_third_those_with_ten_games_are_placed_and_ties_share(world, mod):
    carol, dan, eve = map(world.join, ("carol", "dan", "eve"))
    await december(world, world.alice, *[3] * 10)
    await december(world, world.bob, *[3] * 9)
    await december(world, carol, *[4] * 10)
    await december(world, dan, *[5] * 10)
    await december(world, eve, *[1] * 9)
    await end_season(mod.at(world.server.create_text_channel("mods")))
    await world.wait_until("2026-01-03 08:59")
    await track(world, world.bob, *[3] * 10, None, None, None)  # a late result makes it ten
    await track(world, carol, 4, None)
    [season] = podiums(world)
    await world.wait(minutes=1)
    _, podium = podiums(world)
    assert scores(podium) == ["`#1` **alice** · 40 pts", "`#1` **bob** · 40 pts", "`#3` **carol** · 30 pts"]
    assert "Dec 2025" in lines(podium)[0]
    assert world.download(podium).startswith(b"\x89PNG")
    assert podium.mentions == season.mentions == []
    assert await title_holders(world) == [world.alice.id, world.bob.id]
    assert "alice, bob" in figures(world.channel.history()[-1])  # in the recap

    await track(world, world.bob, *[7] * 10, None, None, None)
    assert "Dec 2025" in lines(await world.bob.slash("stats"))[1]


async def test_a_month_in_which_nobody_had_ten_games_has_no_podium(world, mod):
    await december(world, world.alice, *[3] * 9)
    await world.wait(days=3)
    assert (podiums(world), await title_holders(world)) == ([], [])


async def test_a_server_without_recaps_has_no_podium_and_so_no_titles(world, mod):
    await december(world, world.alice, *[3] * 10)
    await mod.slash("settings recap", off=True)
    await world.wait(days=3)
    assert (podiums(world), await title_holders(world)) == ([], [])


@pytest.mark.parametrize("back_on", ["2026-01-04", "2026-02-20"])
async def test_it_is_posted_once_after_an_outage(world, mod, back_on):
    await december(world, world.alice, *[3] * 10)
    await world.stop()
    await world.env.advance_time(
        (datetime.fromisoformat(f"{back_on}T12:00Z") - world.env.now()).total_seconds()
    )
    for _ in range(2):
        await world.restart()
        await world.wait(hours=1)
    assert scores(*podiums(world)) == ["`#1` **alice** · 40 pts"]
    assert await title_holders(world) == [world.alice.id]


async def test_it_counts_what_was_pasted_during_an_outage(world, mod):
    await mod.slash("settings track")
    await december(world, world.alice, *[3] * 10)
    await december(world, world.bob, *[3] * 9, None)
    await world.stop()
    await world.wait(minutes=1)
    await world.bob.say(paste(2, date(2025, 12, 31)))
    world.env.inject_error("GET", "/channels/*/threads/archived/public", status=400)  # delays the reading
    await world.be_down_until("2026-01-03 21:00")
    await world.wait(minutes=11)
    assert await title_holders(world) == [world.bob.id]


async def test_it_is_not_posted_again_if_the_bot_dies_before_storing_the_title(world, mod, monkeypatch):
    await december(world, world.alice, *[3] * 10)
    write = world.database.write

    async def dying_write(*statements):
        if podiums(world):
            raise asyncio.CancelledError
        await write(*statements)

    with monkeypatch.context() as patch:
        patch.setattr(world.database, "write", dying_write)
        await world.wait_until("2026-01-03 09:00")
    assert (len(podiums(world)), await title_holders(world)) == (1, [])
    await world.be_down_until("2026-01-03 10:00")
    assert (len(podiums(world)), await title_holders(world)) == (1, [world.alice.id])


@pytest.mark.parametrize("by_moderator", [False, True])
async def test_a_title_is_exported_and_goes_with_its_players_results(world, mod, by_moderator):
    alice = world.alice
    for player in (alice, world.bob):
        await december(world, player, *[3] * 10)
    await world.wait_until("2026-01-03 09:00")
    exported = json.loads(world.download(await alice.slash("privacy export")))["titles"]
    assert exported == [{"server": str(world.server.id), "month": "2025-12-01", "ladder": "nyt"}]
    if by_moderator:
        await mod.click(await mod.slash("moderate remove", player=alice), "Remove")
    else:
        await alice.click(await alice.slash("privacy erase"), "Erase")
    assert await title_holders(world) == [world.bob.id]
