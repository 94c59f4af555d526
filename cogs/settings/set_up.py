"""The hello to a new server, and its Set up button."""

from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager

import discord

from bot.client import Guildle, Interaction
from bot.cog import ModeratorCog, handles
from bot.delivery import permissions
from bot.delivery.events import caller_of, chosen_values, form_values
from bot.delivery.replies import open_form, respond, update
from bot.ui import actions
from bot.ui.message import Message
from bot.ui.notices import Notice, Offer, Refused
from bot.ui.text.catalogue import Text
from cogs.settings import set_up_messages as messages
from cogs.settings import zones
from cogs.settings.choices import ServerChoices
from cogs.settings.messages import channels_line, language_line, recap_line, today_line, zone_lines
from cogs.settings.welcome import Doorway, Welcome
from engine.ids import ChannelId, ServerId
from engine.languages import LANGUAGES


class SetUp(ModeratorCog):
    def __init__(self, bot: Guildle, server_choices: ServerChoices) -> None:
        super().__init__(bot)
        self.server_choices = server_choices
        self.welcome = Welcome(bot)

    @ModeratorCog.listener()
    async def on_new_server(self, guild: discord.Guild) -> None:
        doorways = [
            Doorway(
                ChannelId(channel.id),
                channel.name,
                is_system_channel=channel == guild.system_channel,
                is_open_to_all=channel.permissions_for(guild.default_role).send_messages,
            )
            for channel in guild.text_channels
            if not _needed_to_post(channel)
        ]
        await self.welcome.greet(ServerId(guild.id), doorways)

    @handles(actions.SET_UP)
    async def set_up(self, interaction: Interaction) -> None:
        await respond(interaction, await self._draw(interaction))

    @handles(messages.BACK)
    async def back(self, interaction: Interaction) -> None:
        await update(interaction, await self._draw(interaction))

    @handles(messages.PICK_GAME_CHANNELS)
    async def pick_game_channels(self, interaction: Interaction) -> None:
        async with self._redrawing(interaction):
            assert interaction.message
            shown = list(_preselected_channels(interaction.message.components))
            picked = [ChannelId(channel.id) for channel in _picked_channels(interaction)]
            await self.server_choices.pick_channels(caller_of(interaction).scope, shown, picked)

    @handles(messages.PICK_POSTS_CHANNEL)
    async def pick_posts_channel(self, interaction: Interaction) -> None:
        async with self._redrawing(interaction):
            [channel] = _picked_channels(interaction)
            permissions.require_access(ChannelId(channel.id), _needed_to_post(channel))
            await self.server_choices.set_posts(caller_of(interaction).scope, ChannelId(channel.id))

    @handles(messages.STOP_POSTS)
    async def stop_posts(self, interaction: Interaction) -> None:
        async with self._redrawing(interaction):
            await self.server_choices.set_posts(caller_of(interaction).scope, None)

    @handles(messages.ASK_FOR_ZONE)
    async def ask_for_zone(self, interaction: Interaction) -> None:
        await open_form(interaction, messages.zone_form(await self.viewer(interaction)))

    @handles(messages.SUBMIT_ZONE)
    async def submit_zone(self, interaction: Interaction, offered: str | None = None) -> None:
        caller, typed = caller_of(interaction), offered or form_values(interaction)[messages.ZONE_BOX]
        async with self._redrawing(interaction):
            await self.server_choices.change_zone(caller, zones.require_zone(typed, caller.now))

    @handles(messages.CHOOSE_LANGUAGE)
    async def choose_language(self, interaction: Interaction, code: str) -> None:
        async with self._redrawing(interaction):
            language = self.bot.words.language(code)
            await self.server_choices.set_language(caller_of(interaction).scope, language)

    @asynccontextmanager
    async def _redrawing(self, interaction: Interaction) -> AsyncIterator[None]:
        """A refusal is drawn in the set-up too, so that its menus go back to what is stored."""
        refusal = None
        try:
            yield
        except Refused as refused:
            refusal = Notice(refused.notice.text, tuple(map(_kept_in_set_up, refused.notice.offers)))
        await update(interaction, await self._draw(interaction, refusal))

    async def _draw(self, interaction: Interaction, refusal: Notice | None = None) -> Message:
        settings, viewer = await self.settings_of(interaction), await self.viewer(interaction)
        servers, moderators = (
            self.bot.shelf.language(settings),
            LANGUAGES.get(caller_of(interaction).speaks or ""),
        )
        on_offer = None if moderators is servers else moderators
        chosen = messages.Chosen(
            games=channels_line(settings, viewer),
            today=today_line(settings, viewer),
            recap=recap_line(settings, viewer),
            zone=zone_lines(settings, caller_of(interaction).now, viewer),
            language=language_line(servers, viewer) if on_offer or settings.language else None,
        )
        return messages.set_up(settings, chosen, on_offer, refusal, viewer)


def _kept_in_set_up(zone_offer: Offer) -> Offer:
    _, arguments = actions.split_custom_id(zone_offer.custom_id)
    return zone_offer._replace(custom_id=messages.SUBMIT_ZONE.on(*arguments))


def _needed_to_post(channel: discord.abc.GuildChannel) -> Text | None:
    return permissions.needed_to_post(channel, channel.permissions_for(channel.guild.me))


def _preselected_channels(components: Iterable[object]) -> Iterator[ChannelId]:
    """Of the set-up's menus, only that of the game channels has any."""
    for component in components:
        yield from (ChannelId(int(chosen.id)) for chosen in getattr(component, "default_values", ()))
        yield from _preselected_channels(getattr(component, "children", ()))


def _picked_channels(interaction: Interaction) -> list[discord.abc.GuildChannel]:
    permissions.require_bot(interaction)
    assert interaction.guild
    channels = [interaction.guild.get_channel(int(value)) for value in chosen_values(interaction)]
    if None in channels:
        raise Refused(Text("I cannot find that channel. Pick another."))
    return list(filter(None, channels))
