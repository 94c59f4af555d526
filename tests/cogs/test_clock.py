"""Outages, and what the passing of time does to streaks and to servers that have left."""

from tests.cogs.clocks import run_quietly_until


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


async def test_a_real_outage_is_excused_and_does_not_count_toward_erasing(world):
    departed = await a_server_that_left(world)
    await world.alice.play(2, "daily")
    await world.be_down_until("2026-03-02 12:00")
    assert len(await excused(world)) == 61
    assert await is_stored(world, departed)
    await run_quietly_until(world, "2026-03-31 22:00")
    assert await is_stored(world, departed)
    await run_quietly_until(world, "2026-04-01 12:01")
    assert not await is_stored(world, departed)


async def test_a_quiet_night_is_no_outage(world):
    await world.alice.play(2, "daily")
    await world.wait(hours=12)
    await world.restart()
    assert await excused(world) == []


async def test_losing_discord_without_a_restart_is_an_outage(world, monkeypatch):
    await world.alice.slash("daily")
    with monkeypatch.context() as cut_off:
        cut_off.setattr(world.bot.timers, "_is_connected", lambda: False)
        cut_off.setattr("bot.state.timers.RETRY_SECONDS", 3600)
        await world.wait_until("2026-01-02 01:30")
    await world.wait(hours=1)
    assert await excused(world) == ["2026-01-01"]
    assert await world.count("results") == 0


async def test_a_change_of_zone_keeps_its_excuses_over_a_restart(world):
    mod = world.moderator()
    await mod.slash("settings timezone", zone="Pacific/Pago_Pago")
    await world.alice.play(2, "daily")
    await mod.slash("settings timezone", zone="Pacific/Kiritimati")
    assert await excused(world) == ["2026-01-01"]
    await world.restart()
    assert await excused(world) == ["2026-01-01"]
