"""Serves the real bot in simcord's browser sandbox."""

import asyncio
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import discord
import simcord

from bot.cli.run import cancel_on_signals
from bot.client import Guildle
from bot.words import WordBank
from db.drivers.sqlite import open_sqlite

PLAYERS = ("Red", "Green", "Blue")


async def serve_demo(words: WordBank, *, port: int | None, open_browser: bool) -> None:
    cancel_on_signals()
    with TemporaryDirectory(prefix="guildle-demo-") as folder, suppress(asyncio.CancelledError):
        async with (
            open_sqlite(Path(folder) / "demo.db") as database,
            simcord.run(Guildle(database, words), check_errors=False) as sandbox,
        ):
            assert sandbox.bot.user
            await sandbox.bot.user.edit(username="Guildle")
            server = sandbox.create_guild("Guildle demo")
            channel = server.create_text_channel("wordle", topic="Type /wordle to start, then guess in chat.")
            moderators = server.create_role("Moderators", permissions=discord.Permissions(manage_guild=True))
            players = [server.add_member(sandbox.create_user(name), roles=[moderators]) for name in PLAYERS]
            async with sandbox.preview(channel, viewers=players, layout="channel", port=port) as preview:
                click.echo(f"Guildle is running in a sandbox on this machine:\n\n{preview.url}\n")
                click.echo(
                    'Type /wordle there. "Viewing as" switches player. Ctrl-C stops it and keeps nothing.'
                )
                if open_browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                await preview.wait_closed()
