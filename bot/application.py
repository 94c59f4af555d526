"""Asks Discord about the operator's app, before the bot connects, and mends what it can."""

import ssl
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
import discord
import truststore

from bot.settings import TOKEN, BadSetting, looks_like_token

PORTAL = "https://discord.com/developers/applications"

_COMMANDS, _BOT = "applications.commands", "bot"  # the scopes of an install


class RefusedToken(BadSetting):
    def __init__(self, why: str = "Discord refused the token") -> None:
        super().__init__(
            f"{why}: press Reset Token on your app's Bot page at {PORTAL}, and put it in {TOKEN}."
        )


def connector() -> aiohttp.TCPConnector:
    """Trusts the system's certificates, which Python does by itself on Linux, but not always elsewhere."""
    if sys.platform == "linux":
        return aiohttp.TCPConnector(limit=0)
    return aiohttp.TCPConnector(limit=0, ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))


@asynccontextmanager
async def client_for(token: str) -> AsyncIterator[discord.AutoShardedClient]:
    """Gives a client that makes requests without opening the gateway, whose logins are rationed."""
    if not looks_like_token(token):
        raise RefusedToken("That is not a bot token")
    intents = discord.Intents(guilds=True)
    async with discord.AutoShardedClient(intents=intents, connector=connector()) as client:
        try:
            await client.login(token)
        except discord.LoginFailure:
            raise RefusedToken from None
        yield client


def application_of(client: discord.Client) -> discord.AppInfo:
    assert client.application, "it is known from the login on"
    return client.application


def obstacles(application: discord.AppInfo) -> list[str]:
    """Lists the app's settings that silently keep the bot from working, and how to mend each."""
    found = []
    if application.interactions_endpoint_url:
        found.append(
            "Discord sends commands and buttons to the app's Interactions Endpoint URL, and not to the bot: "
            f"clear it under General Information at {PORTAL}."
        )
    if application.bot_require_code_grant:
        found.append(
            "The invite link cannot add the bot to a server: "
            f"switch off Requires OAuth2 Code Grant under Bot at {PORTAL}."
        )
    if allows_user_installs(application) and not application.guild_integration_config:
        found.append(f"No server can add the app: tick Guild Install under Installation at {PORTAL}.")
    return found


# Message Content


def has_message_content(application: discord.AppInfo) -> bool:
    """Whether the intent is switched on. Asking for it while it is off would close the gateway."""
    return application.flags.gateway_message_content or application.flags.gateway_message_content_limited


async def enable_message_content(application: discord.AppInfo) -> bool:
    flags = application.flags
    flags.gateway_message_content_limited = True
    try:
        return has_message_content(await application.edit(flags=flags))
    except discord.HTTPException:
        return False


# Installs


def allows_user_installs(application: discord.AppInfo) -> bool:
    return application.user_integration_config is not None


def install_link_omits_bot(application: discord.AppInfo) -> bool:
    """Whether Add App, on the app's profile, gives a server only the commands. A new app's does."""
    install = _server_install(application)
    return install is not None and _BOT not in install.scopes and not application.custom_install_url


async def add_bot_to_install_link(application: discord.AppInfo, wanted: discord.Permissions) -> bool:
    install = _server_install(application)
    scopes, permissions = [_COMMANDS, _BOT], wanted | install.permissions if install else wanted
    try:
        edited = await application.edit(
            install_params_scopes=scopes,
            install_params_permissions=permissions,
            guild_install_scopes=scopes,
            guild_install_permissions=permissions,
            # The edit replaces the settings of both kinds of install.
            user_install_scopes=[_COMMANDS] if allows_user_installs(application) else discord.utils.MISSING,
        )
    except discord.HTTPException:
        return False
    return not install_link_omits_bot(edited)


def _server_install(application: discord.AppInfo) -> discord.AppInstallParams | None:
    config = application.guild_integration_config
    return (config and config.oauth2_install_params) or application.install_params
