"""Has each game's result recorded, and gathers leaderboards and statistics."""

from collections.abc import Container
from functools import partial

from bot import clock
from bot.caller import Caller
from bot.client import Guildle
from bot.cog import Cog
from bot.delivery.letters import Sent
from bot.state.keeper import DataKeeper
from bot.ui.files import as_text, spreadsheet_of
from bot.ui.message import File, Message
from bot.ui.notices import Refused
from bot.ui.pictures import draw_in_thread
from bot.ui.pictures.stats import draw_stats
from bot.ui.text.catalogue import Text
from bot.ui.text.viewer import Viewer
from cogs.rankings.chart import has_chart, stats_chart, stats_picture
from cogs.rankings.ladders import Ladders
from cogs.rankings.leaderboard import Ranking
from cogs.rankings.pruning import Pruning
from cogs.rankings.records import solo_record, tracked_record
from cogs.rankings.stats import Rank, Stats
from cogs.rankings.winners import winners_message
from db.changes import Changes
from db.games import players, races
from db.results import openers, results, seasons, skills, summaries, totals
from db.results.leaderboard import Leaderboard
from db.results.results import ExportedResult
from engine.ids import UserId
from engine.ranking import Ladder, Order, Period, Table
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


class Rankings(Cog, DataKeeper):
    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self._bot, self._database = bot, bot.database
        self.ladders = Ladders(bot)
        self.pruning = Pruning(bot)

    async def leaderboard(
        self, caller: Caller, table: Table, page_number: int = 1, season: int | None = None
    ) -> Ranking:
        """Of the running season, unless another is given."""
        if caller.scope.personal:
            raise Refused(Text("Leaderboards belong to servers. Here, `/stats` shows your own record."))
        running = (await self._bot.settings.get(caller.scope)).season
        season = running if season is None else season
        _require_showable(table, season, running)
        rules = self.ladders.rules_on(table.ladder)
        if table.hard and not rules.variant.takes_hard_mode:
            raise Refused(Text("That game has no hard mode, since it has several words. Leave out `hard`."))
        await self._bot.games.follow_rename(caller)
        leaderboard = await self._leaderboard(caller.scope, table, season, caller.now)
        page, standings = await leaderboard.page(page_number)
        own = await leaderboard.standing(caller.user_id)
        return Ranking(table, season, rules, page, standings, own, season < running)

    async def announce_winners(self, scope: Scope, season: int) -> Message | None:
        """Posts them in the recap's channel. If that cannot be done, it gives the message to show instead."""
        settings = await self._bot.settings.get(scope)
        own_ladder = Ladder.ALL if settings.ladder is Ladder.NYT else settings.ladder
        rankings = []
        for ladder in dict.fromkeys([settings.ladder, own_ladder, Ladder.NYT]):
            table = Table.usual(ladder)
            page, standings = await (await self._leaderboard(scope, table, season, clock.now())).page(1)
            if standings:
                rankings.append(Ranking(table, season, self.ladders.rules_on(ladder), page, standings, None))
        if not rankings:
            return None
        message = winners_message(season, rankings, self._bot.viewers.speaking(settings.language))
        if settings.recap is None:
            return message
        nonce = f"season {season} of {scope.owner_id}"
        delivery = await self._bot.outbox.post(settings.recap.channel_id, message, nonce=nonce)
        return None if isinstance(delivery, Sent) else message

    async def stats(self, caller: Caller, user_id: UserId, name: str) -> Stats:
        scope, database = caller.scope, self._database
        settings = await self._bot.settings.get(scope)
        is_own = user_id == caller.user_id
        # Another's habit would put letters to the first row of the squares that they share.
        favourites = await openers.favourites(database, scope, user_id, caller.now) if is_own else []
        recent = await skills.latest(database, scope, user_id, caller.now)
        stats = Stats(
            name,
            await solo_record(database, scope, user_id),
            await self._bot.streaks.record_of(scope, user_id, caller.now),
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
        table, season = Table.usual(ladder), (await self._bot.settings.get(caller.scope)).season
        leaderboard = await self._leaderboard(caller.scope, table, season, caller.now)
        standing = await leaderboard.standing(user_id)
        return Rank(table, standing, await leaderboard.size()) if standing else None

    async def picture(self, stats: Stats, viewer: Viewer) -> File | None:
        if not has_chart(stats, viewer):
            return None
        return stats_picture(await draw_in_thread(draw_stats, stats_chart(stats, viewer)), stats, viewer)

    async def _leaderboard(self, scope: Scope, table: Table, season: int, now: int) -> Leaderboard:
        bot, ladder = self._bot, table.ladder
        today = (await bot.settings.get(scope)).calendar.today(now)
        alive_from = today
        if isinstance(ladder, Ladder) and ladder.one_a_day:
            alive_from = await bot.streaks.alive_from(scope, now, ladder)
        return Leaderboard(
            self._database, scope, season, today, table, self.ladders.rules_on(ladder).par, alive_from
        )

    async def export_results(self, scope: Scope) -> File:
        cells = partial(_cells, blocked=(await self._bot.settings.get(scope)).blocked)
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
        await self._bot.ledger.clear(changes, scope, user_id)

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
