"""The ladders of other lengths and variants."""

import csv
import io

import pytest

from engine.ranking import Ladder, SideLadder, ladder_named
from tests.db.stored import all_rows
from tests.world import MISSES, labels, lines


@pytest.fixture(autouse=True)
async def all_lengths(world):
    await world.moderator().slash("settings pack", name="full")


async def play(person, answers, guesses, **options):
    person.world.picker.queued += answers.upper().split()
    await person.slash("wordle", **options)
    return await person.guess(*guesses.split())


async def ranked_on(world, game, **options):
    shown = lines(await world.bob.slash("leaderboard", game=game, **options))
    return [line for line in shown if line.startswith(("`#", "-# 1 game", "-# 2 games"))]


async def exported(world, *columns):
    text = world.download(await world.moderator().slash("moderate export")).decode("utf-8-sig")
    return [tuple(row[column] for column in columns) for row in csv.DictReader(io.StringIO(text))]


@pytest.mark.parametrize(
    ("typed", "ladder"),
    [
        ("daily", Ladder.DAILY),
        (" NYT ", Ladder.NYT),
        ("6-letters", SideLadder(6, "classic")),
        ("6", SideLadder(6, "classic")),
        ("double", SideLadder(5, "double")),
        ("Quad · 7 letters", SideLadder(7, "quad")),
        *((typed, None) for typed in ("", "letters", "13", "6 7", "double quad", "daily 6", "hard double")),
    ],
)
def test_a_ladder_is_found_by_any_likely_name(typed, ladder):
    assert ladder_named(typed) == ladder
    assert ladder is None or ladder_named(ladder.value) == ladder


async def test_each_game_is_on_its_own_ladder_which_is_suggested_once_played(world):
    alice, usual = world.alice, ["all", "daily", "free", "nyt"]
    assert await alice.suggestions("leaderboard", "game", "") == usual
    await play(alice, "abide", "crane abide")
    await play(alice, "planet", "basket garden planet", length=6, hard=False)
    await play(alice, "ghost crane", " ".join([*MISSES, "frost"]), variant="double")

    assert await alice.suggestions("leaderboard", "game", "") == [*usual, "6-letters", "double"]
    for game in ("all", "free", "5 letters"):
        assert (await ranked_on(world, game))[1] == "-# 1 game · 100% won · avg 2.00"
    assert (await ranked_on(world, "6-letters"))[1] == "-# 1 game · 100% won · avg 3.00"
    assert (await ranked_on(world, "double"))[1] == "-# 1 game · 0% won · avg 8.00"
    assert await exported(world, "game", "word") == [
        ("free", "ABIDE"),
        ("6-letters", "PLANET"),
        ("double", "GHOST CRANE"),
    ]


async def test_a_rating_starts_from_its_own_games_par(world):
    await play(world.alice, "abide crane", "abide crane", variant="double")
    par = 5.9
    assert (await ranked_on(world, "double"))[0] == f"`#1` **alice** · {(2 + 10 * par) / 11:.2f}"


async def test_an_evasive_game_is_not_ranked(world):
    await world.alice.slash("wordle", variant="evasive")
    await world.alice.click(await world.alice.slash("giveup"), "Give up")
    assert await exported(world, "game", "ranked") == [("evasive", "no")]


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ({"game": "evasive"}, "That game has no leaderboard, since its word dodges your guesses."),
        ({"game": "chess"}, "There is no leaderboard with that name. Pick one from the list."),
        (
            {"game": "quad", "hard": True},
            "That game has no hard mode, since it has several words. Leave out `hard`.",
        ),
    ],
)
async def test_a_leaderboard_that_cannot_be_says_why(world, options, refusal):
    assert lines(await world.alice.slash("leaderboard", **options)) == [refusal]


async def test_an_empty_ladder_says_how_to_play_its_game(world):
    shown = await world.alice.slash("leaderboard", game="quad-6")
    assert "No ranked games yet. Be the first, with `/wordle length:6 variant:quad`." in lines(shown)
    assert labels(shown) == []


async def test_a_default_pack_without_five_letter_words_is_the_servers_own_game(world):
    mod = world.moderator()
    await mod.click(await mod.slash("packs add", name="long", file=("long.csv", b"word\nplanet")), "Keep")
    await mod.slash("settings pack", name="long")
    await play(world.alice, "planet", "planet")
    assert (await ranked_on(world, "all"))[1] == "-# 1 game · 100% won · avg 1.00"


async def test_removing_a_player_clears_every_ladder(world):
    mod = world.moderator()
    await play(world.alice, "planet", "planet", length=6, hard=True)
    await play(world.bob, "planet", "planet", length=6)
    await mod.click(await mod.slash("moderate remove", player=world.alice), "Remove")
    tables = await all_rows(world.database)
    assert {row["user_id"] for row in tables["results"]} == {world.bob.id}


async def test_the_export_names_a_dailys_word_once_it_has_closed_unless_it_is_blocked(world):
    world.picker.queued.append("ABIDE")
    await world.alice.slash("daily")
    await world.alice.guess("abide")
    assert await exported(world, "word") == [("",)]
    await world.be_down_until("2026-01-02 01:00")
    assert await exported(world, "word") == [("ABIDE",)]
    await world.moderator().slash("moderate block", word="abide")
    assert await exported(world, "word") == [("",)]


FOURS = "able acid aged also area army away baby back ball band bank base bath bear beat been beer bell belt"


async def make_default(world, text):
    mod = world.moderator()
    await mod.add_pack("mixed", "\n".join(["word", *text.split()]).encode())
    await mod.slash("settings pack", name="mixed")


async def test_choosing_a_length_of_a_mixed_pack_leaves_the_servers_own_ladders(world):
    await make_default(world, f"{FOURS} planet garden")
    await play(world.alice, "able", "able", length=4)
    await play(world.alice, "planet", "planet")
    assert await exported(world, "game", "ranked") == [("4-letters", "yes"), ("free", "yes")]


async def test_choosing_a_length_with_few_words_is_unranked(world):
    await make_default(world, f"{FOURS} planet")
    await play(world.alice, "planet", "planet", length=6)
    assert await exported(world, "game", "ranked") == [("6-letters", "no")]


async def test_drawing_again_until_an_easy_length_comes_up_is_unranked(world):
    await make_default(world, f"{FOURS} planet")
    await world.alice.slash("wordle", variant="double")
    await play(world.alice, "planet", "planet", variant="classic")
    assert await exported(world, "ranked") == [("no",)]
