"""Gathers leaderboards, for `/leaderboard`, `/stats` and the posts that name winners."""

import asyncio
from datetime import date

from bot.state.streaks import Streaks
from db.database import Database
from db.results import leaderboard
from engine.ids import UserId
from engine.ranking import AnyLadder, Ladder, Leaderboard, Order, Period, SideLadder, Table
from engine.rules import STANDARD_RULES, Rules
from engine.settings import ScopeSettings
from engine.variants import VARIANTS


def main_games(settings: ScopeSettings) -> tuple[Ladder, Ladder]:
    """The server's main game, and then the other of NYT Wordle and the games played here."""
    return settings.ladder, Ladder.ALL if settings.ladder is Ladder.NYT else Ladder.NYT


class Leaderboards:
    def __init__(self, database: Database, streaks: Streaks, usual: Rules) -> None:
        self._database, self._streaks, self._usual = database, streaks, usual

    def rules_on(self, ladder: AnyLadder) -> Rules:
        if isinstance(ladder, SideLadder):
            return Rules(self._usual.language, ladder.length, VARIANTS[ladder.variant])
        return STANDARD_RULES if ladder is Ladder.NYT else self._usual

    async def get(
        self, settings: ScopeSettings, table: Table, now: int, season: int | None = None
    ) -> Leaderboard:
        """Ranks a season, by default the running one. A past week or month is whole, whatever its seasons."""
        scope, season = settings.scope, season or settings.season
        today = settings.calendar.today(now)
        totals = await leaderboard.totals(
            self._database, scope, table, None if table.period.is_over else season, today
        )
        streaks = (
            await self._streaks_on(settings, table, now) if totals and table.order is Order.STREAK else {}
        )
        return await asyncio.to_thread(Leaderboard, table, totals, self.rules_on(table.ladder).par, streaks)

    async def of_main_game(
        self, settings: ScopeSettings, period: Period, today: date, least_games: int = 1
    ) -> Leaderboard:
        """Ranks a past week or month by the main game, or by the other if nobody played enough of that."""
        for ladder in main_games(settings):
            table = Table.usual(ladder, period)
            totals = await leaderboard.totals(self._database, settings.scope, table, None, today)
            if totals := {user_id: own for user_id, own in totals.items() if own.games >= least_games}:
                break
        return await asyncio.to_thread(Leaderboard, table, totals, self.rules_on(table.ladder).par, {})

    async def _streaks_on(self, settings: ScopeSettings, table: Table, now: int) -> dict[UserId, int]:
        scope, ladder = settings.scope, table.ladder
        if isinstance(ladder, Ladder) and ladder.one_a_day:
            rule = await self._streaks.rule(scope, ladder, now)
            return await self._streaks.of_players(scope, ladder, rule, hard=table.hard)
        return await leaderboard.win_streaks(self._database, scope, table, settings.season)
