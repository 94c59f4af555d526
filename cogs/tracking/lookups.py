"""Asks Discord for the names of players who are known only by a mention. The bot has no member list."""

import logging
from typing import Any

import discord
from discord.http import Route

from bot import clock
from bot.client import Guildle
from bot.delivery.budget import Priority
from bot.delivery.requests import FAILURES
from cogs.tracking.book import NAMES_TIMER, Book
from cogs.tracking.matching import Matcher
from cogs.tracking.sightings import Json, person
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
        if not self._bot.directory.has_server(server_id):
            return None
        for user_id in await tracked_names.nameless(self._bot.database, scope):
            try:
                name = await self._name_of(server_id, user_id)
            except FAILURES as failure:
                log.warning("Could not look up a player in server %d: %s", server_id, failure)
                return now + _RETRY_SECONDS
            await self._store(scope, user_id, name)
        return None

    async def _name_of(self, server_id: ServerId, user_id: UserId) -> str:
        try:
            member = await self._get(
                "/guilds/{guild_id}/members/{user_id}", guild_id=server_id, user_id=user_id
            )
            return person(member["user"], member).name
        except discord.NotFound:  # they have left
            pass
        try:
            return person(await self._get("/users/{user_id}", user_id=user_id), None).name
        except discord.NotFound:
            return _NO_NAME

    async def _get(self, path: str, **ids: Any) -> Json:
        requests = self._bot.requests
        found: Json = await requests.make(
            await requests.budget.ask(Priority.SPARE), Route("GET", path, **ids)
        )
        return found

    async def _store(self, scope: Scope, user_id: UserId, name: str) -> None:
        """Other recaps may have given that name without a mention."""
        await self._bot.database.write(tracked_names.show_as(scope, user_id, name, replace=False))
        async with self._book.editing(scope, clock.now()) as sheet:
            matcher = Matcher(sheet)
            if lines := await matcher.lines_of(name):
                await matcher.note_players_called(name, lines[-1].import_id)
                await matcher.follow_what_was_noted()
