"""Every length and variant fits Discord's limits, and a game that tiles cannot hold is a picture."""

import random
import re
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from bot.caller import Caller
from bot.games.guessing import Shown
from bot.games.presenter import draw_board, reader_for
from bot.ui.board import ending, guess_form
from bot.ui.board_picture import boards_chart
from bot.ui.busy import board_line, merged
from bot.ui.pictures.design import FILLS, Key, Look
from bot.ui.reader import ChatAccess
from bot.ui.share_text import share_text
from bot.ui.text.catalogue import Text
from bot.ui.text.viewer import Viewer
from engine.board import Board, Puzzle
from engine.game import Game
from engine.packs import LENGTHS
from engine.preferences import Style
from engine.rules import rules_named
from engine.scope import Scope
from engine.variants import VARIANTS
from tests.world import lines, parts

EMOJI = re.compile("<:\\w+:\\d+>|[\u2600-\u2bff\U0001f000-\U0001faff]")
FOUR = ["CRANE", "GHOST", "BLIMP", "ABIDE"]


@pytest.fixture
def with_tiles():
    return True


def board_of(game, mode="free"):
    definitions = ("a long definition, " * 4,) * len(game.answers)
    puzzle = Puzzle(1, Scope.of_server(1), mode, game.rules, "classic", game.answers, definitions)
    return Board(1, puzzle, game, (1,), 1, authors=(1,) * len(game.guesses))


def played(variant, answers, *words):
    return Game.replay(rules_named("en", len(answers[0]), variant), tuple(answers), words, hard=False)


def pictures(message):
    return [item for part in parts(message) for item in getattr(part, "items", ())]


async def start_quad(person):
    person.world.picker.queued += FOUR
    return await person.slash("wordle", pack="full", variant="quad")


async def test_every_game_fits_in_every_style_at_its_fullest(world, monkeypatch):
    async def long_name(*_):
        return {1: "*" * 32}

    monkeypatch.setattr("db.games.players.names_on", long_name)
    bot, chance = world.bot, random.Random(14)
    caller = Caller(Scope.of_server(1), 1, "*" * 32, 1, 1, 0)
    reader = await reader_for(bot, caller, ChatAccess(needs_mention=True, may_attach=False))

    def check(text, longest):
        assert len(text.encode("utf-16-le")) // 2 <= longest, text
        assert len(EMOJI.findall(text)) < 200, text

    for length in LENGTHS:
        for variant in VARIANTS.values():
            # Anagrams of one another, whose marks are the longest to write.
            letters = chance.sample("ABCDEFGHIJKLMNOPQRSTUVWXYZ", length)
            answers = ["".join(chance.sample(letters, length)) for _ in range(variant.answer_count)]
            words = ["".join(chance.sample(letters, length)) for _ in range(200)]
            words = [word for word in words if word not in answers][: variant.turns]
            # Evasive's size, without a pool to dodge in.
            sized = replace(VARIANTS["classic"], turns=variant.turns) if variant.dodges else variant
            rules = replace(rules_named("en", length, "classic"), variant=sized)
            for turns in (variant.turns - 1, variant.turns):
                game = Game.replay(rules, tuple(answers), words[:turns], hard=False)
                for style in Style:
                    viewer = bot.viewers.speaking(style=style)
                    for mode in ("free", "coop"):
                        shown = Shown(board_of(game, mode))
                        message = await draw_board(bot, shown, reader._replace(viewer=viewer))
                        check(message.text, 2000 if message.accent is None else 4000)
                    board = board_of(game)
                    check(merged([board_line(caller, board, viewer)]).text, 2000)
                    if game.over:
                        check(share_text(board, Text("Wordle"), viewer), 2000)
                    else:
                        check(guess_form(board, Text("Wordle"), viewer).intro, 4000)


async def test_a_quad_is_one_picture_which_each_guess_replaces(world):
    alice = world.alice
    board = await start_quad(alice)
    assert lines(board)[1:4] == [
        "-# Wordle · Quad · pack full · unranked",
        "A guess plays on 4 boards.",
        "9 guesses left",
    ]
    board = await alice.submit(await alice.click(board, "Guess"), "crane")
    assert lines(board)[2] == "8 guesses left · 1/4 found"
    [picture] = pictures(board)
    assert picture.description.startswith(
        "Guessed: Crane. Word 1. Solved in 1. Word 2. No letter found. Word 3. No letter found. "
        "Word 4. Placed: E at 5. Misplaced: A. Untried: B, D, F,"
    )
    assert [one.filename for one in board.attachments] == ["board-1.png"]


async def test_the_picture_keeps_to_high_contrast(world):
    await world.alice.slash("preferences", style="high-contrast")
    await start_quad(world.alice)
    image = Image.open(BytesIO(world.download(await world.alice.say("crane")))).convert("RGB")
    colours = {int.from_bytes(bytes(colour)) for _, colour in image.getcolors()}
    assert colours & set(FILLS.values()) == {
        FILLS[look] for look in (Look.PLACED_ORANGE, Look.MISPLACED_BLUE, Look.ABSENT, Look.UNTRIED)
    }


def test_a_key_is_divided_among_the_boards():
    keyboard = boards_chart(played("quad", FOUR, "CRANE"), Viewer()).keyboard
    assert keyboard[1][0] == Key("A", (Look.EMPTY, Look.ABSENT, Look.ABSENT, Look.MISPLACED))
    assert keyboard[1][1] == Key("S", (Look.EMPTY, Look.UNTRIED, Look.UNTRIED, Look.UNTRIED))


async def test_without_attach_files_each_word_has_its_rows_and_letters(world):
    alice = world.alice.at(world.channel_denying_bot(attach_files=False))
    await start_quad(alice)
    board = await alice.say("crane")
    assert not board.attachments
    assert lines(board)[8:14] == [
        "**Word 4**",
        "⬜⬜🟨⬜🟩 `CRANE`",
        "Placed `_ _ _ _ E`",
        "Misplaced `A`",
        "8 guesses left",
        "Untried `BDFGHIJKLMOPQSTUVWXYZ`",
    ]


@pytest.mark.parametrize("route", ["/channels/*/messages", "/interactions/*/*/callback"])
async def test_a_picture_that_discord_refuses_is_sent_as_text(world, route):
    await start_quad(world.alice)
    world.env.inject_error("POST", route, status=400, code=20009, times=1)
    board = await (world.alice.say("crane") if "channels" in route else world.alice.guess("crane"))
    assert not board.attachments
    assert lines(board)[2:4] == ["**Word 1**", "🟩🟩🟩🟩🟩 `CRANE`"]


async def test_an_edit_takes_the_picture_away(world):
    alice = world.alice
    board = await start_quad(alice)
    await alice.slash("preferences", style="shapes")
    await alice.submit(await alice.click(board, "Guess"), "crane")
    board = world.as_it_is_now(board)
    assert (board.attachments, pictures(board)) == ([], [])


async def test_a_race_names_its_variant_and_counts_words_found(world):
    await world.moderator().slash("settings pack", name="full")
    world.picker.queued += FOUR
    post = await world.alice.slash("race", variant="quad")
    await world.alice.guess("crane")
    await world.wait(seconds=5)
    assert lines(post)[1:3] == ["-# Quad", "`1/9` alice · 1/4 found"]


async def test_a_race_on_a_long_word_counts_letters(world):
    await world.moderator().slash("settings pack", name="full")
    world.picker.queued.append("VAGABOND")
    post = await world.alice.slash("race", length=8)
    await world.alice.guess("backward")
    await world.wait(seconds=5)
    assert lines(post)[1:3] == ["-# 8 letters", "`1/6` [G]2 [Y]2 alice"]


def test_a_merged_line_has_the_last_row_of_each_board():
    caller, viewer = Caller(Scope.of_server(1), 1, "alice", 1, 1, 0), Viewer()
    line = board_line(caller, board_of(played("quad", FOUR, "CRANE", "GHOST")), viewer)
    assert line.emojis == 20
    assert merged([line]).text.splitlines() == [
        "`GHOST` **alice** · 7 left",
        "🟩🟩🟩🟩🟩\u2003🟩🟩🟩🟩🟩",
        "⬜⬜⬜⬜⬜\u2003⬜⬜⬜⬜⬜",
    ]


def test_shared_boards_stand_side_by_side():
    board = board_of(played("double", FOUR[:2], "CRANE", "GHOST"))
    assert share_text(board, Text("Wordle"), Viewer()).splitlines() == [
        "Guildle Wordle 2/7",
        "Double",
        "1 · 2",
        "🟩🟩🟩🟩🟩\u2003⬜⬜⬜⬜⬜",
        "➖➖➖➖➖\u2003🟩🟩🟩🟩🟩",
    ]


@pytest.mark.parametrize(
    ("misses", "praise"), [(0, "Unbelievable!"), (2, "Brilliant!"), (3, "Excellent!"), (5, "Just in time!")]
)
def test_praise_suits_the_variant(misses, praise):
    board = board_of(played("quad", FOUR, *["BIRDS"] * misses, *FOUR))
    assert ending(board, Viewer(), alone=True).splitlines()[0] == f"🎉 {praise} You won in {misses + 4}."
