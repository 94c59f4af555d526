"""Which channels are tracked. It is all in memory, since every message is checked against it."""

from dataclasses import replace
from functools import partial

from bot.client import Guildle
from bot.state.settings import SettingsChanged, channel_list
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import channel_link
from db.tracking import tracked_channels
from engine.ids import ChannelId
from engine.scope import Scope
from engine.settings import ScopeSettings


class TrackedChannels:
    def __init__(self, bot: Guildle) -> None:
        self._database, self._settings = bot.database, bot.settings
        # By the server's id as Discord writes it, so that other servers' chat costs one lookup.
        self.by_server: dict[str, tuple[ChannelId, ...]] = {}
        bot.settings.on_change(self._follow)

    async def load(self) -> None:
        for server_id, channel_ids in (await tracked_channels.by_server(self._database)).items():
            self.remember(Scope.of_server(server_id), channel_ids)

    def remember(self, scope: Scope, channel_ids: tuple[ChannelId, ...]) -> None:
        if channel_ids:
            self.by_server[str(scope.owner_id)] = channel_ids
        else:
            self.by_server.pop(str(scope.owner_id), None)

    async def _follow(self, event: SettingsChanged) -> None:
        before, after, changes, now = event
        if after.tracked_channels != before.tracked_channels:
            changes.add(tracked_channels.note_watched(after.scope, now))
            changes.after_commit(partial(self.remember, after.scope, after.tracked_channels))

    async def start(self, scope: Scope, channel_id: ChannelId) -> ScopeSettings:
        async with self._settings.editing(scope) as edit:
            channels = channel_list([*edit.settings.tracked_channels, channel_id])
            edit.settings = replace(edit.settings, tracked_channels=channels)
        return edit.settings

    async def stop(self, scope: Scope, channel_id: ChannelId | None) -> ScopeSettings:
        """In that channel, or in all."""
        async with self._settings.editing(scope) as edit:
            channels = edit.settings.tracked_channels
            if channel_id and channel_id not in channels:
                raise Refused(Text("{channel} is not tracked.", channel=channel_link(channel_id)))
            kept = tuple(one for one in channels if one != channel_id) if channel_id else ()
            edit.settings = replace(edit.settings, tracked_channels=kept)
        return edit.settings
