"""Excuses the days that the bot was down for, and takes back what a clock that was ahead has done."""

from functools import partial

from bot.client import Guildle
from bot.state.heartbeat import Gap
from db.changes import Changes
from db.games import dailies
from db.timers import misdated
from engine.days import DAY, EXCUSE_SECONDS, Calendar

# A scope with no daily for this long before an outage has no streak to protect.
_LOOK_BACK = 30 * DAY
_SLACK_SECONDS = 60  # the clock is corrected by less than this in the ordinary way


class Outages:
    """Each hour it notes which shards are up. A long gap since a shard's last note was an outage."""

    def __init__(self, bot: Guildle) -> None:
        self._bot, self._database, self._heartbeat = bot, bot.database, bot.timers.heartbeat
        self._last_leap = range(0)
        self._heartbeat.on_gap(self._excuse)
        self._heartbeat.on_gap(self._mend_the_future)
        bot.timers.every_hour(lambda _: self._heartbeat.beat(bot.directory.shards_up()))

    def was_leapt_over(self, moment: int | None) -> bool:
        """Whether it fell in a gap of over a day, which may have been the clock's mistake."""
        return moment is not None and moment in self._last_leap

    async def _excuse(self, gap: Gap, changes: Changes) -> None:
        if gap.leap or gap.is_backward:  # going back leaves it empty
            self._last_leap = range(gap.start, gap.end)
        start = max(gap.start, gap.sure_start)  # a clock that was behind and has caught up cost no day
        if gap.end - start < EXCUSE_SECONDS:
            return
        [shard_id], since = gap.shards.ids, Calendar().today(start) - _LOOK_BACK
        for scope in await dailies.scopes_playing_since(self._database, shard_id, since):
            calendar = (await self._bot.settings.get(scope)).calendar
            changes.add(*dailies.excuse(scope, calendar.days_spoiled(start, gap.end)))

    async def _mend_the_future(self, gap: Gap, changes: Changes) -> None:
        """At every start too, since the database may have met a wrong clock under an older version."""
        if gap.is_clock_behind:
            return
        bot, shards, now = self._bot, gap.shards, gap.end
        for scope in await misdated.scopes_excused_since(self._database, shards, Calendar().today(now)):
            calendar = (await bot.settings.get(scope)).calendar
            changes.add(misdated.drop_excuses_after(scope, calendar.last_excusable(now)))
        for mode in bot.games.modes:
            changes.add(*misdated.pull_back_deadlines(shards, mode.name, now, mode.lifetime + _SLACK_SECONDS))
        changes.add(misdated.close_concluded(shards, now))
        if gap.is_backward:  # these read every game
            changes.add(
                misdated.excuse_dailies_cut_short(shards, now), misdated.pull_back_endings(shards, now)
            )
        changes.after_commit(partial(bot.games.forget_player, None))
