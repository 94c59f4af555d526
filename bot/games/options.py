"""What a player asks of a game, and how a new or an open game follows it."""

from dataclasses import replace
from typing import NamedTuple

from bot.caller import Caller
from bot.client import Guildle
from bot.games.controls import started
from bot.games.editor import Editor
from bot.games.verdicts import Shown
from db.changes import Changes
from engine.board import Board, Puzzle
from engine.language import Language
from engine.packs import Pack
from engine.settings import ScopeSettings
from engine.variant import Variant

LENGTHS_ON_OFFER = range(4, 9)
_FEWEST_TO_RANK = 20  # the words of a length that a player picks out of a mixed pack


class Options(NamedTuple):
    """What is None was not asked for."""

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
        return await self._bot.shelf.draw(
            caller,
            settings,
            self._mode,
            pack=options.pack,
            language=options.language,
            length=options.length,
            variant=options.variant,
            can_rank=self._can_rank and not await self._picks_out_a_few(settings, options.length),
            is_contest=self._is_contest,
            is_players_choice=True,
        )

    async def _picks_out_a_few(self, settings: ScopeSettings, length: int | None) -> bool:
        """Whether asking for that length all but names a word of the default pack."""
        if length is None or length == self._bot.words.rules.length:
            return False
        sizes = (await self._bot.shelf.choose(settings)).sizes
        return len(sizes) > 1 and sizes.get(length, 0) < _FEWEST_TO_RANK

    async def _has_random_length(self, settings: ScopeSettings, puzzle: Puzzle) -> bool:
        """Whether it is the server's own kind of game, and drawing again could give an easier length."""
        usual, rules = self._bot.words.rules, puzzle.rules
        if puzzle.length_chosen or rules.length == usual.length or rules.variant is not usual.variant:
            return False
        return len((await self._bot.shelf.choose(settings)).sizes) > 1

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
        """The caller's new game on the puzzle, with a note if its mode is not the one that they expect."""
        wanted = await self._bot.preferences.hard_mode(editor.caller.user_id, settings, hard)
        board = await editor.start(puzzle, changes, hard=wanted, season=settings.season, closes_at=closes_at)
        return started(board, hard, wanted_hard=wanted)

    async def resume(self, editor: Editor, settings: ScopeSettings, board: Board, options: Options) -> Shown:
        """Turns to an open game. Until its first guess it takes the options, and keeps its others."""
        controls, old = self._bot.controls, board.puzzle
        if options.are_met_by(old):
            return await controls.resume(editor, board, options.hard)
        if board.game.guesses:
            return await controls.resume_unchanged(editor, board)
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
        return await controls.resume(editor, board, hard, puzzle)

    async def options_of(self, settings: ScopeSettings, puzzle: Puzzle) -> Options:
        """Those that draw another puzzle like this one. Only a ranking mode lets players name a pack."""
        shelf = self._bot.shelf
        pack = await shelf.pack_to_repeat(settings, puzzle) if self._can_rank else None
        length = puzzle.rules.length if puzzle.length_chosen else None
        if length and pack is None and not await shelf.offers_length(settings, length):
            length = None  # the server's language has changed since
        return Options(None, pack, length, puzzle.rules.variant)

    async def options_to_repeat(self, settings: ScopeSettings, last: Board) -> Options:
        hard = last.game.hard if last.game.rules.variant.takes_hard_mode else None
        return (await self.options_of(settings, last.puzzle))._replace(hard=hard)
