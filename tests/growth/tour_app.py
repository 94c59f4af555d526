"""The tour's stops where the bot is no member. simcord has no such place, so the bot is made to see one."""

from contextlib import contextmanager
from unittest.mock import patch

import discord

from db.shards import Shards
from tests.growth.tour import stop


@contextmanager
def without_the_bot(world, *, has_commands):
    with (
        patch.object(world.bot, "get_guild", return_value=None),
        patch.object(discord.Interaction, "is_guild_integration", return_value=has_commands),
        patch("bot.delivery.permissions._invite_link_here", return_value=""),  # an address is not translated
    ):
        yield


@stop
async def a_server_with_only_the_commands(world):
    with without_the_bot(world, has_commands=True):
        await world.alice.slash("wordle")
        await world.alice.slash("race")


@stop
async def a_server_that_removes_and_adds_guildle(world):
    alice = world.alice
    board, coop = await alice.slash("wordle"), await alice.slash("coop")
    with without_the_bot(world, has_commands=False):
        await alice.click(board, "Guess")
        await alice.click(coop, "Join")
        own = await alice.slash("wordle")
        with patch.object(world.database, "shards", Shards(2, (1,))):
            await alice.slash("wordle")
    await alice.click(own, "Guess")


@stop
async def sharing_from_a_read_only_channel(world):
    muted = {world.alice.actor: discord.PermissionOverwrite(send_messages=False)}
    alice = world.alice.at(world.server.create_text_channel("news", overwrites=muted))
    await alice.click(await alice.play(1, private=True), "Share")
    await alice.click(await alice.slash("review"), "Share")
