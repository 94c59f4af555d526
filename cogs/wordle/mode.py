"""Starts a player's own game."""

from dataclasses import replace

from bot.caller import Caller
from bot.client import Guildle
from bot.games.editor import Editor
from bot.games.guessing import Shown
from bot.games.members import as_member
from bot.games.mode import Mode
from bot.games.options import STILL_OPEN, Options, Setup
from bot.games.other_games import with_other_games
from bot.ui.actions import Action
from bot.ui.message import Button, Message
from bot.ui.reader import Reader
from bot.ui.text.catalogue import Text
from db.changes import Changes
from db.games import puzzles
from engine.board import Board, Puzzle
from engine.ids import GameId, UserId
from engine.ranking import Ladder
from engine.settings import ScopeSettings

PLAY_AGAIN, PLAY_ANOTHER = Action("again"), Action("another")


class FreePlay(Mode):
    name = "free"
    ladder = Ladder.FREE

    def __init__(self, bot: Guildle) -> None:
        self._bot, self._setup = bot, Setup(bot, self.name, can_rank=True)

    async def title(self, puzzle: Puzzle) -> Text:
        return Text("Private Wordle") if puzzle.private else Text("Wordle")

    def buttons_after(self, board: Board, reader: Reader) -> tuple[Button, ...]:
        again = Button(reader.viewer.say("Play again"), PLAY_AGAIN.on(board.id), "primary")
        return again, *super().buttons_after(board, reader)

    async def draw(self, board: Board, reader: Reader) -> Message:
        message = await super().draw(board, reader)
        if not board.game.over or board.puzzle.scope != reader.caller.scope:
            return message
        puzzle, servers = board.puzzle, self._bot.packs.language(reader.settings)
        # A ranked game's language was the server's, and changes with that.
        chosen = puzzle.rules.language if puzzle.rules.language.is_shipped and not puzzle.ranked else None
        return with_other_games(
            message, board, PLAY_ANOTHER.on(puzzle.private), reader.viewer, servers, chosen
        )

    async def start(
        self, caller: Caller, options: Options, *, pack_name: str | None = None, private: bool | None = None
    ) -> Shown:
        """Starts a game, or resumes the open one, which takes the options until its first guess."""
        bot = self._bot
        async with Editor(bot.games, caller) as editor:
            board = await editor.open_game_in(self)
            if private is None:
                private = board is not None and board.puzzle.private
            settings = await bot.settings.require_game_channel(caller, private=private)
            if pack_name is not None:
                options = options._replace(pack=await bot.packs.choose(settings, pack_name))
            if board is None:
                return await self._create(editor, settings, options, private=private)
            if private != board.puzzle.private:
                board = await self._set_private(editor, board, private)
            return await self._setup.resume(editor, settings, board, options)

    async def play_again(self, caller: Caller, game_id: GameId) -> Shown:
        """Starts a game with the options of one of the caller's finished games."""
        async with Editor(self._bot.games, caller) as editor:
            last = await editor.own_board(game_id)
        if last.puzzle.scope != caller.scope:
            caller = await as_member(self._bot, last.puzzle.scope, caller)
        options = await self._setup.options_to_repeat(caller, last)
        return await self.start_another(caller, options, private=last.puzzle.private)

    async def start_another(self, caller: Caller, options: Options, *, private: bool) -> Shown:
        """Starts a game from a finished board. An open game is shown instead, and stays as it is."""
        async with Editor(self._bot.games, caller) as editor:
            if board := await editor.open_game_in(self):
                await self._bot.guessing.require_playable(caller, board)
                return Shown(await editor.make_latest(board), STILL_OPEN)
            settings = await self._bot.settings.require_game_channel(caller, private=private)
            return await self._create(editor, settings, options, private=private)

    async def _create(
        self, editor: Editor, settings: ScopeSettings, options: Options, *, private: bool
    ) -> Shown:
        puzzle = replace(await self._setup.draw(editor.caller, settings, options), private=private)
        return await self._setup.start(editor, settings, puzzle, Changes(puzzles.add(puzzle)), options.hard)

    async def _set_private(self, editor: Editor, board: Board, private: bool) -> Board:
        puzzle = replace(board.puzzle, private=private)
        board = await editor.make_latest(board._replace(puzzle=puzzle), Changes(puzzles.set_private(puzzle)))
        if private and not editor.caller.in_dm:
            self._bot.live_boards.withdraw(board.id)
        return board

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        changes.add(*puzzles.erase_own(user_id, self.name))
