"""Only bot/private_api.py reaches into discord.py, and what it reaches for is still there."""

import ast
from gettext import NullTranslations
from pathlib import Path

import aiohttp
import discord
import pytest
from discord import app_commands
from discord.ext import commands
from discord.http import Route

from bench.wire.portal import Portal
from bench.wire.rest import TOKEN
from bot import private_api
from bot.delivery.translator import CatalogueTranslator
from bot.ui.text.catalogue import Catalogue

ROOT = Path(__file__).parents[2]
EXEMPT = {"bot/private_api.py", "bot/cli/demo_sandbox.py"}  # the second patches simcord
INTERNAL_MODULES = (
    "discord.http",
    "discord.state",
    "discord.gateway",
    "discord.types",
    "discord.webhook.async_",
)
PUBLIC = {"_replace", "_asdict", "_fields", "_make", "_exit"}  # of named tuples, and of os


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def names_made_in(source):
    made = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.Name(name, ast.Store()):
                made.add(name)
            case ast.Attribute(ast.Name("self"), name, ast.Store()):
                made.add(name)
    return made


def reaches_in(source, inherited=frozenset()):
    """Lists the lines that use `.http`, an internal module, or another file's underscore name."""
    own = names_made_in(source) | PUBLIC

    def is_reach(node):
        match node:
            case ast.Attribute(ast.Name("self"), name) if name in inherited:
                return False
            case (
                ast.Attribute(attr=name)
                | ast.Call(func=ast.Name(id="getattr"), args=[_, ast.Constant(name), *_])
            ):
                return name == "http" or (is_private(name) and name not in own)
            case ast.ImportFrom(module=str(module)) if module.startswith("discord"):
                return any(is_internal(f"{module}.{alias.name}") for alias in node.names)
            case ast.Import():
                return any(is_internal(alias.name) for alias in node.names)
        return False

    return sorted({node.lineno for node in ast.walk(ast.parse(source)) if is_reach(node)})


def is_internal(dotted):
    return dotted.startswith(INTERNAL_MODULES) or (dotted.startswith("discord.") and "._" in dotted)


@pytest.mark.parametrize(
    "source",
    [
        "bot.http.request(route)",
        "from discord.http import Route",
        "from discord import http",
        "import discord.state",
        "from discord.utils import _to_json",
        "self._connection.parsers = {}",
        "message._state",
        "getattr(bot, '_connection')",
    ],
)
def test_a_reach_into_the_library_is_noticed(source):
    assert reaches_in(source) == [1]


def test_no_other_source_reaches_into_the_library():
    files = [file for package in ("bot", "cogs") for file in (ROOT / package).rglob("*.py")]
    sources = {file.relative_to(ROOT).as_posix(): file.read_text("utf-8") for file in files}
    library = set(dir(commands.AutoShardedBot((), intents=discord.Intents(guilds=True))))
    ours = set().union(*map(names_made_in, sources.values())) - library
    found = {name: reaches_in(source, ours) for name, source in sources.items()}
    assert all(found.pop(name) for name in EXEMPT)
    assert {name: lines for name, lines in found.items() if lines} == {}


class Spanish(NullTranslations):
    def gettext(self, message):
        return "Hola"


@pytest.fixture
async def portal(monkeypatch):
    async with Portal() as discord:
        monkeypatch.setattr(Route, "BASE", f"{discord.url}/api/v10")
        yield discord


@pytest.fixture
async def tree(portal):
    async def ping(interaction):
        pass

    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(TOKEN)
        tree = app_commands.CommandTree(client, allowed_installs=app_commands.AppInstallationType(guild=True))
        tree.command(description="Hello")(ping)
        await tree.set_translator(CatalogueTranslator({"es": Catalogue("es", Spanish())}))
        yield tree


async def test_the_gateways_route_tells_the_time_without_a_token(portal):
    async with aiohttp.ClientSession() as session, session.get(private_api.gateway_route_url()) as response:
        assert (response.status, "Date" in response.headers) == (200, True)


async def test_the_payloads_are_what_a_sync_sends(portal, tree):
    await tree.sync()
    [payload] = await private_api.command_payloads(tree)
    assert payload.items() <= portal.commands["ping"].items()


async def test_registered_commands_come_with_their_translations(tree):
    await tree.sync()
    [public], [private] = await tree.fetch_commands(), await private_api.fetch_command_payloads(tree.client)
    assert public.description_localizations == {}
    assert private["description_localizations"] == {"es-ES": "Hola", "es-419": "Hola"}


async def test_an_overwrite_can_hold_an_entry_point(portal, tree):
    entry_point = {"name": "launch", "description": "", "type": 4, "handler": 2, "integration_types": [0]}
    await private_api.overwrite_commands(tree.client, [entry_point])
    assert list(portal.commands) == ["launch"]
    with pytest.raises(discord.HTTPException, match="50240"):
        await tree.sync()
