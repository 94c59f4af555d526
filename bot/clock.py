"""The time, in Unix seconds."""

import discord

HOUR = 3600


def now() -> int:
    return int(discord.utils.utcnow().timestamp())


def next_hour(moment: int) -> int:
    return moment - moment % HOUR + HOUR
