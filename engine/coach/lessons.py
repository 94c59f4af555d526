"""Chooses the one thing that a player should take from a game."""

from collections.abc import Sequence

from engine.coach.review import MISTAKE, TOP_SCORE, Fault, Lesson, Luck, Step, Topic
from engine.coach.slips import slips_in
from engine.coach.traps import trap_in
from engine.coach.turn import Turn
from engine.game import Ending, Game
from engine.scoring import ABSENT

# The skills below which a guess is a blunder, a weak opener, or short of well played.
_BLUNDER, _WEAK_OPENER, _STRONG = 30, 80, 85
_OVERSIGHTS = (Topic.IGNORED_CLUE, Topic.NEEDLESS_PROBE)
_TELLS_NOTHING = (Fault.RULED_OUT, Fault.SAME_PLACE)


def lesson_of(game: Game, turns: Sequence[Turn], luck: Luck) -> Lesson:
    """Chooses a game's lesson: what cost most, or else what the player could not help."""
    weakest = min(_later_misses(turns), key=_skill, default=None)
    if weakest is None or _skill(weakest) >= MISTAKE:
        return trap_in(turns, hard=game.hard) or _without_a_mistake(game, turns, weakest, luck)
    mistake = _mistake_in(weakest)
    if mistake.topic in _OVERSIGHTS and _skill(weakest) < _BLUNDER:
        return mistake
    return trap_in(turns, hard=game.hard) or mistake


def _later_misses(turns: Sequence[Turn]) -> list[Turn]:
    """Lists the turns that may be the mistake: neither the opener, nor one that found a word."""
    return [turn for turn in turns[1:] if not turn.finds_a_word]


def _without_a_mistake(game: Game, turns: Sequence[Turn], weakest: Turn | None, luck: Luck) -> Lesson:
    opener = turns[0]
    if game.ending in (Ending.GAVE_UP, Ending.OUT_OF_TIME):
        return Lesson(Topic.UNFINISHED, turns[-1].step)
    luckiest = Lesson(Topic.GOOD_LUCK, max(turns, key=lambda turn: turn.swing).step)
    if luck is Luck.GOOD and len(turns) <= len(game.answers) + 1:
        return luckiest
    if _skill(opener) < _WEAK_OPENER and (game.won or not weakest or _skill(opener) <= _skill(weakest)):
        return Lesson(Topic.WEAK_OPENER, opener.step)
    if weakest and not game.won and _skill(weakest) < _STRONG:
        return _mistake_in(weakest)
    if luck is Luck.BAD:
        return Lesson(Topic.BAD_LUCK, min(turns, key=lambda turn: turn.swing).step)
    if all(_skill(turn) >= _STRONG for turn in turns):
        return Lesson(Topic.WELL_PLAYED, turns[-1].step)
    if luck is Luck.GOOD:
        return luckiest
    return Lesson(Topic.SOUND, min(opener, weakest or opener, key=_skill).step)


def _skill(turn: Turn) -> int:
    """Returns a turn's skill, which is full if the guess could make no difference."""
    return TOP_SCORE if turn.skill is None else turn.skill


def _mistake_in(turn: Turn) -> Lesson:
    step, board = turn.step, turn.only_board
    if board is None:
        passed_over = step.advice and step.advice.is_certain and not step.played.is_certain
        return Lesson(Topic.SURE_WORD, step) if passed_over else _weak_guess(step)
    if board.fits(turn.word):
        return _weak_guess(step)
    slip = next(iter(slips_in(turn.word, board.rows)), None)
    if board.last_turn or len(board.answers) <= 2:
        if slip and (board.hard or _was_meant_to_win(turn)):
            return Lesson(Topic.IGNORED_CLUE, step, slip=slip)
        return Lesson(Topic.NEEDLESS_PROBE, step)
    # With more words left, leaving out known letters to try new ones is good play.
    if slip and slip.fault in _TELLS_NOTHING:
        return Lesson(Topic.IGNORED_CLUE, step, slip=slip)
    return _weak_guess(step)


def _weak_guess(step: Step) -> Lesson:
    advice, played = step.advice, step.played
    tried_too_few = advice and advice.new_letters > played.new_letters and advice.groups > played.groups
    return Lesson(Topic.FEW_NEW_LETTERS if tried_too_few else Topic.WEAK_GUESS, step)


def _was_meant_to_win(turn: Turn) -> bool:
    """Whether a guess has most of the answer's letters, where a probe would have few."""
    marks = turn.after.unsolved[0].rows[-1].marks
    return 2 * marks.count(ABSENT) < len(marks)
