"""Works out daily streaks from results, for boards, statistics, leaderboards and posts."""

from collections import Counter
from functools import partial

from bot.state.settings import SettingsStore
from db.database import Database
from db.games import dailies
from db.results import days
from engine.days import DAY, days_from
from engine.ids import UserId
from engine.ranking import Ladder
from engine.scope import Scope
from engine.stats import DailyRecord, Streak
from engine.streaks import StreakRule


class Streaks:
    def __init__(self, database: Database, settings: SettingsStore) -> None:
        self._database, self._settings = database, settings

    async def rule(self, scope: Scope, ladder: Ladder, now: int) -> StreakRule:
        """The rule for a puzzle's streaks as they stand now."""
        today = (await self._settings.get(scope)).calendar.today(now)
        if ladder is Ladder.NYT:  # its players' days can be behind the server's, or ahead
            return StreakRule(oldest_open=today - DAY, last=today + DAY)
        yesterday = await dailies.on(self._database, scope, today - DAY)
        oldest_open = today - DAY if yesterday and not yesterday.is_closed(now) else today
        excused = await dailies.excused(self._database, scope)
        return StreakRule(oldest_open, today, excused, is_played_in_order=True)

    async def record_of(
        self, scope: Scope, user_id: UserId, now: int, ladder: Ladder = Ladder.DAILY
    ) -> DailyRecord:
        today = (await self._settings.get(scope)).calendar.today(now)
        rule = await self.rule(scope, ladder, now)
        won = await days.played_by(self._database, scope, ladder, user_id)
        together = None if scope.personal else await self.of_server(scope, ladder, rule)
        return DailyRecord(won, today, rule.streak(won), together, rule.last_ended(won))

    async def of_server(self, scope: Scope, ladder: Ladder, rule: StreakRule) -> Streak:
        """Counts the run of days on which anyone won."""
        return rule.streak(dict.fromkeys(await days.solved(self._database, scope, ladder), True))

    async def of_players(
        self, scope: Scope, ladder: Ladder, rule: StreakRule, *, hard: bool = False
    ) -> dict[UserId, int]:
        """Counts every running streak. Each round reads twice as far back, for those still unbroken."""
        read = partial(days.played_between, self._database, scope, ladder, hard=hard)
        first, last = rule.last_required, rule.last
        played = await read(first, last, None)
        running = list({user_id for won in played.values() for user_id in won})
        streaks: Counter[UserId] = Counter()
        while True:
            for day in reversed(list(days_from(first, last + DAY))):
                won = played.get(day, {})
                running = rule.still_running(day, won, running, played_since=streaks)
                streaks.update(user_id for user_id in running if user_id in won)
            if not running:
                return streaks
            first, last = first - (rule.last - first) - DAY, first - DAY
            played = await read(first, last, running)
