"""Scores a player's recent games for `/stats`, a few at a time, so that playing costs the coach nothing."""

import asyncio

from bot.caller import Caller
from cogs.coach.desk import Desk
from db.database import Database
from db.games import games
from db.results import skills
from db.results.skills import GameSkill
from engine.ids import GameId, UserId

GAMES_AT_ONCE = 10
_MOST_WAITING = 4


class CatchingUp:
    """It gives the desk one game at a time, so a review never waits behind more than that."""

    def __init__(self, database: Database, desk: Desk) -> None:
        self._database, self._desk = database, desk
        self._askers: set[UserId] = set()
        self._one_at_a_time = asyncio.Lock()

    async def score_games_of(self, user_id: UserId, caller: Caller) -> bool:
        """Whether any were scored. When the coach is busy, they wait for another `/stats`."""
        if caller.user_id in self._askers or len(self._askers) >= _MOST_WAITING:
            return False
        self._askers.add(caller.user_id)
        try:
            async with self._one_at_a_time:
                latest = await skills.latest(self._database, caller.scope, user_id, caller.now)
                unscored = [game.game_id for game in latest if game.skill is None][-GAMES_AT_ONCE:]
                scored = [await self._score(game_id) for game_id in unscored]
                if scored:
                    await self._database.write(*map(skills.save, scored))
                return bool(scored)
        finally:
            self._askers.remove(caller.user_id)

    async def _score(self, game_id: GameId) -> GameSkill:
        board = await games.load(self._database, game_id)  # it may have been erased meanwhile
        return GameSkill(game_id, await self._desk.skill(board) if board else None)
