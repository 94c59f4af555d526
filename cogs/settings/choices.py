"""Changes a server's settings. Each method refuses a bad option before it changes anything."""

from collections.abc import Collection
from dataclasses import replace

from bot.caller import Caller
from bot.client import Guildle
from bot.state.drawing import is_in, lacks_length
from bot.state.settings import channel_list
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text
from db.games import dailies
from db.settings import servers
from engine.ids import ChannelId, RoleId, ServerId
from engine.language import Language
from engine.ranking import Ladder
from engine.scope import Scope
from engine.settings import RecapPlan, ScopeSettings, TodayPlan


class ServerChoices:
    def __init__(self, bot: Guildle) -> None:
        self._bot, self._settings = bot, bot.settings
        bot.timers.every_hour(self._drop_channels_deleted_unseen)

    async def change_zone(self, caller: Caller, zone: str) -> ScopeSettings:
        """Today's word gets no less time than it was promised, and the days that are lost break no streak."""
        scope = caller.scope
        async with self._bot.settings.editing(scope) as edit:
            latest_day = await dailies.latest_day(self._bot.database, scope)
            calendar, lost_days = edit.settings.calendar.moved(zone, caller.now, latest_day)
            today = calendar.today(caller.now)
            edit.settings = replace(edit.settings, calendar=calendar, zone_chosen=True)
            edit.changes.add(
                *dailies.excuse(scope, lost_days), *dailies.set_closing(scope, today, calendar.closes(today))
            )
        return edit.settings

    async def set_channels(
        self, scope: Scope, add: ChannelId | None, remove: ChannelId | None, everywhere: bool
    ) -> ScopeSettings:
        if everywhere and (add or remove):
            raise conflicting_option("everywhere")
        async with self._settings.editing(scope) as edit:
            if remove and remove not in edit.settings.channels:
                raise Refused(Text("That channel is not on the list. `/settings show` has the list."))
            removed = edit.settings.channels if everywhere else [remove] if remove else []
            edit.settings = _with_channels(edit.settings, [add] if add else [], removed)
        return edit.settings

    async def pick_channels(
        self, scope: Scope, shown: Collection[ChannelId], picked: Collection[ChannelId]
    ) -> None:
        """From a menu, whose list may be out of date. Only what was changed in the menu changes."""
        async with self._settings.editing(scope) as edit:
            added = [channel for channel in picked if channel not in shown]
            edit.settings = _with_channels(edit.settings, added, set(shown).difference(picked))

    async def drop_deleted_channel(self, server_id: ServerId, channel_id: ChannelId) -> None:
        """Left in the settings, it would send players and posts to a place that is gone."""
        async with self._settings.editing(Scope.of_server(server_id)) as edit:
            edit.settings = edit.settings.without_channel(channel_id)

    async def _drop_channels_deleted_unseen(self, now: int) -> None:
        for server_id, channel_ids in (await servers.chosen_channels(self._bot.database)).items():
            for channel_id in channel_ids:
                if self._bot.directory.is_deleted(server_id, channel_id):
                    await self.drop_deleted_channel(server_id, channel_id)

    async def set_recap(
        self,
        scope: Scope,
        channel_id: ChannelId | None,
        hour: int | None,
        role_id: RoleId | None,
        ping: bool | None,
    ) -> ScopeSettings:
        """What is not given stays as it was."""
        if role_id and ping is False:
            raise Refused(Text("Name a `role` to ping, or set `ping` to False, but not both."))
        async with self._settings.editing(scope) as edit:
            plan = edit.settings.recap or (RecapPlan(channel_id) if channel_id else None)
            if plan is None:
                raise Refused(Text("Name the `channel` to post the recap in."))
            role_id = None if ping is False else role_id or plan.role_id
            if ping and role_id is None:
                raise Refused(Text("Name the `role` to ping."))
            plan = RecapPlan(channel_id or plan.channel_id, plan.hour if hour is None else hour, role_id)
            edit.settings = replace(edit.settings, recap=plan)
        return edit.settings

    async def stop_recap(self, scope: Scope) -> ScopeSettings:
        async with self._settings.editing(scope) as edit:
            edit.settings = replace(edit.settings, recap=None)
        return edit.settings

    async def set_today(self, scope: Scope, channel_id: ChannelId | None) -> ScopeSettings:
        """Turns the Today post on. Without a channel, it goes where the recap does."""
        async with self._settings.editing(scope) as edit:
            if not (channel_id or edit.settings.recap):
                raise Refused(
                    Text("Name the `channel` for the Today post, since there is no recap to follow.")
                )
            edit.settings = replace(edit.settings, today=TodayPlan(channel_id))
        return edit.settings

    async def stop_today(self, scope: Scope) -> ScopeSettings:
        async with self._settings.editing(scope) as edit:
            edit.settings = replace(edit.settings, today=TodayPlan(off=True))
        return edit.settings

    async def set_posts(self, scope: Scope, channel_id: ChannelId | None) -> None:
        """Puts the recap and the Today post in one channel or, without one, stops both."""
        async with self._settings.editing(scope) as edit:
            recap = None
            if channel_id:
                recap = (edit.settings.recap or RecapPlan(channel_id))._replace(channel_id=channel_id)
            edit.settings = replace(edit.settings, recap=recap, today=TodayPlan())

    async def set_ladder(self, scope: Scope, ladder: Ladder) -> ScopeSettings:
        async with self._settings.editing(scope) as edit:
            edit.settings = replace(edit.settings, ladder=ladder)
        return edit.settings

    async def set_pack(self, scope: Scope, typed_name: str) -> str:
        async with self._settings.editing(scope) as edit:
            pack = await self._bot.shelf.choose(edit.settings, typed_name)
            if pack.language.is_shipped and pack.language is not self._bot.shelf.language(edit.settings):
                advice = Text("{cause} Choose that with `/settings language` first.", cause=is_in(pack))
                raise Refused(advice)
            edit.settings = replace(edit.settings, pack=pack.name)
        return pack.name

    async def set_language(self, scope: Scope, language: Language) -> ScopeSettings:
        """A default pack in any other gives way to the language's own."""
        async with self._settings.editing(scope) as edit:
            stays = (await self._bot.shelf.choose(edit.settings)).language is language
            edit.settings = replace(
                edit.settings, language=language.code, pack=edit.settings.pack if stays else None
            )
        return edit.settings

    async def set_daily_length(self, scope: Scope, length: int | None) -> ScopeSettings:
        async with self._settings.editing(scope) as edit:
            pack = await self._bot.shelf.choose(edit.settings)
            if length is not None and length not in pack.sizes:
                raise Refused(lacks_length(pack, length))
            edit.settings = replace(edit.settings, daily_length=length)
        return edit.settings

    async def daily_lengths(self, settings: ScopeSettings) -> list[int]:
        """Those that the next daily may have."""
        pack = await self._bot.shelf.choose(settings)
        _, usual = self._bot.words.source(pack, None, is_named=False, is_default=True)
        length = settings.daily_length_among(pack.sizes) or usual
        return [length] if length else list(pack.sizes)

    async def set_hard(self, scope: Scope, hard: bool) -> ScopeSettings:
        async with self._settings.editing(scope) as edit:
            edit.settings = replace(edit.settings, hard=hard)
        return edit.settings


def _with_channels(
    settings: ScopeSettings, added: Collection[ChannelId], removed: Collection[ChannelId]
) -> ScopeSettings:
    kept = [channel for channel in settings.channels if channel not in removed]
    channels = channel_list([*kept, *added])
    return replace(settings, channels=channels)


def conflicting_option(name: str) -> Refused:
    return Refused(Text("`{option}` cannot be combined with the other options.", option=name))
