"""Starts a player's own game."""

from dataclasses import replace

from bot.caller import Caller
from bot.play.controls import started
from bot.play.core import Core
from bot.play.editor import Editor
from bot.play.mode import Mode
from bot.play.verdicts import Shown
from bot.render.actions import Action
from bot.render.message import Button
from bot.render.reader import Reader
from bot.text.catalogue import Text
from db import puzzles
from db.changes import Changes
from engine.board import Board, Puzzle
from engine.ids import GameId, UserId
from engine.packs import Pack
from engine.ranking import Ladder
from engine.settings import ScopeSettings

PLAY_AGAIN = Action("again")


class FreePlay(Mode):
    name = "free"
    ladder = Ladder.FREE

    def __init__(self, core: Core) -> None:
        self._core = core

    async def title(self, puzzle: Puzzle) -> Text:
        return Text("Private Wordle") if puzzle.private else Text("Wordle")

    def buttons_after(self, board: Board, reader: Reader) -> tuple[Button, ...]:
        again = Button(reader.viewer.say("Play again"), PLAY_AGAIN.on(board.id), "primary")
        return again, *super().buttons_after(board, reader)

    async def start(
        self,
        caller: Caller,
        *,
        hard: bool | None = None,
        pack_name: str | None = None,
        private: bool | None = None,
    ) -> Shown:
        """A new game, or the caller's open one. Its mode and pack can change until its first guess."""
        core = self._core
        async with core.games.edit(caller) as editor:
            board = await editor.open_game_in(self)
            if private is None:
                private = board is not None and board.puzzle.private
            settings = await core.settings.require_game_channel(caller, private=private)
            pack = await core.shelf.choose(settings, pack_name)
            if board is None:
                return started(await self._create(editor, settings, pack, hard, private=private), hard)
            if private != board.puzzle.private:
                board = await self._set_private(editor, board, private)
            if pack_name is None or pack.name == board.puzzle.pack:
                return await core.controls.resume(editor, board, hard)
            puzzle = await core.shelf.draw(caller, settings, self.name, pack=pack, can_rank=True)
            return await core.controls.resume(
                editor, board, hard, replace(puzzle, id=board.puzzle.id, private=private)
            )

    async def play_again(self, caller: Caller, game_id: GameId) -> Shown:
        """Another game with the options of that one, unless the caller has one open."""
        core = self._core
        async with core.games.edit(caller) as editor:
            last = await core.access.own_board(editor, game_id)
            if board := await editor.open_game_in(self):
                await core.access.require_playable(caller, board)
                return Shown(await editor.turn_to(board))
            hard, private = last.game.hard, last.puzzle.private
            settings = await core.settings.require_game_channel(caller, private=private)
            own_pack = None if last.puzzle.ranked else await core.shelf.find(settings, last.puzzle.pack)
            pack = own_pack or await core.shelf.choose(settings)
            return started(await self._create(editor, settings, pack, hard, private=private), hard)

    async def _create(
        self, editor: Editor, settings: ScopeSettings, pack: Pack, hard: bool | None, *, private: bool
    ) -> Board:
        puzzle = await self._core.shelf.draw(editor.caller, settings, self.name, pack=pack, can_rank=True)
        puzzle = replace(puzzle, private=private)
        hard = await self._core.preferences.hard_mode(editor.caller.user_id, settings, hard)
        return await editor.start(puzzle, Changes(puzzles.add(puzzle)), hard=hard, season=settings.season)

    async def _set_private(self, editor: Editor, board: Board, private: bool) -> Board:
        puzzle = replace(board.puzzle, private=private)
        board = await editor.turn_to(board._replace(puzzle=puzzle), Changes(puzzles.set_private(puzzle)))
        if private and not editor.caller.in_dm:
            self._core.live_boards.withdraw(board.id)
        return board

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        changes.add(*puzzles.erase_own(user_id, self.name))
