"""What a player can do to a game other than guess: look at it, change its options, give it up."""

from bot.caller import Caller
from bot.games.access import GAME_OVER, NO_GAME, Access
from bot.games.editor import Editor
from bot.games.games import Games
from bot.games.guessing import Guessing
from bot.games.routing import route_command
from bot.games.verdicts import Shown
from bot.state.settings import SettingsStore
from bot.ui import actions
from bot.ui.notices import PLAY, Notice, Offer, Refused, confirmation
from bot.ui.text.catalogue import Text
from db.changes import Changes
from db.games import games, puzzles
from engine.board import Board, Puzzle
from engine.game import Ending
from engine.ids import GameId

_OPTIONS_FIXED = Text("Options are fixed after the first guess. Finish or `/giveup` first.")
_SHARED_OPTIONS_FIXED = Text("Options are fixed after the first guess. Finish this game first.")
_NO_HARD_MODE = Text("-# Hard mode is only for games with one word.")


class Controls:
    def __init__(self, games: Games, access: Access, guessing: Guessing, settings: SettingsStore) -> None:
        self._games, self._access, self._guessing, self._settings = games, access, guessing, settings

    async def own_board(self, caller: Caller, game_id: GameId) -> Board:
        """It changes nothing, since the form or question that follows may be dismissed."""
        async with self._games.edit(caller) as editor:
            return await self._access.own_board(editor, game_id)

    async def board_here(self, caller: Caller) -> Board:
        """The caller's latest public game in this channel or, failing that, their latest anywhere."""
        async with self._games.edit(caller) as editor:
            candidates = await self._guessing.candidates(editor)
            here = [game for game in candidates if game.is_here and not game.is_hidden]
            if not candidates:
                raise Refused(NO_GAME, PLAY)
            return await self._access.own_board(editor, (here or candidates)[0].board.id)

    async def set_hard(self, caller: Caller, game_id: GameId, hard: bool) -> Shown:
        async with self._games.edit(caller) as editor:
            board = await self._access.own_board(editor, game_id)
            await self._access.require_playable(caller, board)
            return await self.resume(editor, board, hard)

    async def resume(
        self, editor: Editor, board: Board, hard: bool | None, puzzle: Puzzle | None = None
    ) -> Shown:
        """Turns to an open game. Until its first guess, hard mode and its puzzle can be changed."""
        if board.game.guesses:
            if hard and not board.game.rules.variant.takes_hard_mode:
                return Shown(await editor.turn_to(board), _NO_HARD_MODE)
            if hard in (None, board.game.hard):
                return Shown(await editor.turn_to(board))
            return await self.resume_unchanged(editor, board)
        changes = Changes(puzzles.replace_answers(puzzle)) if puzzle else Changes()
        puzzle = puzzle or board.puzzle
        required = (await self._settings.get(puzzle.scope)).hard
        wanted = required or (board.game.hard if hard is None else hard)
        board = board._replace(puzzle=puzzle, game=puzzle.new_game(hard=wanted))
        changes.add(games.set_hard(board))
        return started(await editor.turn_to(board, changes), hard, wanted_hard=wanted)

    async def resume_unchanged(self, editor: Editor, board: Board) -> Shown:
        """Turns to a game that is under way, and says why it does not take the options."""
        note = _SHARED_OPTIONS_FIXED if len(board.players) > 1 else _OPTIONS_FIXED
        return Shown(await editor.turn_to(board), note)

    async def ask_to_give_up(self, caller: Caller, game_id: GameId | None = None) -> Notice:
        """About that game, or else the one that `/guess` would go to."""
        board = await self.own_board(caller, game_id or await self._latest_playable(caller))
        await self._access.require_playable(caller, board)
        mode = self._games.mode_of(board.puzzle)
        mode.require_may_give_up(board)
        title = await mode.title(board.puzzle)
        if mode.ladder:
            question = Text("**{game}**: give up? It counts as a loss.", game=title)
        else:
            question = Text("**{game}**: give up?", game=title)
        keep_playing = Offer(Text("Keep playing"), actions.CANCEL.on())
        return confirmation(question, Text("Give up"), actions.GIVE_UP.on(board.id), keep_playing)

    async def give_up(self, caller: Caller, game_id: GameId) -> Board:
        async with self._games.edit(caller) as editor:
            board = await self._access.own_board(editor, game_id)
            await self._access.require_playable(caller, board)
            self._games.mode_of(board.puzzle).require_may_give_up(board)
            return await editor.turn_to(board._replace(game=board.game.ended(Ending.GAVE_UP)))

    async def _latest_playable(self, caller: Caller) -> GameId:
        async with self._games.edit(caller) as editor:
            candidates = await self._guessing.candidates(editor)
        if route := route_command(candidates):
            return route.game.board.id
        if candidates and not any(game.is_open for game in candidates):
            raise Refused(GAME_OVER, PLAY)
        raise self._access.why_no_game(caller, [game.board for game in candidates])


def started(board: Board, asked_hard: bool | None, *, wanted_hard: bool = False) -> Shown:
    """A board with no guess yet, which says so if it is not in the mode that was asked for.

    Hard mode is also `wanted` by a server that requires it, and by a player who prefers it.
    """
    if wanted_hard and not board.game.hard:
        return Shown(board, _NO_HARD_MODE)
    if asked_hard is False and board.game.hard:
        return Shown(board, Text("This server requires hard mode."))
    return Shown(board)
