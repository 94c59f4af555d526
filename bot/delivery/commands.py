"""Tells Discord which commands there are, and where each is offered."""

import asyncio
import logging
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

import discord
from discord import app_commands

from bot import private_api
from bot.application import allows_user_installs, application_of
from bot.clock import HOUR
from bot.delivery.outcome import FAILURES
from bot.delivery.translator import CatalogueTranslator
from bot.private_api import Json
from bot.ui.text.catalogue import Catalogue

if TYPE_CHECKING:
    from bot.client import Guildle

Tree: TypeAlias = "app_commands.CommandTree[Guildle]"

log = logging.getLogger(__name__)

# These need no server. A person who installs Guildle for themselves has them everywhere.
PERSONAL = ("wordle", "daily", "guess", "giveup", "review", "stats", "help", "preferences", "privacy")

_ENTRY_POINT = 4  # the type of command that launches an app's Activity
_FIRST_RETRY_SECONDS = 5
_SET_BY_DISCORD = {"id", "application_id", "version", "dm_permission"}


async def register(tree: Tree, catalogues: Mapping[str, Catalogue]) -> None:
    """Arranges to sync the commands once the bot is online, so that a failure cannot keep it offline."""
    await tree.set_translator(CatalogueTranslator(catalogues))
    tree.client.add_listener(partial(_sync_with_retries, tree), "on_ready")


async def _sync_with_retries(tree: Tree) -> None:
    pause = _FIRST_RETRY_SECONDS
    while not tree.client.is_closed():
        try:
            await sync(tree)
            return
        except FAILURES as error:
            log.warning("Could not update the slash commands, and will try again in %d s: %s", pause, error)
        await asyncio.sleep(pause)
        pause = min(2 * pause, HOUR)


async def sync(tree: Tree) -> None:
    """Replaces the app's commands if they differ from the tree's. An Entry Point command is kept."""
    if allows_user_installs(application_of(tree.client)):  # Discord refuses the commands otherwise
        _offer_personal_commands_everywhere(tree)
    await tree.client.budget.take()
    registered = await private_api.fetch_command_payloads(tree.client)
    entry_points = [command for command in registered if command["type"] == _ENTRY_POINT]
    wanted = await private_api.command_payloads(tree) + entry_points
    if _by_name(wanted) == _by_name(registered):
        log.info("The slash commands are up to date")
        return
    await tree.client.budget.take()
    if entry_points:
        await private_api.overwrite_commands(tree.client, wanted)
    else:
        await tree.sync()
    log.info("The slash commands are now up to date")


def _offer_personal_commands_everywhere(tree: Tree) -> None:
    for command in tree.get_commands(type=discord.AppCommandType.chat_input):
        if command.name in PERSONAL:
            command.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
            command.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            )


def _by_name(commands: list[Json]) -> dict[tuple[int, str], object]:
    return {(command["type"], command["name"]): _comparable(command) for command in commands}


def _comparable(part: object) -> object:
    """Evens out how Discord and discord.py write a command: one omits defaults, and quotes some numbers."""
    if isinstance(part, dict):
        fields = {key: value for key, value in part.items() if key not in _SET_BY_DISCORD}
        return {key: _comparable(value) for key, value in fields.items() if not _is_default(value)}
    if isinstance(part, list):
        return [_comparable(item) for item in part]
    return str(part)


def _is_default(value: object) -> bool:
    return value is False or value in (None, "", [], {})
