"""The commands of `guildle`. They import discord.py and numpy late, so that each loads only what it needs."""

import asyncio
import sys
from importlib.util import find_spec
from pathlib import Path

import click

from bot.cli import terminal, upkeep
from bot.cli.command_line import CommandLine
from bot.cli.failures import fail, plain_failures
from bot.render.word_files import note_text
from bot.settings import Settings
from bot.text.viewer import TERMINAL
from bot.words import WordBank, load_word_file
from engine.packs import Pack, pack_name
from engine.spelling import strip_formatting

pack_option = click.option("--pack", metavar="NAME", help="The list the word comes from.")


@click.group(cls=CommandLine, invoke_without_command=True, commands=upkeep.COMMANDS)
@click.version_option(package_name="guildle", message="guildle %(version)s")
@click.pass_context
def app(context: click.Context) -> None:
    """A Wordle bot for Discord. Without a command, it runs the bot, and guides the set-up the first time."""
    context.with_resource(plain_failures())
    if not context.invoked_subcommand:
        from bot.cli.run import run_bot

        run_bot(Settings.load())


@app.command()
@click.option("--port", type=click.IntRange(1, 65535), help="The port to serve on.")
@click.option("--browser/--no-browser", default=True, help="Open the page in a browser.")
def demo(port: int | None, browser: bool) -> None:
    """Try the bot in a browser sandbox, with no Discord account."""
    if not find_spec("simcord"):
        fail('The sandbox is an extra: run `make demo` or `pip install ".[demo]"` in Guildle\'s folder.')
    from simcord import SetupError

    from bot.cli.demo import serve_demo

    bank = WordBank.load(Settings.load().words)
    try:
        asyncio.run(serve_demo(bank, port=port, open_browser=browser and sys.stdout.isatty()))
    except SetupError as error:
        fail(f"Cannot start the sandbox ({error}): try another --port.")


@app.command()
@click.option("--hard/--no-hard", default=None, help="Every clue must be used. Asked if not given.")
@pack_option
def play(hard: bool | None, pack: str | None) -> None:
    """Play a game in this terminal."""
    bank, chosen = _bank_and_pack(pack)
    game = terminal.play(bank, chosen, hard=hard)
    from bot.cli.solving import print_review

    if game.guesses:
        print_review(game, chosen.definitions)


@app.command()
@click.argument("word", required=False)
@click.option("--all", "every", is_flag=True, help="Play every word of the pack.")
@click.option("--hard", is_flag=True, help="Play in hard mode.")
@pack_option
def solve(word: str | None, every: bool, hard: bool, pack: str | None) -> None:
    """Show how the coach finds WORD, or how it does on a whole pack."""
    if every == (word is not None):
        raise click.UsageError("Give either a WORD or --all.")
    from bot.cli.solving import solve_all, solve_one

    bank, chosen = _bank_and_pack(pack)
    answer = strip_formatting(word or "", bank.rules.language)
    if every:
        solve_all(bank.rules, chosen.definitions, hard=hard)
    elif answer in bank.rules.dictionary or answer in chosen.definitions:
        solve_one(bank.rules, answer, chosen.definitions, hard=hard)
    else:
        raise click.BadParameter("it is not in the word list", param_hint="WORD")


@app.command()
@upkeep.file_argument
def words(file: Path) -> None:
    """Print the words that a file gives, and report what it skips or changes."""
    found = load_word_file(file)
    click.echo("\n".join(found.words))
    if found.notes:
        click.echo("\n".join(TERMINAL.show(note_text(note)) for note in found.notes), err=True)


def _bank_and_pack(name: str | None) -> tuple[WordBank, Pack]:
    bank = WordBank.load(Settings.load().words)
    pack = bank.packs.get(pack_name(name or bank.default_pack))
    if pack is None:
        raise click.BadParameter(f"choose one of {', '.join(bank.packs)}", param_hint="--pack")
    return bank, pack
