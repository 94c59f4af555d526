"""Sets, enters and ends challenges."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.caller import Caller
from bot.delivery.outcome import Undelivered
from bot.games.editor import Editor
from bot.games.mode import GameFinished
from bot.state.timers import RETRY_SECONDS
from bot.ui.message import Message
from bot.ui.notices import Refused
from bot.ui.reader import Reader
from bot.ui.text.catalogue import Plural, Text
from cogs.contests.challenge import messages
from cogs.contests.contest import Contest, channel_of
from db.changes import Changes
from db.games import challenges, entrants, posts, puzzles
from engine.board import Board, Puzzle
from engine.game import Ending
from engine.hints import hint_fault
from engine.ids import PuzzleId, UserId
from engine.language import Language
from engine.packs import LENGTHS
from engine.spelling import lone_word, spelling_of
from engine.variants.classic import CLASSIC

MOST_OPEN = 3  # of one host's, in a server
OPEN_SECONDS = 24 * 3600  # from the last new player


class NewChallenge(NamedTuple):
    puzzle_id: PuzzleId
    post: Message


class Challenges(Contest):
    name = "challenge"

    async def title(self, puzzle: Puzzle) -> Text:
        return messages.title(await challenges.host_of(self._database, puzzle.id))

    async def draw(self, board: Board, reader: Reader) -> Message:
        message = await super().draw(board, reader)
        host = await challenges.host_of(self._database, board.puzzle.id)
        return message if board.game.over else message.with_line(messages.hint_line(host, reader.viewer))

    async def draw_post(self, puzzle: Puzzle, *, concluded: bool) -> Message:
        host = await challenges.host_of(self._database, puzzle.id)
        tally = await entrants.tally(self._database, puzzle)
        best = await entrants.finishers(self._database, puzzle, messages.MOST_SCORES)
        blocked = (await self._bot.settings.get(puzzle.scope)).blocked
        viewer = await self._bot.viewers.of_server(puzzle.scope)
        return messages.post(puzzle, host, best, tally, blocked, viewer, concluded=concluded)

    async def is_setter(self, puzzle: Puzzle, user_id: UserId) -> bool:
        return (await challenges.host_of(self._database, puzzle.id)).user_id == user_id

    async def require_room(self, caller: Caller) -> None:
        if await challenges.count_open(self._database, caller.scope, caller.user_id, caller.now) >= MOST_OPEN:
            raise Refused(
                Plural(
                    "You have {count} challenge open here. Wait for it to end before you set another.",
                    "You have {count} challenges open here. Wait for one to end before you set another.",
                    MOST_OPEN,
                )
            )

    async def start(self, caller: Caller, typed_word: str, typed_hint: str) -> NewChallenge:
        bot, rules = self._bot, self._bot.words.rules
        if not rules.variant.has_one_answer:  # the host sets only one
            rules = replace(rules, variant=CLASSIC)
        async with Editor(bot.games, caller) as editor:
            settings = await bot.settings.require_game_channel(caller, private=False)
            await self.require_room(caller)
            language = bot.packs.language(settings)
            word = lone_word(typed_word, language) or ""
            hint = " ".join(typed_hint.replace("\0", " ").split())
            rules = replace(rules, language=language, length=len(word))
            if len(word) not in LENGTHS or word not in rules.dictionary:
                raise messages.refusal(messages.unknown_word(language), typed_word, hint)
            if word in settings.blocked:
                raise messages.refusal(Text("That word is blocked in this server."), typed_word, hint)
            if fault := hint_fault(hint, word, rules.language, settings.blocked):
                raise messages.refusal(messages.hint_refusal(fault), typed_word, hint)
            puzzle = Puzzle(
                id=PuzzleId(caller.event_id),
                scope=caller.scope,
                mode=self.name,
                rules=rules,
                pack="",
                answers=(word,),
                definitions=(bot.words.shipped_definition(word, language),),
                spellings=(self._spelling(word, typed_word, language),),
                closes_at=caller.now + OPEN_SECONDS,
                channel_id=caller.channel_id,
            )
            changes = self._open(puzzle)
            changes.add(challenges.add(puzzle.id, caller.user_id, hint))
            await editor.store_with_name(changes)
        return NewChallenge(puzzle.id, await self.draw_post(puzzle, concluded=False))

    def _spelling(self, word: str, typed: str, language: Language) -> str:
        """Spells the word as the language's answers do, if with accents or a capital, or else as typed."""
        known, as_typed = self._bot.words.stand_in_for(language), spelling_of(typed, language)
        if known and word in known.spellings:
            return known.spelling(word)
        return as_typed if language.fold(as_typed) == word else word.lower()

    async def _admit(self, caller: Caller, puzzle: Puzzle, changes: Changes) -> tuple[Puzzle, int | None]:
        if await self.is_setter(puzzle, caller.user_id):
            raise Refused(Text("You set this word, so it is for others to try."))
        closes_at = caller.now + OPEN_SECONDS
        changes.add(puzzles.set_closing(puzzle.id, closes_at))
        return replace(puzzle, closes_at=closes_at), None

    async def on_finish(self, event: GameFinished) -> None:
        if event.board.game.ending is not Ending.OUT_OF_TIME:  # after which the timer redraws it, once
            event.changes.after_commit(partial(self._redraw_post_soon, event.board.puzzle.id))

    async def on_timer(self, puzzle_id: PuzzleId, now: int) -> int | None:
        """Ends an overdue challenge. A deleted post is not made again: a moderator may want it gone."""
        puzzle = await puzzles.load(self._database, puzzle_id)
        if puzzle is None:
            return None
        async with self._bot.games.channel_locks.of(channel_of(puzzle)):
            puzzle = await puzzles.load(self._database, puzzle_id) or puzzle
            if puzzle.is_closed(now):
                await self._database.write(*posts.conclude(puzzle_id))
        await self._bot.games.end_overdue(puzzle_id, now)
        if await self._redraw_post(puzzle_id) is Undelivered.UNAVAILABLE:
            return now + RETRY_SECONDS
        return None if puzzle.is_closed(now) else puzzle.closes_at

    async def export_player(self, user_id: UserId) -> dict[str, object]:
        return {"challenges": await challenges.export_player(self._database, user_id)}

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        changes.add(*challenges.erase_player(user_id, now))
