"""Discord's REST API: the routes that the bot uses."""

import asyncio
import contextlib
import json
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from aiohttp import web

from bench.wire import payloads as p
from bench.wire.emojis import Emojis
from bench.wire.gateway import Gateway
from bench.wire.limits import Window
from bench.wire.output import Output
from bench.wire.payloads import Json
from bench.wire.responses import answer, refuse, too_many_requests
from bench.wire.throttle import Throttle

TOKEN = "OTAwMDAwMDAwMDAwMDAwMDAx.standin.not-a-real-token-0000000000000"
_MESSAGE, _DEFERRED_MESSAGE, _DEFERRED_UPDATE, _UPDATE, _MODAL = 4, 5, 6, 7, 9


class Rest(Throttle):
    """Holds channels and messages, and records what the bot does in them."""

    def __init__(self, gateway: Gateway, emojis: Emojis, *, rate_limit: bool, window: Window) -> None:
        super().__init__(rate_limit=rate_limit, window=window)
        self.gateway, self.emojis = gateway, emojis
        self.delay = 0.0  # seconds that each request takes
        self.upload_delay = 0.0  # seconds more for one that carries a file
        self.channels: dict[str, Json] = {}
        self.messages: dict[str, Json] = {}
        self.deleted: list[str] = []  # the ids of the messages, in order
        self.commands: dict[str, Json] = {}
        self.interactions: dict[str, Json] = {}
        self.outputs: dict[str, asyncio.Queue[Output]] = defaultdict(asyncio.Queue)
        self.requests: Counter[str] = Counter()
        self.violations: list[str] = []  # broken limits, late or double answers, unknown routes
        # The status and code for each of the next message writes. None lets one through.
        self.failures: list[tuple[int, int] | None] = []
        self.retry_after = 0.2  # what a 429 among those says
        self.held: list[str] = []  # the routes of the requests that `holding` has kept waiting
        self._holds: dict[str, asyncio.Event] = {}
        self._nonces: dict[str, Json] = {}

    def forget_nonces(self) -> None:
        """Forgets the nonces, as Discord does after a few minutes."""
        self._nonces.clear()

    @contextlib.contextmanager
    def holding(self, channel: Json) -> Iterator[None]:
        """Keeps every request about the channel waiting until the block ends. Interactions go through."""
        self._holds[channel["id"]] = asyncio.Event()
        try:
            yield
        finally:
            self._holds.pop(channel["id"]).set()

    async def serve(self, request: web.Request) -> web.Response:
        path = request.match_info["path"]
        route = f"{request.method} " + re.sub(r"\bt?\d{6,}\b", "_", path)
        self.requests[route] += 1
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return refuse(401, 0, "401: Unauthorized")
        body, files = await _read(request)
        if delay := self.delay + self.upload_delay * bool(files):
            await asyncio.sleep(delay)
        parts = path.split("/")
        if parts[0] == "channels" and (hold := self._holds.get(parts[1])):
            self.held.append(route)
            await hold.wait()
        if (refusal := self._turn_away(parts)) is not None:
            return refusal
        limited = self.rate_limit and parts[0] == "channels" and "messages" in parts
        wait, headers = self._spend(request.method, parts) if limited else (0, {})
        self.too_many["channel"] += bool(wait)
        response = too_many_requests(wait) if wait else await self._route(request, parts, body, files)
        if response is None:
            self.violations.append(f"route unknown to the stand-in: {route}")
            return refuse(404, 0, "404: Not Found")
        response.headers.update(headers)
        return response

    async def _route(
        self, request: web.Request, path: list[str], body: Any, files: list[bytes]
    ) -> web.Response | None:
        gateway = self.gateway
        match request.method, path:
            case "POST", ["channels", channel, "messages"]:
                return self._fault(body) or answer(await self._post_once(self.channels[channel], body, files))
            case "POST", ["interactions", _, token, "callback"]:
                return await self._callback(self.interactions[token], body, files)
            case "POST", ["webhooks", _, token]:
                call = self.interactions[token]
                if call.pop("thinking", False):  # Discord has deprecated this
                    self.violations.append("a deferred reply filled by a follow-up")
                    return self._patch(call["original"], body, files, call["id"])
                return self._fault(body) or answer(await self._post(call["channel"], body, files, call["id"]))
            case "PATCH", ["webhooks", _, token, "messages", "@original"]:
                call = self.interactions[token]
                response = self._patch(call.get("original"), body, files, call["id"])
                call["thinking"] = call.get("thinking") and response.status != 200
                return response
            case "PATCH", ["channels", _, "messages", message]:
                return self._patch(self.messages.get(message), body, files)
            case "DELETE", ["channels", _, "messages", message]:
                return self._delete(message)
            case "GET", ["channels", channel, "messages"]:
                return answer(self._history(channel, request.query))
            case "GET", ["users", "@me"]:
                return answer(p.BOT)
            case _, ["oauth2", "applications", "@me"] | ["applications", "@me"]:
                gateway.message_content |= bool(body.get("flags", 0) & p.MESSAGE_CONTENT_FLAG)
                return answer(p.application(message_content=gateway.message_content))
            case "GET", ["gateway", *_]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 16}
                return answer({"url": gateway.url, "shards": gateway.shards, "session_start_limit": limit})
            case "PUT", ["applications", _, "commands"]:
                self.commands = {command["name"]: p.command(command) for command in body}
                return answer(list(self.commands.values()))
            case "GET", ["applications", _, "commands"]:
                return answer(list(self.commands.values()))
            case "GET", ["applications", _, "emojis"]:
                return answer(self.emojis.listing())
            case "POST", ["applications", _, "emojis"]:
                return await self._add_emoji(body["name"])
            case "DELETE", ["applications", _, "emojis", emoji]:
                was_there = self.emojis.remove(emoji)
                return web.Response(status=204) if was_there else refuse(404, 10014, "Unknown Emoji")
        return None

    async def _add_emoji(self, name: str) -> web.Response:
        if self.emojis.refuses:
            return refuse(400, 30008, "Maximum number of emojis reached")
        if why := self.emojis.broken_limit(name):
            return self._invalid(why)
        return answer(await self.emojis.add(name), 201)

    def _delete(self, message_id: str) -> web.Response:
        if not self.messages.pop(message_id, None):
            return _unknown_message()
        self.deleted.append(message_id)
        return web.Response(status=204)

    def _history(self, channel: str, query: Mapping[str, str]) -> list[Json]:
        """The bot's own public messages, newest first."""
        before = int(query.get("before", 1 << 63))
        found = [
            message
            for message in reversed(self.messages.values())
            if message["channel_id"] == channel
            and int(message["id"]) < before
            and not message["flags"] & p.EPHEMERAL
        ]
        return found[: int(query["limit"])]

    def _invalid(self, why: str) -> web.Response:
        self.violations.append(why)
        return refuse(400, 50035, f"Invalid Form Body: {why}")

    def _fault(self, body: Json, editing: Json | None = None) -> web.Response | None:
        if editing and editing["id"] not in self.messages:
            return _unknown_message()
        if why := p.broken_by_edit(editing, body) if editing else p.broken_limit(body):
            return self._invalid(why)
        self.violations += p.undrawn_texts(body)
        if not (self.failures and (failure := self.failures.pop(0))):
            return None
        status, code = failure
        if status == 429:
            return too_many_requests(self.retry_after, code=code)
        return refuse(status, code, "injected failure")

    def _patch(
        self, message: Json | None, body: Json, files: list[bytes], answers: str | None = None
    ) -> web.Response:
        if message is None:
            return _unknown_message()
        return self._fault(body, message) or answer(self._edit(message, body, files, answers))

    async def _post_once(self, channel: Json, body: Json, files: list[bytes]) -> Json:
        """Posts a message, or gives the earlier one back if its nonce has been seen."""
        if (quoted := body.get("message_reference")) and str(body.get("nonce")) == str(quoted["message_id"]):
            self.violations.append("a message's id used as a nonce")
        if not body.get("enforce_nonce"):
            return await self._post(channel, body, files)
        if body["nonce"] not in self._nonces:
            self._nonces[body["nonce"]] = await self._post(channel, body, files)
        return self._nonces[body["nonce"]]

    async def _post(
        self, channel: Json, body: Json, files: list[bytes], answers: str | None = None, *, show: bool = True
    ) -> Json:
        message = p.message(channel, p.BOT, body)
        self.messages[message["id"]] = message
        if show:
            self.outputs[channel["id"]].put_nowait(Output("message", body, dict(message), files, answers))
        if not message["flags"] & p.EPHEMERAL:
            with contextlib.suppress(KeyError, ConnectionError):  # the bot may just have died
                await self.gateway.deliver(message)
        return message

    def _edit(self, message: Json, body: Json, files: list[bytes], answers: str | None) -> Json:
        message |= p.edited(message, body)
        message["edited_timestamp"] = datetime.fromtimestamp(time.time(), UTC).isoformat()
        self.outputs[message["channel_id"]].put_nowait(Output("edit", body, dict(message), files, answers))
        return message

    async def _callback(self, call: Json, body: Json, files: list[bytes]) -> web.Response:
        kind, data, channel = body["type"], body.get("data") or {}, call["channel"]
        if call.get("answered"):
            self.violations.append("an interaction answered twice")
            return refuse(400, 40060, "Interaction has already been acknowledged.")
        if time.monotonic() - call["sent"] > 3:
            self.violations.append("an interaction answered after 3 s")
            return refuse(404, 10062, "Unknown interaction")
        if refusal := self._fault(data, call["message"] if kind == _UPDATE else None):
            return refusal
        call["answered"], call["thinking"] = True, kind == _DEFERRED_MESSAGE
        resource: Json = {"type": kind}
        if kind in (_MESSAGE, _DEFERRED_MESSAGE):
            call["original"] = resource["message"] = await self._post(
                channel, data, files, call["id"], show=kind == _MESSAGE
            )
        elif kind == _UPDATE:
            call["original"] = resource["message"] = self._edit(call["message"], data, files, call["id"])
        elif kind == _DEFERRED_UPDATE:
            call["original"] = call["message"]
        else:
            shown = Output(
                "modal" if kind == _MODAL else "choices", data, call["message"] or {}, answers=call["id"]
            )
            self.outputs[channel["id"]].put_nowait(shown)
        about = {"id": call["id"], "type": 2, "response_message_id": call.get("original", {}).get("id")}
        return answer({"interaction": about, "resource": resource})


def _unknown_message() -> web.Response:
    return refuse(404, 10008, "Unknown Message")


async def _read(request: web.Request) -> tuple[Any, list[bytes]]:
    if request.content_type == "application/json" and request.can_read_body:
        return await request.json(), []
    form = await request.post()
    files = [part.file.read() for part in form.values() if isinstance(part, web.FileField)]
    return json.loads(str(form.get("payload_json", "{}"))), files
