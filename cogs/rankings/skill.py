"""Words a player's skill over time."""

from collections.abc import Sequence
from itertools import pairwise

from bot.ui.text.markup import Markup, lines, listed, small
from bot.ui.text.viewer import Viewer
from engine.coach.review import TOP_SCORE

_LATELY = 10
_STRETCHES = 5


def skill_lately(skills: Sequence[int]) -> int:
    return round(_mean(skills[-_LATELY:]))


def skill_section(skills: Sequence[int], viewer: Viewer, *, with_trend: bool) -> str | None:
    if not skills:
        return None
    basis = viewer.count(
        "The coach's marks for the guesses in {count} recent game",
        "The coach's marks for the guesses in {count} recent games",
        len(skills),
    )
    return lines(
        "🎓 " + viewer.say("Skill lately **{skill}** of {top}", skill=skill_lately(skills), top=TOP_SCORE),
        viewer.say("Over time: {skills}", skills=_trend(skills, viewer)) if with_trend else None,
        small(basis),
    )


def skill_sentence(skills: Sequence[int], viewer: Viewer) -> str:
    """For the picture's alt text."""
    return viewer.say("A line of skill over time, oldest first: {skills}.", skills=_trend(skills, viewer))


def _trend(skills: Sequence[int], viewer: Viewer) -> Markup:
    """The mean of each of a few equal stretches of games."""
    stretches = min(_STRETCHES, len(skills))
    bounds = (len(skills) * stretch // stretches for stretch in range(stretches + 1))
    return listed(viewer.number(_mean(skills[start:end])) for start, end in pairwise(bounds))


def _mean(skills: Sequence[int]) -> float:
    return sum(skills) / len(skills)
