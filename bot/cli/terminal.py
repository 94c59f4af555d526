"""The game in a terminal."""

from contextlib import suppress

import click

from bot.render.rejections import reason
from bot.text.viewer import TERMINAL
from bot.words import WordBank
from engine.game import Ending, Game
from engine.packs import Pack
from engine.rules import Rules
from engine.scoring import ABSENT, MISPLACED, PLACED, Row
from engine.spelling import strip_formatting

# The brackets say all that the colours do, for pipes and for eyes that see no colour.
_LOOKS = {PLACED: ("[{}]", "green"), MISPLACED: ("({})", "magenta"), ABSENT: (" {} ", None)}


def letter(text: str, mark: str) -> str:
    shape, colour = _LOOKS[mark]
    return click.style(shape.format(text), fg=colour) if colour else shape.format(text)


def row(played: Row) -> str:
    return " ".join(map(letter, played.word, played.marks))


def _read(prompt: str) -> str | None:
    """A line, or None if the player has left."""
    try:
        return input(prompt)
    except (EOFError, KeyboardInterrupt):
        click.echo()
        return None


def _ask_about_hard_mode(rules: Rules) -> tuple[bool, str | None]:
    """The choice, and the first guess if one was given in its place, as in a piped list of words."""
    while True:
        typed = (_read(TERMINAL.say("Play in hard mode? [y/N]: ")) or "").strip().lower()
        if typed in ("y", "yes", "n", "no", "") or rules.read_word(typed):
            return typed in ("y", "yes"), rules.read_word(typed)


def play(words: WordBank, pack: Pack, *, hard: bool | None) -> Game:
    with suppress(ImportError):
        import readline  # noqa: F401  # importing it makes the arrow keys work
    rules = words.rules
    hard, early_guess = _ask_about_hard_mode(rules) if hard is None else (hard, None)
    answer = words.pick(pack.candidates())
    game = Game.new(rules, (answer,), hard=hard)
    _introduce(game)
    while not game.over:
        prompt = TERMINAL.say("Guess {turn}/{turns}: ", turn=len(game.guesses) + 1, turns=rules.turns)
        typed, early_guess = early_guess or _read(prompt), None
        if typed is None:
            game = game.ended(Ending.GAVE_UP)
            break
        outcome = game.play(strip_formatting(typed, rules.language), pack.definitions)
        if isinstance(outcome, Game):
            game = outcome
            click.echo(row(game.grids[0][-1]))
        else:
            click.echo(TERMINAL.say("{reason} Try again.", reason=reason(outcome, TERMINAL)))
    if game.won:
        ending = TERMINAL.say(
            "Congratulations! You found {word} in {guesses}.", word=answer, guesses=guesses(len(game.guesses))
        )
    else:
        ending = TERMINAL.say("The word was {word}.", word=answer)
    click.echo(f"\n{ending}")
    if definition := words.define(answer, pack):
        click.echo(f"{answer.lower()}: {definition}")
    return game


def _introduce(game: Game) -> None:
    task = {"length": game.rules.length, "guesses": guesses(game.rules.turns)}
    if game.hard:
        click.echo(TERMINAL.say("Find the {length}-letter word in {guesses}, in hard mode.", **task))
    else:
        click.echo(TERMINAL.say("Find the {length}-letter word in {guesses}.", **task))
    legend = TERMINAL.say(
        "{placed} is in place, {misplaced} belongs elsewhere, and C is absent.",
        placed=letter("A", PLACED),
        misplaced=letter("B", MISPLACED),
    )
    click.echo(f"{legend}\n")


def guesses(count: int) -> str:
    return TERMINAL.count("{count} guess", "{count} guesses", count)
