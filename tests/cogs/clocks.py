"""Moves simcord's clock in ways that waiting cannot."""

from db.database import Statement


async def run_quietly_until(world, moment):
    """As if the bot had been up all the while, without the cost of each hour's chores."""
    await world.stop()
    await world.wait_until(moment)
    now = int(world.env.now().timestamp())
    await world.database.write(Statement("UPDATE heartbeats SET beat_at = :now", {"now": now}))
    await world.restart()
