"""The stand-in with DMs that the bot opens, and reminders that are due."""

import time
from datetime import UTC, datetime
from typing import Any

from aiohttp import web

from bench.wire import payloads as p
from bench.wire.payloads import Json
from bench.wire.responses import answer
from bench.wire.standin import Standin
from db.database import Statement
from db.settings import reminders, servers
from db.timers import timers
from engine.days import Calendar
from engine.ids import ChannelId, ServerId, UserId
from engine.scope import Scope
from engine.settings import ScopeSettings


class WithDms(Standin):
    def dm_of(self, user_id: int) -> Json:
        """Returns a user's DM channel, whose id is the user's own."""
        channel = {"id": str(user_id), "type": 1, "recipients": [p.user(user_id, "player")]}
        return self.channels.setdefault(str(user_id), channel)

    async def _route(
        self, request: web.Request, path: list[str], body: Any, files: list[bytes]
    ) -> web.Response | None:
        if (request.method, path) == ("POST", ["users", "@me", "channels"]):
            return answer(self.dm_of(int(body["recipient_id"])))
        if path[0] == "guilds" and path[-2] == "members":
            return answer(p.member(p.user(int(path[-1]), "player")))
        return await super()._route(request, path, body, files)


def reminders_due(channel: Json, user_ids: list[int]) -> list[Statement]:
    """The channel's server gets a zone in which at least half of this hour is left."""
    scope, now = Scope.of_server(ServerId(int(channel["guild_id"]))), datetime.fromtimestamp(time.time(), UTC)
    zone, hour = ("UTC", now.hour) if now.minute < 30 else ("Asia/Kolkata", (now.hour + 6) % 24)
    return [
        *servers.save(ScopeSettings(scope, Calendar(zone), zone_chosen=True)),
        *(reminders.ask(scope, UserId(one), hour, ChannelId(int(channel["id"])), 0) for one in user_ids),
        timers.schedule("reminder", scope.owner_id, scope, 1),
    ]
