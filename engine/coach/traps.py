"""Finds where a game ran into a family of look-alike words, such as _ATCH."""

from collections.abc import Sequence

from engine.coach.review import BLANK, Family, Lesson, Topic
from engine.coach.turn import Turn

_SMALLEST_FAMILY, _LARGEST_FAMILY = 3, 40
_MOST_BLANKS = 2
_CARELESS = 85  # the skill below which trying one of a family was a mistake


def trap_in(turns: Sequence[Turn], *, hard: bool) -> Lesson | None:
    for index, turn in enumerate(turns):
        if family := _family_tried(turn):
            had_no_way_out = hard and family.turns_left > 1 and turn.before.advice.outlook.losing > 0
            if had_no_way_out and (risk := _needless_risk(turns[:index])):
                return Lesson(Topic.WALKED_IN, risk.step, family)
            if _could_have_broken_it(turn):
                return Lesson(Topic.TRAP, turn.step, family)
            if had_no_way_out and index:
                return Lesson(Topic.WALKED_IN, turns[index - 1].step, family)
    return None


def _family_tried(turn: Turn) -> Family | None:
    """The look-alikes, if the guess was one of them and left the others as they were."""
    board = turn.only_board
    if board is None or not turn.after.unsolved or not board.fits(turn.word):
        return None
    left = turn.after.unsolved[0].answers
    if not _SMALLEST_FAMILY - 1 <= len(left) <= _LARGEST_FAMILY:
        return None
    places = zip(turn.word, *left.spelled(), strict=True)
    pattern = "".join(letters[0] if len(set(letters)) == 1 else BLANK for letters in places)
    blanks = pattern.count(BLANK)
    if blanks > _MOST_BLANKS or 2 * blanks >= len(pattern):
        return None
    size = sum(_matches(word, pattern) for word in board.answers.spelled())
    # A few look-alikes among many other words were not yet there to be seen.
    if size < _SMALLEST_FAMILY or 2 * size < len(board.answers):
        return None
    return Family(pattern, size, len(board.answers), board.turns_left)


def _matches(word: str, pattern: str) -> bool:
    return all(wanted in (letter, BLANK) for letter, wanted in zip(word, pattern, strict=True))


def _could_have_broken_it(turn: Turn) -> bool:
    step = turn.step
    if step.advice is None or step.skill is None:
        return False
    return step.skill < _CARELESS and step.advice.largest < step.played.largest


def _needless_risk(earlier: Sequence[Turn]) -> Turn | None:
    """The latest guess that took a risk of losing which the coach's word would not have."""
    for turn in reversed(earlier):
        if turn.step.advice and turn.outlook.losing > turn.before.advice.outlook.losing:
            return turn
    return None
