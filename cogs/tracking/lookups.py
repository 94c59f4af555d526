"""Asks Discord for the names of players who are known only by a mention. The bot has no member list."""

import logging
from contextlib import suppress

import discord

from bot import clock
from bot.client import Guildle
from bot.delivery.requests import FAILURES
from cogs.tracking.book import NAMES_TIMER, Book
from cogs.tracking.matching import Matcher
from cogs.tracking.sightings import person
from db.tracking import tracked_names
from engine.ids import ServerId, UserId
from engine.scope import Scope

log = logging.getLogger(__name__)

_RETRY_SECONDS = 15 * 60
_NO_NAME = "\u2800"  # for an id that is nobody's. It is shown as "Player", and is not asked about again


class Lookups:
    def __init__(self, bot: Guildle, book: Book) -> None:
        self._bot, self._book = bot, book
        bot.timers.handle(NAMES_TIMER, self._name_players)

    async def _name_players(self, server_id: ServerId, now: int) -> int | None:
        scope = Scope.of_server(server_id)
        guild = self._bot.get_guild(server_id)
        if guild is None:
            return None
        for user_id in await tracked_names.nameless(self._bot.database, scope):
            try:
                name = await self._name_of(guild, user_id)
            except FAILURES as failure:
                log.warning("Could not look up a player in server %d: %s", server_id, failure)
                return now + _RETRY_SECONDS
            await self._store(scope, user_id, name)
        return None

    async def _name_of(self, guild: discord.Guild, user_id: UserId) -> str:
        for fetch in (guild.fetch_member, self._bot.fetch_user):  # they may have left
            await self._bot.budget.take()
            with suppress(discord.NotFound):
                return person(await fetch(user_id)).name
        return _NO_NAME

    async def _store(self, scope: Scope, user_id: UserId, name: str) -> None:
        """Other recaps may have given that name without a mention."""
        await self._bot.database.write(tracked_names.show_as(scope, user_id, name, replace=False))
        async with self._book.editing(scope, clock.now()) as sheet:
            matcher = Matcher(sheet)
            if lines := await matcher.lines_of(name):
                await matcher.note_players_called(name, lines[-1].import_id)
                await matcher.follow_what_was_noted()
