"""Keeps discord.py from parsing the messages of bots."""

from collections.abc import Callable, Mapping
from typing import Any

import discord


def skip_bots_messages(client: discord.Client, on_skipped: Callable[[int, int], None]) -> None:
    """They are told to `on_skipped` by channel and id, and reach no `on_message`.

    Discord sends each of the bot's boards back to it, and parsing one costs more than drawing it.
    """
    parsers = client._connection.parsers
    parse = parsers["MESSAGE_CREATE"]

    def parse_unless_from_a_bot(data: Mapping[str, Any]) -> None:
        if data["author"].get("bot"):
            on_skipped(int(data["channel_id"]), int(data["id"]))
        else:
            parse(data)

    parsers["MESSAGE_CREATE"] = parse_unless_from_a_bot
