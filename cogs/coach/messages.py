"""Writes a review, for Discord and for a terminal alike."""

from collections.abc import Callable
from typing import NamedTuple

from bot.ui.board import LOSSES
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import Markup, dotted, lines, listed
from bot.ui.text.viewer import Viewer
from cogs.coach.lessons import about, teaching, why_better
from engine.coach.review import MISTAKE, TOP_SCORE, Luck, Review, Step
from engine.game import Game
from engine.scoring import Row, is_solution

_LUCK = {Luck.GOOD: Text("lucky"), Luck.EVEN: Text("average luck"), Luck.BAD: Text("unlucky")}


class Pen(NamedTuple):
    """How the parts of a review are set off."""

    row: Callable[[Row], str]
    strong: Callable[[Markup], str]
    heading: Callable[[Markup], str]  # the lesson's
    detail: Callable[[str], str]


def sections(review: Review, game: Game, pen: Pen, viewer: Viewer) -> list[str]:
    """Writes the whole review in one piece: the result, the lesson, the guesses and the key."""
    parts = [
        result(review, game, pen, viewer),
        lesson(review, pen, viewer),
        lines(*(guess_details(step, pen, viewer) for step in review.steps)),
        own_game_and_key(review, game, pen, viewer),
    ]
    return list(filter(None, parts))


def result(review: Review, game: Game, pen: Pen, viewer: Viewer) -> str:
    return lines(outcome(game, viewer), _answers(review, game, pen, viewer), scores(review, pen, viewer))


def outcome(game: Game, viewer: Viewer) -> str:
    if game.ending in LOSSES:
        return viewer.show(LOSSES[game.ending])
    return viewer.count("Won in {count} guess.", "Won in {count} guesses.", len(game.guesses))


def scores(review: Review, pen: Pen, viewer: Viewer) -> str | None:
    if review.skill is None:
        return None
    skill = pen.strong(viewer.number(review.skill))
    return dotted(
        viewer.say("Skill {skill} of {top}", skill=Markup(skill), top=TOP_SCORE),
        viewer.show(_LUCK[review.luck]),
    )


def own_game_and_key(review: Review, game: Game, pen: Pen, viewer: Viewer) -> str:
    return lines(_own_game(review, game, viewer), *map(pen.detail, _key(review, viewer)))


def _key(review: Review, viewer: Viewer) -> list[str]:
    if not review.steps:
        return []
    skill: list[str] = [viewer.say("Skill is how well a guess was chosen.")]
    if len(review.steps) > 1:
        skill.append(viewer.say("The overall score skips the first guess."))
    return [
        " ".join(skill),
        viewer.say("Luck is whether it revealed more or less than usual."),
        viewer.say("The words left are the answers that still fit every clue."),
    ]


def _answers(review: Review, game: Game, pen: Pen, viewer: Viewer) -> str | None:
    if game.won or not review.answers:
        return None
    words = listed(pen.strong(Markup(answer)) for answer in review.answers)
    return viewer.count("The word was {words}.", "The words were {words}.", len(review.answers), words=words)


def lesson(review: Review, pen: Pen, viewer: Viewer) -> str:
    if review.lesson is None:
        return viewer.say("No guess was made.")
    heading, sentences = teaching(review.lesson)
    return lines(pen.heading(viewer.show(heading)), " ".join(map(viewer.show, filter(None, sentences))))


def guess_line(step: Step, pen: Pen, viewer: Viewer) -> str:
    """Writes the guess and, under it, what it left and whether it was weak, lucky or unlucky."""
    verdict = viewer.say("weak guess") if step.skill is not None and step.skill < MISTAKE else None
    total = sum(step.left)
    left = viewer.say("{words} left", words=about(total)) if total else viewer.say("solved")
    return lines(_guess(step, pen, viewer), pen.detail(dotted(left, verdict, _luck(step, viewer))))


def guess_details(step: Step, pen: Pen, viewer: Viewer) -> str:
    skill = None if step.skill is None else viewer.say("Skill {skill}", skill=step.skill)
    if len(step.left) == 1:
        details: list[str] = [dotted(skill, _luck(step, viewer), _left(step, viewer))]
    else:
        details = [dotted(skill, _luck(step, viewer)), _left_on_each_board(step, viewer)]
    details += _notes(step, viewer)
    if step.remaining:
        details.append(viewer.say("Left: {words}", words=Markup(" ".join(step.remaining))))
    return lines(_guess(step, pen, viewer), *map(pen.detail, filter(None, details)))


def _guess(step: Step, pen: Pen, viewer: Viewer) -> str:
    """Draws the guess's row. The squares of several boards would not fit a phone, so they are left out."""
    if len(step.left) == 1:
        return pen.row(Row(step.word, step.guess.marks[0]))
    found = viewer.say("found") if any(map(is_solution, step.guess.marks)) else None
    return dotted(pen.strong(Markup(step.word)), found)


def _luck(step: Step, viewer: Viewer) -> str | None:
    return None if step.luck is Luck.EVEN else viewer.show(_LUCK[step.luck])


def _left(step: Step, viewer: Viewer) -> str:
    [left] = step.left
    return viewer.count("{count} word left", "{count} words left", left) if left else viewer.say("solved")


def _left_on_each_board(step: Step, viewer: Viewer) -> Markup:
    if not any(step.left):
        return Markup()
    counts = dotted(*(viewer.number(left) if left else viewer.say("done") for left in step.left))
    return viewer.say("Left on each board: {counts}", counts=counts)


def _notes(step: Step, viewer: Viewer) -> list[str]:
    notes: list[str] = []
    if step.is_unlisted:
        notes.append(viewer.say("It fitted, but is not one of this game's answers."))
    if advice := why_better(step):
        notes.append(viewer.say("Coach: {advice}", advice=advice))
    return notes


def _own_game(review: Review, game: Game, viewer: Viewer) -> str | None:
    if not review.line:
        return None
    if len(review.line) > game.rules.turns:
        return viewer.say("The coach would have lost this one.")
    return viewer.say("The coach would have played {words}.", words=Markup(" → ".join(review.line)))
