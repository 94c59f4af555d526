"""Says hello to a server that has just added the bot."""

import discord

from bot.cog import Cog
from bot.delivery import permissions
from bot.ui import actions
from bot.ui.cards import card
from bot.ui.message import Button, Message
from bot.ui.notices import PLAY
from bot.ui.text.markup import bold, divided, lines, small
from bot.ui.text.viewer import Viewer
from engine.ids import ChannelId, ServerId
from engine.rules import Rules
from engine.scope import Scope
from engine.scoring import ABSENT, MISPLACED, PLACED

_INVITING_NAMES = ("wordle", "guildle", "game", "bot", "general")  # the likeliest first
_NAME = "GUILDLE"
_NAME_MARKS = PLACED * 3 + MISPLACED + ABSENT + PLACED * 2


class Hello(Cog):
    @Cog.listener()
    async def on_new_server(self, guild: discord.Guild) -> None:
        settings = await self.bot.settings.get(Scope.of_server(ServerId(guild.id)))
        channels = [
            channel
            for channel in guild.text_channels
            if not permissions.needed_to_post(channel, channel.permissions_for(guild.me))
            and settings.allows_game_in([ChannelId(channel.id)], private=False)
        ]
        if channels:
            best = max(channels, key=_suitability)
            message = hello(self.bot.words.rules, self.bot.viewers.speaking(settings.language))
            await self.bot.outbox.post(ChannelId(best.id), message, nonce=f"hello{guild.id:x}")


def _suitability(channel: discord.TextChannel) -> tuple[bool, ...]:
    """Ranks the system channel first, then those that everyone may write in, then by name."""
    guild = channel.guild
    is_open_to_all = channel.permissions_for(guild.default_role).send_messages
    has_name = [name in channel.name for name in _INVITING_NAMES]
    return channel == guild.system_channel, is_open_to_all, *has_name


def hello(rules: Rules, viewer: Viewer) -> Message:
    tiles = viewer.tiles
    text = divided(
        lines(
            f"## {tiles.draw(_NAME, _NAME_MARKS)}" if tiles and tiles.has(_NAME) else None,
            bold(viewer.say("Hello! I'm Guildle.")),
            viewer.count("Find the word in {count} guess.", "Find the word in {count} guesses.", rules.turns),
        ),
        lines(
            viewer.say("**Play** starts your own game."),
            viewer.say("**Daily** gives everyone the same word each day."),
        ),
        lines(
            viewer.say("Already playing NYT Wordle? I can count the results that you post here."),
            small(viewer.say("A moderator can turn that on with **Set up**. `/help` explains the game.")),
        ),
    )
    buttons = (
        PLAY.button(viewer),
        Button(viewer.say("Daily"), actions.PLAY_DAILY.on()),
        Button(viewer.say("Set up"), actions.SET_UP.on()),
    )
    return card(Message(text, buttons), viewer)
