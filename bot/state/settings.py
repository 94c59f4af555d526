"""Each scope's settings, kept in memory for the guesses that consult them."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from cachetools import LRUCache

from bot import clock
from bot.caller import Caller
from bot.locks import Locks
from bot.state.keeper import DataKeeper
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Plural, Text
from bot.ui.text.markup import channel_link, listed
from bot.undo import Undo, add_to
from db.changes import Changes
from db.database import Database
from db.settings import servers
from engine.ids import ChannelId
from engine.scope import Scope
from engine.settings import MAX_CHANNELS, ScopeSettings

_SCOPES_IN_MEMORY = 5000


@dataclass(slots=True)
class SettingsEdit:
    """An edit in progress. Replace `settings` to change them; they are stored with `changes`."""

    settings: ScopeSettings
    changes: Changes = field(default_factory=Changes)


class SettingsChanged(NamedTuple):
    """A change that is about to be stored. A listener can add to `changes`."""

    before: ScopeSettings
    after: ScopeSettings
    changes: Changes
    now: int


class SettingsStore(DataKeeper):
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: LRUCache[Scope, ScopeSettings] = LRUCache(_SCOPES_IN_MEMORY)
        self._locks = Locks()
        self._listeners: list[Callable[[SettingsChanged], Awaitable[None]]] = []

    def on_change(self, listener: Callable[[SettingsChanged], Awaitable[None]]) -> Undo:
        """Calls the listener before each change is stored, so that it can add to the same write."""
        return add_to(self._listeners, listener)

    async def get(self, scope: Scope) -> ScopeSettings:
        if settings := self._cache.get(scope):
            return settings
        async with self._locks.of(scope):
            return await self._load(scope)

    def in_memory(self, scope: Scope) -> ScopeSettings:
        """The scope's settings if they are in memory, and otherwise the defaults."""
        return self._cache.get(scope) or ScopeSettings(scope)

    async def require_game_channel(self, caller: Caller, *, private: bool) -> ScopeSettings:
        """Returns the caller's settings, or refuses if they allow no game in the caller's channel."""
        settings = await self.get(caller.scope)
        places = caller.channel_id, caller.parent_id
        if not (caller.in_dm or settings.allows_game_in(places, private=private)):
            channels = listed(map(channel_link, settings.channels))
            raise Refused(Text("Games in this server are played in {channels}.", channels=channels))
        return settings

    @asynccontextmanager
    async def editing(self, scope: Scope) -> AsyncIterator[SettingsEdit]:
        """Locks the scope's settings for an edit, which is stored when the block ends."""
        async with self._locks.of(scope):
            before = await self._load(scope)
            yield (edit := SettingsEdit(before))
            if edit.settings != before:
                edit.changes.add(*servers.save(edit.settings))
                for listener in self._listeners:
                    await listener(SettingsChanged(before, edit.settings, edit.changes, clock.now()))
                self._cache.pop(scope, None)  # in case the commit happens and its answer is lost
            await edit.changes.commit(self._database)
            self._cache[scope] = edit.settings

    async def _load(self, scope: Scope) -> ScopeSettings:
        settings = self._cache[scope] = self._cache.get(scope) or await servers.load(self._database, scope)
        return settings

    async def erase_server(self, scope: Scope) -> None:
        await self._database.write(servers.erase_scope(scope))
        self._cache.pop(scope, None)


def channel_list(channel_ids: Iterable[ChannelId]) -> tuple[ChannelId, ...]:
    """The channels without repeats. Refuses a list that is too long."""
    channels = tuple(dict.fromkeys(channel_ids))
    if len(channels) > MAX_CHANNELS:
        raise Refused(
            Plural(
                "You can choose at most {count} channel. Remove one first.",
                "You can choose at most {count} channels. Remove one first.",
                MAX_CHANNELS,
            )
        )
    return channels
