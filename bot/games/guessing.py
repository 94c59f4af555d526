"""Plays a word, whether it came from the chat, `/guess`, a form or a button."""

from collections.abc import Callable

from bot.caller import Caller
from bot.games.access import Access
from bot.games.editor import Editor
from bot.games.games import Games
from bot.games.live_boards import LiveBoards
from bot.games.routing import Candidate, Route, candidates_of, likely_meant, route_sent_word
from bot.games.verdicts import AlreadyOver, Question, Rejected, Shown, Verdict, word_for
from bot.state.settings import SettingsStore
from bot.state.shelf import Shelf
from db.changes import Changes
from db.database import RepeatedEvent
from db.games import games
from engine.board import Board
from engine.game import Game
from engine.ids import GameId
from engine.spelling import strip_formatting


class Guessing:
    def __init__(
        self, games: Games, access: Access, live_boards: LiveBoards, settings: SettingsStore, shelf: Shelf
    ) -> None:
        self._games, self._access, self._live_boards = games, access, live_boards
        self._settings, self._shelf = settings, shelf
        self._listeners: list[Callable[[Caller, Board], None]] = []

    def on_guess(self, listener: Callable[[Caller, Board], None]) -> None:
        """It is told of each guess once that is stored."""
        self._listeners.append(listener)

    async def in_game(
        self, caller: Caller, game_id: GameId, text: str, rows_seen: int | None = None
    ) -> Verdict:
        """A word from a form or a button, which names its game."""
        async with self._games.edit(caller) as editor:
            return await self._play_unless_over(editor, game_id, text, rows_seen)

    async def from_command(self, caller: Caller, text: str) -> Verdict:
        """A word from `/guess`, which names no game."""
        async with self._games.edit(caller) as editor:
            candidates = await self.candidates(editor)
            route, candidates = route_sent_word(candidates, text), likely_meant(candidates, text)
            if route and not route.is_doubtful:
                return await self._play_unless_over(editor, route.game.board.id, text)
            ended = await _latest_if_over(editor, candidates)
            if ended and is_last_word(ended, text):  # it was sent again, and may be a private game's answer
                return AlreadyOver(ended)
            if route:
                return _ask(route, text, ended)
            if invitation := await self._access.invitation(caller):
                raise invitation
            if ended:
                return AlreadyOver(ended)
            raise self._access.why_no_game(caller, [game.board for game in candidates])

    async def play(
        self, editor: Editor, board: Board, text: str, rows_seen: int | None = None
    ) -> Shown | Rejected:
        """The one place where a turn is used. `board` comes from `Access.own_board`."""
        caller, mode, rules = editor.caller, self._games.mode_of(board.puzzle), board.game.rules
        if caller.event_id in board.events or caller.event_id < board.id:  # or it is older than the game
            raise RepeatedEvent
        await self._access.require_playable(caller, board)
        word = strip_formatting(text, rules.language)
        game = board.game.play(word, [word] if await self.is_known(board, word) else [])
        if not isinstance(game, Game):
            # A typo is a try at this game. What could be no guess at all leaves the player where they were.
            return Rejected(await editor.turn_to_unshown(board) if rules.fits(word) else board, game)
        if objection := mode.objection_to(caller, board, word, rows_seen):
            return Rejected(await editor.turn_to_unshown(board), objection)
        board = board.after_guess(game, caller.event_id, caller.user_id, caller.now)
        changes = Changes(games.add_last_guess(board))
        board = await editor.store_guess(mode.after_guess(board, changes), changes)
        for listener in self._listeners:
            listener(caller, board)
        return Shown(board)

    async def candidates(self, editor: Editor) -> list[Candidate]:
        return await candidates_of(editor, self._games, self._live_boards)

    async def is_known(self, board: Board, word: str) -> bool:
        """By the lists alone, never by the answer. Only a word outside the dictionary needs the pack."""
        if word in board.game.rules.dictionary:
            return True
        if not board.game.rules.fits(word):  # although the pack may have it
            return False
        puzzle = board.puzzle
        return puzzle.any_letters or await self._shelf.guesses.include(
            await self._settings.get(puzzle.scope), puzzle, word
        )

    async def _play_unless_over(
        self, editor: Editor, game_id: GameId, text: str, rows_seen: int | None = None
    ) -> Verdict:
        board = await self._access.own_board(editor, game_id)
        return AlreadyOver(board) if board.game.over else await self.play(editor, board, text, rows_seen)


def is_last_word(board: Board, text: str) -> bool:
    return board.game.rules.read_word(text) in board.game.words[-1:]


async def _latest_if_over(editor: Editor, candidates: list[Candidate]) -> Board | None:
    if not candidates or candidates[0].is_open:
        return None
    board = await editor.lock_and_load(candidates[0].board.id)
    return board if board and board.game.over else None


def _ask(route: Route, text: str, ended: Board | None) -> Verdict:
    """Only about the games that could take the word. If none could, it says why."""
    fitting = [board for board in route.choices if board.game.rules.read_word(text)]
    board = fitting[0] if fitting else route.game.board
    word = strip_formatting(text, board.game.rules.language)
    question = Question(word_for(text, fitting), fitting) if fitting else None
    if ended:
        return AlreadyOver(ended, question)
    if question:
        return question
    rejection = board.game.objection_to(word)
    assert rejection
    return Rejected(board, rejection)
