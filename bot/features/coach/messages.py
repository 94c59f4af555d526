"""Words a review, for Discord and for a terminal alike."""

from collections.abc import Callable

from bot.text.markup import Markup, lines
from bot.text.viewer import Viewer
from engine.coach.review import Cause, Review, Step
from engine.scoring import Row, is_solution

DrawRow = Callable[[Row], str]
DrawDetail = Callable[[str], str]


def review_text(review: Review, draw_row: DrawRow, draw_detail: DrawDetail, viewer: Viewer) -> str:
    summary = lines(overall(review, viewer), " → ".join(played.word for played in review.line))
    steps = steps_text(review, draw_row, draw_detail, viewer)
    return "\n\n".join(filter(None, [steps, summary, turning_point(review, viewer)]))


def steps_text(review: Review, draw_row: DrawRow, draw_detail: DrawDetail, viewer: Viewer) -> str:
    return lines(
        *(lines(draw_row(step.row), *map(draw_detail, _details(step, viewer))) for step in review.steps)
    )


def scores(review: Review, viewer: Viewer) -> str | None:
    return (
        viewer.say("Overall: skill {skill}, luck {luck}", skill=review.skill, luck=review.luck)
        if review.steps
        else None
    )


def overall(review: Review, viewer: Viewer) -> str:
    """The scores, and the line that introduces the coach's own guesses."""
    return lines(
        scores(review, viewer), viewer.say("The coach's line, in {guesses}:", guesses=len(review.line))
    )


def _figures(step: Step, viewer: Viewer) -> str:
    left = (
        viewer.say("solved")
        if is_solution(step.row.marks)
        else viewer.count("{count} left", "{count} left", step.after)
    )
    return viewer.say(
        "{before} → {left} · skill {skill} · luck {luck}",
        before=step.before,
        left=left,
        skill=step.skill,
        luck=step.luck,
    )


def _details(step: Step, viewer: Viewer) -> list[str]:
    won, details = is_solution(step.row.marks), [_figures(step, viewer)]
    if step.choice == step.row.word:
        details.append(viewer.say("The coach agrees"))
    else:
        details.append(viewer.say("Coach's choice: {word}", word=step.choice))
    if step.remaining and not won:
        details.append(viewer.say("Left: {words}", words=Markup(" ".join(step.remaining))))
    return details


def turning_point(review: Review, viewer: Viewer) -> str:
    if not review.steps:
        return viewer.say("No guess was made.")
    if review.turning_point is None:
        return viewer.say("There was no turning point: the word was never in doubt.")
    step = review.steps[review.turning_point.step]
    values = {
        "word": step.row.word,
        "answers": viewer.count("{count} answer", "{count} answers", step.before),
        "after": step.after,
        "choice": step.choice,
    }
    match review.turning_point.kind, is_solution(step.row.marks):
        case Cause.MISSTEP, _:
            return viewer.say("The game turned on {word}, where {choice} was the stronger play.", **values)
        case Cause.UNLUCKY, _:
            return viewer.say(
                "The game turned on {word}, which unluckily left {after} of {answers}.", **values
            )
        case Cause.LUCKY, True:
            return viewer.say(
                "The game turned on {word}, which luckily found the word among {answers}.", **values
            )
        case Cause.LUCKY, False:
            return viewer.say(
                "The game turned on {word}, which luckily took {answers} down to {after}.", **values
            )
        case _, True:
            return viewer.say("The game turned on {word}, which found the word among {answers}.", **values)
        case _:
            return viewer.say("The game turned on {word}, which took {answers} down to {after}.", **values)
