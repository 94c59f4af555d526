"""Jumps of the clock that nothing witnesses, since simcord's Discord shares the bot's clock."""

import pytest

from db.database import Statement
from tests.cogs.clocks import restart_with_clock, run_quietly_until, set_clock
from tests.world import lines, text_of

TWO_DAYS = "🔥 Daily streak **2** · best **2**"


@pytest.fixture
async def mod(world):
    mod = world.moderator()
    await mod.slash("settings recap", channel=world.channel)
    await mod.slash("settings today", off=True)
    return mod


@pytest.fixture(params=["at a start", "while running"])
def jump(world, request):
    async def jump(**ahead):
        if request.param == "at a start":
            await restart_with_clock(world, **ahead)
        else:
            set_clock(world, **ahead)
            await world.alice.slash("help")

    return jump


def recaps(world):
    return [lines(message)[0] for message in world.channel.history() if "Recap" in text_of(message)]


def recaps_of(*days):
    return [f"📅 **Recap · {day}**" for day in days]


async def excused(world):
    return await world.database.read_column("SELECT day FROM excused_days ORDER BY day")


async def is_stored(world, server):
    return bool(await world.database.read("SELECT 1 FROM players WHERE scope = :scope", scope=server.id))


async def a_server_that_left(world):
    there = world.elsewhere(world.bob)
    await there.play(1)
    await world.bot.get_guild(there.channel.guild.id).leave()
    await world.env.settle()
    return there.channel.guild


async def test_sixty_days_ahead_and_back_loses_nothing(world, mod, jump):
    departed = await a_server_that_left(world)
    await world.alice.play(2, "daily")
    await world.wait_until("2026-01-01 21:30")  # too late in the day for an outage to excuse it
    await world.bob.slash("daily")
    await jump(days=60)
    await jump(days=-60)

    assert await excused(world) == ["2026-01-01"], "for bob, whose board was closed"
    assert await world.database.read_column("SELECT won FROM results WHERE ladder = 'daily'") == [True]
    await world.wait_until("2026-01-02 09:00")
    assert recaps(world) == recaps_of("Thu 1 Jan")
    await world.bob.slash("daily")
    await world.wait_until("2026-01-03 01:00")
    assert await world.count("results WHERE NOT won") == 1, "a board that is left open is a loss again"
    await run_quietly_until(world, "2026-01-30 22:00")
    assert await is_stored(world, departed)
    await world.wait(hours=4)
    assert not await is_stored(world, departed)


async def test_sixty_days_behind_and_back_loses_nothing_and_excuses_nothing(world, mod, jump):
    departed = await a_server_that_left(world)
    await world.alice.play(2, "daily")
    await world.be_down_until("2026-01-01 23:00")
    await world.wait_until("2026-01-02 09:00")
    await world.alice.challenge("crane")
    deadlines = "SELECT closes_at FROM puzzles ORDER BY id"
    before = await excused(world), await world.database.read(deadlines)
    assert before[0] == ["2026-01-01"]

    await jump(days=-60)
    await jump(days=60)
    assert (await excused(world), await world.database.read(deadlines)) == before
    assert await is_stored(world, departed)
    assert recaps(world) == recaps_of("Thu 1 Jan")


async def test_a_real_outage_is_excused_and_does_not_count_toward_erasing(world, mod):
    departed = await a_server_that_left(world)
    await world.alice.play(2, "daily")
    await world.be_down_until("2026-03-02 12:00")
    assert len(await excused(world)) == 61
    assert await is_stored(world, departed)
    assert TWO_DAYS in lines(await world.alice.play(2, "daily"))
    await world.wait_until("2026-03-03 09:00")
    assert recaps(world) == recaps_of("Mon 2 Mar")
    await run_quietly_until(world, "2026-04-01 12:01")
    assert not await is_stored(world, departed)


@pytest.mark.parametrize("last_beat", [0, 60], ids=["started since", "not started since"])
async def test_a_database_that_an_older_version_took_ahead_is_mended(world, mod, last_beat):
    await world.alice.play(2, "daily")
    await restart_with_clock(world, days=60)
    await world.stop()
    set_clock(world, days=-60)
    beat_at = int(world.env.now().timestamp()) + last_beat * 86400
    await world.database.write(
        Statement("UPDATE heartbeats SET beat_at = :at, sure_at = NULL", {"at": beat_at})
    )
    await world.restart()
    assert await excused(world) == ["2026-01-01"]
    await world.wait_until("2026-01-02 09:00")
    assert recaps(world) == recaps_of("Thu 1 Jan")


async def test_what_was_begun_in_the_future_is_in_nobodys_way(world, mod):
    await world.alice.play(2, "daily")
    await restart_with_clock(world, days=60)
    await world.alice.play(1, "daily")
    await world.bob.slash("daily")
    await world.bob.slash("race")
    await world.bob.slash("coop")
    await world.bob.challenge("crane")
    await mod.slash("settings timezone", zone="new york")
    await restart_with_clock(world, days=-60)

    await world.wait_until("2026-01-02 12:00")
    assert lines(await world.bob.slash("daily"))[1] == "-# Daily word · Fri 2 Jan"
    assert await world.database.read_column("SELECT concluded FROM posts") == [True, True]
    assert await world.count("coops") == 0
    assert TWO_DAYS in lines(await world.alice.play(2, "daily"))


async def test_a_race_that_a_leap_has_ended_can_have_its_rematch(world):
    post = await world.alice.slash("race")
    await world.bob.click(post, "Join")
    await restart_with_clock(world, days=60)
    await restart_with_clock(world, days=-60)
    await world.bob.click(post, "Rematch")
    assert await world.count("races") == 2


async def test_a_server_that_removed_the_bot_but_uses_its_commands_is_kept(world):
    departed = await a_server_that_left(world)
    await run_quietly_until(world, "2026-01-30 12:00")
    await world.as_the_bot(
        world.bot.cogs["Departures"].note_use(departed.id, int(world.env.now().timestamp()))
    )
    await run_quietly_until(world, "2026-03-01 11:59")
    assert await is_stored(world, departed)
    await world.wait(hours=1, minutes=2)
    assert not await is_stored(world, departed)


async def test_a_change_of_zone_keeps_its_excuses_over_a_restart(world, mod):
    await mod.slash("settings timezone", zone="Pacific/Pago_Pago")
    await world.alice.play(2, "daily")
    await mod.slash("settings timezone", zone="Pacific/Kiritimati")
    assert await excused(world) == ["2026-01-01"]
    await world.restart()
    assert await excused(world) == ["2026-01-01"]
