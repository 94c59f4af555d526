"""Whether a player may see or play a game, and what to tell them if not."""

from cachetools import LRUCache

from bot.caller import Caller
from bot.games.editor import Editor
from bot.games.games import Games
from bot.state.settings import SettingsStore
from bot.ui.notices import PLAY, Refused
from bot.ui.text.catalogue import Text
from engine.board import Board
from engine.ids import GameId, UserId
from engine.scope import Scope

NO_GAME = Text("You have no game here. Start one with `/wordle` or `/daily`.")
GAME_OVER = Text("That game is over. `/wordle` shows your open game, or starts one.")

_TOLD_IN_MEMORY = 2000
_TOLD_AGAIN_AFTER_SECONDS = 7 * 24 * 3600


class Access:
    def __init__(self, games: Games, settings: SettingsStore) -> None:
        self._games, self._settings = games, settings
        self._told_of_missing_bot: LRUCache[tuple[Scope, UserId], int] = LRUCache(_TOLD_IN_MEMORY)

    async def own_board(self, editor: Editor, game_id: GameId) -> Board:
        """One of the caller's games, open or not, locked for them to change."""
        board = await editor.lock_and_load(game_id)
        if board is None:
            raise Refused(NO_GAME, PLAY)
        self._games.mode_of(board.puzzle).require_seat(editor.caller, board)
        _require_same_scope(editor.caller, board)
        return board

    async def require_playable(self, caller: Caller, board: Board) -> None:
        """Refuses unless the board can be played here and now."""
        mode = self._games.mode_of(board.puzzle)
        if board.game.over:
            raise Refused(GAME_OVER, PLAY)
        if refusal := mode.wrong_place(caller, board):
            raise refusal
        await self._settings.require_game_channel(caller, private=mode.is_private(board.puzzle))

    async def require_may_post(self, caller: Caller, *, may_post: bool) -> None:
        """The bot posts for nobody where they could not post themselves."""
        if not may_post:
            raise Refused(
                Text("You cannot post in this channel. Use `/review` in another, and share from there.")
            )
        await self._settings.require_game_channel(caller, private=True)

    async def allows_public_games(self, caller: Caller) -> bool:
        settings = await self._settings.get(caller.scope)
        return settings.allows_game_in((caller.channel_id, caller.parent_id), private=False)

    def claim_word_of_missing_bot(self, caller: Caller) -> bool:
        """Whether a board may say, unasked, that the server lacks the bot. Each player hears it seldom."""
        player = caller.scope, caller.user_id
        if caller.now < self._told_of_missing_bot.get(player, 0) + _TOLD_AGAIN_AFTER_SECONDS:
            return False
        self._told_of_missing_bot[player] = caller.now
        return True

    async def invitation(self, caller: Caller) -> Refused | None:
        """To a game in the caller's channel that would take them."""
        for mode in self._games.modes:
            if invitation := await mode.invitation_for(caller):
                return invitation
        return None

    def why_no_game(self, caller: Caller, boards: list[Board]) -> Refused:
        """For a caller none of whose games can be played here."""
        for board in boards:
            if not board.game.over and (
                refusal := self._games.mode_of(board.puzzle).wrong_place(caller, board)
            ):
                return refusal
        return Refused(NO_GAME, PLAY)


def _require_same_scope(caller: Caller, board: Board) -> None:
    """A board's buttons outlast its server's adding or removing Guildle."""
    if board.puzzle.scope.personal and not caller.scope.personal:
        text = Text("That game began before this server added me. It carries on in a DM with me.")
        raise Refused(text, PLAY)
    if caller.is_visit and not board.puzzle.scope.personal:
        raise Refused(Text("That game belongs to this server, which has removed me."), PLAY)
