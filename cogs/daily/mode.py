"""Opens, shares and closes the word of the day."""

from dataclasses import replace
from datetime import date

from bot.caller import Caller
from bot.client import Guildle
from bot.games.editor import Editor
from bot.games.guessing import Shown
from bot.games.mode import GameFinished, Mode
from bot.games.options import resume, started
from bot.state.settings import SettingsEdit
from bot.ui.message import Message
from bot.ui.notices import Refused
from bot.ui.reader import Reader
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import channel_link, countdown
from cogs.daily import messages
from db.changes import Changes
from db.games import dailies, puzzles
from engine.board import Board, Puzzle
from engine.game import Ending
from engine.ids import PuzzleId, UserId
from engine.ranking import Ladder
from engine.scope import Scope


class Daily(Mode):
    name = "daily"
    is_competitive = True
    ladder = Ladder.DAILY

    def __init__(self, bot: Guildle) -> None:
        self._bot, self._database = bot, bot.database

    async def title(self, puzzle: Puzzle) -> Text:
        if puzzle.scope.personal:
            return Text("Your own daily · {day}", day=puzzle.day)
        return Text("Daily word · {day}", day=puzzle.day)

    async def draw(self, board: Board, reader: Reader) -> Message:
        message, caller = await super().draw(board, reader), reader.caller
        if not board.game.over:
            return message
        record = await self._bot.streaks.record_of(board.puzzle.scope, caller.user_id, caller.now)
        return messages.finished(message, board, await self.title(board.puzzle), record, reader)

    async def help_line(self, board: Board, reader: Reader) -> str | None:
        puzzle, caller, today_channel_id = board.puzzle, reader.caller, reader.settings.today_channel_id
        if puzzle.closes_at and puzzle.day != reader.settings.calendar.today(caller.now):
            return reader.viewer.say(
                "This is yesterday's word. It closes {when}.", when=countdown(puzzle.closes_at)
            )
        if (
            today_channel_id
            and not board.game.guesses
            and not await dailies.has_finished_one(self._database, puzzle.scope, caller.user_id)
        ):
            return reader.viewer.say(
                "Your squares will show in {channel}, but not your words.",
                channel=channel_link(today_channel_id),
            )
        return await super().help_line(board, reader)

    async def start(self, caller: Caller, hard: bool | None = None, *, or_in_dm: bool = False) -> Shown:
        """Gives the caller's begun board, or else today's, which may be finished.

        `or_in_dm` admits a server's board that they have begun in this DM.
        """
        bot = self._bot
        async with Editor(bot.games, caller) as editor:
            settings = await bot.settings.require_game_channel(caller, private=True)
            if begun := await editor.open_game_in(self, or_in_dm=or_in_dm):
                return await resume(editor, await bot.settings.get(begun.puzzle.scope), begun, hard)
            # Meanwhile the zone stays, and only one word is drawn.
            async with bot.settings.editing(caller.scope) as edit:
                puzzle = await self._todays_puzzle(caller, edit)
            if board := await editor.game_on(puzzle):
                return Shown(board if board.game.over else await editor.make_latest(board))
            chosen = await bot.preferences.hard_mode(caller.user_id, settings, hard)
            return started(await editor.start(puzzle, Changes(), hard=chosen, season=settings.season), hard)

    async def _todays_puzzle(self, caller: Caller, edit: SettingsEdit) -> Puzzle:
        calendar = edit.settings.calendar
        day = calendar.today(caller.now)
        if await dailies.is_marked(self._database, caller.scope, day, caller.user_id):
            starts = countdown(calendar.ends(day))
            raise Refused(Text("You have already played today's word. The next one is {when}.", when=starts))
        return await dailies.on(self._database, caller.scope, day) or await self._draw(caller, edit, day)

    async def _draw(self, caller: Caller, edit: SettingsEdit, day: date) -> Puzzle:
        recent = await dailies.recent_answers(self._database, caller.scope)
        pack_store, settings = self._bot.packs, edit.settings
        length = settings.daily_length_among((await pack_store.choose(settings)).sizes)
        puzzle = await pack_store.draw(
            caller, settings, self.name, length=length, can_rank=True, recent=recent
        )
        closes_at = settings.calendar.closes(day)
        puzzle = replace(puzzle, day=day, closes_at=closes_at)
        edit.changes.add(puzzles.add(puzzle))
        self._bot.timers.schedule(edit.changes, self.name, puzzle.id, puzzle.scope, closes_at)
        return puzzle

    async def counts(self, board: Board, now: int) -> bool:
        """Whether the game gives a result. One that was left open on an excused day is no loss."""
        if board.game.ending is not Ending.OUT_OF_TIME:
            return board.counted
        await self._bot.timers.heartbeat.catch_up()
        excused = await dailies.excused(self._database, board.puzzle.scope)
        return board.counted and board.puzzle.day not in excused

    async def on_finish(self, event: GameFinished) -> None:
        if event.board.game.won and event.board.counted:
            event.changes.add(dailies.mark_solved(event.board.puzzle.id))

    async def close(self, puzzle_id: PuzzleId, now: int) -> int | None:
        await self._bot.games.end_overdue(puzzle_id, now)
        puzzle = await puzzles.load(self._database, puzzle_id)
        return puzzle.closes_at if puzzle and not puzzle.is_closed(now) else None

    async def drop_old_marks(self, now: int) -> None:
        await self._database.write(dailies.drop_old_marks(now))

    async def export_player(self, user_id: UserId) -> dict[str, object]:
        return {
            "daily_marks": await dailies.export_marks(self._database, user_id),
            "excused_days": await dailies.export_excused(self._database, user_id),
        }

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        changes.add(*dailies.erase_player(user_id, now))

    async def erase_server(self, scope: Scope) -> None:
        await self._database.write(*dailies.erase_scope(scope))
