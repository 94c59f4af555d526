"""The only uses of discord.py that its documentation does not cover. Each says why it has no public way.

pyproject.toml binds discord.py to one minor version, and tests/bot/test_private_api.py runs each of these.
"""

from typing import Any

import discord
from discord import app_commands
from discord.http import Route

Json = dict[str, Any]


def gateway_route_url() -> str:
    """Returns the address of `GET /gateway`, which needs no token.

    The bot reads the Date header there before it logs in, and discord.py has no public base address.
    """
    return Route("GET", "/gateway").url


async def command_payloads(tree: app_commands.CommandTree[Any]) -> list[Json]:
    """Returns what `tree.sync` would send, for a tree that has a translator. It has no dry run."""
    assert tree.translator
    return [await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()]


async def fetch_command_payloads(client: discord.Client) -> list[Json]:
    """Returns the registered commands. `tree.fetch_commands` does not ask for their translations."""
    route = Route("GET", "/applications/{application_id}/commands", application_id=client.application_id)
    registered: list[Json] = await client.http.request(route, params={"with_localizations": "true"})
    return registered


async def overwrite_commands(client: discord.Client, payloads: list[Json]) -> None:
    """Replaces the registered commands.

    Discord refuses a sync that leaves out an Activity's Entry Point command, and a tree cannot hold one.
    """
    assert client.application_id
    await client.http.bulk_upsert_global_commands(client.application_id, payloads)
