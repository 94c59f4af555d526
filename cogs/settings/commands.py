"""/settings, with which moderators choose how the bot works in their server."""

from dataclasses import replace

import discord
from discord import app_commands

from bot import clock
from bot.client import Interaction
from bot.cog import Choices, ModeratorCog, handles, language_choices, moderator_group, named_choices, suggest
from bot.delivery import permissions
from bot.delivery.events import caller_of, form_values
from bot.delivery.replies import open_form, respond, update
from bot.state.drawing import is_in, lacks_length
from bot.ui import actions
from bot.ui.message import Message
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text, translatable
from cogs.settings import edits, messages, zones
from engine.ids import ChannelId
from engine.languages import LANGUAGES
from engine.packs import LENGTHS
from engine.ranking import Ladder
from engine.settings import ScopeSettings
from engine.zones import search_zones

GameChannel = discord.TextChannel | discord.VoiceChannel | discord.ForumChannel
_SHORTEST, _LONGEST = min(LENGTHS), max(LENGTHS)


class Settings(ModeratorCog):
    settings = moderator_group("settings", translatable("Choose how Guildle works here"))

    @settings.command(description=translatable("Show this server's settings"))
    async def show(self, interaction: Interaction) -> None:
        settings, viewer = await self.settings_of(interaction), await self.viewer(interaction)
        if missing_bot := permissions.missing_bot(interaction):
            problems: list[str] = [viewer.show(missing_bot)]
        else:
            lacking, intent = _lacking(interaction, settings), self.bot.intents.message_content
            problems = messages.problems(settings, lacking, viewer, message_content=intent)
        pack, now = self.bot.packs.default_name(settings), caller_of(interaction).now
        daily_lengths = await self._daily_lengths(settings)
        language = self.bot.packs.language(settings)
        await respond(
            interaction, messages.overview(settings, language, pack, daily_lengths, now, problems, viewer)
        )

    @settings.command(description=translatable("Set this server's time zone"))
    @app_commands.describe(
        zone=translatable("A city, a country, an abbreviation such as EST, or an offset such as UTC+2")
    )
    async def timezone(self, interaction: Interaction, zone: str) -> None:
        await respond(interaction, await self._change_zone(interaction, zone))

    @handles(zones.CHOOSE_ZONE)
    async def choose_zone(self, interaction: Interaction, zone: str) -> None:
        await update(interaction, await self._change_zone(interaction, zone))

    @handles(actions.ASK_FOR_TIME_ZONE)
    async def ask_for_zone(self, interaction: Interaction) -> None:
        await open_form(interaction, zones.zone_form(zones.SUBMIT_ZONE, await self.viewer(interaction)))

    @handles(zones.SUBMIT_ZONE)
    async def submit_zone(self, interaction: Interaction) -> None:
        typed = form_values(interaction)[zones.ZONE_BOX]
        await respond(interaction, await self._change_zone(interaction, typed))

    async def _change_zone(self, interaction: Interaction, typed: str) -> Message:
        caller = caller_of(interaction)
        zone = zones.require_zone(typed, caller.now)
        async with self.bot.settings.editing(caller.scope) as edit:
            await edits.set_zone(edit, self.bot.database, zone, caller.now)
        viewer = await self.viewer(interaction)
        return Message(messages.zone_lines(edit.settings, caller.now, viewer), private=True)

    @timezone.autocomplete("zone")
    async def suggest_zones(self, interaction: Interaction, typed: str) -> Choices:
        now = clock.now()
        return [
            app_commands.Choice(name=zones.place_label(place, now), value=place.zone)
            for place in search_zones(typed)
        ]

    @settings.command(description=translatable("Set this server's language"))
    @app_commands.describe(language=translatable("The language of the words and of my public messages"))
    @app_commands.choices(language=language_choices())
    async def language(self, interaction: Interaction, language: str) -> None:
        chosen = LANGUAGES[language]
        async with self.bot.settings.editing(caller_of(interaction).scope) as edit:
            await edits.set_language(edit, self.bot.packs, chosen)
        pack = self.bot.packs.default_name(edit.settings)
        await _confirm(interaction, messages.language_changed(chosen, pack, await self.viewer(interaction)))

    @settings.command(description=translatable("Choose where games may be played"))
    @app_commands.describe(
        add=translatable("Add a game channel. Games are then played only in the channels you have added"),
        remove=translatable("Remove a game channel. With none left, games are allowed everywhere"),
        everywhere=translatable("Allow games in every channel again"),
    )
    async def channels(
        self,
        interaction: Interaction,
        add: GameChannel | None = None,
        remove: GameChannel | None = None,
        everywhere: bool = False,
    ) -> None:
        if everywhere and (add or remove):
            raise messages.conflicting_option("everywhere")
        async with self.bot.settings.editing(caller_of(interaction).scope) as edit:
            if remove and remove.id not in edit.settings.channels:
                raise Refused(Text("That is not one of the game channels. `/settings show` lists them."))
            added = [ChannelId(add.id)] if add else []
            removed = [ChannelId(remove.id)] if remove else []
            edits.change_game_channels(edit, added, edit.settings.channels if everywhere else removed)
        await _confirm(interaction, messages.channels_line(edit.settings, await self.viewer(interaction)))

    @settings.command(description=translatable("Choose this server's main game"))
    @app_commands.describe(
        game=translatable("The game that the leaderboard, the podium and reminders follow")
    )
    @app_commands.choices(game=named_choices({game: name.key for game, name in messages.MAIN_GAMES.items()}))
    async def leaderboard(self, interaction: Interaction, game: str) -> None:
        async with self.bot.settings.editing(caller_of(interaction).scope) as edit:
            edit.settings = replace(edit.settings, ladder=Ladder(game))
        await _confirm(interaction, messages.ladder_line(edit.settings, await self.viewer(interaction)))

    @settings.command(description=translatable("Choose the default pack of words"))
    @app_commands.describe(name=translatable("The pack that the daily word and ranked games come from"))
    async def pack(self, interaction: Interaction, name: str) -> None:
        async with self.bot.settings.editing(caller_of(interaction).scope) as edit:
            pack = await self.bot.packs.choose(edit.settings, name)
            if pack.language.is_shipped and pack.language is not self.bot.packs.language(edit.settings):
                raise Refused(
                    Text("{cause} Switch to it with `/settings language` first.", cause=is_in(pack))
                )
            edit.settings = replace(edit.settings, pack=pack.name)
        lengths, viewer = await self._daily_lengths(edit.settings), await self.viewer(interaction)
        await _confirm(interaction, messages.pack_changed(pack.name, edit.settings, lengths, viewer))

    @pack.autocomplete("name")
    async def suggest_packs(self, interaction: Interaction, typed: str) -> Choices:
        return suggest(self.bot.packs.names(await self.settings_of(interaction)), typed)

    @settings.command(description=translatable("Set the daily word's length"))
    @app_commands.describe(length=translatable("How many letters. Leave it out for the usual length"))
    async def daily(
        self, interaction: Interaction, length: app_commands.Range[int, _SHORTEST, _LONGEST] | None = None
    ) -> None:
        async with self.bot.settings.editing(caller_of(interaction).scope) as edit:
            pack = await self.bot.packs.choose(edit.settings)
            if length is not None and length not in pack.sizes:
                raise Refused(lacks_length(pack, length))
            edit.settings = replace(edit.settings, daily_length=length)
        lengths, viewer = await self._daily_lengths(edit.settings), await self.viewer(interaction)
        await _confirm(interaction, messages.daily_changed(edit.settings, lengths, viewer))

    async def _daily_lengths(self, settings: ScopeSettings) -> list[int]:
        """Lists the lengths that the next daily word may have."""
        pack = await self.bot.packs.choose(settings)
        _, usual = self.bot.words.source(pack, None, is_named=False, is_default=True)
        length = settings.daily_length_among(pack.sizes) or usual
        return [length] if length else list(pack.sizes)

    @settings.command(description=translatable("Require hard mode in new games"))
    @app_commands.describe(required=translatable("Whether every new game is in hard mode"))
    async def hard(self, interaction: Interaction, required: bool) -> None:
        async with self.bot.settings.editing(caller_of(interaction).scope) as edit:
            edit.settings = replace(edit.settings, hard=required)
        await _confirm(interaction, messages.hard_line(edit.settings, await self.viewer(interaction)))


async def _confirm(interaction: Interaction, text: str) -> None:
    await respond(interaction, Message(text, private=True))


def _lacking(interaction: Interaction, settings: ScopeSettings) -> messages.Lacking:
    """Lists the permissions that the bot lacks here, and in each channel that the settings name."""
    guild = interaction.guild
    assert guild
    lacking: dict[ChannelId, list[Text] | None] = {}
    for channel in filter(None, map(guild.get_channel, settings.tracked_channels)):  # it only reads there
        if not (allowed := channel.permissions_for(guild.me)).view_channel:
            lacking[ChannelId(channel.id)] = permissions.lacking(allowed)
    lacking[caller_of(interaction).channel_id] = permissions.lacking(interaction.app_permissions)
    posted_to = *settings.channels, settings.recap_channel_id, settings.today_channel_id
    for channel_id in filter(None, posted_to):
        posted_in = guild.get_channel(channel_id)
        lacking[channel_id] = permissions.lacking(posted_in.permissions_for(guild.me)) if posted_in else None
    return lacking
