"""A stand-in whose channels have a past."""

import asyncio
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from typing import Any

from aiohttp import web

from bench.wire import payloads as p
from bench.wire.payloads import Json
from bench.wire.responses import answer, refuse
from bench.wire.standin import Standin


class Archive(Standin):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.pages_given = 0
        self.gives_history = True  # not without Read Message History
        self._pasts: dict[str, list[Json]] = {}
        self._authors: dict[str, Json] = {}  # by id. All of them are still members
        self._last_page_before_pause: int | None = None
        self._pause_over, self.paused = asyncio.Event(), asyncio.Event()
        self.reactions: list[str] = []  # the ids of the messages that the bot has reacted to
        self.gateway.search_members = self._search_members

    def set_past(self, channel_id: str, messages: Iterable[Json]) -> None:
        in_channel = (message | {"channel_id": channel_id} for message in messages)
        self._pasts[channel_id] = sorted(in_channel, key=_id_of)
        self._authors |= {message["author"]["id"]: message["author"] for message in self._pasts[channel_id]}
        if channel_id in self.channels and self._pasts[channel_id]:
            self.channels[channel_id]["last_message_id"] = self._pasts[channel_id][-1]["id"]

    def pause_after(self, pages: int) -> None:
        """After so many more, requests for history wait until `go_on`."""
        self._last_page_before_pause = self.pages_given + pages
        self._pause_over.clear()
        self.paused.clear()

    def go_on(self) -> None:
        self._last_page_before_pause = None
        self._pause_over.set()

    def _search_members(self, query: str) -> list[Json]:
        """Finds members by the start of their username, since none here has a nickname."""
        return [
            p.member(user) for user in self._authors.values() if user["username"].startswith(query.lower())
        ]

    async def _route(
        self, request: web.Request, path: list[str], body: Any, files: list[bytes]
    ) -> web.Response | None:
        if request.method == "PUT" and "reactions" in path:
            self.reactions.append(path[3])
            return web.Response(status=204)
        if path[0] == "guilds" and path[-2] == "members":
            return answer(p.member(self._authors[path[-1]]))
        if path[-2:] == ["archived", "public"]:
            return answer({"threads": [], "members": [], "has_more": False})
        if request.method == "GET" and path[0] == "channels":
            if self.pages_given == self._last_page_before_pause:
                self.paused.set()
                await self._pause_over.wait()
            self.pages_given += 1
            if path[1] not in self.channels and path[1] not in self._pasts:
                return refuse(404, 10003, "Unknown Channel")
        return await super()._route(request, path, body, files)

    def _history(self, channel: str, query: Mapping[str, str]) -> list[Json]:
        if not self.gives_history:
            return []
        past, limit = self._pasts.get(channel, []), int(query["limit"])
        if "after" in query:  # the oldest that follow it, which come newest first like any page
            start = bisect_right(past, int(query["after"]), key=_id_of)
            return past[start : start + limit][::-1]
        end = bisect_left(past, int(query.get("before", 1 << 63)), key=_id_of)
        old = past[max(0, end - limit) : end][::-1]
        return [*super()._history(channel, query), *old][:limit]


def _id_of(message: Json) -> int:
    return int(message["id"])
