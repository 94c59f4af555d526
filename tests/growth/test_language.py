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
from tests.world import WordPicker, labels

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
DEFINITION = "> **πολεμος**: ένοπλη σύγκρουση"


def lines(message):
    return message.content.splitlines()


def rows(message):
    return [line for line in lines(message) if line.startswith(("🟩", "🟨", "⬜"))]


async def start(person, command="wordle", **options):
    person.world.picker.queued.append("ΠΟΛΕΜΟΣ")
    return await person.slash(command, **options)


async def test_a_game_by_chat_command_and_form_outlives_a_restart(world):
    alice = world.alice
    assert lines(await start(alice))[2:4] == ["Find the 7-letter word.", "6 guesses left"]
    assert rows(await alice.say("ουρανός")) == [SKY]
    board = await alice.guess("Θάλασσα")
    await world.restart()
    form = await alice.click(board, "Guess")
    intro, box = form.modal["components"]
    assert (form.modal["title"], box["label"]) == ("Wordle · Guess 3 of 6", "Your 7-letter word")
    assert intro["content"].splitlines() == [
        SKY,
        SEA,
        "Placed `_ _ Λ _ _ Ο Σ`",
        "Misplaced `Ο`",
        "Untried `ΒΓΔΕΖΗΙΚΜΞΠΤΦΧΨΩ`",
    ]
    assert rows(await alice.submit(form, "ΠΟΤΑΜΌΣ")) == [SKY, SEA, RIVER]
    won = await alice.say("πόλεμος.")
    assert lines(won)[2:] == [SKY, SEA, RIVER, WAR, "🎉 Well done! You won in 4.", DEFINITION]


@pytest.mark.parametrize(
    ("typed", "row"),
    [
        ("ουρανοσ", SKY),
        ("||Ουρανός||", SKY),
        (unicodedata.normalize("NFD", "ουρανός"), SKY),
        ("καφεΐνη", "⬜⬜⬜🟩⬜⬜⬜ `ΚΑΦΕΙΝΗ`"),  # ΐ has no capital of its own
    ],
    ids=["plain sigma", "spoiler", "combining accent", "two accents"],
)
async def test_a_word_is_taken_as_people_type_it(world, typed, row):
    await start(world.alice)
    assert lines(await world.alice.guess(typed))[2:3] == [row]


async def test_latin_and_five_letter_words_are_no_guesses(world):
    alice = world.alice
    await start(alice)
    for word, reason in {
        "crane": "A guess is one word, in the letters Α to Ω.",
        "example": "A guess is one word, in the letters Α to Ω.",
        "OYPANOΣ": "A guess is one word, in the letters Α to Ω.",  # Latin look-alikes
        "λόγος": "A guess has 7 letters, and that has 5.",
    }.items():
        assert await alice.say(word) is None
        assert lines(await alice.guess(word))[1:] == [reason, "-# No turn used."]
    assert lines(await alice.guess("αβγδεζη"))[1] == "Not in the word list: ΑΒΓΔΕΖΗ."
    assert rows(await alice.say("ουρανός")) == [SKY]


async def test_hard_mode(world):
    await start(world.alice, hard=True)
    await world.alice.guess("ουρανός")
    assert lines(await world.alice.guess("μαθητής"))[1] == "Hard mode: the 6th letter must be Ο."
    assert lines(await world.alice.guess("γιατρός"))[1] == "Hard mode: it must contain Ο 2 times."
    assert rows(await world.alice.guess("ποταμός")) == [SKY, RIVER]


async def test_small_talk_uses_no_turn_unless_it_is_in_capitals(world):
    await start(world.alice)
    for remark in ("εντάξει", "ωραίααα", "χαχαχαχ"):
        assert await world.alice.say(remark) is None
    assert rows(await world.alice.say("ΕΝΤΑΞΕΙ")) == ["🟨⬜⬜⬜⬜⬜⬜ `ΕΝΤΑΞΕΙ`"]


async def test_the_daily_with_its_share_text_stats_and_leaderboard(world):
    await start(world.alice, "daily")
    await world.alice.guess("ουρανός", "πόλεμος")
    assert lines(world.alice.sequels[0]) == [
        "Guildle 2026-01-01 2/6",
        "Ελληνικά · 7 letters",
        "🟨⬜⬜⬜⬜🟩🟩",
        "🟩" * 7,
    ]
    without_pictures = world.channel_denying_bot(attach_files=False)
    assert lines(await world.alice.at(without_pictures).slash("stats"))[2:7] == [
        "Played **1** · won **100%**",
        "Average **2.00** guesses",
        "Win streak **1** · best **1**",
        "`1` 0",
        "`2` ████████████ 1",
    ]
    assert lines(await world.bob.slash("leaderboard"))[2:4] == [
        "`#1` **alice** · 3.55",
        "-# 1 game · 100% won · avg 2.00",
    ]


async def test_a_coop(world):
    await world.bob.click(await start(world.alice, "coop"), "Join")
    await world.alice.say("ουρανός")
    won = await world.bob.say("πόλεμος")
    assert lines(won)[3:] == [SKY, WAR, "-# Last guess: bob", "🎉 Brilliant! Solved in 2.", DEFINITION]


async def test_a_race(world):
    post = await start(world.alice, "race")
    await world.bob.click(post, "Join")
    await world.alice.guess("ουρανός", "πόλεμος")
    await world.bob.guess("πόλεμος")
    await world.wait(seconds=5)
    assert lines(post) == [
        "🏁 **Race** · **bob** wins!",
        "-# Ελληνικά · 7 letters",
        "The word was **ΠΟΛΕΜΟΣ**.",
        DEFINITION,
        "",
        "`#1` bob · 1/6 · 0:00.0",
        "-# ΠΟΛΕΜΟΣ",
        "`#2` alice · 2/6 · 0:00.0",
        "-# ΟΥΡΑΝΟΣ ΠΟΛΕΜΟΣ",
    ]


async def test_a_challenge(world):
    alice, bob = world.alice, world.bob
    assert lines(await alice.challenge("crane")) == [
        "The secret word must be in the dictionary (Ελληνικά), and have 7 letters."
    ]
    assert lines(await alice.challenge("γιατρός", "Ο ΓΙΑΤΡΟΣ")) == [
        "The hint gives the word away. Your hint was: Ο ΓΙΑΤΡΟΣ"
    ]
    post = await alice.challenge("γιατρός", "φοράει άσπρα")
    await bob.click(post, "Try it")
    assert rows(await bob.guess("γιατρος")) == ["🟩🟩🟩🟩🟩🟩🟩 `ΓΙΑΤΡΟΣ`"]
    await world.wait(seconds=5)
    assert lines(post)[:4] == [
        "🎯 **Challenge** by **alice**",
        "Find the 7-letter word in 6 guesses.",
        "Hint: φοράει άσπρα",
        "`1/6` bob",
    ]


async def test_an_uploaded_pack_can_be_played(world):
    mod, file = world.moderator(), "word,definition\nκιθάρες,όργανα\nλόγος,\nexample,\n".encode()
    preview = await mod.slash("packs add", name="Μουσική", file=("words.csv", file))
    assert lines(preview)[:3] == [
        '**μουσική**: 2 words, from column A, "word"',
        "1 of 7 letters: ΚΙΘΑΡΕΣ",
        "1 of 5 letters: ΛΟΓΟΣ",
    ]
    assert lines(preview)[4:] == [
        "Language: **Ελληνικά**",
        "For words of 5 letters I have no dictionary, so any letters count, and only by Guess or `/guess`. "
        "The `guesses` option takes one.",
        "1 has a definition.",
        '⚠️ row 4: skipped "example", not just the letters Α to Ω',
        "Keep this pack?",
    ]
    await mod.click(preview, "Only 7 letters")
    await world.alice.slash("wordle", pack="μουσική")
    assert lines(await world.alice.say("κιθάρες"))[2:] == [
        "🟩🟩🟩🟩🟩🟩🟩 `ΚΙΘΑΡΕΣ`",
        "🎉 Unbelievable! You won in 1.",
        "> **κιθάρες**: όργανα",
    ]


async def test_a_blocked_word_is_not_drawn(world):
    mod = world.moderator()
    assert lines(await mod.slash("moderate block", word="οκ")) == ["That is not a word of 3 to 12 letters."]
    assert lines(await mod.slash("moderate block", word="θάλασσα")) == [
        "ΘΑΛΑΣΣΑ will not be an answer from the next puzzle on. It can still be guessed."
    ]
    await world.restart()
    await world.alice.slash("wordle")
    assert world.picker.candidates == ["ΠΟΛΕΜΟΣ", "ΠΟΤΑΜΟΣ", "ΟΥΡΑΝΟΣ"]


async def test_the_coach_reviews_it(world):
    await start(world.alice)
    won = await world.alice.guess("μπανάνα", "πόλεμος")
    assert labels(won) == ["Play again", "Review", "Share"]
    assert lines(await world.alice.click(won, "Review"))[1:15] == [
        "-# Wordle · Ελληνικά · 7 letters",
        "Won in 2 guesses.",
        "Skill **99** of 99 · average luck",
        "",
        "💡 **Well played**",
        "Every guess was a strong one.",
        "",
        "🟨🟨⬜⬜⬜⬜⬜ `ΜΠΑΝΑΝΑ`",
        "-# Skill 99 · 1 word left",
        "-# Left: ΠΟΛΕΜΟΣ",
        WAR,
        "-# Skill 99 · solved",
        "",
        "The coach's own game: ΟΥΡΑΝΟΣ → ΠΟΛΕΜΟΣ",
    ]
