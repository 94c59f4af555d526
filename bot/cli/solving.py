"""The coach in a terminal."""

import sys
from collections.abc import Collection
from dataclasses import replace
from functools import partial

import click

from bot.cli.terminal import guesses, row
from bot.ui.text.viewer import TERMINAL
from cogs.coach.messages import Pen, sections
from engine.coach import coach
from engine.coach.coach import Coach
from engine.game import Game
from engine.packs import Pack
from engine.rules import Rules

_SPELLED = {6: "six"}


def print_review(game: Game, pack: Pack) -> None:
    pen = Pen(row, strong=str, heading=partial(click.style, bold=True), detail="    {}".format)
    review = Coach().review(game, pack.of_length(game.rules.length))
    parts = sections(replace(review, answers=tuple(map(pack.revealed, review.answers))), game, pen, TERMINAL)
    text = "\n\n".join([TERMINAL.say("The coach's review"), *parts])
    click.echo(f"\n{text}".replace("→", "->").replace(" ·", ","))  # any pipe can carry these


def solve_one(rules: Rules, word: str, answers: Collection[str], *, hard: bool) -> None:
    line = coach.solve(rules, word, answers, hard=hard)
    click.echo("\n".join(map(row, line)))
    click.echo(TERMINAL.say("Found in {guesses}.", guesses=guesses(len(line))))


def solve_all(rules: Rules, answers: Collection[str], *, hard: bool) -> None:
    solved = coach.solve_all(rules, answers, hard=hard)
    with click.progressbar(solved, len(answers), "Solving", file=sys.stderr) as games:
        lengths = [len(line) for line in games]
    for length in range(1, max(lengths) + 1):
        click.echo(f"{length}: {lengths.count(length):,}")
    lost = sum(length > rules.turns for length in lengths)
    click.echo(f"games over {_SPELLED.get(rules.turns, rules.turns)}: {lost}")
    click.echo(f"average {sum(lengths) / len(lengths):.4f}, worst {max(lengths)}")
