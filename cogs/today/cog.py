"""Keeps each server's Today post up to date. Every change sets the server's timer, which does the drawing."""

import zlib
from dataclasses import replace
from datetime import UTC, date, datetime
from operator import attrgetter

from bot import clock
from bot.client import Guildle, Interaction
from bot.clock import HOUR
from bot.cog import Cog, ServerCog, handles
from bot.delivery.events import caller_of
from bot.delivery.outcome import Undelivered
from bot.delivery.replies import respond
from bot.posts import post_once
from bot.state.keeper import DataKeeper
from bot.state.puzzle_days import puzzles_played
from bot.state.settings import SettingsChanged
from bot.ui.message import Message
from cogs.today.messages import SHOW_OWN_COPY, Day, today_message
from db.changes import Changes
from db.games import dailies, players
from db.results import today_posts
from db.results.today_posts import TodayPost
from engine.board import Board
from engine.days import DAY
from engine.ids import ServerId, UserId
from engine.preferences import Style
from engine.ranking import Ladder
from engine.scope import Scope
from engine.settings import ScopeSettings

TIMER = "today"
_MINUTE = 60
_EDITS_A_MINUTE = 3  # Discord caps the edits of a message that is over an hour old


class Today(ServerCog, DataKeeper):
    """Sends and edits the Today post. Each method that makes a request returns any failure."""

    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self._drawn_at: dict[ServerId, list[int]] = {}  # the last few times

    async def cog_load(self) -> None:
        await super().cog_load()
        self.until_unloaded(
            self.bot.timers.handle(TIMER, self._update_posts),
            self.bot.settings.on_change(self._follow_settings),
        )

    @Cog.listener()
    async def on_game_finished(self, board: Board) -> None:
        if board.puzzle.day:
            await self.on_results_changed(board.puzzle.scope)

    @Cog.listener()
    async def on_results_changed(self, scope: Scope) -> None:
        if (await self.bot.settings.get(scope)).today_channel_id:
            self._update_soon(changes := Changes(), scope)
            await changes.commit(self.bot.database)

    @Cog.listener()
    async def on_ready(self) -> None:
        """Checks every recent post, since the last run may have died between a result and its event."""
        since = datetime.fromtimestamp(clock.now(), UTC).date() - 2 * DAY  # yesterday, in any time zone
        changes = Changes()
        for server_id in await today_posts.servers_with_results(self.bot.database, since):
            self._update_soon(changes, Scope.of_server(server_id))
        await changes.commit(self.bot.database)

    @handles(SHOW_OWN_COPY)
    async def show_own_copy(self, interaction: Interaction, day: date) -> None:
        """Shows the post privately, in the reader's own style or, if they have chosen none, in sentences."""
        gathered = await self.gather(await self.settings_of(interaction), day, caller_of(interaction).now)
        viewer = await self.viewer(interaction)
        if viewer.style is Style.STANDARD:
            viewer = replace(viewer, style=Style.SENTENCES)
        message = today_message(gathered, viewer)
        await respond(interaction, message._replace(buttons=message.buttons[:-1], private=True))

    async def gather(self, settings: ScopeSettings, day: date, now: int) -> Day:
        database, scope = self.bot.database, settings.scope
        puzzles = await puzzles_played(database, self.bot.streaks, scope, day, now)
        has_daily = any(puzzle.ladder is Ladder.DAILY for puzzle in puzzles)
        daily = await dailies.on(database, scope, day) if has_daily else None
        ends_at = settings.calendar.ends(day)
        return Day(day, ends_at if now < ends_at else None, puzzles, daily)

    async def _follow_settings(self, event: SettingsChanged) -> None:
        before, after = event.before, event.after
        shown = attrgetter("today_channel_id", "calendar", "language")
        if shown(before) != shown(after) and (before.today_channel_id or after.today_channel_id):
            self._drawn_at.pop(ServerId(after.scope.owner_id), None)
            self._update_soon(event.changes, after.scope)

    def _update_soon(self, changes: Changes, scope: Scope) -> None:
        due_at = max(clock.now(), self._rest_ends(ServerId(scope.owner_id)))
        self.bot.timers.schedule(changes, TIMER, scope.owner_id, scope, due_at)

    def _rest_ends(self, server_id: ServerId) -> int:
        times = self._drawn_at.get(server_id, [])
        return times[0] + _MINUTE if len(times) == _EDITS_A_MINUTE else 0

    async def _update_posts(self, server_id: ServerId, now: int) -> int | None:
        """Updates today's post, and yesterday's, which takes late results. Returns when to look again."""
        if now < (rest_ends := self._rest_ends(server_id)):
            return rest_ends
        database, settings = self.bot.database, await self.bot.settings.get(Scope.of_server(server_id))
        today, posts = settings.calendar.today(now), await today_posts.of_server(database, server_id)
        outdated = [post for post in posts.values() if post.day < today - DAY]
        await Changes(*map(today_posts.remove, outdated)).commit(database)

        failures = [await self._update_todays(settings, posts.get(today), now)]
        if (yesterdays := posts.get(today - DAY)) and yesterdays.message_id:
            day = await self.gather(settings, yesterdays.day, now)
            viewer = self.bot.viewers.speaking(settings.language)
            failures.append(await self._edit(yesterdays, today_message(day, viewer)))

        if any(failure not in (None, Undelivered.REFUSED) for failure in failures):
            return now + _MINUTE
        if any(failures) or await today_posts.of_server(database, server_id):
            return min(now + HOUR, settings.calendar.ends(today))  # nothing else tells of a new name
        self._drawn_at.pop(server_id, None)
        return None

    async def _update_todays(
        self, settings: ScopeSettings, post: TodayPost | None, now: int
    ) -> Undelivered | None:
        """Sends, edits, moves or deletes today's post."""
        channel_id = settings.today_channel_id
        if post and post.channel_id != channel_id:
            if post.message_id:
                self.bot.outbox.delete(post.channel_id, post.message_id)
            await self.bot.database.write(today_posts.remove(post))
            post = None
        if channel_id is None:
            return None
        day = await self.gather(settings, settings.calendar.today(now), now)
        message = today_message(day, self.bot.viewers.speaking(settings.language))
        if post and post.message_id:
            return await self._edit(post, message)
        if post:
            return await self._send(post, message, is_retry=True)
        if day.puzzles:
            post = TodayPost(ServerId(settings.scope.owner_id), day.date, channel_id, now)
            return await self._send(post, message, is_retry=False)
        return None

    async def _send(self, post: TodayPost, message: Message, *, is_retry: bool) -> Undelivered | None:
        if not self.bot.directory.can_post_in(post.server_id, post.channel_id):
            return Undelivered.REFUSED
        await self.bot.database.write(today_posts.save(post))
        nonce = f"today {post.sent_at}"
        delivery = await post_once(self.bot, post.channel_id, message, nonce, may_be_posted=is_retry)
        if isinstance(delivery, Undelivered):
            return delivery
        post = post._replace(message_id=delivery.message_id)
        if is_retry:  # the message may be the first attempt's, with older results
            return await self._edit(post, message)
        await self._note_drawn(post, message)
        return None

    async def _edit(self, post: TodayPost, message: Message) -> Undelivered | None:
        assert post.message_id
        if post.checksum == _checksum(message):
            return None
        if not self.bot.directory.can_post_in(post.server_id, post.channel_id):
            return Undelivered.REFUSED
        delivery = await self.bot.outbox.edit(post.channel_id, post.message_id, message)
        if isinstance(delivery, Undelivered):
            return delivery
        await self._note_drawn(post, message)
        return None

    async def _note_drawn(self, post: TodayPost, message: Message) -> None:
        times = [*self._drawn_at.get(post.server_id, []), clock.now()]
        self._drawn_at[post.server_id] = times[-_EDITS_A_MINUTE:]
        await self.bot.database.write(today_posts.save(post._replace(checksum=_checksum(message))))

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        """Has the Today posts of a player's servers redrawn, by whichever process serves each."""
        for scope in await players.scopes_of(self.bot.database, user_id):
            if not scope.personal and await today_posts.of_server(
                self.bot.database, ServerId(scope.owner_id)
            ):
                self._update_soon(changes, scope)

    async def erase_server(self, scope: Scope) -> None:
        await self.bot.database.write(today_posts.erase_scope(scope))


def _checksum(message: Message) -> int:
    return zlib.crc32(message.text.encode())
