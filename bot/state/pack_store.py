"""The packs that a scope can play, the operator's and its own, and puzzles drawn from them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cachetools import LRUCache

from bot import clock
from bot.caller import Caller
from bot.state.drawing import Drawing, is_in
from bot.state.keeper import DataKeeper
from bot.state.pack_guesses import PackGuesses
from bot.state.settings import SettingsEdit
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text
from bot.words import WordBank
from db.database import Database
from db.games import pools, puzzles
from db.settings import packs
from engine.board import Puzzle
from engine.ids import PuzzleId
from engine.language import Language
from engine.packs import Pack, pack_name
from engine.pool import Cover
from engine.rules import Rules
from engine.scope import Scope
from engine.settings import MAX_PACK_WORDS, ScopeSettings
from engine.text import clip
from engine.variant import Variant

_WORDS_IN_MEMORY = 10 * MAX_PACK_WORDS
_LONGEST_LIST_OF_NAMES = 600


class PackStore(DataKeeper):
    def __init__(self, database: Database, words: WordBank) -> None:
        self._database, self._words = database, words
        self._cache: LRUCache[tuple[Scope, str], Pack] = LRUCache(
            _WORDS_IN_MEMORY, lambda pack: len(pack.definitions)
        )
        self.guesses = PackGuesses(database, self.find)

    def names(self, settings: ScopeSettings) -> list[str]:
        """The names of the packs on offer: the operator's, that of the server's language, and its own."""
        return list(dict.fromkeys([*self._words.packs, self._usual_name(settings), *settings.own_packs]))

    def language(self, settings: ScopeSettings) -> Language:
        return self._words.language(settings.language)

    async def usual_rules(self, settings: ScopeSettings) -> Rules:
        """The rules of a game with no options, in the language of the default pack."""
        return replace(self._words.rules, language=(await self.choose(settings)).language)

    def _usual_name(self, settings: ScopeSettings) -> str:
        return self._words.default_name_in(self.language(settings))

    def default_name(self, settings: ScopeSettings) -> str:
        """The name of the chosen default pack or, if that has gone, of the language's own."""
        if settings.pack and settings.pack in self.names(settings):
            return settings.pack
        return self._usual_name(settings)

    async def find(self, settings: ScopeSettings, name: str) -> Pack | None:
        if name not in settings.own_packs:
            return self._words.find(name)
        pack = self._cache.get((settings.scope, name)) or await packs.load(
            self._database, settings.scope, name
        )
        if pack:
            self._cache[settings.scope, name] = pack
        return pack

    async def choose(self, settings: ScopeSettings, typed: str | None = None) -> Pack:
        """The pack that a user named, or else the default."""
        pack = await self.find(settings, self.default_name(settings) if typed is None else pack_name(typed))
        if pack is None:
            names = clip(", ".join(self.names(settings)), _LONGEST_LIST_OF_NAMES)
            raise Refused(Text("There is no pack with that name. The packs here are: {packs}.", packs=names))
        return pack

    async def default_in(self, settings: ScopeSettings, language: Language | None) -> Pack:
        """The default pack or, for another language than that pack's, the language's own."""
        default = await self.choose(settings)
        if language is None or language is default.language:
            return default
        return await self.choose(settings, self._words.default_name_in(language))

    async def offers_length(self, settings: ScopeSettings, length: int) -> bool:
        """Whether the default pack, or the words that stand in for it, can give a word of that length."""
        source, _ = self._words.source(await self.choose(settings), length, is_named=False, is_default=True)
        return length in source.sizes

    async def words_behind(self, settings: ScopeSettings, puzzle: Puzzle) -> Mapping[str, str] | None:
        """The words of its length that a puzzle was drawn from. None for a challenge or a lost pack."""
        pack = await self.find(settings, puzzle.pack)
        # A pack in another language may have taken its name since.
        words = (
            pack.of_length(puzzle.rules.length) if pack and pack.language is puzzle.rules.language else None
        )
        if not words and puzzle.pack == self._words.stand_in.name:
            words = self._words.stand_in.of_length(puzzle.rules.length)
        return words or None

    async def pack_to_repeat(self, settings: ScopeSettings, puzzle: Puzzle) -> Pack | None:
        """The `pack` that draws another puzzle like this one. None stands for the default."""
        pack = None if puzzle.ranked else await self.find(settings, puzzle.pack)
        return pack if pack and puzzle.rules.length in pack.sizes else None

    async def draw(
        self,
        caller: Caller,
        settings: ScopeSettings,
        mode: str,
        *,
        pack: Pack | None = None,
        language: Language | None = None,
        length: int | None = None,
        variant: Variant | None = None,
        can_rank: bool = False,
        is_contest: bool = False,
        recent: Sequence[str] | None = None,
    ) -> Puzzle:
        """Draws a new puzzle, from the `pack` that a player named or else the default in that `language`.

        It avoids the `recent` answers, which by default are the caller's.
        """
        usual, asked = self._words.rules, pack or await self.default_in(settings, language)
        if language not in (None, asked.language):
            raise Refused(is_in(asked))
        variant, is_default = variant or usual.variant, asked.name == self.default_name(settings)
        source, drawn_length = self._words.source(
            asked, length, is_named=pack is not None, is_default=is_default
        )
        ranked = can_rank and variant.can_rank and is_default and source is asked
        competitive = ranked or is_contest
        if recent is None:
            recent = await self._earlier_answers(caller, settings, source, competitive=competitive)
        drawing = Drawing(source, drawn_length, variant.answer_count, settings.blocked)
        answers = drawing.answers(self._words.pick, recent, competitive=competitive)
        rules = Rules(source.language, len(answers[0]), variant)
        definitions = tuple(self._words.define(answer, source) for answer in answers)
        return Puzzle(
            PuzzleId(caller.event_id),
            settings.scope,
            mode,
            rules,
            source.name,
            answers,
            definitions,
            ranked,
            length_chosen=length is not None,
            cover=await self._cover(settings, source, rules.length) if variant.dodges else None,
            spellings=tuple(map(source.spelling, answers)) if source.spellings else (),
            any_letters=source.takes_any_letters(rules.length),
        )

    async def _cover(self, settings: ScopeSettings, pack: Pack, length: int) -> Cover:
        """Stores the words that an evasive game hides among, so that it outlives its pack."""
        owner = settings.scope if pack.name in settings.own_packs and not pack.is_shipped else None
        pool_id, pool = await pools.store(self._database, owner, self._words.pool(pack, length))
        return Cover(pool, tuple(sorted(word for word in settings.blocked if word in pool)), pool_id)

    async def _earlier_answers(
        self, caller: Caller, settings: ScopeSettings, pack: Pack, *, competitive: bool
    ) -> list[str]:
        if competitive:
            return await puzzles.recent_answers(self._database, caller.user_id)
        scope = settings.scope if pack.name in settings.own_packs else None  # the operator's are everywhere
        return await puzzles.answers_from(self._database, caller.user_id, pack.name, scope)

    def add(self, edit: SettingsEdit, pack: Pack, guesses: str) -> None:
        scope = edit.settings.scope
        edit.settings = replace(edit.settings, own_packs=(*edit.settings.own_packs, pack.name))
        edit.changes.add(packs.add(scope, pack, guesses))
        edit.changes.after_commit(lambda: self._forget(scope, pack.name))

    def remove(self, edit: SettingsEdit, name: str) -> None:
        settings = edit.settings
        others = tuple(other for other in settings.own_packs if other != name)
        edit.settings = replace(
            settings, own_packs=others, pack=None if settings.pack == name else settings.pack
        )
        edit.changes.add(packs.remove(settings.scope, name), pools.prune(settings.scope, clock.now()))
        edit.changes.after_commit(lambda: self._forget(settings.scope, name))

    def _forget(self, scope: Scope, name: str) -> None:
        self._cache.pop((scope, name), None)
        self.guesses.forget(scope, name)

    async def erase_server(self, scope: Scope) -> None:
        await self._database.write(packs.erase_scope(scope), pools.erase_scope(scope))
