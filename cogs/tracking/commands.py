"""/settings track, /moderate result and names, /privacy tracking, and the menu command on a paste."""

import discord
from discord import app_commands

from bot import clock
from bot.client import Guildle, Interaction
from bot.cog import Choices, Cog, ModeratorCog, choices, handles, in_servers, suggest
from bot.delivery import events, permissions
from bot.delivery.events import caller_of
from bot.delivery.replies import respond, take_time, update
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text, translatable
from cogs.tracking import messages
from cogs.tracking.consent import OPT_IN, OPT_OUT
from cogs.tracking.corrections import Ruling
from cogs.tracking.names_screen import ASSIGN_NAME, BACK_TO_NAME, SKIP_TO_NAME, UNASSIGN_NAME, NamesScreen
from cogs.tracking.sightings import Person, person
from cogs.tracking.tracking import Tracking
from engine.ids import ChannelId, UserId
from engine.tracking.numbers import day_of

TrackedChannel = discord.TextChannel | discord.VoiceChannel | discord.ForumChannel

_PUZZLES_SUGGESTED = 25


class TrackSetting(ModeratorCog):
    group = "settings"

    def __init__(self, bot: Guildle, parts: Tracking) -> None:
        super().__init__(bot)
        self.parts = parts

    @app_commands.command(description=translatable("Count results from the Times and the Wordle activity"))
    @app_commands.describe(
        channel=translatable("Where they are posted, with its threads. By default, here"),
        off=translatable("Stop tracking that channel or, if you name none, all of them"),
    )
    async def track(
        self, interaction: Interaction, channel: TrackedChannel | None = None, off: bool = False
    ) -> None:
        scope, channels = caller_of(interaction).scope, self.parts.channels
        viewer = await self.viewer(interaction)
        if off:
            settings = await channels.stop(scope, ChannelId(channel.id) if channel else None)
            await respond(interaction, messages.tracking_stopped(settings, viewer))
            return
        permissions.require_bot(interaction)
        chosen = _channel_to_track(interaction, channel)
        settings = await channels.start(scope, ChannelId(chosen.id))
        allowed, intent = chosen.permissions_for(chosen.guild.me), self.bot.intents.message_content
        await respond(
            interaction, messages.tracking_started(settings, allowed, viewer, message_content=intent)
        )


class TrackedResults(ModeratorCog):
    group = "moderate"

    def __init__(self, bot: Guildle, parts: Tracking) -> None:
        super().__init__(bot)
        self.parts = parts

    @app_commands.command(
        description=translatable("Correct or remove a result from the Times or the activity")
    )
    @app_commands.describe(
        player=translatable("Whose result. For someone who has left, paste their user ID"),
        puzzle=translatable("The puzzle's number"),
        score=translatable("The right score, or remove, or restore to go back to what was posted"),
        hard=translatable("Whether it was played in hard mode"),
    )
    @app_commands.choices(score=choices(Ruling))
    async def result(
        self,
        interaction: Interaction,
        player: discord.User,
        puzzle: int,
        score: str | None = None,
        hard: bool | None = None,
    ) -> None:
        await take_time(interaction)
        corrections, ruling = self.parts.corrections, Ruling(score) if score else None
        chosen = _chosen_person(player)
        await self.tell(
            interaction, await corrections.correct(caller_of(interaction), chosen, puzzle, ruling, hard)
        )

    @result.autocomplete("puzzle")
    async def suggest_puzzles(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
        newest = await self.parts.corrections.newest_puzzle(caller_of(interaction).scope, clock.now())
        matching = [puzzle for puzzle in range(newest, -1, -1) if str(puzzle).startswith(str(typed))]
        return [
            app_commands.Choice(name=f"{puzzle} · {day_of(puzzle)}", value=puzzle)
            for puzzle in matching[:_PUZZLES_SUGGESTED]
        ]

    @app_commands.command(description=translatable("Say whose the names in the Wordle activity's recaps are"))
    @app_commands.describe(
        name=translatable("A name from a recap. By default, those that wait are shown one by one"),
        player=translatable("Whose it is. For someone who has left, paste their user ID"),
    )
    async def names(
        self, interaction: Interaction, name: str | None = None, player: discord.User | None = None
    ) -> None:
        if player and not name:
            raise Refused(Text("Choose the `name` to give to that player."))
        await take_time(interaction)
        screen = await self._screen(interaction)
        if name and player:
            found, chosen = await screen.find_to_assign(name), _chosen_person(player)
            await respond(interaction, await screen.assign(found, chosen, clock.now()))
        else:
            await respond(interaction, await screen.show(screen.find(name) if name else None))

    @names.autocomplete("name")
    async def suggest_names(self, interaction: Interaction, typed: str) -> Choices:
        if not permissions.is_moderator(interaction):
            return []
        names = await self.parts.assigning.names(caller_of(interaction).scope)
        return suggest((plain.name for plain in names), typed)

    @handles(BACK_TO_NAME)
    async def show_last_name(self, interaction: Interaction, digest: int) -> None:
        await self.show_name(interaction, digest)

    @handles(SKIP_TO_NAME)
    async def show_name(self, interaction: Interaction, digest: int) -> None:
        screen = await self._screen(interaction)
        await update(interaction, await screen.show(screen.find(digest)))

    @handles(ASSIGN_NAME)
    async def assign_name(self, interaction: Interaction, digest: int) -> None:
        (picked,) = events.chosen_values(interaction)
        await self._assign(
            interaction, digest, _chosen_person(await self._member_or_user(interaction, int(picked)))
        )

    @handles(UNASSIGN_NAME)
    async def unassign_name(self, interaction: Interaction, digest: int) -> None:
        await self._assign(interaction, digest, None)

    async def _assign(self, interaction: Interaction, digest: int, player: Person | None) -> None:
        await interaction.response.defer()
        screen = await self._screen(interaction)
        await update(interaction, await screen.assign(screen.find(digest), player, clock.now()))

    async def _member_or_user(self, interaction: Interaction, user_id: int) -> discord.abc.User:
        assert interaction.guild
        await self.bot.budget.take()
        return await interaction.guild.fetch_member(user_id)

    async def _screen(self, interaction: Interaction) -> NamesScreen:
        assigning, scope = self.parts.assigning, caller_of(interaction).scope
        return NamesScreen(assigning, scope, await assigning.names(scope), await self.viewer(interaction))


class TrackingConsent(Cog):
    group = "privacy"

    def __init__(self, bot: Guildle, parts: Tracking) -> None:
        super().__init__(bot)
        self.parts = parts

    @app_commands.command(
        description=translatable("Opt out of the tracking of your Times results, or in again")
    )
    async def tracking(self, interaction: Interaction) -> None:
        await take_time(interaction)
        await self.tell(interaction, await self.parts.consent.choice(UserId(interaction.user.id)))

    @handles(OPT_OUT)
    async def opt_out(self, interaction: Interaction) -> None:
        await interaction.response.defer()
        done = await self.parts.consent.opt_out(UserId(interaction.user.id))
        await self.tell_in_place(interaction, done)

    @handles(OPT_IN)
    async def opt_in(self, interaction: Interaction) -> None:
        done = await self.parts.consent.opt_in(UserId(interaction.user.id))
        await self.tell_in_place(interaction, done)


class PasteMenu(Cog):
    def __init__(self, bot: Guildle, parts: Tracking) -> None:
        super().__init__(bot)
        self.parts = parts

    async def cog_load(self) -> None:
        await super().cog_load()
        menu = app_commands.ContextMenu(name=messages.COUNT_MY_RESULT, callback=self.count)
        self.bot.tree.add_command(in_servers(menu))

    async def count(self, interaction: Interaction, message: discord.Message) -> None:
        await take_time(interaction)
        await self.tell(interaction, await self.parts.own_pastes.count(caller_of(interaction), message))


def _channel_to_track(interaction: Interaction, named: TrackedChannel | None) -> TrackedChannel:
    here = interaction.channel
    channel = named or (here.parent if isinstance(here, discord.Thread) else here)
    if not isinstance(channel, TrackedChannel):
        raise Refused(Text("Name the `channel` to track."))
    return channel


def _chosen_person(user: discord.abc.User) -> Person:
    if user.bot:
        raise Refused(Text("Choose a person, not a bot."))
    return person(user)
