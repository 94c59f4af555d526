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
        return Text("Wordle")

    def buttons_after(self, board: Board, reader: Reader) -> tuple[Button, ...]:
        again = Button(reader.viewer.say("Play again"), PLAY_AGAIN.on(board.id), "primary")
        return again, *super().buttons_after(board, reader)

    async def start(self, caller: Caller, *, hard: bool | None = None, pack_name: str | None = None) -> Shown:
        """A new game, or the caller's open one. Options change a game until its first guess."""
        core = self._core
        async with core.games.edit(caller) as editor:
            settings = await core.settings.require_game_channel(caller, private=False)
            pack = await core.shelf.choose(settings, pack_name)
            board = await editor.open_game_in(self)
            if board is None:
                return started(await self._create(editor, settings, pack, hard), hard)
            if pack_name is None or pack.name == board.puzzle.pack:
                return await core.controls.resume(editor, board, hard)
            puzzle = await core.shelf.draw(caller, settings, self.name, pack=pack, can_rank=True)
            return await core.controls.resume(editor, board, hard, replace(puzzle, id=board.puzzle.id))

    async def play_again(self, caller: Caller, game_id: GameId) -> Shown:
        """Another game with the options of that one, unless the caller has one open."""
        core = self._core
        async with core.games.edit(caller) as editor:
            last = await core.access.own_board(editor, game_id)
            settings = await core.settings.require_game_channel(caller, private=False)
            if board := await editor.open_game_in(self):
                return Shown(await editor.turn_to(board))
            own_pack = None if last.puzzle.ranked else await core.shelf.find(settings, last.puzzle.pack)
            pack = own_pack or await core.shelf.choose(settings)
            return started(await self._create(editor, settings, pack, last.game.hard), last.game.hard)

    async def _create(self, editor: Editor, settings: ScopeSettings, pack: Pack, hard: bool | None) -> Board:
        puzzle = await self._core.shelf.draw(editor.caller, settings, self.name, pack=pack, can_rank=True)
        hard = await self._core.preferences.hard_mode(editor.caller.user_id, settings, hard)
        return await editor.start(puzzle, Changes(puzzles.add(puzzle)), hard=hard, season=settings.season)

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        changes.add(*puzzles.erase_own(user_id, self.name))
