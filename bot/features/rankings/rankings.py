"""Has each game's result recorded, and gathers leaderboards and statistics."""

from collections.abc import Container
from functools import partial

from bot import clock
from bot.caller import Caller
from bot.delivery.letters import Sent
from bot.features.rankings.chart import has_chart, stats_chart, stats_picture
from bot.features.rankings.ladders import Ladders
from bot.features.rankings.leaderboard import Ranking
from bot.features.rankings.pruning import Pruning
from bot.features.rankings.records import solo_record, tracked_record
from bot.features.rankings.stats import Rank, Stats
from bot.features.rankings.winners import winners_message
from bot.play.core import Core
from bot.play.mode import GameFinished
from bot.render.files import as_text, spreadsheet_of
from bot.render.message import File, Message
from bot.render.notices import Refused
from bot.state.keeper import DataKeeper
from bot.text.catalogue import Text
from bot.text.viewer import Viewer
from db import openers, players, races, results, seasons, skills, summaries, totals
from db.changes import Changes
from db.leaderboard import Leaderboard
from db.results import ExportedResult
from engine.game import Ending
from engine.ids import UserId
from engine.ranking import Ladder, Order, Period, Result, Table
from engine.scope import Scope

_EXPORT_COLUMNS = (
    "user",
    "name",
    "season",
    "day",
    "game",
    "pack",
    "hard",
    "ranked",
    "won",
    "guesses",
    "word",
)


class Rankings(DataKeeper):
    def __init__(self, core: Core) -> None:
        self._core, self._database = core, core.database
        self.ladders = Ladders(core)
        self.pruning = Pruning(core)
        core.games.on_finish(self._record_game)

    async def _record_game(self, event: GameFinished) -> None:
        board, changes, now = event
        puzzle, game = board.puzzle, board.game
        ladder = await self.ladders.of_puzzle(puzzle)
        if ladder is None or not board.counted:
            return
        settings = await self._core.settings.get(puzzle.scope)
        # A game that its player walked away from is no part of a season that began since.
        season = board.season if game.ending is Ending.OUT_OF_TIME else settings.season
        day = puzzle.day or settings.calendar.today(now)
        is_ranked = puzzle.ranked and puzzle.rules.variant.can_rank
        for user_id in board.players:
            result = Result(
                puzzle.scope, user_id, ladder, season, day, game.outcome, is_ranked, game.hard, board.id
            )
            await self._core.ledger.record(changes, result, now)

    async def leaderboard(
        self, caller: Caller, table: Table, page_number: int = 1, season: int | None = None
    ) -> Ranking:
        """Of the running season, unless another is given."""
        if caller.scope.personal:
            raise Refused(Text("Leaderboards belong to servers. Here, `/stats` shows your own record."))
        running = (await self._core.settings.get(caller.scope)).season
        season = running if season is None else season
        _require_showable(table, season, running)
        rules = self.ladders.rules_on(table.ladder)
        if table.hard and not rules.variant.takes_hard_mode:
            raise Refused(Text("That game has no hard mode, since it has several words. Leave out `hard`."))
        await self._core.games.follow_rename(caller)
        leaderboard = await self._leaderboard(caller.scope, table, season, caller.now)
        page, standings = await leaderboard.page(page_number)
        own = await leaderboard.standing(caller.user_id)
        return Ranking(table, season, rules, page, standings, own, season < running)

    async def announce_winners(self, scope: Scope, season: int) -> Message | None:
        """Posts them in the recap's channel. If that cannot be done, it gives the message to show instead."""
        settings = await self._core.settings.get(scope)
        own_ladder = Ladder.ALL if settings.ladder is Ladder.NYT else settings.ladder
        rankings = []
        for ladder in dict.fromkeys([settings.ladder, own_ladder, Ladder.NYT]):
            table = Table.usual(ladder)
            page, standings = await (await self._leaderboard(scope, table, season, clock.now())).page(1)
            if standings:
                rankings.append(Ranking(table, season, self.ladders.rules_on(ladder), page, standings, None))
        if not rankings:
            return None
        message = winners_message(season, rankings, self._core.viewers.speaking(settings.language))
        if settings.recap is None:
            return message
        nonce = f"season {season} of {scope.owner_id}"
        delivery = await self._core.outbox.post(settings.recap.channel_id, message, nonce=nonce)
        return None if isinstance(delivery, Sent) else message

    async def stats(self, caller: Caller, user_id: UserId, name: str) -> Stats:
        scope, database = caller.scope, self._database
        settings = await self._core.settings.get(scope)
        is_own = user_id == caller.user_id
        # Another's habit would put letters to the first row of the squares that they share.
        favourites = await openers.favourites(database, scope, user_id, caller.now) if is_own else []
        recent = await skills.latest(database, scope, user_id, caller.now)
        stats = Stats(
            name,
            await solo_record(database, scope, user_id),
            await self._core.streaks.record_of(scope, user_id, caller.now),
            [word for word in favourites if word not in settings.blocked],
            others=await results.on_side_ladders(database, scope, user_id),
            skills=[game.skill for game in recent if game.skill is not None],
            has_unscored_games=any(game.skill is None for game in recent),
        )
        if scope.personal:
            return stats
        tracked = await tracked_record(database, scope, user_id, stats.daily.today)
        return stats._replace(
            rank=None
            if settings.ladder is Ladder.NYT
            else await self._rank(caller, user_id, settings.ladder),
            races=None if is_own else await races.head_to_head(database, scope, caller.user_id, user_id),
            tracked=tracked,
            tracked_rank=await self._rank(caller, user_id, Ladder.NYT) if tracked else None,
        )

    async def _rank(self, caller: Caller, user_id: UserId, ladder: Ladder) -> Rank | None:
        table, season = Table.usual(ladder), (await self._core.settings.get(caller.scope)).season
        leaderboard = await self._leaderboard(caller.scope, table, season, caller.now)
        standing = await leaderboard.standing(user_id)
        return Rank(table, standing, await leaderboard.size()) if standing else None

    async def picture(self, stats: Stats, viewer: Viewer) -> File | None:
        if not has_chart(stats, viewer):
            return None
        return stats_picture(await self._core.studio.stats(stats_chart(stats, viewer)), stats, viewer)

    async def _leaderboard(self, scope: Scope, table: Table, season: int, now: int) -> Leaderboard:
        core, ladder = self._core, table.ladder
        today = (await core.settings.get(scope)).calendar.today(now)
        alive_from = today
        if isinstance(ladder, Ladder) and ladder.one_a_day:
            alive_from = await core.streaks.alive_from(scope, now, ladder)
        return Leaderboard(
            self._database, scope, season, today, table, self.ladders.rules_on(ladder).par, alive_from
        )

    async def export_results(self, scope: Scope) -> File:
        cells = partial(_cells, blocked=(await self._core.settings.get(scope)).blocked)
        batches = (
            map(cells, batch) async for batch in results.export_scope(self._database, scope, clock.now())
        )
        return await spreadsheet_of("guildle-results.csv", _EXPORT_COLUMNS, batches)

    async def export_player(self, user_id: UserId) -> dict[str, object]:
        return {"results": results.export_player(self._database, user_id)}

    async def erase_history(self, user_id: UserId, now: int) -> None:
        for scope in await players.scopes_of(self._database, user_id):
            await results.remove_in_batches(self._database, scope, user_id)

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        for scope in await players.scopes_of(self._database, user_id):
            await self.remove_results(changes, scope, user_id, now)

    async def remove_results(self, changes: Changes, scope: Scope, user_id: UserId, now: int) -> None:
        await self._core.ledger.clear(changes, scope, user_id)

    async def erase_server(self, scope: Scope) -> None:
        await results.erase_scope(self._database, scope)
        await totals.erase_scope(self._database, scope)
        await summaries.erase_scope(self._database, scope)
        await self._database.write(seasons.erase_scope(scope))


def _require_showable(table: Table, season: int, running: int) -> None:
    if not 1 <= season <= running:
        raise Refused(
            Text("There is no season {season} yet. This is season {running}.", season=season, running=running)
        )
    if season < running and table.period is not Period.ALL:
        raise Refused(
            Text("Season {season} is over, so it is shown whole. Leave out `period`.", season=season)
        )
    if season < running and table.order is Order.STREAK:
        raise Refused(
            Text(
                "Season {season} is over, so it has no streaks running. Rank it by rating or points.",
                season=season,
            )
        )


def _cells(result: ExportedResult, blocked: Container[str]) -> tuple[object, ...]:
    return (
        f"<@{result.user_id}>",  # as a number, it would lose its last digits
        as_text(result.name),
        result.season,
        result.day,
        result.ladder,
        as_text(result.pack),
        *("yes" if flag else "no" for flag in (result.hard, result.ranked, result.won)),
        result.guesses if result.won else "",
        as_text(" ".join(word for word in result.answers.split() if word not in blocked)),
    )
