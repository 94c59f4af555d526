"""The commands of `guildle`."""

import asyncio
import sys
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import click

from bot.cli import terminal, upkeep
from bot.cli.command_line import CommandLine
from bot.cli.failures import fail, plain_failures
from bot.cli.run import run_bot
from bot.cli.solving import print_review, solve_all, solve_one
from bot.settings import Settings
from bot.state.drawing import is_in, lacks_length
from bot.ui.notices import Refused
from bot.ui.text.viewer import TERMINAL
from bot.ui.word_files import lengths_text, note_text
from bot.words import WordBank, load_word_file, skips_other_lengths
from engine.languages import LANGUAGES
from engine.packs import LENGTHS, Pack, pack_name
from engine.rules import STANDARD_RULES
from engine.spelling import strip_formatting
from engine.variants import VARIANTS
from engine.variants.classic import CLASSIC

pack_option = click.option("--pack", metavar="NAME", help="The list the word comes from.")
language_option = click.option(
    "--language", type=click.Choice(list(LANGUAGES)), help="The language of the words."
)
length_option = click.option(
    "--length", type=click.IntRange(LENGTHS[0], LENGTHS[-1]), metavar="N", help="How many letters words have."
)


@click.group(cls=CommandLine, invoke_without_command=True, commands=upkeep.COMMANDS)
@click.version_option(package_name="guildle", message="guildle %(version)s")
@click.pass_context
def app(context: click.Context) -> None:
    """A Wordle bot for Discord. Without a command, it runs the bot, and guides the set-up the first time."""
    context.with_resource(plain_failures())
    if not context.invoked_subcommand:
        run_bot(Settings.load())


@app.command()
@click.option("--port", type=click.IntRange(1, 65535), help="The port to serve on.")
@click.option("--browser/--no-browser", default=True, help="Open the page in a browser.")
@click.option("--dm", is_flag=True, help="Type a server's daily word in a DM.")
def demo(port: int | None, browser: bool, dm: bool) -> None:
    """Try the bot in a browser sandbox, with no Discord account."""
    if not find_spec("simcord"):
        fail('The sandbox is an extra: run `make demo` or `pip install ".[demo]"` in Guildle\'s folder.')
    from simcord import SetupError

    from bot.cli.demo import serve_demo

    bank = WordBank.load(Settings.load().words)
    try:
        asyncio.run(serve_demo(bank, port=port, open_browser=browser and sys.stdout.isatty(), in_dm=dm))
    except SetupError as error:
        fail(f"Cannot start the sandbox ({error}): try another --port.")


@app.command()
@click.option("--hard/--no-hard", default=None, help="Every clue must be used. Asked if not given.")
@pack_option
@language_option
@length_option
@click.option("--variant", type=click.Choice(list(VARIANTS)), default=CLASSIC.name, help="The kind of game.")
def play(hard: bool | None, pack: str | None, language: str | None, length: int | None, variant: str) -> None:
    """Play a game in this terminal."""
    if hard and not VARIANTS[variant].takes_hard_mode:
        raise click.UsageError(f"Hard mode needs one answer, and {variant} has several.")
    bank, asked = _bank_and_pack(pack, language)
    is_default = asked.name == bank.default_pack
    source, length = bank.source(asked, length, is_named=pack is not None, is_default=is_default)
    try:
        game = terminal.deal(bank, source, length, VARIANTS[variant])
    except Refused as refused:
        fail(TERMINAL.show(refused.notice.text))
    game = terminal.play(game, bank, source, hard=hard)
    if game.guesses and game.rules.variant.can_be_reviewed:
        print_review(game, source)


@app.command()
@click.argument("word", required=False)
@click.option("--all", "every", is_flag=True, help="Play every word of the pack.")
@click.option("--hard", is_flag=True, help="Play in hard mode.")
@pack_option
@language_option
@length_option
def solve(
    word: str | None, every: bool, hard: bool, pack: str | None, language: str | None, length: int | None
) -> None:
    """Show how the coach finds WORD, or how it does on a whole pack."""
    if every == (word is not None):
        raise click.UsageError("Give either a WORD or --all.")
    bank, chosen = _bank_and_pack(pack, language)
    if word is None:
        rules = replace(bank.rules, language=chosen.language, length=length or bank.rules.length)
        solve_all(rules, _words_of_length(chosen, rules.length), hard=hard)
        return
    answer = strip_formatting(word, chosen.language)
    rules = replace(bank.rules, language=chosen.language, length=len(answer))
    if length not in (None, len(answer)):
        raise click.BadParameter(f"it does not have {length} letters", param_hint="WORD")
    if len(answer) not in LENGTHS or not (answer in rules.dictionary or answer in chosen.definitions):
        raise click.BadParameter("it is not in the word list", param_hint="WORD")
    solve_one(rules, answer, _words_of_length(chosen, rules.length), hard=hard)


@app.command()
@upkeep.file_argument
@click.option(
    "--length",
    type=click.Choice([*map(str, LENGTHS), "any"]),
    default=str(STANDARD_RULES.length),
    metavar="N|any",
    help="How many letters the words have, from 3 to 12. It is 5 if not given.",
)
@language_option
def words(file: Path, length: str, language: str | None) -> None:
    """Print the words that a file gives, and report what it skips or changes."""
    rules = replace(STANDARD_RULES, language=LANGUAGES[language]) if language else STANDARD_RULES
    found = load_word_file(file, rules, any_length=length != str(STANDARD_RULES.length))
    listed = [word for word in found.words if length in ("any", str(len(word)))]
    if not listed:
        lengths = TERMINAL.show(lengths_text(Counter(map(len, found.words))))
        fail(f"The word file {file} has no {length}-letter words. Its words have {lengths}.")
    click.echo("\n".join(listed))
    if found.notes:
        click.echo("\n".join(TERMINAL.show(note_text(note)) for note in found.notes), err=True)
    if skips_other_lengths(found.notes):
        click.echo("--length any prints the words of other lengths too.", err=True)


def _bank_and_pack(name: str | None, code: str | None) -> tuple[WordBank, Pack]:
    bank = WordBank.load(Settings.load().words)
    pack = bank.find(pack_name(name or bank.default_name_in(bank.language(code))))
    if pack is None:
        raise click.BadParameter(f"choose one of {', '.join(bank.packs)}", param_hint="--pack")
    if code not in (None, pack.language.code):
        fail(TERMINAL.show(is_in(pack)))
    return bank, pack


def _words_of_length(pack: Pack, length: int) -> Mapping[str, str]:
    if length not in pack.sizes:
        fail(TERMINAL.show(lacks_length(pack, length)))
    return pack.of_length(length)
