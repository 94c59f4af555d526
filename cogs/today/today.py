"""Decides when and where a daily's Today post is drawn. Each daily has a timer, which does all of it."""

from collections import defaultdict
from operator import attrgetter

from bot import clock
from bot.client import Guildle
from bot.clock import HOUR
from bot.cog import Cog
from bot.delivery.letters import Undelivered
from bot.state.heartbeat import Gap
from bot.state.keeper import DataKeeper
from bot.state.settings import SettingsChanged
from cogs.today.messages import MOST_GRIDS, MOST_NAMES, Day, today_message
from cogs.today.pace import Pace
from cogs.today.posts import Posts, is_safe_to_repeat
from db.changes import Changes
from db.games import dailies, entrants, puzzles
from db.results import today_posts
from db.results.today_posts import TodayPost
from engine.board import Board, Puzzle
from engine.days import DAY, GRACE_SECONDS
from engine.game import Ending
from engine.ids import ChannelId, PuzzleId, ServerId
from engine.scope import Scope

TIMER = "today"
_TRIES_BEFORE_REPLACING = 3  # the cap usually lifts within seconds
_LAST_TRY_SECONDS = 24 * HOUR  # after its daily has closed
_KEPT_SECONDS = 4 * 24 * HOUR  # after it was sent, by when even the longest day's post has had its last try


class Today(Cog, DataKeeper):
    """Erasing or removing a player makes the timers of their puzzles due, and so redraws the post."""

    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self._bot, self._database = bot, bot.database
        self._posts = Posts(bot.database, bot.directory, bot.outbox)
        self._paces: defaultdict[PuzzleId, Pace] = defaultdict(Pace)
        bot.timers.handle(TIMER, self._keep_up)
        bot.timers.prune_hourly(self._forget_old_posts)
        bot.timers.heartbeat.on_gap(self._end_rests)
        bot.settings.on_change(self._follow_settings)

    @Cog.listener()
    async def on_game_finished(self, board: Board) -> None:
        changes, now = Changes(), clock.now()
        puzzle = board.puzzle
        if puzzle.day is None or board.game.ending is Ending.OUT_OF_TIME:  # the last drawing has those
            return
        settings = await self._bot.settings.get(puzzle.scope)
        if settings.today_channel_id is None:
            return
        self._draw_soon(changes, puzzle, now)
        today = settings.calendar.today(now)
        # Winning yesterday's word after midnight lengthens the streak on today's post too.
        if puzzle.day != today and (todays := await dailies.on(self._database, puzzle.scope, today)):
            self._draw_soon(changes, todays, now)
        await changes.commit(self._database)

    async def _follow_settings(self, event: SettingsChanged) -> None:
        before, after, changes, now = event
        bearing_on_the_post = attrgetter("today_channel_id", "calendar", "language")
        if bearing_on_the_post(before) == bearing_on_the_post(after):
            return
        puzzle = await dailies.on(self._database, after.scope, after.calendar.today(now))
        if puzzle and (before.today_channel_id or after.today_channel_id):
            self._paces.pop(puzzle.id, None)
            self._draw_soon(changes, puzzle, now)

    def _draw_soon(self, changes: Changes, puzzle: Puzzle, now: int) -> None:
        due_at = max(now, self._paces[puzzle.id].resting_until)
        self._bot.timers.schedule(changes, TIMER, puzzle.id, puzzle.scope, due_at)

    async def _keep_up(self, puzzle_id: PuzzleId, now: int) -> int | None:
        if now < (rest_ends := self._paces[puzzle_id].resting_until):
            return rest_ends
        puzzle = await puzzles.load(self._database, puzzle_id)
        again_at = await self._draw(puzzle, now) if puzzle else None
        if again_at is None:
            self._paces.pop(puzzle_id, None)
        return again_at

    async def _draw(self, puzzle: Puzzle, now: int) -> int | None:
        """Returns when to look again, or None if the post is as it will stay."""
        assert puzzle.closes_at
        post = await today_posts.load(self._database, puzzle.id)
        ends_at = puzzle.closes_at - GRACE_SECONDS
        if (post is None and now >= ends_at) or now >= puzzle.closes_at + _LAST_TRY_SECONDS:
            return None
        if puzzle.is_closed(now):
            await self._bot.games.end_overdue(puzzle.id, now)
        pace, day = self._paces[puzzle.id], await self.gather(puzzle, now)
        pace.note_drawing(day.finished, now)
        channel_id = (await self._bot.settings.get(puzzle.scope)).today_channel_id
        failure = await self._show(day, post, ServerId(puzzle.scope.owner_id), channel_id, now)
        if failure:
            pace.note_failure(now)
            return pace.resting_until
        pace.failures = 0
        if puzzle.is_closed(now):
            return None
        return min(now + HOUR, day.ends_at or puzzle.closes_at)  # nothing else tells of a new name

    async def _show(
        self, day: Day, post: TodayPost | None, server_id: ServerId, channel_id: ChannelId | None, now: int
    ) -> Undelivered | None:
        """`channel_id` is where the post belongs. Another is sent only when the first is known to be gone."""
        viewer = await self._bot.viewers.of_server(Scope.of_server(server_id))
        posts, message = self._posts, today_message(day, viewer)
        if post and post.message_id is None:
            found = await posts.look_for(post)
            if isinstance(found, Undelivered):
                may_repeat = day.ends_at and post.channel_id == channel_id and is_safe_to_repeat(post, now)
                return await posts.send(post, message, is_repeat=True) if may_repeat else found
            post = found
        if day.ends_at is None:
            return await posts.edit(post, message) if post else None
        if post and post.channel_id == channel_id:
            failure = await posts.edit(post, message)
            has_waited = self._paces[day.puzzle_id].failures >= _TRIES_BEFORE_REPLACING
            if not (failure is Undelivered.CAPPED and has_waited):  # otherwise a new message takes its place
                return failure
        if post and (failure := await posts.take_down(post)):
            return failure
        if channel_id is None or not day.finished:
            return None
        return await posts.send(TodayPost(day.puzzle_id, server_id, channel_id, now), message)

    async def gather(self, puzzle: Puzzle, now: int) -> Day:
        assert puzzle.day
        assert puzzle.closes_at
        database, ends_at = self._database, puzzle.closes_at - GRACE_SECONDS
        best = await entrants.finishers(database, puzzle, MOST_NAMES)
        finished = len(best) if len(best) < MOST_NAMES else (await entrants.tally(database, puzzle)).finished
        grids = [await entrants.grid(database, one.game_id) for one in best[:MOST_GRIDS] if one.outcome.won]
        oldest_open = puzzle.day + DAY if puzzle.is_closed(now) else puzzle.day
        streak = await self._bot.streaks.of_server(puzzle.scope, oldest_open, last=puzzle.day)
        return Day(
            puzzle.id, puzzle.day, ends_at if now < ends_at else None, finished, best, grids, streak.current
        )

    async def _end_rests(self, gap: Gap, changes: Changes) -> None:
        """If the clock has gone back, they would last too long."""
        self._paces.clear()

    async def _forget_old_posts(self, now: int) -> None:
        await self._database.write(today_posts.remove_sent_before(now - _KEPT_SECONDS))

    async def erase_server(self, scope: Scope) -> None:
        await self._database.write(today_posts.erase_scope(scope))
