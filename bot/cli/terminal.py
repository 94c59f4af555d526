"""The game in a terminal."""

from contextlib import suppress
from dataclasses import replace

import click

from bot.state.drawing import Drawing
from bot.ui.rejections import reason
from bot.ui.text.viewer import TERMINAL
from bot.words import WordBank
from engine.game import Ending, Game
from engine.packs import Pack
from engine.pool import Cover
from engine.rules import Rules
from engine.scoring import ABSENT, MISPLACED, PLACED, Row
from engine.variant import Variant

# The brackets say all that the colours do, for pipes and for eyes that see no colour.
_LOOKS = {PLACED: ("[{}]", "green"), MISPLACED: ("({})", "magenta"), ABSENT: (" {} ", None)}


def letter(text: str, mark: str) -> str:
    shape, colour = _LOOKS[mark]
    return click.style(shape.format(text), fg=colour) if colour else shape.format(text)


def row(played: Row) -> str:
    return " ".join(map(letter, played.word, played.marks))


def _read(prompt: str) -> str | None:
    """Reads a line, or returns None if the player has left."""
    try:
        return input(prompt)
    except (EOFError, KeyboardInterrupt):
        click.echo()
        return None


def _ask_about_hard_mode(rules: Rules) -> tuple[bool, str | None]:
    """Returns the choice of mode, and the first guess if one came in its place, as from a pipe."""
    while True:
        typed = (_read(TERMINAL.say("Play in hard mode? [y/N]: ")) or "").strip().lower()
        if typed in ("y", "yes", "n", "no", "") or rules.read_word(typed):
            return typed in ("y", "yes"), rules.read_word(typed)


def deal(words: WordBank, pack: Pack, length: int | None, variant: Variant) -> Game:
    answers = Drawing(pack, length, variant.answer_count).answers(words.pick)
    rules = Rules(pack.language, len(answers[0]), variant)
    cover = Cover(words.pool(pack, rules.length)) if variant.dodges else None
    return Game.new(rules, answers, hard=False, cover=cover)


def play(game: Game, words: WordBank, pack: Pack, *, hard: bool | None) -> Game:
    with suppress(ImportError):
        import readline  # noqa: F401  # importing it makes the arrow keys work
    rules, early_guess = game.rules, None
    if hard is None and rules.variant.takes_hard_mode:
        hard, early_guess = _ask_about_hard_mode(rules)
    game = replace(game, hard=bool(hard))
    _introduce(game)
    while not game.over:
        prompt = TERMINAL.say("Guess {turn}/{turns}: ", turn=len(game.guesses) + 1, turns=rules.turns)
        typed, early_guess = early_guess or _read(prompt), None
        if typed is None:
            game = game.ended(Ending.GAVE_UP)
            break
        outcome = game.play(rules.word_in(typed), pack.definitions)
        if isinstance(outcome, Game):
            game = outcome
            click.echo(_newest_rows(game))
        else:
            click.echo(TERMINAL.say("{reason} Try again.", reason=reason(outcome, TERMINAL)))

    click.echo(f"\n{_ending(game, pack)}")
    for answer in game.answers:
        if definition := words.define(answer, pack):
            click.echo(f"{pack.spelling(answer)}: {definition}")
    return game


def _newest_rows(game: Game) -> str:
    """Writes the last guess's row, or a numbered row for each word that was still to be found."""
    if game.rules.variant.has_one_answer:
        return row(game.grids[0][-1])
    numbered = enumerate(game.grids, 1)
    return "\n".join(
        f"{number}: {row(rows[-1])}" for number, rows in numbered if len(rows) == len(game.guesses)
    )


def _ending(game: Game, pack: Pack) -> str:
    answers = ", ".join(map(pack.revealed, game.answers))
    if game.won:
        return TERMINAL.say(
            "Congratulations! You found {word} in {guesses}.",
            word=answers,
            guesses=guesses(len(game.guesses)),
        )
    return TERMINAL.count(
        "The word was {words}.", "The words were {words}.", len(game.answers), words=answers
    )


def _introduce(game: Game) -> None:
    variant, task = game.rules.variant, {"length": game.rules.length, "guesses": guesses(game.rules.turns)}
    if game.hard:
        click.echo(TERMINAL.say("Find the {length}-letter word in {guesses}, in hard mode.", **task))
    else:
        click.echo(
            TERMINAL.count(
                "Find the {length}-letter word in {guesses}.",
                "Find the {count} {length}-letter words in {guesses}.",
                variant.answer_count,
                **task,
            )
        )
    if variant.dodges:
        click.echo(TERMINAL.say("It changes to dodge your guesses, but always fits every clue."))
    legend = TERMINAL.say(
        "{placed} is in place, {misplaced} belongs elsewhere, and C is absent.",
        placed=letter("A", PLACED),
        misplaced=letter("B", MISPLACED),
    )
    click.echo(f"{legend}\n")


def guesses(count: int) -> str:
    return TERMINAL.count("{count} guess", "{count} guesses", count)
