"""What a player asks of a game, and how a new or an open game follows it."""

from dataclasses import replace
from typing import NamedTuple

from bot.caller import Caller
from bot.client import Guildle
from bot.games.editor import Editor
from bot.games.guessing import Shown
from bot.ui.text.catalogue import Text
from db.changes import Changes
from db.games import games, puzzles
from engine.board import Board, Puzzle
from engine.language import Language
from engine.packs import Pack
from engine.settings import ScopeSettings
from engine.variant import Variant

LENGTHS_ON_OFFER = range(4, 9)
STILL_OPEN = Text("-# This game is still open. Finish it before you start another.")
_OPTIONS_FIXED = Text("To change the options, finish this game first or use `/giveup`.")
_SHARED_OPTIONS_FIXED = Text("To change the options, finish this game first.")
_NO_HARD_MODE = Text("-# Hard mode is only for games with one word.")
_FEWEST_TO_RANK = 20  # the words of a length that a player picks out of a mixed pack


class Options(NamedTuple):
    """What a player asks of a game. None leaves an option to its default."""

    hard: bool | None = None
    pack: Pack | None = None
    length: int | None = None
    variant: Variant | None = None
    language: Language | None = None

    def are_met_by(self, puzzle: Puzzle) -> bool:
        return (
            (self.pack is None or self.pack.name == puzzle.pack)
            and self.length in (None, puzzle.rules.length)
            and self.variant in (None, puzzle.rules.variant)
            and self.language in (None, puzzle.rules.language)
        )


class Setup:
    """Sets up the games of one mode."""

    def __init__(self, bot: Guildle, mode: str, *, can_rank: bool = False, is_contest: bool = False) -> None:
        self._bot, self._mode, self._can_rank, self._is_contest = bot, mode, can_rank, is_contest

    async def draw(self, caller: Caller, settings: ScopeSettings, options: Options) -> Puzzle:
        return await self._bot.packs.draw(
            caller,
            settings,
            self._mode,
            pack=options.pack,
            language=options.language,
            length=options.length,
            variant=options.variant,
            can_rank=self._can_rank and not await self._picks_out_a_few(settings, options.length),
            is_contest=self._is_contest,
        )

    async def _picks_out_a_few(self, settings: ScopeSettings, length: int | None) -> bool:
        """Whether asking for that length all but names a word of the default pack."""
        if length is None or length == self._bot.words.rules.length:
            return False
        sizes = (await self._bot.packs.choose(settings)).sizes
        return len(sizes) > 1 and sizes.get(length, 0) < _FEWEST_TO_RANK

    async def _has_random_length(self, settings: ScopeSettings, puzzle: Puzzle) -> bool:
        """Whether it is the server's own kind of game, and drawing again could give an easier length."""
        usual, rules = self._bot.words.rules, puzzle.rules
        if puzzle.length_chosen or rules.length == usual.length or rules.variant is not usual.variant:
            return False
        return len((await self._bot.packs.choose(settings)).sizes) > 1

    async def start(
        self,
        editor: Editor,
        settings: ScopeSettings,
        puzzle: Puzzle,
        changes: Changes,
        hard: bool | None,
        *,
        closes_at: int | None = None,
    ) -> Shown:
        """Starts the caller's game on the puzzle, with a note if its mode is not the one that they expect."""
        wanted = await self._bot.preferences.hard_mode(editor.caller.user_id, settings, hard)
        board = await editor.start(puzzle, changes, hard=wanted, season=settings.season, closes_at=closes_at)
        return started(board, hard, wanted_hard=wanted)

    async def resume(self, editor: Editor, settings: ScopeSettings, board: Board, options: Options) -> Shown:
        """Resumes an open game. Until its first guess it takes the options, and keeps its others."""
        old = board.puzzle
        if options.are_met_by(old):
            return await resume(editor, settings, board, options.hard)
        if board.game.guesses:
            return await _resume_unchanged(editor, board)
        kept = await self.options_of(settings, old)
        if options.language not in (None, old.rules.language):  # which may lack that pack's lengths too
            kept = Options(variant=kept.variant)
        pack = options.pack or kept.pack
        can_keep_length = pack is None or kept.length in pack.sizes
        length = options.length or (kept.length if can_keep_length else None)
        drawn = await self.draw(
            editor.caller,
            settings,
            Options(None, pack, length, options.variant or kept.variant, options.language),
        )
        puzzle = replace(
            drawn, id=old.id, closes_at=old.closes_at, channel_id=old.channel_id, private=old.private
        )
        if puzzle.ranked and await self._has_random_length(settings, puzzle):
            puzzle = replace(puzzle, ranked=False)
        hard = options.hard
        if hard is None and not old.rules.variant.takes_hard_mode:  # so the old game could not remember it
            hard = await self._bot.preferences.hard_mode(editor.caller.user_id, settings)
        return await resume(editor, settings, board, hard, puzzle)

    async def options_of(self, settings: ScopeSettings, puzzle: Puzzle) -> Options:
        """Gives the options that draw another puzzle like this one. Only `/wordle` can name a pack."""
        pack_store = self._bot.packs
        pack = await pack_store.pack_to_repeat(settings, puzzle) if self._can_rank else None
        length = puzzle.rules.length if puzzle.length_chosen else None
        if length and pack is None and not await pack_store.offers_length(settings, length):
            length = None  # the server's language has changed since
        return Options(None, pack, length, puzzle.rules.variant)

    async def options_to_repeat(self, caller: Caller, last: Board) -> Options:
        """Gives a finished game's options. A `/preferences hard` that is newer than the game wins."""
        options = await self.options_of(await self._bot.settings.get(caller.scope), last.puzzle)
        preferred_since = (await self._bot.preferences.get(caller.user_id)).hard_set_by > last.id
        if preferred_since or not last.game.rules.variant.takes_hard_mode:
            return options
        return options._replace(hard=last.game.hard)


async def resume(
    editor: Editor, settings: ScopeSettings, board: Board, hard: bool | None, puzzle: Puzzle | None = None
) -> Shown:
    """Resumes an open game. Until its first guess, its hard mode and its puzzle can be changed."""
    if board.game.guesses:
        if hard and not board.game.rules.variant.takes_hard_mode:
            return Shown(await editor.make_latest(board), _NO_HARD_MODE)
        if hard in (None, board.game.hard):
            return Shown(await editor.make_latest(board))
        return await _resume_unchanged(editor, board)
    changes = Changes(puzzles.replace_answers(puzzle)) if puzzle else Changes()
    puzzle = puzzle or board.puzzle
    wanted = settings.hard or (board.game.hard if hard is None else hard)
    board = board._replace(puzzle=puzzle, game=puzzle.new_game(hard=wanted))
    changes.add(games.set_hard(board))
    return started(await editor.make_latest(board, changes), hard, wanted_hard=wanted)


async def _resume_unchanged(editor: Editor, board: Board) -> Shown:
    note = _SHARED_OPTIONS_FIXED if len(board.players) > 1 else _OPTIONS_FIXED
    return Shown(await editor.make_latest(board), note)


def started(board: Board, asked_hard: bool | None, *, wanted_hard: bool = False) -> Shown:
    """Shows a board with no guess yet, with a note if it is not in the mode that was asked for.

    Hard mode is also `wanted` by a server that requires it, and by a player who prefers it.
    """
    if wanted_hard and not board.game.hard:
        return Shown(board, _NO_HARD_MODE)
    if asked_hard is False and board.game.hard:
        return Shown(board, Text("This server requires hard mode."))
    return Shown(board)
