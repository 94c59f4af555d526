"""Players' preferences, kept in memory since every board is drawn with them."""

from cachetools import LRUCache

from bot.locks import Locks
from bot.state.keeper import DataKeeper
from db.changes import Changes
from db.database import Database
from db.settings import preferences
from engine.ids import UserId
from engine.preferences import Preferences, Style
from engine.settings import ScopeSettings

_PLAYERS_IN_MEMORY = 5000


class PreferenceStore(DataKeeper):
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: LRUCache[UserId, Preferences] = LRUCache(_PLAYERS_IN_MEMORY)
        self._locks = Locks()
        self._times_forgotten = 0

    async def get(self, user_id: UserId) -> Preferences:
        # A change of nothing is a read that no change can overtake.
        return self._cache.get(user_id) or await self.change(user_id)

    def in_memory(self, user_id: UserId) -> Preferences:
        """The player's preferences if they are in memory, and otherwise the defaults."""
        return self._cache.get(user_id) or Preferences()

    async def hard_mode(self, user_id: UserId, settings: ScopeSettings, asked: bool | None = None) -> bool:
        """Whether a new game is in hard mode."""
        return settings.hard or ((await self.get(user_id)).hard if asked is None else asked)

    async def change(
        self,
        user_id: UserId,
        style: Style | None = None,
        hard: bool | None = None,
        chat: bool | None = None,
        language: str | None = None,
        event_id: int = 0,
    ) -> Preferences:
        """Changes the preferences that are given, and returns them all."""
        async with self._locks.of(user_id):
            times_forgotten = self._times_forgotten
            stored = await preferences.load(self._database, user_id)
            wanted = Preferences(
                style or stored.style,
                stored.hard if hard is None else hard,
                stored.chat if chat is None else chat,
                language or stored.language,
                stored.hard_set_by if hard is None else event_id,
            )
            self._cache.pop(user_id, None)
            if wanted != stored:
                await self._database.write(
                    preferences.save(user_id, wanted), *self._database.announce_player(user_id)
                )
                stored = wanted
            if times_forgotten == self._times_forgotten:  # otherwise what was read may be out of date already
                self._cache[user_id] = stored
            return stored

    async def export_player(self, user_id: UserId) -> dict[str, object]:
        return {"preferences": (await self.get(user_id))._asdict()}

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        changes.add(*preferences.erase_player(user_id))

    def forget_player(self, user_id: UserId | None) -> None:
        self._times_forgotten += 1
        if user_id is None:
            self._cache.clear()
        else:
            self._cache.pop(user_id, None)
