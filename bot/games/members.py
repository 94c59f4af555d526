"""Finds a player in a server from their DM, where Discord tells nothing of it."""

import discord

from bot.caller import Caller
from bot.client import Guildle
from bot.delivery.events import name_of
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text
from engine.scope import Scope


async def find_member(bot: Guildle, scope: Scope, caller: Caller) -> discord.Member | None:
    """Asks Discord for the caller's membership. None means that they or the bot have left the server."""
    if server := bot.get_guild(scope.owner_id):
        await bot.budget.take()
        try:
            return await server.fetch_member(caller.user_id)
        except discord.NotFound:
            return None
    return None


async def as_member(bot: Guildle, scope: Scope, caller: Caller) -> Caller:
    """Lets a caller in a DM start a game of that server's, if they still belong to it."""
    member = await find_member(bot, scope, caller)
    if member is None:
        raise Refused(Text("I cannot start that game, since one of us has left its server."))
    return caller._replace(scope=scope, name=name_of(member))
