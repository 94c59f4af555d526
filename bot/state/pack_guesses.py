"""The guesses that a pack adds to its language's dictionary: its own words, and those of its second file."""

from collections.abc import Awaitable, Callable

from cachetools import LRUCache

from db.database import Database
from db.settings import packs
from engine.board import Puzzle
from engine.packs import Pack
from engine.scope import Scope
from engine.settings import ScopeSettings

_LETTERS_IN_MEMORY = 3_000_000  # the words of a hundred full packs, or three full files of guesses

FindPack = Callable[[ScopeSettings, str], Awaitable[Pack | None]]


class PackGuesses:
    def __init__(self, database: Database, find: FindPack) -> None:
        self._database, self._find = database, find
        # As one text, a pack takes a thirtieth of the memory, so many more stay.
        self._texts: LRUCache[tuple[Scope, str], str] = LRUCache(_LETTERS_IN_MEMORY, len)

    async def include(self, settings: ScopeSettings, puzzle: Puzzle, word: str) -> bool:
        if puzzle.pack in settings.own_packs:
            is_listed = f" {word} " in await self._text_of(settings, puzzle.pack)
        else:
            pack = await self._find(settings, puzzle.pack)
            is_listed = pack is not None and word in pack.definitions
        return is_listed or await self.are_any_letters(settings, puzzle)

    def forget(self, scope: Scope, name: str) -> None:
        self._texts.pop((scope, name), None)

    async def are_any_letters(self, settings: ScopeSettings, puzzle: Puzzle) -> bool:
        """Whether no list says what a word is: the pack had none, or has been removed with its only one."""
        if puzzle.any_letters or puzzle.rules.dictionary:
            return puzzle.any_letters
        pack, rules = await self._find(settings, puzzle.pack), puzzle.rules
        return pack is None or pack.language is not rules.language or pack.takes_any_letters(rules.length)

    async def _text_of(self, settings: ScopeSettings, name: str) -> str:
        text = self._texts.get((settings.scope, name))
        if text is None:
            pack = await self._find(settings, name)
            if pack is None:
                return ""
            guesses = await packs.guesses(self._database, settings.scope, name) if pack.guess_lengths else ""
            text = self._texts[settings.scope, name] = f" {' '.join(pack.definitions)} {guesses} "
        return text
