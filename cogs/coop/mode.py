"""Starts, joins and ends a channel's shared board."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from bot.caller import Caller
from bot.client import Guildle
from bot.delivery.outcome import Undelivered
from bot.games.editor import Editor
from bot.games.guessing import Shown
from bot.games.mode import GameFinished, Mode
from bot.games.options import Options, Setup
from bot.games.other_games import with_other_games
from bot.games.presenter import fitted
from bot.state.timers import RETRY_SECONDS
from bot.ui.actions import Action
from bot.ui.answers import is_blocked
from bot.ui.board import why_not_to_type
from bot.ui.fitting import Layout
from bot.ui.message import Message
from bot.ui.notices import GAME_OVER, PLAY, Refused
from bot.ui.reader import Reader
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import channel_link
from bot.ui.text.viewer import Viewer
from cogs.coop import messages
from db.changes import Changes
from db.games import coops, players, puzzles
from db.timers import timers
from engine.board import Board, Puzzle
from engine.game import Ending
from engine.ids import SERIAL_BITS, GameId, MessageId, PuzzleId, ServerId
from engine.rejections import Overtaken
from engine.settings import ScopeSettings

PLAY_ANOTHER = Action("anothercoop")
MAX_CREW = 20
TIME_OUT_SECONDS = 30 * 60
_POSTING_TIME = 10_000 << SERIAL_BITS  # how long a board may take to appear: ten seconds, as a span of ids
_COOPS_IN_MEMORY = 1000


class _Showing(NamedTuple):
    rows: int
    first_shown_by: int  # the id of the message; until there is one, of a moment by which it is overdue


class Coop(Mode):
    name = "coop"
    shared = True

    def __init__(self, bot: Guildle) -> None:
        self._bot, self._database = bot, bot.database
        self._setup = Setup(bot, self.name)
        self._showings: LRUCache[GameId, _Showing] = LRUCache(_COOPS_IN_MEMORY)

    async def title(self, puzzle: Puzzle) -> Text:
        return messages.TITLE

    async def draw(self, board: Board, reader: Reader) -> Message:
        how_to_guess = why_not_to_type(reader)
        if reader.access.is_absent:
            how_to_guess = reader.viewer.say("Press Join, and then Guess.")
        message = await self._draw(board, reader.viewer, reader.layout, how_to_guess)
        return with_other_games(
            message, board, PLAY_ANOTHER.on(), reader.viewer, self._bot.packs.language(reader.settings)
        )

    async def _draw(
        self, board: Board, viewer: Viewer, layout: Layout, how_to_guess: str | None = None
    ) -> Message:
        names = await players.names_on(self._database, board.puzzle.id)
        return messages.coop_board(board, names, self._bot.words.default_pack, how_to_guess, viewer, layout)

    # Joining and leaving

    async def start(self, caller: Caller, options: Options) -> Shown:
        """Starts a co-op, or joins the channel's, which takes the options until its first guess."""
        async with Editor(self._bot.games, caller) as editor:
            settings = await self._bot.settings.require_game_channel(caller, private=False)
            if board := await self._open_here(editor):
                return await self._setup.resume(editor, settings, _with_player(board, caller), options)
            return await self._create(editor, settings, options)

    async def play_again(self, caller: Caller, hard: bool, game_id: GameId | None) -> Shown:
        """Starts a co-op with the options of a finished one, if its button names it."""
        last = await self._bot.games.load(game_id) if game_id else None
        return await self.start_another(
            caller, await self._setup.options_to_repeat(caller, last) if last else Options(hard)
        )

    async def start_another(self, caller: Caller, options: Options) -> Shown:
        """Starts a co-op from a finished board, or joins the channel's open one, which stays as it is."""
        async with Editor(self._bot.games, caller) as editor:
            settings = await self._bot.settings.require_game_channel(caller, private=False)
            if board := await self._open_here(editor):
                return Shown(await editor.make_latest(_with_player(board, caller)))
            return await self._create(editor, settings, options)

    async def _open_here(self, editor: Editor) -> Board | None:
        await editor.hold_channel(editor.caller.channel_id)
        game_id = await coops.open_in(self._database, editor.caller.channel_id)
        board = await editor.lock_and_load(game_id) if game_id else None
        return board if board and not board.game.over else None

    async def _create(self, editor: Editor, settings: ScopeSettings, options: Options) -> Shown:
        caller = editor.caller
        closes_at = caller.now + TIME_OUT_SECONDS
        puzzle = await self._setup.draw(caller, settings, options)
        puzzle = replace(puzzle, closes_at=closes_at, channel_id=caller.channel_id)
        changes = Changes(puzzles.add(puzzle), coops.add(caller.channel_id, puzzle.id))
        self._bot.timers.schedule(changes, self.name, puzzle.id, puzzle.scope, closes_at)
        return await self._setup.start(editor, settings, puzzle, changes, options.hard)

    async def join(self, caller: Caller, game_id: GameId) -> Board:
        async with Editor(self._bot.games, caller) as editor:
            board = await _load_open(editor, game_id)
            await self._bot.guessing.require_playable(caller, board)
            return await editor.make_latest(_with_player(board, caller))

    async def leave(self, caller: Caller, game_id: GameId) -> Board:
        async with Editor(self._bot.games, caller) as editor:
            board = await _load_open(editor, game_id)
            if caller.user_id not in board.players:
                raise Refused(Text("You are not in this co-op."))
            return await editor.leave(board)

    # Who may play

    def require_seat(self, caller: Caller, board: Board) -> None:
        """Refuses those who have not joined. A finished game also belongs to guessers who left it."""
        if caller.user_id not in board.players and not board.game.over:
            raise messages.join_first(board.id)
        if caller.user_id not in board.authors:
            super().require_seat(caller, board)

    def wrong_place(self, caller: Caller, board: Board) -> Refused | None:
        home = board.puzzle.channel_id
        if home is None or home == caller.channel_id:
            return None
        text = Text(
            "Your co-op is in {channel}. Guess there, or use `/wordle` here.", channel=channel_link(home)
        )
        return Refused(text)

    def require_may_give_up(self, board: Board) -> None:
        if len(board.players) > 1:
            raise Refused(Text("Others are playing this co-op too. Press Leave to step out."))

    async def invitation_for(self, caller: Caller) -> Refused | None:
        game_id = await coops.open_in(self._database, caller.channel_id)
        board = await self._bot.games.load(game_id) if game_id else None
        if board and board.is_open(caller.now) and caller.user_id not in board.players:
            return messages.join_first(board.id)
        return None

    # Moves

    def objection_to(
        self, caller: Caller, board: Board, word: str, rows_seen: int | None
    ) -> Overtaken | None:
        """Hands back a word that was sent before its author could see the latest row."""
        if not board.events:
            return None
        showing = self._showings.get(board.id) or _Showing(len(board.events), board.last_event)
        is_overtaken = caller.event_id < showing.first_shown_by or rows_seen not in (None, len(board.events))
        return Overtaken(word) if is_overtaken else None

    def after_guess(self, board: Board, changes: Changes) -> Board:
        closes_at = board.guessed_at + TIME_OUT_SECONDS
        changes.add(puzzles.set_closing(board.puzzle.id, closes_at))
        awaited = _Showing(len(board.events), board.last_event + _POSTING_TIME)
        changes.after_commit(lambda: self._showings.update({board.id: awaited}))
        return board._replace(puzzle=replace(board.puzzle, closes_at=closes_at))

    def after_showing(self, board: Board, message_id: MessageId | None) -> None:
        showing = self._showings.get(board.id)
        if showing and showing.rows == len(board.events):
            shown_by = max(message_id or 0, board.last_event)
            self._showings[board.id] = _Showing(showing.rows, min(shown_by, showing.first_shown_by))

    async def on_finish(self, event: GameFinished) -> None:
        puzzle_id = event.board.puzzle.id
        event.changes.add(coops.remove(puzzle_id))
        if event.board.game.ending is not Ending.OUT_OF_TIME:  # which is still to be announced
            event.changes.add(timers.cancel(self.name, puzzle_id))

    async def on_timer(self, puzzle_id: PuzzleId, now: int) -> int | None:
        """Ends a co-op that has timed out. Erasing one of its players also makes this run."""
        await self._bot.games.end_overdue(puzzle_id, now)
        board = await self._bot.games.load(GameId(puzzle_id))  # one event made both
        if board is None or board.puzzle.channel_id is None:
            return None
        channel_id, scope = board.puzzle.channel_id, board.puzzle.scope
        viewer = await self._bot.viewers.of_server(scope)
        blocked = (await self._bot.settings.get(scope)).blocked
        if board.game.over and is_blocked(board.revealed, blocked):  # which its finished board would print
            self._bot.live_boards.withdraw(board.id)
        elif self._bot.live_boards.newest(board.id):
            may_attach = self._bot.directory.can_attach_in(ServerId(scope.owner_id), channel_id)
            message = await fitted(board.game, partial(self._draw, board), viewer, may_attach=may_attach)
            await self._bot.live_boards.redraw(board, channel_id, message)
        if not board.game.over:
            return board.puzzle.closes_at
        # One that nobody played gets no notice, and nor does a server that has only the commands.
        was_abandoned = board.game.ending is Ending.OUT_OF_TIME and board.events
        if not (was_abandoned and self._bot.get_guild(scope.owner_id)):
            return None
        delivery = await self._bot.outbox.post(
            channel_id, messages.timed_out(board, blocked, viewer), nonce=puzzle_id
        )
        return now + RETRY_SECONDS if delivery is Undelivered.UNAVAILABLE else None


async def _load_open(editor: Editor, game_id: GameId) -> Board:
    board = await editor.lock_and_load(game_id)
    if board is None or board.game.over:
        raise Refused(GAME_OVER, PLAY)
    return board


def _with_player(board: Board, caller: Caller) -> Board:
    crew = tuple(sorted({*board.players, caller.user_id}))
    if len(crew) > MAX_CREW:
        raise Refused(Text("Sorry, that co-op is full."))
    return board._replace(players=crew)
