"""Serves the real bot in simcord's browser sandbox."""

import asyncio
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import discord
import simcord
from discord import app_commands

from bot.cli.demo_sandbox import RunningClock, add_bot_to, serve_tiles_directly, slow_starting_sandbox
from bot.cli.run import cancel_on_signals
from bot.client import Guildle, Interaction
from bot.delivery.events import caller_of
from bot.delivery.replies import respond
from bot.ui.message import Message
from bot.words import WordBank
from db.database import Database
from db.drivers.sqlite import open_sqlite
from engine.days import DAY
from engine.languages import LANGUAGES
from engine.settings import DEFAULT_RECAP_HOUR

PLAYERS = ("Red", "Green", "Blue")
_TOPIC = "Press Play, then guess in chat. /tomorrow skips a day."
_DIRECTIONS = """\
  Press Play, and type five-letter words in the chat.
  Finish the Daily to start the Today post, and send /tomorrow for its recap.
  "Viewing as" switches player, for the Daily, /race, /coop and /challenge.
  If the page stops following the chat, press "jump to latest".
  For a command, pick it from the list that / opens, then press Send.
  The page shows one channel. To try Play in DM, run `guildle demo --dm`.
"""
_DIRECTIONS_IN_DM = """\
  Red has opened the server's daily word and pressed Play in DM. Type five-letter words.
"""


class DemoBot(Guildle):
    """The real bot, with /tomorrow."""

    skip_to: Callable[[int], None]

    def __init__(self, database: Database, words: WordBank) -> None:
        super().__init__(database, words)
        self.emoji_files: dict[str, tuple[str, bytes]] = {}
        self.tree.add_command(tomorrow)
        for language in LANGUAGES.values():  # the page takes its pictures once, as it opens
            self.tile_uploads.want(language.alphabet)
        # A pack's other letters stay squares, as the page could not draw their tiles.
        self.tile_uploads.want = lambda alphabet: None  # type: ignore[method-assign]

    async def create_application_emoji(self, *, name: str, image: bytes) -> discord.Emoji:
        """Keeps the emoji's picture for the page, since the sandbox throws it away."""
        emoji = await super().create_application_emoji(name=name, image=image)
        self.emoji_files[f"https://cdn.simcord.invalid/emojis/{emoji.id}.png"] = (f"{name}.png", image)
        return emoji


@app_commands.command(description="Demo only: skip to tomorrow's recap and daily word")
async def tomorrow(interaction: Interaction) -> None:
    bot, caller = interaction.client, caller_of(interaction)
    assert isinstance(bot, DemoBot)
    settings = await bot.settings.get(caller.scope)
    calendar, hour = settings.calendar, settings.recap.hour if settings.recap else DEFAULT_RECAP_HOUR
    today = calendar.today(caller.now)
    await respond(interaction, Message("⏩ On to tomorrow. A recap follows if anyone finished the daily."))
    bot.skip_to(max(calendar.closes(today), calendar.at(today + DAY, hour)) + 1)


async def serve_demo(words: WordBank, *, port: int | None, open_browser: bool, in_dm: bool) -> None:
    cancel_on_signals()
    with TemporaryDirectory(prefix="guildle-demo-") as folder, suppress(asyncio.CancelledError):
        async with (
            open_sqlite(Path(folder) / "demo.db") as database,
            slow_starting_sandbox(bot := DemoBot(database, words)) as sandbox,
        ):
            # simcord wraps the handler, and takes whatever reaches it for a crash, even a refusal.
            del bot.tree.on_error
            channel, players = await _make_server(sandbox)
            viewers: Sequence[simcord.MemberActor | simcord.UserHandle] = players
            if in_dm:
                channel, viewers = await _bring_daily_to_dm(players[0], channel), [players[0].user]
            async with sandbox.preview(
                channel, viewers=viewers, layout="channel", assets=bot.emoji_files, port=port
            ) as preview:
                serve_tiles_directly(preview, (image for _, image in bot.emoji_files.values()))
                clock = RunningClock(sandbox, preview)
                bot.skip_to = clock.skip_to
                click.echo(f"Guildle is running in a sandbox on this machine:\n\n{preview.url}\n")
                click.echo(_DIRECTIONS_IN_DM if in_dm else _DIRECTIONS)
                click.echo("Ctrl-C stops it and keeps nothing.")
                if open_browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                async with asyncio.TaskGroup() as tasks:
                    ticking = tasks.create_task(clock.run())
                    await preview.wait_closed()
                    ticking.cancel()


async def _make_server(sandbox: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """Makes a server that the bot has just joined, with the Today post and recaps switched on."""
    assert sandbox.bot.user
    await sandbox.bot.user.edit(username="Guildle")
    server = sandbox.create_guild("Guildle demo")
    channel = server.create_text_channel("wordle", topic=_TOPIC)
    moderators = server.create_role("Moderators", permissions=discord.Permissions(manage_guild=True))
    host, *players = (
        server.add_member(sandbox.create_user(name), roles=[moderators]) for name in ("Host", *PLAYERS)
    )
    await add_bot_to(sandbox, server)
    # The answer is private, so no player sees it.
    await host.slash(channel, "settings recap", channel=channel)
    return channel, players


async def _bring_daily_to_dm(
    player: simcord.MemberActor, channel: simcord.ChannelHandle
) -> simcord.ChannelHandle:
    board = (await player.slash(channel, "daily")).response
    assert board
    await player.click(board, label="Play in DM")
    return player.user.dm_channel
