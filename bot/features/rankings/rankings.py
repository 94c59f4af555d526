"""Records each result, and gathers leaderboards and statistics."""

from bot.caller import Caller
from bot.features.rankings.chart import has_chart, stats_chart, stats_picture
from bot.features.rankings.leaderboard import Ranking
from bot.features.rankings.stats import Stats
from bot.play.core import Core
from bot.play.mode import GameFinished
from bot.render.files import Spreadsheet, as_text
from bot.render.message import File
from bot.render.notices import Refused
from bot.state.keeper import DataKeeper
from bot.text.catalogue import Text
from bot.text.viewer import Viewer
from db import dailies, openers, players, races, results
from db.changes import Changes
from db.leaderboard import Leaderboard
from db.results import ExportedResult
from engine.days import daily_streak
from engine.game import Ending
from engine.ids import UserId
from engine.ranking import Result, Table
from engine.scope import Scope
from engine.stats import DailyRecord, EndedStreak, Record

_EXPORT_COLUMNS = ("user", "name", "season", "day", "game", "pack", "hard", "ranked", "won", "guesses")


class Rankings(DataKeeper):
    def __init__(self, core: Core) -> None:
        self._core, self._database = core, core.database
        core.games.on_finish(self._record_game)

    async def _record_game(self, event: GameFinished) -> None:
        board, changes, now = event
        puzzle, game = board.puzzle, board.game
        ladder = self._core.games.mode_of(puzzle).ladder
        if ladder is None or not board.counted:
            return
        settings = await self._core.settings.get(puzzle.scope)
        # A game that its player walked away from is no part of a season that began since.
        season = board.season if game.ending is Ending.OUT_OF_TIME else settings.season
        day = puzzle.day or settings.calendar.today(now)
        for user_id in board.players:
            result = Result(
                puzzle.scope, user_id, ladder, season, day, game.outcome, puzzle.ranked, game.hard, board.id
            )
            await self._core.ledger.record(changes, result, now)

    async def leaderboard(self, caller: Caller, table: Table, page_number: int = 1) -> Ranking:
        if caller.scope.personal:
            raise Refused(Text("Leaderboards belong to servers. Here, `/stats` shows your own record."))
        await self._core.games.follow_rename(caller)
        leaderboard = await self._leaderboard(caller, table)
        page, standings = await leaderboard.page(page_number)
        own = await leaderboard.standing(caller.user_id)
        return Ranking(table, leaderboard.season, self._core.words.rules.variant, page, standings, own)

    async def stats(self, caller: Caller, user_id: UserId, name: str) -> Stats:
        scope = caller.scope
        played = await results.of_player(self._database, scope, user_id)
        turns = max((result.outcome.turns for result in played), default=0)
        daily = await self._core.streaks.record_of(scope, user_id, caller.now)
        blocked = (await self._core.settings.get(scope)).blocked
        is_own = user_id == caller.user_id
        # Another's habit would put letters to the first row of the squares that they share.
        favourites = await openers.favourites(self._database, scope, user_id, caller.now) if is_own else []
        stats = Stats(
            name,
            Record.of([result.outcome for result in played]),
            turns,
            daily,
            await self._ended_daily_streak(scope, daily),
            [word for word in favourites if word not in blocked],
        )
        if scope.personal:
            return stats
        leaderboard = await self._leaderboard(caller, Table())
        return stats._replace(
            standing=await leaderboard.standing(user_id),
            ranked_players=await leaderboard.size(),
            unranked_games=sum(not result.ranked for result in played),
            races=None
            if is_own
            else await races.head_to_head(self._database, scope, caller.user_id, user_id),
        )

    async def _ended_daily_streak(self, scope: Scope, daily: DailyRecord) -> EndedStreak | None:
        last_day = daily.last_win_before_streak
        if last_day is None:
            return None
        until_then = {day: won for day, won in daily.won.items() if day <= last_day}
        excused = await dailies.excused(self._database, scope)
        return EndedStreak(daily_streak(until_then, excused, last_day).current, last_day)

    async def picture(self, stats: Stats, viewer: Viewer) -> File | None:
        if not has_chart(stats, viewer):
            return None
        return stats_picture(await self._core.studio.stats(stats_chart(stats, viewer)), stats, viewer)

    async def _leaderboard(self, caller: Caller, table: Table) -> Leaderboard:
        scope, core = caller.scope, self._core
        settings = await core.settings.get(scope)
        today, par = settings.calendar.today(caller.now), core.words.rules.variant.par
        alive_from = (
            await core.streaks.alive_from(scope, caller.now, table.ladder)
            if table.ladder.one_a_day
            else today
        )
        return Leaderboard(self._database, scope, settings.season, today, table, par, alive_from)

    async def export_results(self, scope: Scope) -> File:
        sheet = Spreadsheet(*_EXPORT_COLUMNS)
        async for batch in results.export_scope(self._database, scope):
            sheet.add(map(_cells, batch))
        return sheet.file("guildle-results.csv")

    async def export_player(self, user_id: UserId) -> dict[str, object]:
        return {"results": await results.export_player(self._database, user_id)}

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        for scope in await players.scopes_of(self._database, user_id):
            await self.remove_results(changes, scope, user_id, now)

    async def remove_results(self, changes: Changes, scope: Scope, user_id: UserId, now: int) -> None:
        await self._core.ledger.clear(changes, scope, user_id)

    async def erase_server(self, scope: Scope) -> None:
        for statement in results.erase_scope(scope):
            await self._database.write(statement)


def _cells(result: ExportedResult) -> tuple[object, ...]:
    return (
        f"<@{result.user_id}>",  # as a number, it would lose its last digits
        as_text(result.name),
        result.season,
        result.day,
        result.ladder,
        as_text(result.pack),
        *("yes" if flag else "no" for flag in (result.hard, result.ranked, result.won)),
        result.guesses if result.won else "",
    )
