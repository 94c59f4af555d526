"""Sees messages before discord.py parses them, and keeps it from parsing those of bots."""

from collections.abc import Callable, Container, Mapping
from typing import Any

import discord

RawMessage = Mapping[str, Any]


def intercept_messages(
    client: discord.Client,
    on_skipped: Callable[[int, int], None],
    watched_servers: Container[str],
    on_watched: Callable[[RawMessage], None],
) -> None:
    """Bots' messages are told to `on_skipped` by channel and id, and go no further.

    Discord sends each of the bot's boards back to it, and parsing one costs more than drawing it.
    In the watched servers every new or edited message, whoever wrote it, also goes to `on_watched`.
    """
    parsers = client._connection.parsers
    parse = parsers["MESSAGE_CREATE"]

    def on_create(data: RawMessage) -> None:
        if data["author"].get("bot"):
            on_skipped(int(data["channel_id"]), int(data["id"]))
        else:
            parse(data)
        if data.get("guild_id", "") in watched_servers:
            on_watched(data)

    def on_update(data: RawMessage) -> None:
        """Nothing else follows edits, and no message is cached, so they are not parsed at all."""
        if data.get("guild_id", "") in watched_servers:
            on_watched(data)

    parsers["MESSAGE_CREATE"], parsers["MESSAGE_UPDATE"] = on_create, on_update
