"""Turns a finished game into its players' results."""

from bot.state.pack_store import PackStore
from bot.state.result_store import ResultStore
from bot.state.settings import SettingsStore
from db.changes import Changes
from engine.board import Board, Puzzle
from engine.game import Ending
from engine.ranking import AnyLadder, Ladder, Result, SideLadder
from engine.rules import Rules


class GameResults:
    def __init__(
        self, result_store: ResultStore, settings: SettingsStore, pack_store: PackStore, usual: Rules
    ) -> None:
        self._result_store, self._settings, self._pack_store, self._usual = (
            result_store,
            settings,
            pack_store,
            usual,
        )

    async def record(self, changes: Changes, board: Board, modes_ladder: Ladder, now: int) -> None:
        """Adds the results of a game that has just ended to the write that ends it."""
        puzzle, game = board.puzzle, board.game
        ladder = await self._ladder_of(puzzle, modes_ladder)
        settings = await self._settings.get(puzzle.scope)
        # A game that its player walked away from is no part of a season that began since.
        season = board.season if game.ending is Ending.OUT_OF_TIME else settings.season
        day = puzzle.day or settings.calendar.today(now)
        is_ranked = puzzle.ranked and puzzle.rules.variant.can_rank
        for user_id in board.players:
            result = Result(
                puzzle.scope, user_id, ladder, season, day, game.outcome, is_ranked, game.hard, board.id
            )
            self._result_store.add(changes, result)

    async def _ladder_of(self, puzzle: Puzzle, modes_ladder: Ladder) -> AnyLadder:
        """A daily is the server's own game at any length, so a change of length breaks no streak."""
        if modes_ladder is not Ladder.FREE or await self._is_servers_own(puzzle):
            return modes_ladder
        return SideLadder(puzzle.rules.length, puzzle.rules.variant.name)

    async def _is_servers_own(self, puzzle: Puzzle) -> bool:
        """Whether `/wordle` alone gives such a game. A default pack may lack the usual length."""
        rules = puzzle.rules
        if rules.variant is not self._usual.variant:
            return False
        if rules.length == self._usual.length:
            return True
        if not puzzle.ranked:
            return False
        pack = await self._pack_store.find(await self._settings.get(puzzle.scope), puzzle.pack)
        if pack is None or self._usual.length in pack.sizes:
            return False
        return not puzzle.length_chosen or len(pack.sizes) == 1
