"""The bot on a database of the first release, and on the messages that it posted."""

import re
from collections import Counter

import discord
import pytest
import simcord
from simcord.backend.models import Overwrite

from bot.client import Guildle
from tests.cogs.clocks import run_quietly_until
from tests.cogs.reading import is_refusal, line_with, numbers, streaks
from tests.cogs.released import ANSWERS, DATABASE, SAVED, UpgradedWorld
from tests.db.stored import DRIVERS, all_rows, open_saved
from tests.world import labels, lines, refuse_tiles, rows

SOLVED = "GGGGG"


@pytest.fixture(params=DRIVERS)
async def world(request, words, tmp_path, with_tiles):
    async with open_saved(DATABASE, request.param, tmp_path) as database:
        env = simcord.Env(Guildle(database, words), settle_timeout=30)
        world = UpgradedWorld(env, database, words)
        if not with_tiles:
            refuse_tiles(env)
        await env.start()
        await env.settle()
        yield world
        await env.shutdown()


def played(shown):
    """The rows of a board, with their words."""
    return [found[0] for line in shown if (found := re.match(r"[🟩🟨⬜]+( `\w+`)?", line))]


def as_released(message):
    return played(line.replace("⬛", "⬜") for line in SAVED["messages"][message]["lines"])


def figures(shown):
    """Each line's numbers, squares and bold names, whatever the words around them."""
    found = (re.findall(r"\*\*.+?\*\*|[\d.]*\d|[🟩🟨⬜█]+", line) for line in shown)
    return Counter(map(tuple, filter(None, found)))


def posted_since(world, channel):
    """What has been posted since the upgrade."""
    last = max(saved["id"] for saved in SAVED["messages"].values())
    return [message for message in world.channels[channel].history() if message.id > last]


async def test_statistics_leaderboards_and_the_results_file_are_as_they_were(world):
    for name in ("games", "lounge"):  # so that text stands in for the pictures
        no_files = Overwrite(world.bot.user.id, 1, deny=discord.Permissions(attach_files=True).value)
        world.env.backend.set_overwrite(world.channels[name].id, no_files)
    for screen in SAVED["screens"]:
        options = {
            name: world.people[value] if name == "player" else value
            for name, value in screen["options"].items()
        }
        shown = await world.person(screen["user"], screen["channel"]).slash(screen["command"], **options)
        without_formula = [
            line for line in screen["lines"] if not line.startswith(("-# Rating:", "-# Points:"))
        ]
        # alice's rating is exactly 4.125, and a half now rounds up.
        released = (line.replace("⬛", "⬜").replace("4.12", "4.13") for line in without_formula)
        assert not figures(released) - figures(lines(shown)), screen
    results = world.download(await world.person("mod").slash("moderate export"))
    without_words = [row.rpartition(",")[0] for row in results.decode("utf-8-sig").splitlines()]
    assert without_words == SAVED["results_file"]


async def test_each_open_game_is_finished_from_its_old_board(world):
    boards = {
        "free": "free",
        "daily": "daily",
        "challenge": "challenge",
        "dm": "dm",
        "coop": "co-op",
        "race": "race",
    }
    for game, board in boards.items():
        message = f"{board} board"
        alice = world.person("alice", SAVED["messages"][message]["channel"])
        won = await alice.submit(await world.press("alice", message, "Guess"), ANSWERS[game])
        *earlier, last = played(lines(won))[: len(as_released(message)) + 1]
        assert earlier == as_released(message)
        assert last.split()[:2] == ["🟩🟩🟩🟩🟩", f"`{ANSWERS[game]}`"]
    stats = await world.alice.slash("stats")
    assert (numbers(line_with(stats, "%")), streaks(stats)) == ([8, 88], (4, 4))
    daily_streaks = await world.alice.slash("leaderboard", game="daily", by="streak")
    assert numbers(line_with(daily_streaks, "alice")) == [1, 4]


async def test_commands_find_each_open_game_and_not_only_the_current_one(world):
    alice = world.alice
    assert played(lines(await alice.guess("birds")))[:-1] == as_released("race board")
    assert played(lines(await alice.slash("wordle"))) == as_released("free board")
    assert played(lines(await alice.slash("daily"))) == as_released("daily board")
    assert played(lines(await world.person("alice", "lounge").slash("coop"))) == as_released("co-op board")
    assert world.picker.picked == []


async def test_typed_words_still_reach_their_games(world):
    assert rows(await world.person("player1").say(ANSWERS["unplayed"])) == [SOLVED]
    assert rows(await world.person("alice", "dm").say(ANSWERS["dm"]))[1:] == [SOLVED]
    assert await world.person("carol", "lounge").say("lamps") is None  # she left the co-op
    alice = world.person("alice", "lounge")
    which = await alice.say(ANSWERS["coop"])
    assert labels(which) == ["Race", "Co-op", "Challenge by carol", "Daily word · Mon 5 Jan"]
    assert rows(await alice.click(which, "Co-op"))[2:] == [SOLVED]


async def test_the_buttons_of_open_games(world):
    assert lines(await world.press("player1", "unplayed board", "Hard mode"))[0] == "**player1** · hard mode"
    assert lines(await world.press("player3", "blocked answer", "My board"))[0] == "**player3**"
    gave_up = await world.press("player2", "give-up question", "Give up")
    assert f"**{ANSWERS['given up']}**" in gave_up.content
    assert labels(await world.press("alice", "free board", "Give up")) == ["Give up", "Keep playing"]

    assert "alice, bob, carol" in lines(await world.press("carol", "co-op board", "Join"))[1]
    assert "alice, carol" in lines(await world.press("bob", "co-op board", "Leave"))[1]
    assert played(lines(await world.press("alice", "race", "My board"))) == as_released("race board")
    assert lines(await world.press("carol", "race", "Join"))[:2] == ["**carol**", "-# Race"]
    assert played(lines(await world.press("alice", "challenge", "Try it"))) == as_released("challenge board")
    assert "Guess" in labels(await world.press("bob", "challenge", "Try it"))
    assert is_refusal(await world.press("carol", "challenge", "Try it")), "she set the word"


async def test_the_buttons_of_finished_games(world):
    assert played(lines(await world.press("alice", "won game", "Review"))) == as_released("won game")
    assert played(lines(await world.press("alice", "won game", "Play again"))) == as_released("free board")
    assert lines(await world.press("mod", "no game", "Play"))[:2] == ["**mod**", "-# Wordle"]
    assert "Join" in labels(await world.press("alice", "won co-op", "Play again"))

    board, squares = as_released("won daily")[:3], as_released("won daily")[3:]
    assert played(lines(await world.press("bob", "won daily", "Others"))) == board
    assert played(lines(await world.press("bob", "won daily", "Share"))) == squares
    assert played(lines(await world.press("alice", "recap", "Play"))) == as_released("daily board")
    for message, players in {
        "recap": ["**alice** · 2/6", "**bob** · X/6", "**carol** · X/6"],
        "finished race": ["**alice** · 2/6", "**bob** · 3/6"],
        "closed challenge": ["**alice** · 2/6", "**carol** · X/6"],
    }.items():
        gallery = lines(await world.press("alice", message, "All boards"))
        assert [line for line in gallery if line.endswith("/6")] == players

    await world.press("bob", "finished race", "Rematch")
    rematch = posted_since(world, "games")[-1]
    assert (labels(rematch), rematch.raw_mentions) == (["Join", "My board"], [world.alice.id])
    assert numbers(line_with(await world.press("alice", "leaderboard", "Next"), "bob"))[0] == 11


async def test_questions_that_were_asked_before_the_upgrade_can_be_answered(world):
    assert labels(await world.press("player2", "give-up question", "Keep playing")) == []
    assert "our dogs" in (await world.press("mod", "pack question", "Remove")).content
    removed = await world.press("mod", "results question", "Remove")
    assert sorted(numbers(removed.content)) == [9, world.bob.id], "with his races"
    assert numbers((await world.press("mod", "season question", "Start")).content) == [2]
    await world.press("player4", "erase question", "Erase")
    tables = await all_rows(world.database)
    traces = [table for table, rows in tables.items() if str(world.people["player4"].id) in str(rows)]
    assert traces == ["tracked_names", "tracked_bars"], "which keep an import from bringing them back"
    assert tables["packs"] == []
    assert (world.server.id, world.bob.id) not in [
        (row["scope"], row["user_id"]) for row in tables["results"]
    ]


async def test_forms_that_were_opened_before_the_upgrade_can_be_submitted(world):
    opened = await world.press("alice", "free board", "Guess")
    assert rows(await world.submit_old_form("alice", opened, "guess", ANSWERS["free"]))[1:] == [SOLVED]
    opened = await world.bob.actor.slash(world.channel, "challenge")
    post = await world.submit_old_form("bob", opened, "challenge", "llama", "woolly")
    assert ("**bob**" in post.content, "woolly" in post.content, labels(post)[0]) == (True, True, "Try it")


async def test_settings_preferences_and_marks_still_hold(world):
    mod, erin = world.person("mod"), world.person("erin")
    assert await mod.suggestions("moderate unblock", "word", "") == ["CRANE"]
    await mod.slash("wordle", pack="our dogs")
    assert "> **husky**: a sled dog" in lines(await mod.guess("husky"))
    await world.person("carol").slash("wordle")
    assert "✅✅✅✅✅ `ABIDE`" in lines(await world.person("carol").guess("abide"))
    await world.alice.slash("wordle")
    assert rows(await world.alice.say("clamp")) == [], "it breaks hard mode"

    assert is_refusal(await erin.slash("daily"))
    for post in ("challenge", "erased host's challenge"):
        assert is_refusal(await world.press("erin", post, "Try it"))


async def test_each_timer_fires_once(world):
    assert [len(posted_since(world, channel)) for channel in ("games", "lounge", "dm")] == [0, 0, 0]
    [today] = posted_since(world, "news")

    await world.wait_until("2026-01-05 08:11")
    assert re.search(rf"\*\*bob\*\*.*\n.*\*\*{ANSWERS['race']}\*\*", world.old("race").content)
    assert posted_since(world, "lounge") == []

    await world.wait_until("2026-01-05 08:59")
    [timed_out] = posted_since(world, "lounge")
    assert f"**{ANSWERS['coop']}**" in timed_out.content
    assert posted_since(world, "news") == [today]

    await world.wait(minutes=1)
    await world.restart()
    await world.wait(hours=1)
    [_, recap] = posted_since(world, "news")
    assert "Sun 4 Jan" in lines(recap)[0]
    assert {"`2/6` 👑 bob", "`4/6` alice"} <= set(lines(recap))
    assert numbers(line_with(recap, "🔥")) == [3]
    assert [len(posted_since(world, channel)) for channel in ("games", "lounge")] == [1, 1]

    await world.wait_until("2026-01-06 07:59")
    assert numbers(line_with(await world.alice.slash("stats"), "%")) == [7, 71], "her daily ran out"
    assert labels(world.old("challenge")) == ["Try it", "All boards"]
    await world.wait(minutes=2)
    assert re.search(r"(?s)\*\*EERIE\*\*.*`X/6` alice", world.old("challenge").content)
    assert "**OTTER**" in world.old("erased host's challenge").content
    assert str(world.people["erin"].id) not in str(await all_rows(world.database))


async def test_a_server_that_had_left_is_erased_when_its_30_days_are_up(world):
    await run_quietly_until(world, "2026-01-31 00:59")
    assert str(SAVED["departed_server"]) in str(await all_rows(world.database))
    await world.wait(minutes=2)
    assert str(SAVED["departed_server"]) not in str(await all_rows(world.database))


@pytest.mark.parametrize("with_tiles", [True])
async def test_an_old_board_is_redrawn_in_tiles(world):
    board = await world.press("player1", "unplayed board", "Hard mode")
    assert lines(board)[:3] == ["**player1** · hard mode", "-# Wordle", "[.....]"]
