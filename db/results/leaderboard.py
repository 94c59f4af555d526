"""Ranks a scope's players from their totals."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from db.columns import scope_key
from db.database import Database
from db.results.totals import ladder_key
from engine.ids import UserId
from engine.paging import Page
from engine.ranking import IMAGINED_GAMES, Order, Table, Totals
from engine.scope import Scope

PAGE_SIZE = 10

_STREAK = """
    CASE WHEN t.streak_day < :streaks_alive_from THEN 0
         WHEN t.gap_day <= :streaks_alive_from THEN t.streak_since_gap
         ELSE t.streak END
"""
# Lower is better. A rating is a float in both databases, so that equal ones compare equal.
_SORT_KEYS = {
    Order.RATING: f"(t.score + CAST(:imagined_score AS DOUBLE PRECISION)) / (t.games + {IMAGINED_GAMES})",
    Order.POINTS: "-t.points",
    Order.STREAK: f"-({_STREAK})",
}
_TABLE = """
    totals t
    WHERE t.scope = :scope AND t.season = :season AND t.ladder = :ladder AND t.period = :period
      AND t.start = :start
"""


class Standing(NamedTuple):
    rank: int
    user_id: UserId
    name: str
    totals: Totals
    rating: float
    streak: int


class _Row(NamedTuple):
    sort_key: float
    user_id: UserId
    name: str
    games: int
    wins: int
    score: int
    points: int
    streak: int


@dataclass(frozen=True, slots=True)
class Leaderboard:
    """Counts who is ahead rather than using RANK(), which would sort the whole server for ten rows."""

    database: Database
    scope: Scope
    season: int
    today: date
    table: Table
    par: float
    streaks_alive_from: date = date.min  # a run of days that stops before this day has ended

    async def size(self) -> int:
        return int(await self.database.read_value(f"SELECT COUNT(*) FROM {_TABLE}", **self._values))

    async def page(self, number: int) -> tuple[Page, list[Standing]]:
        page = Page.of(number, await self.size(), PAGE_SIZE)
        order = "ORDER BY sort_key, t.games DESC, t.user_id LIMIT :most OFFSET :skip"
        rows = await self._rows(order, most=PAGE_SIZE, skip=page.start)
        rank_by_key: dict[float, int] = {}
        if rows and page.start:  # its first player may tie with some on the page before
            rank_by_key[rows[0].sort_key] = await self._rank(rows[0])
        for place, row in enumerate(rows, page.start + 1):
            rank_by_key.setdefault(row.sort_key, place)
        return page, [self._standing(rank_by_key[row.sort_key], row) for row in rows]

    async def standing(self, user_id: UserId) -> Standing | None:
        rows = await self._rows("AND t.user_id = :user", user=user_id)
        return self._standing(await self._rank(rows[0]), rows[0]) if rows else None

    async def _rank(self, row: _Row) -> int:
        ahead = f"SELECT COUNT(*) FROM {_TABLE} AND {_SORT_KEYS[self.table.order]} < :sort_key"
        return int(await self.database.read_value(ahead, sort_key=row.sort_key, **self._values)) + 1

    async def _rows(self, selection: str, **values: object) -> list[_Row]:
        return await self.database.read_as(
            _Row,
            f"""
            SELECT t.sort_key, t.user_id, p.name, t.games, t.wins, t.score, t.points, {_STREAK}
            FROM (SELECT t.*, {_SORT_KEYS[self.table.order]} AS sort_key FROM {_TABLE} {selection}) t
            JOIN players p ON p.scope = t.scope AND p.user_id = t.user_id
            ORDER BY t.sort_key, t.games DESC, t.user_id
            """,
            **self._values,
            **values,
        )

    @property
    def _values(self) -> dict[str, object]:
        return {
            "scope": scope_key(self.scope),
            "season": self.season,
            "ladder": ladder_key(self.table.ladder, hard=self.table.hard),
            "period": self.table.period.value,
            "start": self.table.period.start(self.today).isoformat(),
            "imagined_score": IMAGINED_GAMES * self.par,
            "streaks_alive_from": self.streaks_alive_from.isoformat(),
        }

    def _standing(self, rank: int, row: _Row) -> Standing:
        totals = Totals(row.games, row.wins, row.score, row.points)
        return Standing(rank, row.user_id, row.name, totals, totals.rating(self.par), row.streak)
