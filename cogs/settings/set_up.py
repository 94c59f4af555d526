"""The Set up button, which lets a moderator make the main choices in one message."""

from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager
from dataclasses import replace

import discord

from bot.client import Interaction
from bot.cog import ModeratorCog, handles
from bot.delivery import permissions
from bot.delivery.events import caller_of, chosen_values, form_values
from bot.delivery.replies import open_form, respond, update
from bot.state.settings import SettingsEdit, channel_list
from bot.ui import actions
from bot.ui.message import Message
from bot.ui.notices import Notice, Refused
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import channel_link
from cogs.settings import edits, zones
from cogs.settings import set_up_messages as messages
from engine.ids import ChannelId
from engine.languages import LANGUAGES
from engine.ranking import Ladder
from engine.settings import RecapPlan, TodayPlan


class SetUp(ModeratorCog):
    @handles(actions.SET_UP)
    async def set_up(self, interaction: Interaction) -> None:
        await respond(interaction, await self._draw(interaction))

    @handles(messages.BACK)
    async def back(self, interaction: Interaction) -> None:
        await update(interaction, await self._draw(interaction))

    @handles(messages.PICK_GAME_CHANNELS)
    async def pick_game_channels(self, interaction: Interaction) -> None:
        """Adds and removes only the channels that were changed, since the menu may be out of date."""
        assert interaction.message
        shown = set(_preselected_channels(interaction.message.components))
        async with self._editing(interaction) as edit:
            picked = [ChannelId(channel.id) for channel in _picked_channels(interaction)]
            added = [channel_id for channel_id in picked if channel_id not in shown]
            edits.change_game_channels(edit, added, removed=shown.difference(picked))

    @handles(messages.PICK_POSTS_CHANNEL)
    async def pick_posts_channel(self, interaction: Interaction) -> None:
        """Puts the recap and the Today post in one channel."""
        async with self._editing(interaction) as edit:
            [channel] = _picked_channels(interaction)
            channel_id, allowed = ChannelId(channel.id), channel.permissions_for(channel.guild.me)
            permissions.require_access(channel_id, permissions.needed_to_post(channel, allowed))
            recap = (edit.settings.recap or RecapPlan(channel_id))._replace(channel_id=channel_id)
            edit.settings = replace(edit.settings, recap=recap, today=TodayPlan())

    @handles(messages.STOP_POSTS)
    async def stop_posts(self, interaction: Interaction) -> None:
        async with self._editing(interaction) as edit:
            edit.settings = replace(edit.settings, recap=None, today=TodayPlan())

    @handles(messages.ASK_FOR_ZONE)
    async def ask_for_zone(self, interaction: Interaction) -> None:
        await open_form(interaction, zones.zone_form(messages.SUBMIT_ZONE, await self.viewer(interaction)))

    @handles(messages.SUBMIT_ZONE)
    async def submit_zone(self, interaction: Interaction, offered: str | None = None) -> None:
        now, typed = caller_of(interaction).now, offered or form_values(interaction)[zones.ZONE_BOX]
        async with self._editing(interaction) as edit:
            zone = zones.require_zone(typed, now, on_choice=messages.SUBMIT_ZONE)
            await edits.set_zone(edit, self.bot.database, zone, now)

    @handles(messages.CHOOSE_LANGUAGE)
    async def choose_language(self, interaction: Interaction, code: str) -> None:
        async with self._editing(interaction) as edit:
            await edits.set_language(edit, self.bot.packs, self.bot.words.language(code))

    @handles(messages.PICK_RESULTS_CHANNEL)
    async def pick_results_channel(self, interaction: Interaction) -> None:
        [channel] = _picked_channels(interaction)
        channel_id = ChannelId(channel.id)
        if not channel.permissions_for(channel.guild.me).view_channel:
            refusal = Text(
                "I cannot see {channel}. Give me View Channel there.", channel=channel_link(channel_id)
            )
            await update(interaction, await self._draw(interaction, Notice(refusal)))
            return
        async with self.bot.settings.editing(caller_of(interaction).scope) as edit:
            tracked = channel_list([*edit.settings.tracked_channels, channel_id])
            edit.settings = replace(edit.settings, tracked_channels=tracked)
        await update(interaction, await self._draw_tracking(interaction, channel_id))

    @handles(messages.CHOOSE_MAIN_GAME)
    async def choose_main_game(self, interaction: Interaction, tracked_id: ChannelId) -> None:
        [game] = chosen_values(interaction)
        async with self.bot.settings.editing(caller_of(interaction).scope) as edit:
            edit.settings = replace(edit.settings, ladder=Ladder(game))
        await update(interaction, await self._draw_tracking(interaction, tracked_id))

    @asynccontextmanager
    async def _editing(self, interaction: Interaction) -> AsyncIterator[SettingsEdit]:
        """Edits the settings, and then redraws. A refusal is drawn too, so the menus show what is stored."""
        refusal = None
        try:
            async with self.bot.settings.editing(caller_of(interaction).scope) as edit:
                yield edit
        except Refused as refused:
            refusal = refused.notice
        await update(interaction, await self._draw(interaction, refusal))

    async def _draw(self, interaction: Interaction, refusal: Notice | None = None) -> Message:
        caller, settings = caller_of(interaction), await self.settings_of(interaction)
        language, moderators_own = self.bot.packs.language(settings), LANGUAGES.get(caller.speaks or "")
        on_offer = None if moderators_own is language else moderators_own
        viewer = await self.viewer(interaction)
        return messages.set_up(settings, language, on_offer, refusal, caller.now, viewer)

    async def _draw_tracking(self, interaction: Interaction, channel_id: ChannelId) -> Message:
        settings, viewer = await self.settings_of(interaction), await self.viewer(interaction)
        can_read = self.bot.intents.message_content
        return messages.tracking_started(settings, channel_id, viewer, message_content=can_read)


def _preselected_channels(components: Iterable[object]) -> Iterator[ChannelId]:
    """Finds the channels that the menu of game channels showed as chosen. No other menu shows any."""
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
