"""/settings."""

import discord
from discord import app_commands

from bot import clock
from bot.client import Guildle, Interaction
from bot.cog import Choices, ModeratorCog, choices, handles, language_choices, moderator_group, suggest
from bot.delivery import permissions
from bot.delivery.events import caller_of
from bot.delivery.replies import respond, update
from bot.ui.message import Message
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text, translatable
from bot.ui.text.markup import lines, role_mention
from cogs.settings import messages, zones
from cogs.settings.choices import ServerChoices, conflicting_option
from engine.ids import ChannelId, RoleId, ServerId
from engine.languages import LANGUAGES
from engine.packs import LENGTHS
from engine.ranking import Ladder
from engine.settings import ScopeSettings
from engine.zones import search_zones

GameChannel = discord.TextChannel | discord.VoiceChannel | discord.ForumChannel
_SHORTEST, _LONGEST = min(LENGTHS), max(LENGTHS)


class Settings(ModeratorCog):
    settings = moderator_group("settings", translatable("How Guildle works in this server"))

    def __init__(self, bot: Guildle, server_choices: ServerChoices) -> None:
        super().__init__(bot)
        self.server_choices = server_choices

    @ModeratorCog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.server_choices.drop_deleted_channel(ServerId(channel.guild.id), ChannelId(channel.id))

    @settings.command(description=translatable("Show the settings, and any permission that the bot lacks"))
    async def show(self, interaction: Interaction) -> None:
        settings, viewer = await self.settings_of(interaction), await self.viewer(interaction)
        if missing_bot := permissions.missing_bot(interaction):
            problems: list[str] = [viewer.show(missing_bot)]
        else:
            lacking, intent = _lacking(interaction, settings), self.bot.intents.message_content
            problems = messages.problems(settings, lacking, viewer, message_content=intent)
        pack, now = self.bot.shelf.default_name(settings), caller_of(interaction).now
        daily_lengths = await self.server_choices.daily_lengths(settings)
        language = self.bot.shelf.language(settings)
        await respond(
            interaction, messages.overview(settings, language, pack, daily_lengths, now, problems, viewer)
        )

    @settings.command(description=translatable("Set the time zone that days and leaderboards follow"))
    @app_commands.describe(
        zone=translatable("A city, a country, an abbreviation such as EST, or an offset such as UTC+2")
    )
    async def timezone(self, interaction: Interaction, zone: str) -> None:
        await respond(interaction, await self._change_zone(interaction, zone))

    @handles(zones.CHOOSE_ZONE)
    async def choose_zone(self, interaction: Interaction, zone: str) -> None:
        await update(interaction, await self._change_zone(interaction, zone))

    async def _change_zone(self, interaction: Interaction, typed: str) -> Message:
        caller = caller_of(interaction)
        settings = await self.server_choices.change_zone(caller, zones.require_zone(typed, caller.now))
        return Message(
            messages.zone_lines(settings, caller.now, await self.viewer(interaction)), private=True
        )

    @timezone.autocomplete("zone")
    async def suggest_zones(self, interaction: Interaction, typed: str) -> Choices:
        now = clock.now()
        return [
            app_commands.Choice(name=zones.place_label(place, now), value=place.zone)
            for place in search_zones(typed)
        ]

    @settings.command(description=translatable("Set the language of the words and of public messages"))
    @app_commands.describe(language=translatable("The server's language"))
    @app_commands.choices(language=language_choices())
    async def language(self, interaction: Interaction, language: str) -> None:
        chosen = LANGUAGES[language]
        settings = await self.server_choices.set_language(caller_of(interaction).scope, chosen)
        pack = self.bot.shelf.default_name(settings)
        await _confirm(interaction, messages.language_changed(chosen, pack, await self.viewer(interaction)))

    @settings.command(description=translatable("Choose where games may be played"))
    @app_commands.describe(
        add=translatable(
            "Allow games here and in its threads. Channels that are not on the list are then closed"
        ),
        remove=translatable("Take a channel off the list. An empty list allows every channel"),
        everywhere=translatable("Allow games in every channel again"),
    )
    async def channels(
        self,
        interaction: Interaction,
        add: GameChannel | None = None,
        remove: GameChannel | None = None,
        everywhere: bool = False,
    ) -> None:
        scope = caller_of(interaction).scope
        settings = await self.server_choices.set_channels(scope, _id_of(add), _id_of(remove), everywhere)
        await _confirm(interaction, messages.channels_line(settings, await self.viewer(interaction)))

    @settings.command(description=translatable("Post each day's results the next day"))
    @app_commands.describe(
        channel=translatable("Where to post it"),
        hour=translatable("When, in the server's time zone (9 at first). A day closes at 1, so 0 means 1"),
        role=translatable("One role to ping"),
        ping=translatable("Set it to False to stop pinging the role"),
        off=translatable("Stop posting recaps"),
    )
    async def recap(
        self,
        interaction: Interaction,
        channel: discord.TextChannel | None = None,
        hour: app_commands.Range[int, 0, 23] | None = None,
        role: discord.Role | None = None,
        ping: bool | None = None,
        off: bool = False,
    ) -> None:
        scope, chosen = caller_of(interaction).scope, self.server_choices
        today_was_in = (await self.settings_of(interaction)).today_channel_id
        if not off:
            _check_channel(interaction, channel)
            _check_role(role)
            settings = await chosen.set_recap(
                scope, _id_of(channel), hour, RoleId(role.id) if role else None, ping
            )
        elif any(option is not None for option in (channel, hour, role, ping)):
            raise conflicting_option("off")
        else:
            settings = await chosen.stop_recap(scope)
        viewer = await self.viewer(interaction)
        followed = (
            None if settings.today_channel_id == today_was_in else messages.today_line(settings, viewer)
        )
        await _confirm(interaction, lines(messages.recap_line(settings, viewer), followed))

    @settings.command(
        description=translatable("Move or stop the post that shows who has finished today's word")
    )
    @app_commands.describe(
        channel=translatable("Where to post it. Leave it out for the recap's channel"),
        off=translatable("Stop the Today post, and delete today's"),
    )
    async def today(
        self, interaction: Interaction, channel: discord.TextChannel | None = None, off: bool = False
    ) -> None:
        scope, chosen = caller_of(interaction).scope, self.server_choices
        if not off:
            _check_channel(interaction, channel)
            settings = await chosen.set_today(scope, _id_of(channel))
        elif channel:
            raise conflicting_option("off")
        else:
            settings = await chosen.stop_today(scope)
        await _confirm(interaction, messages.today_line(settings, await self.viewer(interaction)))

    @settings.command(
        description=translatable("Choose which games /leaderboard ranks unless asked for others")
    )
    @app_commands.describe(game=translatable("With daily, nobody gets ahead by playing more games"))
    @app_commands.choices(game=choices(Ladder))
    async def leaderboard(self, interaction: Interaction, game: str) -> None:
        settings = await self.server_choices.set_ladder(caller_of(interaction).scope, Ladder(game))
        await _confirm(interaction, messages.ladder_line(settings, await self.viewer(interaction)))

    @settings.command(
        description=translatable("Set the default pack, which the daily uses and the leaderboard counts")
    )
    @app_commands.describe(name=translatable("The pack"))
    async def pack(self, interaction: Interaction, name: str) -> None:
        name = await self.server_choices.set_pack(caller_of(interaction).scope, name)
        settings, viewer = await self.settings_of(interaction), await self.viewer(interaction)
        daily_lengths = await self.server_choices.daily_lengths(settings)
        await _confirm(interaction, messages.pack_changed(name, settings, daily_lengths, viewer))

    @pack.autocomplete("name")
    async def suggest_packs(self, interaction: Interaction, typed: str) -> Choices:
        return suggest(self.bot.shelf.names(await self.settings_of(interaction)), typed)

    @settings.command(description=translatable("Choose how many letters the daily word has"))
    @app_commands.describe(
        length=translatable("The default pack must have such words. Leave it out for the usual")
    )
    async def daily(
        self, interaction: Interaction, length: app_commands.Range[int, _SHORTEST, _LONGEST] | None = None
    ) -> None:
        chosen, viewer = self.server_choices, await self.viewer(interaction)
        settings = await chosen.set_daily_length(caller_of(interaction).scope, length)
        await _confirm(
            interaction, messages.daily_changed(settings, await chosen.daily_lengths(settings), viewer)
        )

    @settings.command(description=translatable("Require hard mode in new games"))
    @app_commands.describe(required=translatable("Whether every new game is in hard mode"))
    async def hard(self, interaction: Interaction, required: bool) -> None:
        settings = await self.server_choices.set_hard(caller_of(interaction).scope, required)
        await _confirm(interaction, messages.hard_line(settings, await self.viewer(interaction)))


async def _confirm(interaction: Interaction, text: str) -> None:
    await respond(interaction, Message(text, private=True))


def _id_of(channel: GameChannel | None) -> ChannelId | None:
    return ChannelId(channel.id) if channel else None


def _lacking(interaction: Interaction, settings: ScopeSettings) -> messages.Lacking:
    guild = interaction.guild
    assert guild
    lacking: dict[ChannelId, list[Text] | None] = {}
    for channel in filter(None, map(guild.get_channel, settings.tracked_channels)):  # it only reads there
        if not (allowed := channel.permissions_for(guild.me)).view_channel:
            lacking[ChannelId(channel.id)] = permissions.lacking(allowed)
    lacking[caller_of(interaction).channel_id] = permissions.lacking(interaction.app_permissions)
    for channel_id in filter(
        None, (*settings.channels, settings.recap_channel_id, settings.today_channel_id)
    ):
        posted_in = guild.get_channel(channel_id)
        lacking[channel_id] = permissions.lacking(posted_in.permissions_for(guild.me)) if posted_in else None
    return lacking


def _check_channel(interaction: Interaction, channel: discord.TextChannel | None) -> None:
    permissions.require_bot(interaction)
    if channel:
        missing = permissions.needed_to_post(channel, channel.permissions_for(channel.guild.me))
        permissions.require_access(ChannelId(channel.id), missing)


def _check_role(role: discord.Role | None) -> None:
    if role and role.is_default():
        raise Refused(Text("The recap can ping one role, but not everyone."))
    if role and not (role.mentionable or role.guild.me.guild_permissions.mention_everyone):
        mention = role_mention(RoleId(role.id))
        raise Refused(
            Text("I cannot ping {role}. In the role's settings, allow anyone to mention it.", role=mention)
        )
