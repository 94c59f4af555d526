"""Reviews a game: each guess's skill and luck, and the lesson of the whole."""

from collections.abc import Collection, Sequence
from statistics import fmean

from engine.coach.boards import Boards
from engine.coach.lessons import lesson_of
from engine.coach.review import Luck, Review
from engine.coach.turn import Turn, luck_of, turns_of
from engine.game import Game


def judge(game: Game, opening: Boards, blocked: Collection[str] = ()) -> Review:
    turns = list(turns_of(game, opening, blocked))
    luck = _overall_luck(game, turns)
    is_blocked = any(answer in blocked for answer in game.answers)
    return Review(
        steps=tuple(turn.step for turn in turns),
        skill=_overall_skill(turns),
        luck=luck,
        lesson=lesson_of(game, turns, luck) if turns else None,
        answers=() if is_blocked else game.answers,
        line=() if is_blocked else tuple(guess.word for guess in opening.line(game.answers)),
    )


def _overall_skill(turns: Sequence[Turn]) -> int | None:
    decisions = turns[1:] or turns  # an opener is a habit more than a decision
    skills = [turn.skill for turn in decisions if turn.skill is not None]
    return round(fmean(skills)) if skills else None


def _overall_luck(game: Game, turns: Sequence[Turn]) -> Luck:
    swing = sum(turn.swing for turn in turns)
    return luck_of(swing if game.won else min(swing, 0))
