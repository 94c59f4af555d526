"""The base of races and challenges, whose players enter from a public post and get private boards."""

from abc import abstractmethod
from functools import partial

from bot import clock
from bot.caller import Caller
from bot.client import Guildle
from bot.delivery.outcome import Delivery, Undelivered
from bot.games.editor import Editor
from bot.games.guessing import Shown
from bot.games.mode import Mode
from bot.games.options import Setup
from bot.locks import Locks
from bot.ui.message import Message
from bot.ui.notices import GAME_OVER, NO_GAME, PLAY, Refused
from bot.ui.text.catalogue import Text
from db.changes import Changes
from db.games import posts, puzzles
from engine.board import Puzzle
from engine.ids import ChannelId, MessageId, PuzzleId


class Contest(Mode):
    is_competitive = True

    def __init__(self, bot: Guildle) -> None:
        self._bot, self._database = bot, bot.database
        self._setup = Setup(bot, self.name, is_contest=True)
        self._drawing = Locks()

    @abstractmethod
    async def draw_post(self, puzzle: Puzzle, *, concluded: bool) -> Message:
        """Draws the public post, which must hold no letter of a guess until it is concluded."""

    @abstractmethod
    async def _admit(self, caller: Caller, puzzle: Puzzle, changes: Changes) -> tuple[Puzzle, int | None]:
        """Admits or refuses a player. Returns the puzzle, and the player's own deadline if they have one."""

    @abstractmethod
    async def on_timer(self, puzzle_id: PuzzleId, now: int) -> int | None:
        """Ends what is overdue and redraws the post. Returns when to look again."""

    def _open(self, puzzle: Puzzle) -> Changes:
        """Gives the changes that store a new puzzle with its post and timer."""
        assert puzzle.closes_at
        changes = Changes(puzzles.add(puzzle), posts.add(puzzle.id))
        self._bot.timers.schedule(changes, self.name, puzzle.id, puzzle.scope, puzzle.closes_at)
        return changes

    async def enter(self, editor: Editor, puzzle_id: PuzzleId, *, resume_only: bool = False) -> Shown:
        """Shows the caller's board, and makes it if they have none."""
        caller = editor.caller
        await editor.hold_channel(channel_of(await load_puzzle(self._bot, puzzle_id)))
        puzzle = await load_puzzle(self._bot, puzzle_id)  # its deadline may have moved during that wait
        if board := await editor.game_on(puzzle):
            return Shown(board if board.game.over else await editor.make_latest(board))
        if puzzle.is_closed(clock.now()):
            raise Refused(GAME_OVER, PLAY)
        if caller.user_id in await posts.marked_players(self._database, puzzle_id):
            raise Refused(Text("You have already played this word."))
        if resume_only:
            raise Refused(Text("Press Join first."))
        settings, changes = await self._bot.settings.require_game_channel(caller, private=True), Changes()
        puzzle, deadline = await self._admit(caller, puzzle, changes)
        changes.after_commit(partial(self._redraw_post_soon, puzzle_id))
        return await self._setup.start(editor, settings, puzzle, changes, None, closes_at=deadline)

    def _redraw_post_soon(self, puzzle_id: PuzzleId) -> None:
        self._bot.background.start(self._redraw_post(puzzle_id))

    async def _redraw_post(self, puzzle_id: PuzzleId) -> Delivery:
        async with self._drawing.of(puzzle_id):  # so that an older drawing never follows a newer
            post = await posts.load(self._database, puzzle_id)
            puzzle = await puzzles.load(self._database, puzzle_id)
            if puzzle is None or post is None or post.message_id is None:
                return Undelivered.REFUSED
            message = await self.draw_post(puzzle, concluded=post.concluded)
        return await self._bot.outbox.edit(channel_of(puzzle), post.message_id, message)


async def enter_contest(bot: Guildle, caller: Caller, puzzle_id: PuzzleId, *, resume_only: bool) -> Shown:
    async with Editor(bot.games, caller) as editor:
        contest = bot.games.mode_of(await load_puzzle(bot, puzzle_id))
        assert isinstance(contest, Contest)
        return await contest.enter(editor, puzzle_id, resume_only=resume_only)


async def note_post(bot: Guildle, puzzle_id: PuzzleId, message_id: MessageId) -> None:
    await bot.database.write(posts.set_message(puzzle_id, message_id))


async def load_puzzle(bot: Guildle, puzzle_id: PuzzleId) -> Puzzle:
    puzzle = await puzzles.load(bot.database, puzzle_id)
    if puzzle is None:
        raise Refused(NO_GAME, PLAY)
    return puzzle


def channel_of(puzzle: Puzzle) -> ChannelId:
    assert puzzle.channel_id
    return puzzle.channel_id
