"""The stand-in with an app whose settings can be changed, and with places where the bot is no member."""

from typing import Any

from aiohttp import web

from bench.wire import payloads as p
from bench.wire.dms import WithDms
from bench.wire.emojis import UploadLimit
from bench.wire.payloads import Json
from bench.wire.player import Player
from bench.wire.responses import answer, refuse

SERVER_INSTALL, USER_INSTALL = "0", "1"
_IN_ANOTHER_DM = 2  # the context of a group DM, or of a DM with someone other than the bot
_ENTRY_POINT = 4
_LOGINS_IN_A_DAY = 1000
_COMMANDS_ALONE = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}


class Portal(WithDms):
    """A stand-in whose app starts as a new one does: both kinds of install give only the commands."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.installs: Json = {SERVER_INSTALL: _COMMANDS_ALONE, USER_INSTALL: _COMMANDS_ALONE}
        self.app: Json = {}  # any other fields that differ
        # The status and code that a route gives until it is removed, by method and last part: "GET bot".
        self.refusals: dict[str, tuple[int, int]] = {}
        self.upload_limit: UploadLimit | None = None
        self.servers_without_bot: set[str] = set()  # that have installed the commands
        self._out_of_reach: set[str] = set()

    def add_foreign_channel(self, guild: int, *, has_commands: bool = False) -> Json:
        """Adds a channel in a server that the bot is no member of."""
        channel = p.text_channel(p.snowflake(), p.guild_id(guild))
        if has_commands:
            self.servers_without_bot.add(channel["guild_id"])
        self._out_of_reach.add(channel["id"])
        return channel

    def add_dm(self, *recipients: Json) -> Json:
        """Adds a DM with the bot, with someone else, or with a group."""
        channel = p.private_channel(p.DM if len(recipients) == 1 else p.GROUP_DM, *recipients)
        self.channels[channel["id"]] = channel
        if recipients != (p.BOT,):
            self._out_of_reach.add(channel["id"])
        return channel

    def has_installed(self, server: str) -> bool:
        return server in self.servers_without_bot or int(server) in self.gateway.guilds

    async def _route(
        self, request: web.Request, path: list[str], body: Any, files: list[bytes]
    ) -> web.Response | None:
        if injected := self.refusals.get(f"{request.method} {path[-1]}"):
            return refuse(*injected, "injected failure")
        match request.method, path:
            case _, ["channels", channel, *_] if channel in self._out_of_reach:
                self.violations.append(f"{request.method} in a channel that the bot has no access to")
                return refuse(403, 50001, "Missing Access")
            case _, ["oauth2", "applications", "@me"] | ["applications", "@me"]:
                return answer(self._edit_app(body))
            case "GET", ["gateway", "bot"]:
                return answer(self._gateway_details())
            case "GET", ["applications", _, "commands"]:
                translated = request.query.get("with_localizations") == "true"
                return answer([_as_listed(one, translated=translated) for one in self.commands.values()])
            case "POST", ["applications", _, "emojis"] if self.upload_limit:
                return await self._add_limited_emoji(body["name"], self.upload_limit)
            case "PUT", ["applications", _, "commands"] if (
                refusal := self._refuse_commands(body)
            ) is not None:
                return refusal
        return await super()._route(request, path, body, files)

    async def _add_limited_emoji(self, name: str, limit: UploadLimit) -> web.Response:
        wait, headers = limit.spend()
        response = answer({"retry_after": wait}, 429) if wait else await self._add_emoji(name)
        response.headers.update(headers | {"Via": "1.1 standin"})
        return response

    def _edit_app(self, changes: Json) -> Json:
        self.gateway.message_content |= bool(changes.get("flags", 0) & p.MESSAGE_CONTENT_FLAG)
        self.installs = changes.get("integration_types_config", self.installs)
        application = p.application(message_content=self.gateway.message_content)
        return application | self.app | {"integration_types_config": self.installs}

    def _gateway_details(self) -> Json:
        limit = {
            "total": _LOGINS_IN_A_DAY,
            "remaining": _LOGINS_IN_A_DAY - self.gateway.logins,
            "reset_after": 90 * 60_000,
            "max_concurrency": 1,
        }
        return {"url": self.gateway.url, "shards": self.gateway.shards, "session_start_limit": limit}

    def _refuse_commands(self, commands: list[Json]) -> web.Response | None:
        if any(str(kind) not in self.installs for one in commands for kind in one["integration_types"]):
            return refuse(400, 50035, "Invalid Form Body")
        entry_points = {name for name, old in self.commands.items() if old["type"] == _ENTRY_POINT}
        if entry_points - {command["name"] for command in commands}:
            return refuse(400, 50240, "You cannot remove this app's Entry Point command in a bulk update")
        return None


def _as_listed(part: Json, *, translated: bool) -> Json:
    """Writes a command as Discord lists it: no defaults, permissions as a string, translations on request."""
    listed = {key: value for key, value in part.items() if value is not False and value not in ([], {})}
    if listed.get("default_member_permissions") is not None:
        listed["default_member_permissions"] = str(listed["default_member_permissions"])
    for key in {"options", "choices"} & listed.keys():
        listed[key] = [_as_listed(inner, translated=translated) for inner in listed[key]]
    return {key: value for key, value in listed.items() if translated or not key.endswith("_localizations")}


class UserInstaller(Player):
    """A person who has installed the app for themselves, and has its commands wherever they are offered."""

    discord: Portal

    def _place(self) -> Json:
        place = super()._place()
        server = place.get("guild_id")
        if server:
            place["member"]["nick"] = "nickname"
        elif self.channel["recipients"] != [p.BOT]:
            place["context"] = _IN_ANOTHER_DM
        if place["context"] == _IN_ANOTHER_DM or (server and not self.discord.has_installed(server)):
            del place["authorizing_integration_owners"][SERVER_INSTALL]
        place["authorizing_integration_owners"][USER_INSTALL] = self.user["id"]
        return place

    def commands(self) -> list[str]:
        """The names of those that Discord offers them here."""
        place = self._place()
        return sorted(
            name
            for name, command in self.discord.commands.items()
            if place["context"] in command["contexts"]
            and any(
                str(kind) in place["authorizing_integration_owners"] for kind in command["integration_types"]
            )
        )
