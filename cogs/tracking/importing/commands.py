"""/moderate import and /moderate imports set an import's state, and its timer does the work."""

import discord
from discord import app_commands

from bot import clock
from bot.client import Guildle, Interaction
from bot.cog import ModeratorCog, handles
from bot.delivery.events import caller_of
from bot.delivery.outcome import Sent
from bot.delivery.replies import defer, respond, update
from bot.locks import Locks
from bot.ui.actions import IMPORT
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text, translatable
from cogs.tracking.importing import messages
from cogs.tracking.importing.effects import effects_of
from cogs.tracking.importing.sources import Chosen, readable_channel
from cogs.tracking.importing.worker import ImportWorker
from cogs.tracking.store import ReportStore
from db.changes import Changes
from db.database import Statement
from db.tracking import imports
from db.tracking.imports import Cursor, Import, State
from engine.ids import ChannelId, EventId
from engine.scope import Scope

_TIMER = "import"
_MOST_LISTED = 10  # an older one can still be undone from its summary


class ChannelWithHistory(app_commands.Transformer[Guildle]):
    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kind = discord.ChannelType
        return [kind.text, kind.news, kind.voice, kind.public_thread, kind.news_thread, kind.private_thread]

    async def transform(self, interaction: Interaction, value: Chosen, /) -> Chosen:
        return value


class Imports(ModeratorCog):
    group = "moderate"

    def __init__(self, bot: Guildle, store: ReportStore) -> None:
        super().__init__(bot)
        self._database, self._worker = bot.database, ImportWorker(bot, store)
        self._locks = Locks()  # by server, which runs one import at a time

    async def cog_load(self) -> None:
        await super().cog_load()
        self.until_unloaded(self.bot.timers.handle(_TIMER, self._worker.work_on))

    @app_commands.command(
        name="import", description=translatable("Count the NYT Wordle results in a channel's history")
    )
    @app_commands.describe(channel=translatable("Which channel or thread (default: this one)"))
    async def import_channel(
        self,
        interaction: Interaction,
        channel: app_commands.Transform[Chosen, ChannelWithHistory] | None = None,
    ) -> None:
        await self._start(interaction, readable_channel(interaction, channel))

    @handles(IMPORT)
    async def import_offered_channel(self, interaction: Interaction, channel_id: ChannelId) -> None:
        channel = interaction.guild and interaction.guild.get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel | discord.VoiceChannel):
            raise Refused(Text("Choose a channel or thread to read with `/moderate import`."))
        await self._start(interaction, readable_channel(interaction, channel))

    async def _start(self, interaction: Interaction, channel_id: ChannelId) -> None:
        """Starts an import, but only once its channel has been told."""
        await defer(interaction)
        caller = caller_of(interaction)
        job = Import(caller.event_id, caller.scope, channel_id, None, State.READING, caller.now)
        async with self._locks.of(job.scope):
            await self._require_none_under_way(job.scope)
            notice = messages.progress(job, await self.bot.viewers.of_server(job.scope))
            sent = await self.bot.outbox.post(channel_id, notice, nonce=f"import:{job.id}")
            if not isinstance(sent, Sent):
                raise Refused(messages.cannot_announce(channel_id))
            job = job._replace(notice_id=sent.message_id)
            await self._commit(
                job, imports.add(job), imports.put_cursor(job.id, Cursor(channel_id, job.notice_id))
            )
        await self.tell(interaction, messages.started(job))

    @handles(messages.STOP)
    async def stop(self, interaction: Interaction, import_id: EventId) -> None:
        await interaction.response.defer()
        job = await self._find(interaction, import_id)
        await self._commit(job, imports.end_reading(job.id, State.STOPPED))
        if interaction.message and interaction.message.flags.ephemeral:
            await self.tell_in_place(interaction, messages.STOPPED)

    @handles(messages.RESUME)
    async def resume(self, interaction: Interaction, import_id: EventId) -> None:
        readable_channel(interaction, None)  # the button is on the notice, in the imported channel
        async with self._locks.of(caller_of(interaction).scope):
            job = await self._find(interaction, import_id)
            await self._require_none_under_way(job.scope)
            if job.state not in messages.WHY_STOPPED:
                raise Refused(messages.STOPPED.text)
            await update(interaction, messages.progress(job, await self.bot.viewers.of_server(job.scope)))
            await self._commit(job, imports.set_state(job.id, State.READING))

    @app_commands.command(name="imports", description=translatable("List this server's imports, to undo one"))
    async def list_imports(self, interaction: Interaction) -> None:
        await defer(interaction)
        jobs = await imports.of_server(self._database, caller_of(interaction).scope)
        latest = [job for job in jobs if job.state is not State.UNDOING][:_MOST_LISTED]
        if not latest:
            raise Refused(messages.NONE_YET)
        listed = [(job, await effects_of(self._database, job)) for job in latest]
        await respond(interaction, messages.listing(listed, await self.viewer(interaction)))

    @handles(messages.ASK_TO_UNDO)
    async def ask_to_undo(self, interaction: Interaction, import_id: EventId) -> None:
        await defer(interaction)
        job = await self._find(interaction, import_id)
        await self._require_none_under_way(job.scope)
        await self.tell(interaction, messages.undo_question(job, await effects_of(self._database, job)))

    @handles(messages.UNDO)
    async def undo(self, interaction: Interaction, import_id: EventId) -> None:
        await interaction.response.defer()
        async with self._locks.of(caller_of(interaction).scope):
            job = await self._find(interaction, import_id)
            await self._require_none_under_way(job.scope)
            effects = await effects_of(self._database, job)
            await self._commit(job, imports.set_state(job.id, State.UNDOING))
        await self.tell_in_place(interaction, messages.undoing(effects))

    async def _find(self, interaction: Interaction, import_id: EventId) -> Import:
        job = await imports.get(self._database, import_id)
        if job is None or job.scope != caller_of(interaction).scope or job.state is State.UNDOING:
            raise Refused(messages.GONE)
        return job

    async def _require_none_under_way(self, scope: Scope) -> None:
        for job in await imports.of_server(self._database, scope):
            if job.state in (State.READING, State.UNDOING):
                raise messages.under_way(job)

    async def _commit(self, job: Import, *statements: Statement) -> None:
        """Stores a change to an import, and wakes its timer."""
        changes = Changes(*statements)
        self.bot.timers.schedule(changes, _TIMER, job.id, job.scope, clock.now())
        await changes.commit(self._database)
