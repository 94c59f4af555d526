"""Seven-letter Greek, played through the real bot. Its whole definition is in this file and greek/."""

import unicodedata
from pathlib import Path

import pytest

from bot.words import WordBank
from engine.language import Language
from engine.languages import LANGUAGES
from engine.packs import Pack
from engine.rules import Rules
from engine.variants.classic import CLASSIC
from tests.world import WordPicker, text_of

GREEK = Language(
    "el",
    "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
    ("ΕΡΤΥΘΙΟΠ", "ΑΣΔΦΓΗΞΚΛ", "ΖΧΨΩΒΝΜ"),
    Path(__file__).parent / "greek",
    "Ελληνικά",
)
ANSWERS = {"ΠΟΛΕΜΟΣ": "ένοπλη σύγκρουση", "ΠΟΤΑΜΟΣ": "", "ΟΥΡΑΝΟΣ": "", "ΘΑΛΑΣΣΑ": ""}


@pytest.fixture
def words(monkeypatch):
    monkeypatch.setitem(LANGUAGES, GREEK.code, GREEK)
    packs = {"λέξεις": Pack("λέξεις", ANSWERS, GREEK)}
    return WordBank(Rules(GREEK, 7, CLASSIC), packs, "λέξεις", {}, [], WordPicker())


SKY, SEA, RIVER, WAR = (
    "🟨⬜⬜⬜⬜🟩🟩 `ΟΥΡΑΝΟΣ`",
    "⬜⬜🟩⬜🟨⬜⬜ `ΘΑΛΑΣΣΑ`",
    "🟩🟩⬜⬜🟩🟩🟩 `ΠΟΤΑΜΟΣ`",
    "🟩🟩🟩🟩🟩🟩🟩 `ΠΟΛΕΜΟΣ`",
)


def rows(message):
    return [line for line in text_of(message).splitlines() if line.startswith(("🟩", "🟨", "⬜"))]


async def start(person, command="wordle", **options):
    person.world.picker.queued.append("ΠΟΛΕΜΟΣ")
    return await person.slash(command, **options)


async def test_a_game_by_chat_and_command_outlives_a_restart(world):
    alice = world.alice
    await start(alice)
    assert rows(await alice.say("ουρανός")) == [SKY]
    await alice.guess("Θάλασσα")
    await world.restart()
    await alice.guess("ΠΟΤΑΜΌΣ")
    won = await alice.say("πόλεμος.")
    assert rows(won) == [SKY, SEA, RIVER, WAR]
    assert ANSWERS["ΠΟΛΕΜΟΣ"] in text_of(won)


@pytest.mark.parametrize(
    ("typed", "row"),
    [
        ("ουρανοσ", SKY),
        (unicodedata.normalize("NFD", "ουρανός"), SKY),
        ("καφεΐνη", "⬜⬜⬜🟩⬜⬜⬜ `ΚΑΦΕΙΝΗ`"),  # ΐ has no capital of its own
    ],
    ids=["plain sigma", "combining accent", "two accents"],
)
async def test_a_word_is_taken_as_people_type_it(world, typed, row):
    await start(world.alice)
    assert rows(await world.alice.guess(typed)) == [row]


async def test_latin_letters_other_lengths_and_unknown_words_use_no_turn(world):
    await start(world.alice)
    for word in ("example", "OYPANOΣ", "λόγος", "αβγδεζη"):
        await world.alice.say(word)
        await world.alice.guess(word)
    assert rows(await world.alice.guess("ουρανός")) == [SKY]


async def test_hard_mode_holds_a_player_to_the_clues(world):
    await start(world.alice, hard=True)
    assert rows(await world.alice.guess("ουρανός", "μαθητής", "γιατρός", "ποταμός")) == [SKY, RIVER]


async def test_small_talk_uses_no_turn_unless_it_is_in_capitals(world):
    await start(world.alice)
    for remark in ("εντάξει", "ωραίααα", "χαχαχαχ"):
        await world.alice.say(remark)
    assert await world.count("guesses") == 0
    assert rows(await world.alice.say("ΕΝΤΑΞΕΙ")) == ["🟨⬜⬜⬜⬜⬜⬜ `ΕΝΤΑΞΕΙ`"]


@pytest.mark.parametrize("command", ["daily", "coop"])
async def test_other_modes_are_played_in_it(world, command):
    await start(world.alice, command)
    assert rows(await world.alice.guess("ουρανός", "πόλεμος")) == [SKY, WAR]


async def test_a_win_is_ranked_and_reviewed(world):
    await start(world.alice)
    await world.alice.guess("μπανάνα", "πόλεμος")
    assert "alice" in text_of(await world.bob.slash("leaderboard"))
    assert "ΜΠΑΝΑΝΑ" in text_of(await world.alice.slash("review"))


async def test_a_blocked_word_is_not_drawn(world):
    await world.moderator().slash("moderate block", word="θάλασσα")
    await world.alice.slash("wordle")
    assert world.picker.candidates == ["ΠΟΛΕΜΟΣ", "ΠΟΤΑΜΟΣ", "ΟΥΡΑΝΟΣ"]
