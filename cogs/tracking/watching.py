"""Counts results as they are posted in tracked channels, and reads their history for any that were missed.

Only the reading of history moves a channel's mark, and only past what it has stored. So whatever goes wrong
with a live message, the next reading finds it.
"""

import logging
from collections.abc import AsyncIterator
from itertools import takewhile

import discord

from bot import clock
from bot.client import Guildle
from bot.cog import Cog
from bot.delivery.outcome import FAILURES, is_final
from bot.state.alarm import Alarm
from bot.state.settings import SettingsChanged
from cogs.tracking import messages
from cogs.tracking.dating import date_recaps
from cogs.tracking.posts import RecapPost, ResultPost, read_post
from cogs.tracking.recording import Recorder
from cogs.tracking.store import ReportStore
from db.tracking import marks, recaps, tracked
from db.tracking.marks import Mark
from engine.ids import ChannelId, ServerId
from engine.scope import Scope
from engine.settings import ScopeSettings
from engine.tracking.reports import NOBODY, Report, Source, standing
from engine.tracking.skips import Skip

log = logging.getLogger(__name__)

_DATING_TIMER = "tracked_dates"
_PAGE_SIZE = 100
_RETRY_SECONDS = 60
_RECAPS_BETWEEN_REMINDERS = 7  # to choose a time zone

_HasHistory = discord.TextChannel | discord.VoiceChannel | discord.Thread


class Watching(Cog):
    def __init__(self, bot: Guildle, store: ReportStore) -> None:
        super().__init__(bot)
        self._store, self._database = store, bot.database
        self._next_reading = Alarm()
        self._without_gaps: set[ChannelId] = set()  # channels heard live ever since they were last read

    async def cog_load(self) -> None:
        await super().cog_load()
        self.until_unloaded(
            self.bot.timers.repeat(self._catch_up, self._next_reading),
            self.bot.timers.handle(_DATING_TIMER, self._date_again),
            self.bot.settings.on_change(self._follow_time_zone),
        )

    # Live messages

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        try:
            await self._count(message)
        except Exception:
            log.exception("Could not count a result in channel %d, and will try again", message.channel.id)
            self._without_gaps.clear()
            self._next_reading.ring_by(clock.now() + _RETRY_SECONDS)

    @Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        await self.on_message(event.message)

    async def _count(self, message: discord.Message) -> None:
        post, guild = read_post(message), message.guild
        if guild is None or post is None or isinstance(post, Skip):
            return
        settings = await self.bot.settings.get(Scope.of_server(ServerId(guild.id)))
        channel = message.channel
        channel_id = channel.parent_id if isinstance(channel, discord.Thread) else channel.id
        if channel_id not in settings.tracked_channels:
            return
        async with self._store.editing(settings.scope) as edit:
            await Recorder(edit, guild, settings.calendar.zone).record(post)
        if isinstance(post, RecapPost):
            await date_recaps(self._store, settings)
            if edit.added and self.bot.directory.can_post_in(ServerId(guild.id), post.channel_id):
                await self._ask_for_names(settings.scope, post, edit.added)
                await self._ask_for_zone(settings, post)
        elif isinstance(post, ResultPost) and post.source is Source.PASTE and edit.added:
            reports = await edit.reports_of(post.player.user_id, post.result.puzzle, post.result.puzzle)
            if edit.added.intersection(standing(reports).values()):
                await self._tick(message, guild)

    async def _tick(self, message: discord.Message, guild: discord.Guild) -> None:
        if messages.may_tick(message.channel.permissions_for(guild.me)):
            await self.bot.budget.take()
            try:
                await message.add_reaction(messages.TICK)
            except FAILURES as failure:  # the paste is deleted, or its author has blocked the bot
                log.debug("No reaction in channel %d: %s", message.channel.id, failure)

    async def _ask_for_names(self, scope: Scope, post: RecapPost, added: set[Report]) -> None:
        """Tells the channel when a name begins to wait, so that its results do not expire unseen."""
        new_names = 0
        for name in {line.name for line in added if line.user_id == NOBODY}:
            lines = await tracked.with_name(self._database, scope, name)
            new_names += sum(line.user_id == NOBODY for line in lines) == 1
        if new_names:
            notice = messages.names_wait(new_names, await self.bot.viewers.of_server(scope))
            await self.bot.outbox.post(
                post.channel_id, notice, nonce=f"names {post.message_id}", can_wait=True
            )

    async def _ask_for_zone(self, settings: ScopeSettings, post: RecapPost) -> None:
        """Asks for a time zone at the first recap that cannot be dated without one, and then weekly."""
        stored = await recaps.of_scope(self._database, settings.scope)
        undated = list(takewhile(lambda recap: not recap.dated, reversed(stored)))
        if not settings.zone_chosen and len(undated) % _RECAPS_BETWEEN_REMINDERS == 1:
            notice = messages.zone_needed(await self.bot.viewers.of_server(settings.scope))
            await self.bot.outbox.post(
                post.channel_id, notice, nonce=f"zone {post.message_id}", can_wait=True
            )

    # Missed messages

    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_available")
    async def read_what_was_missed(self, guild: discord.Guild) -> None:
        self._without_gaps -= {channel.id for channel in guild.channels}
        self._next_reading.ring_by(clock.now())

    async def _catch_up(self, now: int) -> int:
        """Reads each tracked channel from its mark, and returns when to do so again."""
        again_at = clock.next_hour(now)
        if not self.bot.intents.message_content:  # history would be blank
            return again_at
        for mark in await marks.of_this_process(self._database):
            try:
                await self._read_from(mark)
            except Exception as failure:  # which must not keep the other channels waiting
                self._without_gaps.discard(mark.channel_id)
                is_a_bug = not isinstance(failure, FAILURES)
                log.warning(
                    "Could not catch up on channel %d: %s", mark.channel_id, failure, exc_info=is_a_bug
                )
                if not is_final(failure):
                    again_at = min(again_at, clock.now() + _RETRY_SECONDS)
        return again_at

    async def _read_from(self, mark: Mark) -> None:
        """Reads a channel's threads and then the channel, which all share its mark."""
        unread = await self._with_unread_messages(mark)
        newest = max((place.last_message_id or 0 for place in unread), default=0)
        for place in unread:
            async for page in self._pages(place, mark.read_to):
                for message in page:
                    await self._count(message)
                if place is unread[-1]:
                    read_to = min(page[-1].id, newest) if len(page) == _PAGE_SIZE else newest
                    await self._database.write(marks.advance(mark, read_to))

    async def _with_unread_messages(self, mark: Mark) -> list[_HasHistory]:
        """Returns the places worth a request. Discord tells the bot of each one's newest message."""
        guild = self.bot.get_guild(mark.server_id)
        channel = guild.get_channel(mark.channel_id) if guild else None
        if channel is None or not channel.permissions_for(channel.guild.me).read_message_history:
            self._without_gaps.discard(mark.channel_id)
            return []
        may_have_gap = mark.channel_id not in self._without_gaps
        self._without_gaps.add(mark.channel_id)
        threads: list[discord.Thread] = []
        if isinstance(channel, discord.TextChannel | discord.ForumChannel):
            if may_have_gap:  # in which a thread may have been used, and then archived
                await self.bot.budget.take()
                threads += [thread async for thread in channel.archived_threads(limit=_PAGE_SIZE)]
            threads += channel.threads
        places = [*threads, channel] if isinstance(channel, _HasHistory) else threads
        return [place for place in places if (place.last_message_id or 0) > mark.read_to]

    async def _pages(self, place: _HasHistory, after: int) -> AsyncIterator[list[discord.Message]]:
        """Yields the messages after that id, oldest first. The last page is short, and may be empty."""
        while True:
            await self.bot.budget.take()
            page = [message async for message in place.history(limit=_PAGE_SIZE, after=discord.Object(after))]
            yield page
            if len(page) < _PAGE_SIZE:
                return
            after = page[-1].id

    # The time zone

    async def _follow_time_zone(self, event: SettingsChanged) -> None:
        before, after, changes, now = event
        is_new = (before.zone_chosen, before.calendar.zone) != (after.zone_chosen, after.calendar.zone)
        if is_new and await recaps.of_scope(self._database, after.scope):
            self.bot.timers.schedule(changes, _DATING_TIMER, after.scope.owner_id, after.scope, now)

    async def _date_again(self, server_id: ServerId, now: int) -> None:
        await date_recaps(self._store, await self.bot.settings.get(Scope.of_server(server_id)))
