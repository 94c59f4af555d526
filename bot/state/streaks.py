"""Works out daily streaks from results, for boards, statistics, leaderboards and posts."""

from bot.state.settings import SettingsStore
from db.database import Database
from db.games import dailies
from db.results import days
from engine.days import DAY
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
        """Counts every running streak. Each round reads further back, for those that are still unbroken."""
        streaks: dict[UserId, int] = {}
        first, unbroken = rule.last_required - DAY, None
        while True:
            played = await days.played_since(self._database, scope, ladder, first, unbroken, hard=hard)
            found, unbroken = rule.running_since(first, played)
            streaks |= found
            if not unbroken:
                return streaks
            first -= 3 * (rule.last - first)
