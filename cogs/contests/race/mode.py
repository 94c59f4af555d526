"""Starts, joins and ends races."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cachetools import TTLCache

from bot import clock
from bot.caller import Caller
from bot.client import Guildle
from bot.delivery.outcome import Undelivered
from bot.games.editor import Editor
from bot.games.guessing import Shown
from bot.games.mode import GameFinished
from bot.games.options import Options
from bot.state.timers import RETRY_SECONDS
from bot.ui.message import Message
from bot.ui.notices import Refused
from bot.ui.reader import Reader
from bot.ui.text.catalogue import Text
from cogs.contests.contest import Contest, channel_of, load_puzzle
from cogs.contests.race import messages
from cogs.contests.race.field import load_field
from db.changes import Changes
from db.games import posts, puzzles, races
from engine.board import Board, Puzzle
from engine.game import Ending
from engine.ids import PuzzleId, UserId
from engine.race import EntryRefusal, Race

_PING_SECONDS, _PINGS_IN_MEMORY = 60, 10_000
_ENTRY_REFUSALS = {
    EntryRefusal.TOO_LATE: Text("It is too late to join that race. Start another with `/race`."),
    EntryRefusal.FULL: Text("That race is full. Start another with `/race`."),
}


class RaceEntry(NamedTuple):
    shown: Shown
    post: Message | None = None  # if the race is new


class Races(Contest):
    name = "race"
    is_raced = True

    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self._pinged: TTLCache[tuple[UserId, UserId], None, int] = TTLCache(
            _PINGS_IN_MEMORY, _PING_SECONDS, clock.now
        )

    async def title(self, puzzle: Puzzle) -> Text:
        return messages.TITLE

    async def draw(self, board: Board, reader: Reader) -> Message:
        return (await super().draw(board, reader)).with_line(messages.own_clock(board, reader))

    async def draw_post(self, puzzle: Puzzle, *, concluded: bool) -> Message:
        if concluded:
            return await self._draw_results(puzzle, in_full=True)
        bot, field = self._bot, await load_field(self._bot, puzzle)
        viewer = await bot.viewers.of_server(puzzle.scope)
        chosen = [await bot.preferences.get(entrant.racer.user_id) for entrant in field.entrants]
        viewers = [bot.viewers.speaking(viewer.catalogue.code, style=own.style) for own in chosen]
        return messages.under_way(puzzle, field, viewers, bot.words.default_pack, clock.now(), viewer)

    async def _draw_results(self, puzzle: Puzzle, *, in_full: bool) -> Message:
        bot = self._bot
        entrants = (await load_field(bot, puzzle)).entrants
        places = await races.places(self._database, puzzle.id)
        blocked = (await bot.settings.get(puzzle.scope)).blocked
        viewer = await bot.viewers.of_server(puzzle.scope)
        return messages.results(puzzle, entrants, places, blocked, viewer, in_full=in_full)

    # Starting and joining

    async def start(self, caller: Caller, opponent_id: UserId | None, options: Options) -> RaceEntry:
        """Starts a race, or shows the caller's board in one that they have not finished."""
        async with Editor(self._bot.games, caller) as editor:
            invited = frozenset([opponent_id] if opponent_id else [])
            return await self._resume(editor) or await self._create(editor, invited, options)

    async def rematch(self, caller: Caller, puzzle_id: PuzzleId) -> RaceEntry:
        """Invites the same racers to a new race, or joins it if one of them has asked first."""
        async with Editor(self._bot.games, caller) as editor:
            puzzle = await load_puzzle(self._bot, puzzle_id)
            await editor.hold_channel(channel_of(puzzle))
            if not await editor.game_on(puzzle):
                raise Refused(Text("A rematch is for those who raced. Start your own with `/race`."))
            latest = await self._latest_rematch(puzzle)
            if not latest.is_closed(caller.now):
                return RaceEntry(await self.enter(editor, latest.id))
            rivals = frozenset(
                entrant.racer.user_id for entrant in (await load_field(self._bot, puzzle)).entrants
            )
            options = await self._setup.options_of(await self._bot.settings.get(caller.scope), puzzle)
            return await self._resume(editor) or await self._create(
                editor, rivals - {caller.user_id}, options, after=latest
            )

    async def _latest_rematch(self, puzzle: Puzzle) -> Puzzle:
        while (row := await races.load(self._database, puzzle.id)) and row.rematch_id:
            puzzle = await load_puzzle(self._bot, row.rematch_id)
        return puzzle

    async def _resume(self, editor: Editor) -> RaceEntry | None:
        board = await editor.open_game_in(self)
        if board is None:
            return None
        await self._bot.guessing.require_playable(editor.caller, board)
        return RaceEntry(
            Shown(await editor.make_latest(board), Text("Finish this race before you start another."))
        )

    async def _create(
        self, editor: Editor, invited: frozenset[UserId], options: Options, after: Puzzle | None = None
    ) -> RaceEntry:
        caller, bot = editor.caller, self._bot
        settings = await bot.settings.require_game_channel(caller, private=False)
        race = Race.start(caller.user_id, invited, caller.now)
        puzzle = await self._setup.draw(caller, settings, options)
        puzzle = replace(puzzle, closes_at=race.closes_at, channel_id=caller.channel_id)
        changes = self._open(puzzle)
        changes.add(*races.add(puzzle.id, race))
        if after:
            changes.add(races.set_rematch(after.id, puzzle.id))
        deadline = race.racers[0].deadline
        shown = await self._setup.start(editor, settings, puzzle, changes, None, closes_at=deadline)
        post = await self.draw_post(puzzle, concluded=False)
        return RaceEntry(shown, messages.with_invitations(post, self._claim_pings(caller.user_id, invited)))

    def _claim_pings(self, host_id: UserId, invited: frozenset[UserId]) -> frozenset[UserId]:
        """Picks those whom the host has not pinged within a minute. The others are invited in silence."""
        due = frozenset(user_id for user_id in invited if (host_id, user_id) not in self._pinged)
        self._pinged.update(dict.fromkeys((host_id, user_id) for user_id in due))
        return due

    async def _admit(self, caller: Caller, puzzle: Puzzle, changes: Changes) -> tuple[Puzzle, int | None]:
        race = (await load_field(self._bot, puzzle)).race.join(caller.user_id, caller.now)
        if isinstance(race, EntryRefusal):
            raise Refused(_ENTRY_REFUSALS[race])
        changes.add(puzzles.set_closing(puzzle.id, race.closes_at))
        return replace(puzzle, closes_at=race.closes_at), race.racers[-1].deadline

    # Racing and ending

    def after_guess(self, board: Board, changes: Changes) -> Board:
        if not board.game.over:
            changes.after_commit(partial(self._redraw_post_soon, board.puzzle.id))
        return board

    async def on_finish(self, event: GameFinished) -> None:
        """Makes the race's timer due, since that may have been the last racer."""
        puzzle = event.board.puzzle
        if event.board.game.ending is not Ending.OUT_OF_TIME:  # for which it is due anyway
            self._bot.timers.schedule(event.changes, self.name, puzzle.id, puzzle.scope, event.now)

    async def on_timer(self, puzzle_id: PuzzleId, now: int) -> int | None:
        await self._bot.games.end_overdue(puzzle_id, now)
        puzzle = await puzzles.load(self._database, puzzle_id)
        if puzzle is None:
            return None
        next_deadline = await self._conclude_if_over(puzzle, now)
        edit = await self._redraw_post(puzzle_id)
        if edit is Undelivered.UNAVAILABLE:
            return min(now + RETRY_SECONDS, next_deadline or now + RETRY_SECONDS)
        if next_deadline:
            return next_deadline
        return await self._announce(puzzle, now, post_is_gone=edit is Undelivered.REFUSED)

    async def _conclude_if_over(self, puzzle: Puzzle, now: int) -> int | None:
        """Concludes a race that is over, or returns the next deadline of one that goes on."""
        async with self._bot.games.channel_locks.of(channel_of(puzzle)):
            post = await posts.load(self._database, puzzle.id)
            if post is None or post.concluded:
                return None
            race, entrants = await load_field(self._bot, puzzle)
            if not race.is_over(now):
                return race.next_deadline(now)
            places = race.places()
            by_game = {
                entrant.board.id: places.get(entrant.racer.user_id)
                for entrant in entrants
                if race.is_contested
            }
            await self._database.write(
                puzzles.set_closing(puzzle.id, now), *races.set_places(by_game), *posts.conclude(puzzle.id)
            )
            return None

    async def _announce(self, puzzle: Puzzle, now: int, *, post_is_gone: bool) -> int | None:
        """Posts the result as a new message, since the racers' boards have pushed the post out of sight."""
        row = await races.load(self._database, puzzle.id)
        if row is None or row.announced or not await races.places(self._database, puzzle.id):
            return None
        message = await self._draw_results(puzzle, in_full=post_is_gone)
        delivery = await self._bot.outbox.post(channel_of(puzzle), message, nonce=puzzle.id)
        if delivery is Undelivered.UNAVAILABLE:
            return now + RETRY_SECONDS
        await self._database.write(races.set_announced(puzzle.id))
        return None

    # Its data

    async def export_player(self, user_id: UserId) -> dict[str, object]:
        return {
            "race_places": await races.export_places(self._database, user_id),
            "race_invitations": await races.export_invitations(self._database, user_id),
        }

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        changes.add(*races.erase_player(user_id, now))
