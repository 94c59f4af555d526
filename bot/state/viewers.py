"""Chooses each message's language: its reader's if it is private, and its server's if it is public."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from bot.caller import Caller
from bot.state.preferences import PreferenceStore
from bot.state.settings import SettingsStore
from bot.ui.text.catalogue import ENGLISH, Catalogue
from bot.ui.text.tiles import TileSet
from bot.ui.text.viewer import Viewer
from engine.ids import UserId
from engine.preferences import Preferences, Style
from engine.scope import Scope
from engine.settings import ScopeSettings


class Pair(NamedTuple):
    public: Viewer
    private: Viewer


class Viewers:
    """Gives the viewer for each message. A reader whose language has no catalogue gets the server's."""

    def __init__(
        self,
        catalogues: Mapping[str, Catalogue],
        tile_sets: Mapping[Style, TileSet],
        settings: SettingsStore,
        preferences: PreferenceStore,
    ) -> None:
        self._settings, self._preferences = settings, preferences
        self._codes, read = frozenset(catalogues), cache(catalogues.__getitem__)
        self._viewer = cache(lambda code, style: Viewer(read(code), style, tile_sets=tile_sets))

    def speaking(self, *codes: str | None, style: Style = Style.STANDARD) -> Viewer:
        """A viewer in the first of these languages that has a catalogue, or else in English."""
        for code in codes:
            if code in self._codes:
                return self._viewer(code, style)
        return self._viewer(ENGLISH.code, style)

    async def of_server(self, scope: Scope) -> Viewer:
        """The viewer for posts that are nobody's own."""
        return self.speaking((await self._settings.get(scope)).language)

    async def private(self, caller: Caller) -> Viewer:
        return (await self._look_up(caller)).private

    async def public(self, caller: Caller) -> Viewer:
        """The viewer for an answer that the channel sees, in the caller's style."""
        return (await self._look_up(caller)).public

    async def _look_up(self, caller: Caller) -> Pair:
        chosen, settings = await self._preferences.get(caller.user_id), await self._settings.get(caller.scope)
        return self.both(caller, chosen, settings)

    def both(self, caller: Caller, chosen: Preferences, settings: ScopeSettings) -> Pair:
        """The public and private viewers, which are the same outside a server."""
        if caller.scope.personal:
            own = self.speaking(caller.speaks or chosen.language, style=chosen.style)
            return Pair(own, own)
        return Pair(
            self.speaking(settings.language, style=chosen.style),
            self.speaking(caller.speaks, settings.language, style=chosen.style),
        )

    def for_errors(self, caller: Caller) -> Viewer:
        """A private viewer that needs no query, since the database may be what has failed."""
        chosen, settings = self._preferences.in_memory(caller.user_id), self._settings.in_memory(caller.scope)
        return self.both(caller, chosen, settings).private

    async def in_dms(self, user_id: UserId) -> Viewer:
        """The viewer for a DM that answers nothing."""
        return self.speaking((await self._preferences.get(user_id)).language)

    async def remember_language(self, caller: Caller) -> None:
        """Stores the caller's language for DMs, since Discord tells it only with an interaction."""
        code = (await self.private(caller)).catalogue.code
        if code != (await self._preferences.get(caller.user_id)).language:
            await self._preferences.change(caller.user_id, language=code)
