"""Scores a game's guesses for skill and luck, and finds its turning point."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from engine.coach.costs import ONE_GUESS, group_costs
from engine.coach.grouping import distinct
from engine.coach.patterns import pattern_of, patterns_for, winning_pattern
from engine.coach.position import Position
from engine.coach.review import MAX_LISTED, TOP_SCORE, Cause, Review, Step, TurningPoint
from engine.game import Game
from engine.scoring import Row

# In guesses. A smaller swing does not deserve to be called luck or a misstep.
_NOTABLE_SWING = 1 / 3


class _Luck(NamedTuple):
    percentile: float
    guesses_saved: float


def judge(game: Game, opening: Position) -> Review:
    steps: list[Step] = []
    guesses_saved: list[float] = []
    position = opening
    for row in game.grids[0]:
        following = position.after(row)
        luck = _luck(position, row)
        left = len(following.answers)
        skill, choice = _skill_and_choice(position, row.word)
        steps.append(
            Step(
                row=row,
                before=len(position.answers),
                after=left,
                remaining=following.answers.spelled() if left <= MAX_LISTED else (),
                skill=round(TOP_SCORE * skill),
                luck=round(TOP_SCORE * luck.percentile),
                choice=choice,
            )
        )
        guesses_saved.append(luck.guesses_saved)
        position = following
    line = opening.line(game.answers[0])
    if not steps:
        return Review((), None, None, line, None)
    return Review(
        steps=tuple(steps),
        # An opener is a habit more than a decision.
        skill=round(fmean(step.skill for step in steps[1:] or steps)),
        luck=round(fmean(step.luck for step in steps)),
        line=line,
        turning_point=_turning_point(steps, guesses_saved),
    )


def _skill_and_choice(position: Position, word: str) -> tuple[float, str]:
    possible = word in position.answers
    skill = _progress(position, word) if possible or not position.last_turn else 0.0
    if skill == 1:
        return skill, word
    if not possible and position.fits(word):
        # Players cannot see the list, so the word gets the score that it would have on it.
        skill = max(skill, _progress(position.with_answer(word), word))
    return skill, position.best.word


def _progress(position: Position, word: str) -> float:
    """From 0 for a guess that tells nothing to 1 for the best."""
    wasted = int(group_costs(len(position.answers), position.rules.length)[-1])
    return min(1.0, (wasted - position.cost(word)) / (wasted - position.best.cost))


def _luck(position: Position, row: Row) -> _Luck:
    """How the row compares with what the same word would have got from each of the other answers."""
    patterns = patterns_for(row.word, position.answers)
    _, groups = distinct(patterns)
    sizes = np.bincount(groups)[groups]
    length = position.rules.length
    to_go = group_costs(len(patterns), length)[sizes] / sizes / ONE_GUESS
    to_go[patterns == winning_pattern(length)] = 0
    actual = to_go[patterns == pattern_of(row.marks)][0]
    percentile = (to_go > actual).mean() + (to_go == actual).mean() / 2
    return _Luck(float(percentile), float(to_go.mean() - actual))


def _turning_point(steps: Sequence[Step], guesses_saved: Sequence[float]) -> TurningPoint | None:
    swing, point = max(_swings(steps, guesses_saved), key=lambda candidate: candidate[0])
    if swing >= _NOTABLE_SWING:
        return point
    narrowing = [step.before / step.after for step in steps]
    if max(narrowing) == 1:
        return None
    return TurningPoint(narrowing.index(max(narrowing)), Cause.BREAKTHROUGH)


def _swings(steps: Sequence[Step], guesses_saved: Sequence[float]) -> Iterator[tuple[float, TurningPoint]]:
    for index, (step, saved) in enumerate(zip(steps, guesses_saved, strict=True)):
        # No skill at all wastes one guess, which puts skill and luck on one scale.
        yield 1 - step.skill / TOP_SCORE, TurningPoint(index, Cause.MISSTEP)
        yield abs(saved), TurningPoint(index, Cause.LUCKY if saved > 0 else Cause.UNLUCKY)
