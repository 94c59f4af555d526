"""Walks an operator from nothing, or from a token that has been reset, to a token and an invite link."""

import asyncio
import os
import sys

import click
import discord

from bot import application as app
from bot.application import PORTAL, RefusedToken, application_of, client_for
from bot.delivery.permissions import WANTED, invite_link, lacking
from bot.settings import TOKEN, BadSetting, clean_token, save_token

_FIRST_STEPS = f"""Welcome to Guildle. It needs a Discord app of your own, which is free:

  1. Open {PORTAL} and press New Application.
  2. On the app's Bot page, press Reset Token and copy the token.
  3. Paste it here. It stays hidden as you paste.
"""
_STEPS_AGAIN = f"""Discord does not accept the token in {TOKEN}, so Guildle needs a new one:

  1. Open {PORTAL} and choose your app, or press New Application.
  2. On the app's Bot page, press Reset Token and copy the token.
  3. Paste it here. It stays hidden as you paste.
"""


def working_token(known: str) -> str:
    """Returns the known token if Discord accepts it, or else guides the operator to a new one."""
    if known and _look_up(known):
        return known
    click.echo(_STEPS_AGAIN if known else _FIRST_STEPS)
    token, info = _ask_for_token()
    click.echo(f"Discord accepts the token, for the app {info.name}.\n")
    _save(token)
    if not app.has_message_content(info):
        _offer_message_content(token)
    if app.install_link_omits_bot(info):
        _mend_install_link(token)
    click.echo(
        f"Open this link to add the bot to your server, then type /wordle there:\n\n{invite_link(info.id)}\n"
    )
    return token


async def offer_live_test(server: discord.Guild) -> None:
    """Tells the operator of the self-test as the bot joins its first server, where that can first be run."""
    if len(server.me.mutual_guilds) == 1 and server.text_channels:
        # A server's first channel is often its rules, where the bot cannot post.
        channel = min(server.text_channels, key=lambda one: len(lacking(one.permissions_for(server.me))))
        click.echo(
            "\nThe bot has joined a server. To check in two minutes that all works there, stop it and run\n\n"
            f"  guildle doctor --live {channel.id}\n\n"
            f"That tests in #{channel.name}, and deletes what it posts. Any other channel's id will do.\n"
        )


def _look_up(token: str) -> discord.AppInfo | None:
    async def look_up() -> discord.AppInfo:
        async with client_for(token) as client:
            return application_of(client)

    try:
        return asyncio.run(look_up())
    except RefusedToken:
        return None


def _ask_for_token() -> tuple[str, discord.AppInfo]:
    while True:
        token = clean_token(click.prompt("Token", hide_input=True))
        if info := _look_up(token):
            return token, info
        click.echo("That token does not work. Copy it from the Bot page (not OAuth2), and try again.")


def _save(token: str) -> None:
    try:
        path = save_token(token)
    except OSError as error:
        raise BadSetting(
            f"Cannot write .env ({error.strerror}): run Guildle from a folder of your own."
        ) from None
    if sys.platform == "win32":  # where a file takes its folder's permissions
        click.echo(f"The token is saved in {path}. Keep that folder to yourself.\n")
    else:
        click.echo(f"The token is saved in {path}, which only you can read.\n")
    if os.environ.get(TOKEN, "").strip():
        click.echo(
            f"The old token is in the environment variable {TOKEN}, which wins over that file. "
            "Remove it there before the next start.\n"
        )


def _offer_message_content(token: str) -> None:
    async def enable() -> bool:
        async with client_for(token) as client:
            return await app.enable_message_content(application_of(client))

    click.echo("To take guesses typed in chat, the app needs Discord's Message Content intent.")
    if click.confirm("Switch it on?", default=True) and asyncio.run(enable()):
        click.echo("Message Content is on.\n")
    else:
        click.echo(
            "It is still off; the switch is on the Bot page. /guess and the buttons work without it.\n"
        )


def _mend_install_link(token: str) -> None:
    async def mend() -> bool:
        async with client_for(token) as client:
            return await app.add_bot_to_install_link(application_of(client), WANTED)

    if asyncio.run(mend()):
        click.echo("Add App, on the app's profile, now adds the bot as well as its commands.\n")
    else:
        click.echo(
            "Add App, on the app's profile, adds no bot. Add the scope bot on the Installation page.\n"
        )
