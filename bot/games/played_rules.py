"""Tells who has a game of an unusual length or language, so that others' words of that kind stay chat."""

from collections.abc import Callable

from bot.games.known_players import BitSet
from db.database import Database
from db.games import open_rules
from engine.board import Board
from engine.ids import UserId
from engine.language import Language
from engine.rules import Rules
from engine.scope import Scope


class PlayedRules:
    """It never forgets. A mistake costs one needless look at a player's games, and loads no dictionary."""

    def __init__(self, usual: Rules) -> None:
        self._usual = usual
        self._kinds, self._players = {(usual.language, usual.length)}, BitSet()
        self._languages: dict[int, tuple[Language, ...]] = {}  # by a scope's owner, if it has played others
        # It is told when a scope first plays a language.
        self.on_language: Callable[[Language], None] = lambda language: None

    def languages_in(self, scope: Scope) -> tuple[Language, ...]:
        return self._languages.get(scope.owner_id) or (self._usual.language,)

    def by_anyone(self, language: Language, length: int) -> bool:
        return (language, length) in self._kinds

    def by(self, scope: Scope, user_id: UserId, language: Language, length: int) -> bool:
        """Anyone may have a game of the usual kind."""
        if self._is_usual(language, length):
            return True
        return self.by_anyone(language, length) and _key(scope, user_id, language, length) in self._players

    def note(self, board: Board) -> None:
        rules = board.game.rules
        if not self._is_usual(rules.language, rules.length):
            for user_id in board.players:
                self._add(board.puzzle.scope, user_id, rules.language, rules.length)

    async def restore(self, database: Database) -> None:
        for played in await open_rules.other_than(database, self._usual):
            self._add(*played)

    def _is_usual(self, language: Language, length: int) -> bool:
        return length == self._usual.length and language is self._usual.language

    def _add(self, scope: Scope, user_id: UserId, language: Language, length: int) -> None:
        self._kinds.add((language, length))
        self._players.add(_key(scope, user_id, language, length))
        if language not in self.languages_in(scope):
            self._languages[scope.owner_id] = (*self.languages_in(scope), language)
            self.on_language(language)


def _key(scope: Scope, user_id: UserId, language: Language, length: int) -> tuple[int, ...]:
    return scope.owner_id, user_id, hash(language.code), length
