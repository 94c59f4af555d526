"""What the coach says of particular games, and what it must never say of any."""

import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from statistics import fmean

import pytest

from engine.coach.coach import Coach
from engine.coach.review import Fault, Luck, Slip, Topic
from engine.coach.slips import slips_in
from engine.game import Game
from engine.scoring import Row, is_solution, score
from engine.variant import Variant
from tests.engine.reviewed import finished, fitting, ordinary_game, rules_of, worded

COACH = Coach()
ATCH = "AUDIO TAMER NATTY WATCH PATCH BATCH"


@pytest.fixture(scope="module")
def classic(shipped):
    return cache(lambda length=5: sorted(shipped.packs["classic"].of_length(length)))


def test_the_atch_trap_is_named_with_a_word_that_breaks_it(classic):
    game = finished("CATCH", ATCH)
    review = COACH.review(game, classic())
    outcome, lesson, _, key = worded(review, game)
    breaker = review.lesson.step.advice
    assert outcome == [
        "Out of guesses.",
        "The word was CATCH.",
        f"Skill {review.skill} of 99 · unlucky",
    ]
    assert lesson == [
        "The _ATCH trap",
        "6 of the 7 words left fitted _ATCH, with 3 guesses to go. Instead of WATCH, play a word that tests "
        f"several of them at once. {breaker.word} was better. "
        "On average it leaves 2 words, and WATCH leaves 4 words.",
    ]
    assert len(set(breaker.word) & set("BLPW")) >= 3
    assert [term in line for term, line in zip(["Skill", "Luck", "left"], key[1:], strict=True)] == [True] * 3
    assert (review.steps[-1].skill, review.steps[-1].luck, review.steps[-1].advice) == (99, Luck.EVEN, None)


def test_in_hard_mode_it_is_the_guess_that_walked_into_the_trap(classic):
    review = COACH.review(finished("CATCH", ATCH, hard=True), classic())
    topic, step, family, _ = review.lesson
    assert (topic, step.word, family.pattern) == (Topic.WALKED_IN, "NATTY", "_ATCH")
    assert [step.skill for step in review.steps[3:]] == [99, 99, 99]


@pytest.mark.parametrize("hard", [False, True])
def test_a_win_on_the_last_turn_is_not_marked_down(classic, hard):
    game = finished("CIDER", "HOUSE PAGER FLYER BIKER RIVER CIDER", hard=hard)
    outcome, lesson, guesses, _ = worded(COACH.review(game, classic()), game)
    assert (outcome[0], lesson[0]) == ("Won in 6 guesses.", "The _I_ER trap")
    assert guesses[-2:] == ["CIDER", "Skill 99 · lucky · solved"]


@pytest.mark.parametrize(
    ("answer", "words", "heading", "sentence"),
    [
        ("DECAY", "STARE ANNEX SEAMS DECAY", "Use every clue", "SEAMS used S, which STARE had ruled out."),
        (
            "MOTOR",
            "TRAIN ETHER CLAMP MOTOR",
            "Go for the win",
            "CLAMP did not fit the clues, so it could not win.",
        ),
        ("USING", "PIZZA SCION USING", "Try a stronger opener", "PIZZA repeats a letter, so it tests fewer."),
        ("INDEX", "AUDIO WIDER INDEX", "Try a stronger opener", "AUDIO usually reveals less than"),
        (
            "EMCEE",
            "ABOUT RINSE CYCLE EMCEE",
            "Rule out more words",
            "CYCLE risked leaving too many words.",
        ),
        ("BOARD", "CRANE OVARY BOARD", "Try more new letters", "OVARY tried 3 new letters, but"),
        ("GHOST", "GHOST", "Luck lent a hand", "You picked GHOST out of about 2,300 words"),
        (
            "GHOST",
            "HOUSE GHOST",
            "Luck lent a hand",
            "HOUSE cut about 2,300 words down to 2.",
        ),
        (
            "MOTOR",
            "TRAIN ETHER ROTOR MOTOR",
            "Plain bad luck",
            "ROTOR was a coin toss, and it fell the other",
        ),
        ("START", "STARE STARK START", "Well played", "Every guess was a strong one."),
        ("VERSE", "ADIEU SHELF TERSE VERSE", "A solid game", "There was no big mistake. SHELF could have"),
        ("ABIDE", "CRANE", "Left unfinished", "The game ended with 5 guesses to go."),
    ],
)
def test_lessons(classic, answer, words, heading, sentence):
    game = finished(answer, words)
    shown_heading, text = worded(COACH.review(game, classic()), game)[1]
    assert (shown_heading, text[: len(sentence)]) == (heading, sentence)


def test_of_two_boards_a_known_word_should_be_played_first(classic):
    game = finished("FORMAL STARCH", "STRIPE MURMUR GULPED NORMAL FORMAL STARCH", rules=rules_of("double", 6))
    _, lesson, guesses, _ = worded(COACH.review(game, classic(6)), game)
    assert lesson == [
        "Play a sure word first",
        "You played GULPED when one answer was already certain. STARCH was the only word left on its board. "
        "You have to play it anyway, and it gives clues for the other words.",
    ]
    assert guesses[-6:] == [
        *("FORMAL · found", "Skill 99", "Left on each board: done · 1", "Left: STARCH"),
        *("STARCH · found", "Skill 99"),
    ]


@pytest.mark.parametrize(
    ("word", "slips"),
    [
        ("SHEEP", [(Fault.SAME_PLACE, "E")]),
        ("SEEDY", [(Fault.RULED_OUT, "D"), (Fault.SAME_PLACE, "E"), (Fault.LEFT_OUT, "P")]),
        ("PESKY", [(Fault.MOVED, "S")]),
        ("SETUP", []),  # a grey second E does not rule E out
    ],
)
def test_slips(word, slips):
    row = Row("SPEED", score("SPEED", "SETUP"))
    assert list(dict.fromkeys(slips_in(word, [row]))) == [Slip(*slip, "SPEED") for slip in slips]


def test_a_blocked_answer_is_never_named(classic):
    game = finished("CATCH", ATCH)
    text = str(worded(COACH.review(game, classic(), {"CATCH", "LATCH"}), game))
    assert re.findall("[CL]ATCH", text) == []


def test_a_mistake_is_not_praised_because_the_better_word_is_blocked():
    review = COACH.review(finished("WATCH", "MATCH FUZZY WATCH"), ["MATCH", "WATCH"], {"WATCH"})
    assert (review.lesson.topic, review.lesson.step.advice) == (Topic.NEEDLESS_PROBE, None)


def test_the_coach_owns_up_to_a_game_that_it_would_have_lost(classic):
    game = finished("CATCH", "AUDIO", rules=replace(rules_of(), variant=Variant("sudden", turns=1, par=1)))
    assert worded(COACH.review(game, classic()), game)[-1][0] == "The coach would have lost this one."


def test_a_game_that_can_no_longer_be_won_is_not_scored(classic):
    game = finished("SHADE DWARF", "RAISE USAGE SPACE SHAVE SHALE BATED SHADE", rules=rules_of("double"))
    last = COACH.review(game, classic()).steps[-1]
    assert (last.skill, last.luck, last.advice) == (None, Luck.EVEN, None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "length", "games"),
    [("classic", 5, 24), ("classic", 4, 8), ("classic", 8, 3), ("double", 5, 4), ("quad", 6, 2)],
)
def test_what_is_said_of_any_game_is_true_and_fair(classic, variant, length, games):
    chance, rules, pack = random.Random(length), rules_of(variant, length), classic(length)
    everyday = rules.language.everyday(length)
    for number in range(games):
        game = ordinary_game(chance, rules, pack, hard=number % 3 == 2)
        unblocked = COACH.review(game, pack)
        named = {step.advice.word for step in unblocked.steps if step.advice} | {*unblocked.line}
        named |= {word for step in unblocked.steps for word in step.remaining}
        blocked = named - {*game.words, *game.answers} if number % 2 else set()
        review = COACH.review(game, pack, blocked)

        text = "\n".join(line for section in worded(review, game) for line in section)
        offered = set(re.findall(rf"\b[A-Z]{{{length}}}\b", text)) - set(game.words)
        assert [word for word in offered if word in blocked or word not in everyday] == []
        assert re.findall(r"\b(?:1 words|1 groups|1 word apart|0 guesses|0 words|None)\b", text) == []
        if not game.won:
            assert Luck.GOOD not in (review.luck, review.steps[-1].luck)
        if review.lesson.topic not in (Topic.GOOD_LUCK, Topic.BAD_LUCK, Topic.WELL_PLAYED):
            is_opener = review.lesson.step is review.steps[0]
            assert is_opener or not any(map(is_solution, review.lesson.step.guess.marks))
        for turn, step in enumerate(review.steps):
            if step.advice:
                check_advice(game, turn, step, [word for word in pack if word not in blocked])


def check_advice(game, turn, step, pack):
    earlier = Game.replay(game.rules, game.answers, game.words[:turn], hard=game.hard)
    assert (earlier.objection_to(step.advice.word), step.advice.word == step.word) == (None, False)
    unsolved = [rows for rows in earlier.grids if not (rows and is_solution(rows[-1].marks))]
    left = fitting(earlier.grids[step.board - 1] if step.board else unsolved[0], pack)
    groups = Counter(score(step.advice.word, answer) for answer in left)
    assert (step.before, step.advice.groups, step.advice.largest) == (
        len(left),
        len(groups),
        max(groups.values()),
    )
    assert step.advice.usually_left == round(fmean(groups[score(step.advice.word, word)] for word in left))


@pytest.mark.parametrize(
    ("length", "has_pack", "variant"),
    [(8, True, "classic"), (8, True, "double"), (6, False, "classic"), (12, False, "classic")],
)
def test_it_opens_with_a_familiar_word(classic, length, has_pack, variant):
    rules = rules_of(variant, length)
    pack = classic(length) if has_pack else None
    words = pack or list(rules.language.everyday(length))
    game = finished(" ".join(words[: rules.variant.answer_count]), words[-1], rules=rules)
    opener = COACH.review(game, pack).line[0]
    assert opener in (pack or rules.language.openers(length))
    assert opener not in ("CENTRALS", "SALTER", "PENETRATIONS")
