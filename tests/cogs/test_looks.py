"""Every length and variant fits Discord's limits, and a game that tiles cannot hold is a picture."""

import random
import re
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from bench.wire.markdown import elements_in
from bot.caller import Caller
from bot.games.guessing import Shown
from bot.games.presenter import draw_board, reader_for
from bot.ui.board import ending, guess_form
from bot.ui.board_picture import boards_chart
from bot.ui.busy import board_line, merged
from bot.ui.fitting import split_to_be_drawn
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
from tests.cogs.reading import line_with, numbers
from tests.world import lines, parts, rows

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


@pytest.mark.slow
async def test_every_game_fits_in_every_style_at_its_fullest(world, monkeypatch):
    async def long_name(*_):
        return {1: "*" * 32}

    monkeypatch.setattr("db.games.players.names_on", long_name)
    bot, chance = world.bot, random.Random(14)
    caller = Caller(Scope.of_server(1), 1, "*" * 32, 1, 1, 0)
    reader = await reader_for(bot, caller, ChatAccess(needs_mention=True, may_attach=False))

    def check(text, longest):
        assert len(text.encode("utf-16-le")) // 2 <= longest, text
        assert max(map(elements_in, split_to_be_drawn(text)), default=0) <= 199, text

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
    assert ("Quad" in lines(board)[1], numbers(lines(board)[2])) == (True, [9])
    board = await alice.submit(await alice.click(board, "Guess"), "crane")
    assert numbers(lines(board)[2]) == [8, 1, 4]
    [picture] = pictures(board)
    assert re.search(r"Crane.* 1\b.* 2\b.* 3\b.* 4\b.* E\b.* 5\b.* A\b.* B, D, F,", picture.description)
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
    assert rows(board) == ["GGGGG", "-----", "-----", "--Y-G"]
    assert re.findall("`(.+?)`", board.content)[-3:] == ["_ _ _ _ E", "A", "BDFGHIJKLMOPQSTUVWXYZ"]


@pytest.mark.parametrize(
    ("method", "route"), [("POST", "/channels/*/messages"), ("PATCH", "/webhooks/*/*/messages/@original")]
)
async def test_a_picture_that_discord_refuses_is_sent_as_text(world, method, route):
    await start_quad(world.alice)
    world.env.inject_error(method, route, status=400, code=20009, times=1)
    board = await (world.alice.say("crane") if "channels" in route else world.alice.guess("crane"))
    assert not board.attachments
    assert "🟩🟩🟩🟩🟩 `CRANE`" in lines(board)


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
    assert ("Quad" in lines(post)[1], numbers(line_with(post, "alice"))) == (True, [1, 9, 1, 4])


async def test_a_race_on_a_long_word_counts_letters(world):
    await world.moderator().slash("settings pack", name="full")
    world.picker.queued.append("VAGABOND")
    post = await world.alice.slash("race", length=8)
    await world.alice.guess("backward")
    await world.wait(seconds=5)
    assert (numbers(lines(post)[1]), lines(post)[2]) == ([8], "`1/6` [G]2 [Y]2 alice")


def test_a_merged_line_has_the_last_row_of_each_board():
    caller, viewer = Caller(Scope.of_server(1), 1, "alice", 1, 1, 0), Viewer()
    line = board_line(caller, board_of(played("quad", FOUR, "CRANE", "GHOST")), viewer)
    heading, *boards = merged([line]).text.splitlines()
    assert (heading.startswith("`GHOST` **alice**"), numbers(heading)) == (True, [7])
    assert boards == [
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


@pytest.mark.parametrize(("misses", "classic_misses"), [(0, 0), (2, 1), (3, 2), (5, 5)])
def test_a_quad_is_praised_as_the_classic_win_that_is_as_good(misses, classic_misses):
    def praise(game):
        return re.sub(r"\d", "", ending(board_of(game), Viewer(), alone=True).splitlines()[0])

    classics = [praise(played("classic", ["ABIDE"], *["BIRDS"] * count, "ABIDE")) for count in range(6)]
    assert classics.index(praise(played("quad", FOUR, *["BIRDS"] * misses, *FOUR))) == classic_misses
