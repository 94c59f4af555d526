"""Moves simcord's clock in ways that waiting cannot."""

from datetime import timedelta

from db.database import Statement


def set_clock(world, **ahead):
    """The host's and Discord's together, with no time passing, so that nothing can tell that it is wrong."""
    world.env.backend.clock.advance(timedelta(**ahead).total_seconds())


async def restart_with_clock(world, **ahead):
    await world.stop()
    set_clock(world, **ahead)
    await world.restart()


async def run_quietly_until(world, moment):
    """As if the bot had been up all the while, without the cost of each hour's chores."""
    await world.stop()
    await world.wait_until(moment)
    now = int(world.env.now().timestamp())
    await world.database.write(
        Statement("UPDATE heartbeats SET beat_at = :now, sure_at = :now", {"now": now})
    )
    await world.restart()
