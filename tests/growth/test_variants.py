"""Three variants, played through the real bot. Their whole definitions are in this file."""

import random
from dataclasses import replace

import pytest

from engine.scoring import ABSENT, MISPLACED, Guess, is_solution, score
from engine.variant import Variant
from engine.variants import VARIANTS
from tests.world import MISSES, text_of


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


def rows(message):
    return [line for line in text_of(message).splitlines() if line.startswith(("🟩", "🟨", "⬜"))]


async def endings(world):
    return [row[0] for row in await world.database.read("SELECT ending FROM games ORDER BY id")]


@pytest.mark.parametrize("variant", [LONG], ids=["long"])
class TestEightTurns:
    async def test_a_game_is_won_or_lost_on_the_eighth(self, world):
        for last_word in ("abide", "ghost"):
            await world.alice.slash("wordle")
            await world.alice.guess(*EIGHT_MISSES[:7])
            await world.restart()
            assert len(rows(await world.alice.guess(last_word))) == 8
        assert await endings(world) == ["won", "out of turns"]
        rating = "6.00"  # (8 + 9 + 10 * 5.5) / 12
        assert rating in text_of(await world.alice.slash("leaderboard"))

    async def test_the_share_text_and_recap_count_to_eight(self, world):
        await world.moderator().slash("settings recap", channel=world.channel)
        await world.alice.slash("daily")
        await world.alice.guess(*MISSES, "abide")
        assert "7/8" in text_of(world.alice.sequels[0])
        await world.wait_until("2026-01-02 09:00")
        assert "7/8" in text_of(world.channel.last_message)


@pytest.mark.parametrize("variant", [TWINS], ids=["twins"])
class TestTwoAnswers:
    @pytest.fixture(autouse=True)
    async def started(self, world):
        world.picker.queued += ["CRANE", "GHOST"]
        await world.alice.slash("wordle", pack="full")

    async def test_each_has_its_rows_and_both_make_a_win(self, world):
        await world.alice.guess("crane")
        await world.restart()
        assert rows(await world.alice.say("frogs")) == [
            "🟩🟩🟩🟩🟩 `CRANE`",
            "⬜⬜⬜⬜⬜ `CRANE`",
            "⬜⬜🟩🟨🟨 `FROGS`",
        ]
        await world.alice.say("ghost")
        assert await endings(world) == ["won"]

    async def test_one_alone_is_a_loss_that_reveals_the_other(self, world):
        assert "GHOST" in text_of(await world.alice.guess("crane", *MISSES))
        assert await endings(world) == ["out of turns"]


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
        assert rows(await world.alice.say("abide")) == [*lies, "🟩🟩🟩🟩🟩 `ABIDE`"]

    async def test_hard_mode_never_bars_the_answer(self, world):
        await world.alice.slash("wordle", hard=True)
        await world.alice.guess("frogs", "abide")
        assert await endings(world) == ["won"]

    async def test_the_coach_does_not_review_marks_that_it_cannot_reason_from(self, world):
        await world.alice.slash("wordle")
        await world.alice.guess("frogs", "abide")
        assert "FROGS" not in text_of(await world.alice.slash("review"))
