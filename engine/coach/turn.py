"""One guess, weighed against the position in which it was played."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import sqrt

from engine.coach.boards import Boards
from engine.coach.costs import guesses_to_find
from engine.coach.outlook import Outlook
from engine.coach.position import Position
from engine.coach.review import MAX_LISTED, TOP_SCORE, Luck, Split, Step
from engine.game import Game
from engine.scoring import Guess

# From this skill up, the coach's word is too little better to be worth a line.
_AS_GOOD = 90
# In guesses: what a loss costs beyond the turns that it took, and the least swing that is called luck.
_COST_OF_LOSING = 2
_NOTABLE_SWING = 0.25


@dataclass(frozen=True, eq=False)
class Turn:
    guess: Guess
    before: Boards
    after: Boards
    blocked: Collection[str]

    @property
    def word(self) -> str:
        return self.guess.word

    @property
    def only_board(self) -> Position | None:
        """The board that the guess was played on, unless several were unsolved."""
        return self.before.unsolved[0] if len(self.before.unsolved) == 1 else None

    @property
    def finds_a_word(self) -> bool:
        return len(self.after.unsolved) < len(self.before.unsolved)

    @property
    def loses(self) -> bool:
        """Whether too few turns follow this one for the words that are still to be found."""
        return len(self.after.unsolved) > self.after.turns_left

    @cached_property
    def outlook(self) -> Outlook:
        return self.before.outlook(self.word)

    @cached_property
    def skill(self) -> int | None:
        boards = self.before
        if len(boards.unsolved) > boards.turns_left:
            return None
        skill = _skill(boards, self.outlook)
        if skill < TOP_SCORE and self._fits_unlisted:
            # Players cannot see the list, so the word gets the score that it would have on it.
            as_if_listed = boards.with_answer(self.word)
            skill = max(skill, _skill(as_if_listed, as_if_listed.outlook(self.word)))
        return skill

    @cached_property
    def swing(self) -> float:
        """The guesses that luck saved or, below zero, cost. It is 0 unless that is worth a mention."""
        boards = zip(self.before.positions, self.after.positions, strict=True)
        swing = sum(_swing(before, self.word, after) for before, after in boards if not before.solved)
        if abs(swing) < _NOTABLE_SWING * sqrt(len(self.before.unsolved)) or self.skill is None:
            return 0
        return min(swing, 0) if self.loses else swing

    @cached_property
    def step(self) -> Step:
        board, better = self._board_to_quote(), self._better_word
        is_one_of_several = self.only_board is None and bool(board.rows)  # at first, all boards are alike
        is_near_the_end = board is self.only_board and bool(board.rows) and len(board.answers) <= MAX_LISTED
        return Step(
            guess=self.guess,
            turns_left=self.before.turns_left,
            left=tuple(0 if after.solved else len(after.answers) for after in self.after.positions),
            remaining=self._remaining(),
            skill=self.skill,
            luck=luck_of(self.swing),
            is_unlisted=is_near_the_end and self._fits_unlisted,
            board=self.before.positions.index(board) + 1 if is_one_of_several else None,
            before=len(board.answers),
            played=self._split(self.word, board),
            advice=self._split(better, board) if better else None,
        )

    @cached_property
    def _fits_unlisted(self) -> bool:
        return any(board.fits(self.word) and self.word not in board.answers for board in self.before.unsolved)

    @property
    def _better_word(self) -> str | None:
        if self.skill is None or self.skill >= _AS_GOOD or self.before.advice.word in self.blocked:
            return None
        return self.before.advice.word

    def _board_to_quote(self) -> Position:
        """Picks the board on which the coach's word gains most."""
        better = self._better_word
        if self.only_board or better is None:
            return self.before.unsolved[0]

        def gain(board: Position) -> tuple[bool, int]:
            return len(board.answers) > 1, board.division(better).groups - board.division(self.word).groups

        return max(self.before.unsolved, key=gain)

    def _split(self, word: str, board: Position) -> Split:
        division, tried = board.division(word), {letter for row in board.rows for letter in row.word}
        return Split(
            word,
            new_letters=len(set(word) - tried),
            groups=division.groups,
            largest=division.largest,
            usually_left=division.usually_left,
            can_win=division.can_win,
            is_certain=any(len(one.answers) == 1 and word in one.answers for one in self.before.unsolved),
        )

    def _remaining(self) -> tuple[str, ...]:
        unsolved = self.after.unsolved
        if len(unsolved) != 1 or len(unsolved[0].answers) > MAX_LISTED:
            return ()
        words = unsolved[0].answers.spelled()
        return () if any(word in self.blocked for word in words) else words


def turns_of(game: Game, opening: Boards, blocked: Collection[str] = ()) -> Iterator[Turn]:
    before = opening
    for guess in game.guesses:
        after = before.after(guess)
        yield Turn(guess, before, after, blocked)
        before = after


def luck_of(swing: float) -> Luck:
    if abs(swing) < _NOTABLE_SWING:
        return Luck.EVEN
    return Luck.GOOD if swing > 0 else Luck.BAD


def _skill(boards: Boards, outlook: Outlook) -> int:
    """Scores a guess, from 0 if it tells nothing to TOP_SCORE if it is as good as the coach's."""
    best, played = _cost(boards.advice.outlook), _cost(outlook)
    if played <= best:
        return TOP_SCORE
    wasted = _cost(boards.wasted)
    return round(TOP_SCORE * (wasted - played) / (wasted - best)) if played < wasted else 0


def _cost(outlook: Outlook) -> float:
    return outlook.guesses + _COST_OF_LOSING * outlook.losing


def _swing(before: Position, word: str, after: Position) -> float:
    """How the squares compare with those that the other answers would have given the same word."""
    division, answers = before.division(word), len(before.answers)
    # For each group, how many answers it has and how many it leaves. A win leaves none.
    groups = [(size, size) for size in division.sizes]
    if division.can_win:
        groups[-1] = (1, 0)

    def to_go(left: int) -> float:
        return guesses_to_find(left, len(word)) if left else 0

    actual = 0 if after.solved else len(after.answers)
    swing = sum(size * to_go(left) for size, left in groups) / answers - to_go(actual)
    # What was likely anyway, such as missing one chance in six, is no luck either way.
    otherwise = sum(size for size, left in groups if (left > actual if swing > 0 else left < actual))
    return swing if 2 * otherwise >= answers else 0
