"""Fetches a channel's history from Discord a page at a time, as raw JSON, with spare requests only.

Discord does not refuse a bot that may not read. It gives no messages without Read Message History, and
blank ones without the Message Content intent, so both are looked for here.
"""

from typing import Any, NamedTuple

import discord
from discord.http import Route

from bot.delivery.budget import Priority
from bot.delivery.requests import Requests
from db.tracking.imports import Cursor, State
from engine.ids import ChannelId, MessageId

Json = dict[str, Any]

PAGE_SIZE = 100  # the most that Discord gives
_Type = discord.MessageType
# Someone wrote these, so each holds at least one of the parts. Discord's own notices hold none.
_WRITTEN = {
    kind.value for kind in (_Type.default, _Type.reply, _Type.chat_input_command, _Type.context_menu_command)
}
_PARTS = ("content", "embeds", "attachments", "components", "sticker_items", "poll", "message_snapshots")


class Unreadable(Exception):
    """The import cannot go on until someone acts."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.state = state


class HistoryPage(NamedTuple):
    messages: list[Json]  # newest first

    @property
    def is_last(self) -> bool:
        return len(self.messages) < PAGE_SIZE

    @property
    def oldest_id(self) -> MessageId:
        return MessageId(int(self.messages[-1]["id"]))

    def threads(self) -> set[ChannelId]:
        """The public threads that began on this page. A private one leaves no trace in its channel."""
        found = set()
        for message in self.messages:
            if message.get("flags", 0) & discord.MessageFlags.has_thread.flag:
                found.add(message["id"])  # a thread takes the id of the message that began it
            elif message["type"] == _Type.thread_created.value and "message_reference" in message:
                found.add(message["message_reference"]["channel_id"])
        return {ChannelId(int(thread_id)) for thread_id in found}


class History:
    def __init__(self, requests: Requests) -> None:
        self._requests = requests

    async def page(self, cursor: Cursor, imported_id: ChannelId) -> HistoryPage:
        """The cursor is in the imported channel, or in a thread of it, which may have been deleted."""
        messages = await self._messages(cursor, PAGE_SIZE)
        # The imported channel holds at least the import's notice.
        if not messages and not await self._messages(Cursor(imported_id, None), 1):
            raise Unreadable(State.NO_ACCESS)
        if any(map(_is_blank, messages)) and not await self._has_intent():
            raise Unreadable(State.NO_INTENT)
        return HistoryPage(messages)

    async def _messages(self, cursor: Cursor, limit: int) -> list[Json]:
        route = Route("GET", "/channels/{channel_id}/messages", channel_id=cursor.channel_id)
        before = {"before": cursor.before_id} if cursor.before_id else {}
        try:
            messages: list[Json] = await self._get(route, params={"limit": limit, **before})
        except (discord.Forbidden, discord.NotFound):
            return []
        return messages

    async def _has_intent(self) -> bool:
        """The portal's switch decides what history holds, whatever the gateway was given."""
        application = await self._get(Route("GET", "/oauth2/applications/@me"))
        flags = discord.ApplicationFlags._from_value(application.get("flags", 0))
        return flags.gateway_message_content or flags.gateway_message_content_limited

    async def _get(self, route: Route, **options: Any) -> Any:
        permit = await self._requests.budget.ask(Priority.SPARE)
        return await self._requests.make(permit, route, **options)


def _is_blank(message: Json) -> bool:
    return message["type"] in _WRITTEN and not any(map(message.get, _PARTS))
