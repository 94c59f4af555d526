"""Gathers what a recap tells of a closed day."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from bot.state.leaderboards import Leaderboards
from bot.state.puzzle_days import puzzles_played
from bot.state.streaks import Streaks
from db.database import Database
from db.games import dailies
from db.results import days, recaps, titles
from db.results.leaderboard import with_names
from engine.board import Puzzle
from engine.days import DAY
from engine.ids import UserId
from engine.milestones import Milestone, reached_by
from engine.puzzle_day import Finisher, PuzzleDay
from engine.ranking import Ladder, Period, Standing, Table
from engine.scope import Scope
from engine.settings import ScopeSettings

PODIUM_EVE = 2  # the podium goes with this day's recap, and so is posted on the 3rd
_SUNDAY = 6
_TOP = 10


class Ranked(NamedTuple):
    """Some places on one leaderboard."""

    table: Table
    standings: list[Standing]


class Recap(NamedTuple):
    day: date
    puzzles: list[PuzzleDay]
    daily: Puzzle | None  # the bot's own
    milestones: dict[Ladder, dict[Milestone, list[Finisher]]]
    leaders: Ranked
    ranks_before: dict[UserId, int]  # at the last recap
    champions: Ranked | None  # of the week that the day ended
    title_holders: list[tuple[UserId, str]]  # of the month before, once they are known


class Gatherer:
    def __init__(self, database: Database, streaks: Streaks, leaderboards: Leaderboards) -> None:
        self._database, self._streaks, self._leaderboards = database, streaks, leaderboards

    async def recap(self, settings: ScopeSettings, day: date, now: int) -> Recap | None:
        """Gathers a day's recap, or returns None if there is nothing to tell."""
        database, scope = self._database, settings.scope
        puzzles = await puzzles_played(database, self._streaks, scope, day, now)
        champions = None
        if day.weekday() == _SUNDAY:
            champions = await self.winners(settings, Period.LAST_WEEK, day + DAY, places=1)
        if not puzzles and not champions:
            return None
        last_month = Period.LAST_MONTH.start(day)
        return Recap(
            day,
            puzzles,
            await dailies.on(database, scope, day),
            {puzzle.ladder: await self._milestones(scope, puzzle, now) for puzzle in puzzles},
            await self.top_ten(settings, now),
            await recaps.last_ranks(database, scope),
            champions,
            await titles.holders(database, scope, last_month) if day.day == PODIUM_EVE else [],
        )

    async def top_ten(self, settings: ScopeSettings, now: int) -> Ranked:
        """Ranks the main game alone, so that two recaps never compare the ranks of different games."""
        leaderboard = await self._leaderboards.get(settings, Table.usual(settings.ladder), now)
        standings = await with_names(self._database, settings.scope, leaderboard.standings(0, _TOP))
        return Ranked(leaderboard.table, standings)

    async def winners(
        self, settings: ScopeSettings, period: Period, today: date, places: int, least_games: int = 1
    ) -> Ranked | None:
        """Finds everyone in the first places of a period, ties included."""
        leaderboard = await self._leaderboards.of_main_game(settings, period, today, least_games)
        standings = await with_names(self._database, settings.scope, leaderboard.down_to(places))
        return Ranked(leaderboard.table, standings) if standings else None

    async def _milestones(self, scope: Scope, puzzle: PuzzleDay, now: int) -> dict[Milestone, list[Finisher]]:
        rule = await self._streaks.rule(scope, puzzle.ladder, now)
        rule = rule._replace(oldest_open=puzzle.day + DAY, last=puzzle.day)
        streaks = await self._streaks.of_players(scope, puzzle.ladder, rule)
        games = await days.games_played(self._database, scope, puzzle.ladder, puzzle.day)
        reached = defaultdict(list)
        for one in puzzle.finishers:
            if not one.imported:
                for milestone in reached_by(
                    one.outcome, streaks.get(one.user_id, 0), games.get(one.user_id, 0)
                ):
                    reached[milestone].append(one)
        return reached
