"""Plays a word, whether it came from the chat, `/guess`, a form or a button."""

from typing import NamedTuple

from bot.caller import Caller
from bot.games.editor import Editor
from bot.games.games import Games
from bot.state.pack_store import PackStore
from bot.state.settings import SettingsStore
from bot.ui.notices import GAME_OVER, NO_GAME, PLAY, Refused
from bot.ui.text.catalogue import Text
from db.changes import Changes
from db.database import RepeatedEvent
from db.games import games
from db.games.seats import Seat
from engine.board import Board
from engine.game import Game
from engine.rejections import Rejection
from engine.routing import Candidate


class Shown(NamedTuple):
    """A board to show: after a guess, or as it stands."""

    board: Board
    note: Text | None = None  # such as why an option was not followed


class Rejected(NamedTuple):
    """A word that used no turn."""

    board: Board
    rejection: Rejection


class Guessing:
    def __init__(self, games: Games, settings: SettingsStore, pack_store: PackStore) -> None:
        self._games, self._settings, self._pack_store = games, settings, pack_store

    async def play(
        self, editor: Editor, board: Board, text: str, rows_seen: int | None = None
    ) -> Shown | Rejected:
        """Uses a turn, or says why the word does not. `board` comes from `Editor.own_board`."""
        caller, mode = editor.caller, self._games.mode_of(board.puzzle)
        is_older_than_game = caller.event_id < board.id
        if is_older_than_game or caller.event_id in board.events:
            raise RepeatedEvent
        await self.require_playable(caller, board)
        word = board.game.rules.word_in(text)
        game = board.game.play(word, [word] if await self.knows_word(board, text) else [])
        if not isinstance(game, Game):
            return Rejected(board, game)
        if objection := mode.objection_to(caller, board, word, rows_seen):
            return Rejected(board, objection)
        board = board.after_guess(game, caller.event_id, caller.user_id, caller.now)
        changes = Changes(games.add_last_guess(board))
        board = await editor.store_guess(mode.after_guess(board, changes), changes)
        self._games.dispatch("guess", board)
        return Shown(board)

    async def require_playable(self, caller: Caller, board: Board) -> None:
        """Refuses unless the board can be played here and now."""
        mode = self._games.mode_of(board.puzzle)
        if board.game.over:
            raise Refused(GAME_OVER, PLAY)
        if refusal := mode.wrong_place(caller, board):
            raise refusal
        await self._settings.require_game_channel(caller, private=mode.is_private(board.puzzle))

    async def knows_word(self, board: Board, text: str) -> bool:
        """Whether the game's lists have the word. It never looks at the answer."""
        rules = board.game.rules
        word = rules.word_in(text)
        if word in rules.dictionary:
            return True
        settings = await self._settings.get(board.puzzle.scope)
        return rules.fits(word) and await self._pack_store.guesses.include(settings, board.puzzle, word)

    async def takes_any_letters(self, board: Board) -> bool:
        settings = await self._settings.get(board.puzzle.scope)
        return await self._pack_store.guesses.are_any_letters(settings, board.puzzle)

    async def candidates(self, editor: Editor, text: str) -> list[Candidate]:
        """Describes the caller's games for `engine.routing` to choose from, with their latest first."""
        caller, candidates = editor.caller, []
        for seat in editor.seats:
            board = await self._games.load(seat.game_id, caller.now)
            if board and board.puzzle.mode in self._games.modes:  # its extension may be unloaded
                if caller.event_id in board.events:
                    raise RepeatedEvent
                candidates.append(await self._candidate(caller, seat, board, text))
        return candidates

    async def _candidate(self, caller: Caller, seat: Seat, board: Board, text: str) -> Candidate:
        mode, is_open = self._games.mode_of(board.puzzle), board.is_open(caller.now)
        is_in_reach = mode.wrong_place(caller, board) is None
        return Candidate(
            board=board,
            is_open=is_open,
            is_here=is_in_reach if caller.in_dm else seat.channel_id == caller.channel_id,
            is_playable=is_open and is_in_reach,
            is_private=mode.is_hidden_from(board.puzzle, caller),
            is_competitive=mode.is_competitive,
            idle_seconds=caller.now - max(seat.chosen_at, board.guessed_at),
            fits=board.game.rules.may_be_meant_by(text),
            knows_word=await self.knows_word(board, text),
            takes_any_letters=await self.takes_any_letters(board),
        )

    async def invitation(self, caller: Caller) -> Refused | None:
        """Invites a caller to a game in their channel that would take their word."""
        for mode in self._games.modes.values():
            if invitation := await mode.invitation_for(caller):
                return invitation
        return None

    async def why_no_game(self, caller: Caller, candidates: list[Candidate]) -> Refused:
        """Tells a caller none of whose games can be played here what to do instead."""
        if invitation := await self.invitation(caller):
            return invitation
        for game in candidates:
            mode = self._games.mode_of(game.board.puzzle)
            if game.is_open and (refusal := mode.wrong_place(caller, game.board)):
                return refusal
        return Refused(NO_GAME, PLAY)
