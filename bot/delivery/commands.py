"""Tells Discord which commands there are, and where each is offered."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands

from bot.application import allows_user_installs, application_of
from bot.delivery.translator import Json, add_translations
from bot.ui.text.catalogue import Catalogue

# Those that need no server. A person who installs Guildle for themselves has them everywhere.
PERSONAL = ("wordle", "daily", "guess", "giveup", "review", "stats", "help", "preferences", "privacy")

_EVERYWHERE = {
    "integration_types": app_commands.AppInstallationType(guild=True, user=True).to_array(),
    "contexts": app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True).to_array(),
}
_ENTRY_POINT = 4  # the type of command that launches an app's Activity
_REMOVES_ENTRY_POINT = 50240


async def register(tree: app_commands.CommandTree[Any], catalogues: Mapping[str, Catalogue]) -> None:
    """Replaces the app's commands, apart from an Entry Point, which discord.py knows nothing of."""
    client, application = tree.client, application_of(tree.client)
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    add_translations(commands, catalogues)
    if allows_user_installs(application):  # Discord refuses them otherwise
        commands = [command | _EVERYWHERE if command["name"] in PERSONAL else command for command in commands]
    try:
        await client.http.bulk_upsert_global_commands(application.id, commands)
    except discord.HTTPException as refusal:
        if refusal.code != _REMOVES_ENTRY_POINT:
            raise
        commands += await _entry_points(client, application.id)
        await client.http.bulk_upsert_global_commands(application.id, commands)


async def _entry_points(client: discord.Client, application_id: int) -> list[Json]:
    route = discord.http.Route("GET", "/applications/{application}/commands", application=application_id)
    registered: list[Json] = await client.http.request(route, params={"with_localizations": "true"})
    return [command for command in registered if command["type"] == _ENTRY_POINT]
