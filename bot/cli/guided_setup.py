"""Walks a first-time operator from nothing to a token and an invite link."""

import asyncio
from typing import NamedTuple

import click
import discord

from bot.application import PORTAL, RefusedToken, application_of, enable_message_content, has_message_content
from bot.delivery.permissions import invite_link
from bot.settings import BadSetting, clean_token, save_token

_STEPS = f"""Welcome to Guildle. It needs a Discord app of your own, which is free:

  1. Open {PORTAL} and press New Application.
  2. On the app's Bot page, press Reset Token and copy the token.
  3. Paste it here. It stays hidden as you paste.
"""


class _App(NamedTuple):
    token: str
    info: discord.AppInfo


def guide() -> str:
    """Returns the checked token."""
    click.echo(_STEPS)
    token, info = _ask_for_token()
    click.echo(f"Discord accepts the token, for the app {info.name}.\n")
    if not has_message_content(info):
        _offer_message_content(token)
    try:
        click.echo(f"The token is saved in {save_token(token)}, which only you can read.\n")
    except OSError as error:
        raise BadSetting(
            f"Cannot write .env ({error.strerror}): run Guildle from a folder of your own."
        ) from None
    click.echo(
        f"Open this link to add the bot to your server, then type /wordle there:\n\n{invite_link(info.id)}\n"
    )
    return token


def _ask_for_token() -> _App:
    async def check(token: str) -> _App:
        async with application_of(token) as info:
            return _App(token, info)

    while True:
        try:
            return asyncio.run(check(clean_token(click.prompt("Token", hide_input=True))))
        except RefusedToken:
            click.echo("That token does not work. Copy it from the Bot page (not OAuth2), and try again.")


def _offer_message_content(token: str) -> None:
    async def enable() -> bool:
        async with application_of(token) as info:
            return await enable_message_content(info)

    click.echo("To take guesses typed in chat, the app needs Discord's Message Content intent.")
    if click.confirm("Switch it on?", default=True) and asyncio.run(enable()):
        click.echo("Message Content is on.\n")
    else:
        click.echo(
            "It is still off; the switch is on the Bot page. /guess and the buttons work without it.\n"
        )
