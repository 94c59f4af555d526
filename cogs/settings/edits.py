"""The changes that both /settings and the Set up button make."""

from collections.abc import Collection
from dataclasses import replace

from bot.state.pack_store import PackStore
from bot.state.settings import SettingsEdit, channel_list
from db.database import Database
from db.games import dailies
from engine.ids import ChannelId
from engine.language import Language


async def set_zone(edit: SettingsEdit, database: Database, zone: str, now: int) -> None:
    """Moves to another time zone. Today's word keeps its promised time, and lost days break no streak."""
    scope = edit.settings.scope
    calendar, lost_days = edit.settings.calendar.moved(zone, now, await dailies.latest_day(database, scope))
    today = calendar.today(now)
    edit.settings = replace(edit.settings, calendar=calendar, zone_chosen=True)
    edit.changes.add(*dailies.excuse(scope, lost_days))
    edit.changes.add(*dailies.set_closing(scope, today, calendar.closes(today)))


async def set_language(edit: SettingsEdit, pack_store: PackStore, language: Language) -> None:
    """Changes the language. A default pack in any other gives way to the language's own."""
    pack_stays = (await pack_store.choose(edit.settings)).language is language
    pack = edit.settings.pack if pack_stays else None
    edit.settings = replace(edit.settings, language=language.code, pack=pack)


def change_game_channels(
    edit: SettingsEdit, added: Collection[ChannelId], removed: Collection[ChannelId]
) -> None:
    kept = [channel for channel in edit.settings.channels if channel not in removed]
    edit.settings = replace(edit.settings, channels=channel_list([*kept, *added]))
