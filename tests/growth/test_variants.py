"""Three variants, played through the real bot. Their whole definitions are in this file."""

import random
from dataclasses import replace

import pytest

from engine.scoring import ABSENT, MISPLACED, Guess, is_solution, score
from engine.variant import Variant
from engine.variants import VARIANTS
from tests.world import MISSES, labels


class Fibbing(Variant):
    """One mark of each miss is a lie. Chance picks it, so the marks cannot be worked out again."""

    chance = random.Random()

    def mark(self, game, word):
        marks = score(word, game.answers[0])
        if is_solution(marks):
            return Guess(word, (marks,))
        place = self.chance.randrange(len(word))
        lie = MISPLACED if marks[place] == ABSENT else ABSENT
        return Guess(word, (marks[:place] + lie + marks[place + 1 :],))


LONG = Variant("long", turns=8, par=5.5)
TWINS = Variant("twins", turns=7, par=5.75, answer_count=2)
FIBBING = Fibbing("fibbing", turns=9, par=7)

EIGHT_MISSES = [*MISSES, "crane", "ghost"]


@pytest.fixture
def words(words, variant, monkeypatch):
    monkeypatch.setitem(VARIANTS, variant.name, variant)
    return replace(words, rules=replace(words.rules, variant=variant))


def lines(message):
    return message.content.splitlines()


def rows(message):
    return [line for line in lines(message) if line.startswith(("🟩", "🟨", "⬜"))]


async def play(person, score, command="wordle"):
    """A game of eight turns on ABIDE, won in `score` guesses or lost if that is 9."""
    await person.slash(command)
    return await person.guess(*[*EIGHT_MISSES[: score - 1], "abide"][:8])


@pytest.mark.parametrize("variant", [LONG], ids=["long"])
class TestEightTurns:
    async def test_the_help_board_and_form_count_to_eight(self, world):
        alice = world.alice
        assert lines(await alice.slash("help"))[0] == "**Find the word in 8 guesses**"
        assert lines(await alice.slash("wordle"))[2:4] == ["Find the 5-letter word.", "8 guesses left"]
        board = await alice.guess(*MISSES)
        assert lines(board)[7:9] == ["⬜⬜⬜⬜⬜ `FROGS`", "2 guesses left"]
        await world.restart()
        form = await alice.click(board, "Guess")
        assert form.modal["title"] == "Wordle · Guess 7 of 8"
        assert lines(await alice.submit(form, "abide"))[9] == "🎉 Nice one! You won in 7."

    async def test_results_are_scored_out_of_eight(self, world):
        alice = world.alice
        assert lines(await play(alice, 6))[-2] == "🎉 Nice one! You won in 6."
        assert lines(await play(alice, 8))[-2] == "🎉 Just in time! You won in 8."
        assert lines(await play(alice, 9))[-2] == "No luck. The word was **ABIDE**."
        bar = "█" * 12
        without_pictures = world.channel_denying_bot(attach_files=False)
        assert lines(await alice.at(without_pictures).slash("stats"))[3:15] == [
            "Average **7.67** guesses",
            "Win streak **0** · best **2**",
            "-# Last one ended at 2",
            *(f"`{guesses}` 0" for guesses in range(1, 6)),
            f"`6` {bar} 1",
            "`7` 0",
            f"`8` {bar} 1",
            f"`X` {bar} 1",
        ]
        assert lines(await alice.slash("leaderboard"))[2:] == [
            "`#1` **alice** · 6.00 👈",  # (6 + 8 + 9 + 10 * 5.5) / 13
            "-# 3 games · 67% won · avg 7.67",
            "",
            "-# Rating: average guesses (a loss is 9), with 10 imagined games of 5.5 mixed in. "
            "Lower is better.",
        ]
        assert lines(await alice.slash("leaderboard", by="points"))[2::3] == [
            "`#1` **alice** · 4 pts 👈",
            "-# Points: 9 minus the guesses for each win, 0 for a loss.",
        ]

    async def test_the_share_text_and_recap(self, world):
        await world.moderator().slash("settings recap", channel=world.channel)
        await play(world.alice, 7, "daily")
        await play(world.bob, 9, "daily")
        assert lines(world.bob.sequels[0])[0] == "Guildle 2026-01-01 X/8"
        await world.wait_until("2026-01-02 09:00")
        assert lines(world.channel.last_message)[4:6] == ["`7/8` 👑 alice", "`X/8` bob"]

    async def test_a_race_is_won_on_the_seventh_turn(self, world):
        post = await world.alice.slash("race")
        await world.bob.click(post, "Join")
        await world.alice.guess(*MISSES)
        await world.bob.guess(*EIGHT_MISSES)
        await world.wait(seconds=5)
        assert lines(post)[1:4] == ["-# Long", "`6/8` ⬜⬜⬜⬜⬜ alice", "`X/8` ⬜⬜⬜⬜⬜ bob"]
        await world.alice.guess("abide")
        await world.wait(seconds=5)
        assert lines(world.channel.last_message) == [
            "🏁 **Race** · **alice** wins!",
            "-# Long",
            "The word was **ABIDE**.",
            "`#1` alice · 7/8 · 0:05.0",
            "`--` bob · X/8",
        ]

    async def test_the_coach_reviews_all_eight(self, world):
        review = await world.alice.click(await play(world.alice, 8), "Review")
        assert lines(review)[1:3] == ["-# Wordle · Long", "Won in 8 guesses."]
        assert [row[-6:-1].lower() for row in rows(review)] == [*EIGHT_MISSES[:7], "abide"]


@pytest.mark.parametrize("variant", [TWINS], ids=["twins"])
class TestTwoAnswers:
    @pytest.fixture
    async def board(self, world):
        world.picker.queued += ["CRANE", "GHOST"]
        return await world.alice.slash("wordle", pack="full", hard=True)

    async def test_both_must_be_found_and_each_has_its_rows(self, world, board):
        assert lines(board)[2:] == [
            "Find the 2 5-letter words.",
            "A guess plays on 2 boards.",
            "7 guesses left",
            "-# Type a word here, or press Guess.",
            "-# Hard mode is only for games with one word.",
        ]
        assert labels(board) == ["Guess", "Hint", "Give up"]
        await world.alice.guess("crane")
        await world.restart()
        assert lines(await world.alice.say("frogs"))[2:9] == [
            "**Word 1**",
            "🟩🟩🟩🟩🟩 `CRANE`",
            "**Word 2**",
            "⬜⬜⬜⬜⬜ `CRANE`",
            "⬜⬜🟩🟨🟨 `FROGS`",
            "Placed `_ _ O _ _`",
            "Misplaced `G S`",
        ]
        assert lines(await world.alice.say("ghost"))[7:9] == [
            "🟩🟩🟩🟩🟩 `GHOST`",
            "🎉 Brilliant! You won in 3.",
        ]

    async def test_one_found_is_a_loss_which_the_coach_reviews(self, world, board):
        lost = await world.alice.guess("crane", *MISSES)
        assert lines(lost)[12] == "No luck. The words were **CRANE**, **GHOST**."
        assert labels(lost) == ["Play again", "Review", "Share"]
        assert lines(await world.alice.slash("review"))[1:3] == [
            "-# Wordle · Twins · pack full",
            "Lost: out of guesses.",
        ]

    async def test_the_rating_formula_gives_the_whole_par(self, world):
        assert lines(await world.alice.slash("leaderboard"))[-1] == (
            "-# Rating: average guesses (a loss is 8), with 10 imagined games of 5.75 mixed in. "
            "Lower is better."
        )

    async def test_a_challenge_still_has_one_word(self, world):
        board = await world.bob.click(await world.alice.challenge("crane"), "Try it")
        assert lines(board)[2:4] == ["Find the 5-letter word.", "6 guesses left"]


@pytest.mark.parametrize("variant", [FIBBING], ids=["fibbing"])
class TestOwnMarks:
    @pytest.fixture(autouse=True)
    def seeded(self):
        Fibbing.chance.seed(1)

    async def test_they_are_stored_and_outlive_a_restart(self, world):
        await world.alice.slash("wordle")
        lies = ["⬜🟨⬜⬜⬜ `FROGS`", "⬜⬜⬜⬜🟨 `HOURS`"]  # ABIDE has none of these letters
        assert rows(await world.alice.guess("frogs", "hours")) == lies
        await world.restart()
        assert lines(await world.alice.say("abide"))[2:6] == [
            *lies,
            "🟩🟩🟩🟩🟩 `ABIDE`",
            "🎉 Brilliant! You won in 3.",
        ]

    async def test_hard_mode_never_bars_the_answer(self, world):
        await world.alice.slash("wordle", hard=True)
        assert lines(await world.alice.guess("frogs", "abide"))[-2] == "🎉 Brilliant! You won in 2."

    async def test_the_coach_declines_marks_that_it_cannot_reason_from(self, world):
        await world.alice.slash("wordle")
        won = await world.alice.guess("frogs", "abide")
        assert lines(await world.alice.slash("review")) == [
            "The coach reviews only games with the usual clues."
        ]
        assert labels(won) == ["Play again", "Share"]
