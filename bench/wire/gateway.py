"""Discord's gateway: it sends events to each shard that connects."""

import asyncio
import itertools
import json
from collections.abc import Callable

from aiohttp import WSMsgType, web

from bench.wire import payloads as p
from bench.wire.payloads import Json

GUILD_MESSAGES, DIRECT_MESSAGES, MESSAGE_CONTENT = 1 << 9, 1 << 12, 1 << 15
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _RECONNECT = 0, 1, 2, 6, 7
_REQUEST_MEMBERS, _INVALID_SESSION, _HELLO, _ACK = 8, 9, 10, 11


class Gateway:
    """A gateway that reports permissions without enforcing them, and replays no events on resume."""

    def __init__(self, *, message_content: bool, shards: int, permissions: int) -> None:
        self.message_content, self.shards, self.permissions = message_content, shards, permissions
        self.url = ""
        self.down = False  # while it is, it refuses new connections
        self.refused = 0
        self.logins = 0
        self.guilds: dict[int, list[Json]] = {}  # their channels
        self.sockets: dict[int, web.WebSocketResponse] = {}  # by shard
        self.search_members: Callable[[str], list[Json]] = lambda query: []
        self._transports: list[asyncio.Transport] = []
        self._intents = 0
        self._sequence = itertools.count(1)

    async def dispatch(self, event: str, data: Json) -> None:
        await self._emit(self.sockets[(int(data.get("guild_id", 0)) >> 22) % self.shards], event, data)

    async def deliver(self, message: Json) -> None:
        """Sends MESSAGE_CREATE as far as the bot's intents allow."""
        in_guild = "guild_id" in message
        if not self._intents & (GUILD_MESSAGES if in_guild else DIRECT_MESSAGES):
            return
        involved = p.BOT in (message["author"], *message["mentions"])
        readable = self._intents & MESSAGE_CONTENT or not in_guild or involved
        await self.dispatch("MESSAGE_CREATE", message if readable else message | {"content": ""})

    async def add_bot_to(self, *channels: Json) -> None:
        """Has the bot join the server of those channels."""
        guild_id = int(channels[0]["guild_id"])
        self.guilds[guild_id] = list(channels)
        joined = p.guild(guild_id, list(channels), self.permissions)
        del joined["unavailable"]  # which would say that it is back from an outage
        await self._emit(self.sockets[(guild_id >> 22) % self.shards], "GUILD_CREATE", joined)

    async def ask_to_reconnect(self) -> None:
        """Returns once every shard is back."""
        old = dict(self.sockets)
        for socket in old.values():
            await socket.send_json({"op": _RECONNECT, "s": None, "t": None, "d": None})
        async with asyncio.timeout(20):
            while any(self.sockets.get(shard, socket) is socket for shard, socket in old.items()):  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    async def end_sessions(self) -> None:
        """Each shard must then log in afresh."""
        for socket in list(self.sockets.values()):
            await socket.send_json({"op": _INVALID_SESSION, "s": None, "t": None, "d": False})

    def go_silent(self) -> None:
        """Stops reading from the open connections without closing them, as when a network drops."""
        for transport in self._transports:
            transport.pause_reading()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        if self.down:
            self.refused += 1
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        assert request.transport
        self._transports.append(request.transport)
        await socket.send_json({"op": _HELLO, "s": None, "t": None, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type is not WSMsgType.TEXT:
                break
            sent = frame.json()
            if sent["op"] == _HEARTBEAT:
                await asyncio.sleep(0.01)
                await socket.send_json({"op": _ACK, "s": None, "t": None, "d": None})
            elif sent["op"] == _IDENTIFY:
                await self._identify(socket, sent["d"])
            elif sent["op"] == _RESUME:
                await self._emit(socket, "RESUMED", {})
                self.sockets[int(sent["d"]["session_id"])] = socket
            elif sent["op"] == _REQUEST_MEMBERS:
                await self._emit(socket, "GUILD_MEMBERS_CHUNK", self._members_found(sent["d"]))
        self.sockets = {shard: other for shard, other in self.sockets.items() if other is not socket}
        return socket

    def _members_found(self, search: Json) -> Json:
        return {
            "guild_id": search["guild_id"],
            "members": self.search_members(search["query"]),
            "chunk_index": 0,
            "chunk_count": 1,
            "nonce": search["nonce"],
        }

    async def _emit(self, socket: web.WebSocketResponse, event: str, data: Json) -> None:
        await socket.send_str(json.dumps({"op": _DISPATCH, "t": event, "s": next(self._sequence), "d": data}))

    async def _identify(self, socket: web.WebSocketResponse, data: Json) -> None:
        self._intents = data["intents"]
        self.logins += 1
        if self._intents & MESSAGE_CONTENT and not self.message_content:
            await socket.close(code=4014, message=b"Disallowed intent(s).")
            return
        shard, count = data.get("shard") or (0, 1)
        mine = [guild for guild in self.guilds if (guild >> 22) % count == shard]
        ready = {
            "v": 10,
            "user": p.BOT,
            "session_id": str(shard),
            "shard": [shard, count],
            "resume_gateway_url": self.url,
            "application": p.application(message_content=self.message_content),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in mine],
        }
        await self._emit(socket, "READY", ready)
        for guild in mine:
            await self._emit(socket, "GUILD_CREATE", p.guild(guild, self.guilds[guild], self.permissions))
        self.sockets[shard] = socket
