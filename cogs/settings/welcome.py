"""Says hello to a server that has just added the bot."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.client import Guildle
from cogs.settings.set_up_messages import hello
from engine.ids import ChannelId, ServerId
from engine.scope import Scope

_INVITING_NAMES = ("wordle", "guildle", "game", "bot", "general")  # the likeliest first


class Doorway(NamedTuple):
    """A channel that the bot may post in."""

    channel_id: ChannelId
    name: str
    is_system_channel: bool
    is_open_to_all: bool


class Welcome:
    def __init__(self, bot: Guildle) -> None:
        self._bot = bot

    async def greet(self, server_id: ServerId, doorways: Iterable[Doorway]) -> None:
        """Of channels that are as good as each other, it takes the first."""
        bot = self._bot
        settings = await bot.settings.get(Scope.of_server(server_id))
        allowed = [one for one in doorways if settings.allows_game_in([one.channel_id], private=False)]
        if allowed:
            message = hello(bot.words.rules, bot.viewers.speaking(settings.language))
            await bot.outbox.post(min(allowed, key=_rank).channel_id, message, nonce=f"hello{server_id:x}")


def _rank(doorway: Doorway) -> tuple[bool, bool, list[bool]]:
    """The lowest is the best."""
    lacks_name = [name not in doorway.name for name in _INVITING_NAMES]
    return not doorway.is_system_channel, not doorway.is_open_to_all, lacks_name
