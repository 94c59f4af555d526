import asyncio
from datetime import date

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.ui.text.viewer import Viewer
from cogs.today.messages import Day, today_message
from engine.outcome import Outcome
from engine.puzzle_day import Finisher, PuzzleDay
from engine.ranking import Ladder
from tests.cogs import ladders
from tests.cogs.ladders import figures, paste, track
from tests.world import labels, lines, text_of


@pytest.fixture
def with_tiles(request):
    return getattr(request, "param", False)


@pytest.fixture
async def mod(world):
    mod = world.moderator()
    await mod.slash("settings recap", channel=world.channel)
    return mod


def posts(channel):
    return [message for message in channel.history() if text_of(message).startswith("☀️")]


def scores(channel):
    [post] = posts(channel)
    return ladders.scores(post)


def requests(world, method):
    return [
        one for one in world.env.http_requests if one.method == method and one.path.startswith("/channels")
    ]


def deny_bot(world, channel, **permissions):
    denied = discord.Permissions(**permissions).value
    world.env.backend.set_overwrite(channel.id, Overwrite(world.bot.user.id, 1, deny=denied))


async def finish(player, score, seconds=60):
    await player.play(score, "daily")
    await player.world.wait(seconds=seconds)


@pytest.mark.parametrize("with_tiles", [True], indirect=True)
async def test_what_it_says_through_a_day(world, mod):
    await world.alice.slash("daily")
    await world.bob.play(1)
    await finish(world.bob.in_dm(), 1)
    assert posts(world.channel) == []
    for name, score in {"carol": 7, "dan": 3, "eve": 2, "fay": 2, "gus": 3, "hal": 3}.items():
        await finish(world.join(name), score)
    winners = ["`2/6` 👑 eve, fay", "`3/6` dan, gus, hal"]
    assert scores(world.channel) == [*winners, "`X/6` carol"]
    [post] = posts(world.channel)
    assert figures(post) == ["Today · Thu 1 Jan", "Daily word", "eve", "1 day"]
    assert [line for line in lines(post) if line.startswith("[")] == ["[YY-G-]", "[GGGGG]"]
    assert "<t:1767312000:R>" in text_of(post)
    assert "BIRDS" not in text_of(await mod.click(post, "All boards"))
    sent = [*requests(world, "POST"), *requests(world, "PATCH")]
    assert [one.json["allowed_mentions"] for one in sent] == [{"parse": []}] * 6

    await world.wait_until("2026-01-02 01:01")
    assert scores(world.channel) == [*winners, "`X/6` carol, alice"]
    assert "<t:" not in text_of(*posts(world.channel))
    assert "abide" not in text_of(*posts(world.channel)).lower()
    await world.wait(days=1)
    assert await world.database.read("SELECT key FROM timers WHERE kind = 'today'") == []
    assert await world.count("today_posts") == 0


async def test_either_puzzle_starts_it_and_the_busier_comes_first(world, mod):
    await mod.slash("settings track", channel=world.channel)
    await world.alice.say(paste(2))
    [post] = posts(world.channel)
    assert (figures(post)[1:], labels(post)) == (["NYT Wordle 1,657", "alice", "1 day"], ["Accessible view"])
    assert [line for line in lines(post) if line[0] in "⬜🟩"] == ["⬜🟨⬜⬜⬜", "🟩🟩🟩🟩🟩"]
    await finish(world.alice, 3)
    await finish(world.bob, 4)
    assert scores(world.channel) == ["`3/6` 👑 alice", "`4/6` bob", "`2/6` 👑 alice"]
    assert "All boards" in labels(*posts(world.channel))


async def test_yesterdays_post_takes_results_that_come_a_day_late(world, mod):
    await finish(world.alice, 3)
    await world.wait_until("2026-01-02 15:00")
    await track(world, world.bob, 2, None)
    await world.wait(minutes=1)
    assert scores(world.channel) == ["`3/6` 👑 alice", f"`2/6` 👑 <@{world.bob.id}>"]


@pytest.mark.parametrize(
    ("style", "row"),
    [
        ("high-contrast", "🟧🟧🟧🟧🟧"),
        ("shapes", "✅✅✅✅✅"),
        ("sentences", "5 placed."),
        ("standard", "5 placed."),
    ],
)
async def test_a_reader_can_have_it_in_their_own_style(world, mod, style, row):
    await finish(world.alice, 1)
    await world.bob.slash("preferences", style=style)
    own = await world.bob.click(*posts(world.channel), "Accessible view")
    assert (own.ephemeral, row in lines(own), "🟩" in text_of(own)) == (True, True, False)


async def test_a_name_cannot_ping(world, mod):
    await finish(world.join("joker", nick="@everyone *"), 1)
    assert scores(world.channel) == ["`1/6` 👑 @\u200beveryone \\*"]


async def test_edits_are_gathered_and_none_is_made_for_nothing(world, mod):
    for number in range(5):
        await world.join(f"p{number}").play(1, "daily")
    assert scores(world.channel) == ["`1/6` 👑 p0, p1, p2"]
    await world.wait(minutes=1)
    assert scores(world.channel) == ["`1/6` 👑 p0, p1, p2, p3, p4"]
    await world.wait(hours=3)
    await world.restart()
    await world.wait(hours=1)
    assert (len(requests(world, "POST")), len(requests(world, "PATCH"))) == (1, 3)


async def test_a_result_whose_event_was_lost_in_a_crash_shows_at_the_next_start(world, mod):
    for player, shown in ((world.alice, ["`1/6` 👑 alice"]), (world.bob, ["`1/6` 👑 alice, bob"])):
        await world.as_the_bot(world.bot.unload_extension("cogs.today"))
        await finish(player, 1)
        assert player.actor.user.name not in "".join(map(text_of, posts(world.channel)))
        await world.restart()
        assert scores(world.channel) == shown


def crowded_post(players, name):
    finishers = [Finisher(n, f"{n:02}{name}", Outcome(True, 1 + 6 * n // players, 6)) for n in range(players)]
    puzzles = [PuzzleDay(ladder, date(2026, 1, 1), finishers, 1) for ladder in (Ladder.NYT, Ladder.DAILY)]
    return today_message(Day(date(2026, 1, 1), 1, puzzles, None), Viewer())


def test_forty_players_with_long_names_are_all_named_at_both_puzzles():
    text = crowded_post(40, "x" * 30).text
    assert all(text.count(f"{number:02}x") >= 2 for number in range(40))


@pytest.mark.parametrize("name", ["👩‍👩‍👧‍👦" * 30, "*" * 30])
def test_a_crowd_with_the_longest_names_fits(name):
    message = crowded_post(6000, name)
    assert message.fits
    assert message.text.count("1,000") >= 10  # the players of each score but the best


async def test_it_follows_a_player_who_is_renamed_removed_or_erased(world, mod):
    await finish(world.alice, 1)
    await finish(world.bob, 2)
    world.env.backend.edit_member(world.server.id, world.bob.id, {"nick": "robert"})
    await world.bob.slash("help")
    await world.wait(hours=1)
    assert scores(world.channel) == ["`1/6` 👑 alice", "`2/6` robert"]
    await mod.click(await mod.slash("moderate remove", player=world.alice), "Remove")
    await world.wait(minutes=1)
    assert scores(world.channel) == ["`2/6` 👑 robert"]
    await world.bob.click(await world.bob.slash("privacy erase"), "Erase")
    await world.wait(minutes=1)
    assert scores(world.channel) == []


async def test_yesterdays_board_goes_to_yesterdays_post(world, mod):
    await world.wait_until("2026-01-01 23:50")
    await finish(world.alice, 7)
    await world.bob.slash("daily")
    await world.wait_until("2026-01-02 00:10")
    await finish(world.alice, 1)
    await world.bob.guess("abide")
    await world.wait(minutes=1)
    yesterdays, todays = posts(world.channel)
    assert (ladders.scores(yesterdays), figures(yesterdays)[-1]) == (["`1/6` 👑 bob", "`X/6` alice"], "1 day")
    assert (ladders.scores(todays), figures(todays)[-1]) == (["`1/6` 👑 alice"], "2 days")


async def test_a_day_that_is_over_gets_no_post(world, mod):
    for player in (world.alice, world.bob):
        await player.slash("daily")
    await world.wait_until("2026-01-02 00:10")
    await world.bob.guess("abide")
    await world.wait(hours=1)
    assert posts(world.channel) == []


async def test_it_moves_stops_and_comes_back(world, mod):
    here, other = world.channel, world.server.create_text_channel("other")
    await mod.slash("settings channels", add=here)
    await finish(world.alice, 1)
    await mod.slash("settings today", channel=other)
    await world.wait(seconds=5)
    assert (posts(here), scores(other)) == ([], ["`1/6` 👑 alice"])
    assert "Guess" in labels(await world.bob.at(other).click(posts(other)[0], "Play"))
    await mod.slash("settings today", off=True)
    await finish(world.bob, 2)
    assert (posts(here), posts(other)) == ([], [])
    await mod.slash("settings today")
    assert scores(here) == ["`1/6` 👑 alice", "`2/6` bob"]
    await mod.slash("settings recap", off=True)
    await world.wait(seconds=5)
    assert posts(here) == []


@pytest.mark.parametrize("while_down", [False, True])
async def test_it_goes_back_to_the_recap_if_its_channel_is_deleted(world, mod, while_down):
    gone = world.server.create_text_channel("gone")
    await mod.slash("settings today", channel=gone)
    await finish(world.alice, 1)
    if while_down:
        await world.stop()
    world.env.backend.delete_channel(gone.id)
    if while_down:
        await world.restart()
    await world.wait(seconds=1)
    assert scores(world.channel) == ["`1/6` 👑 alice"]


async def test_a_longer_day_keeps_its_one_post(world, mod):
    await world.wait(hours=12)
    await finish(world.alice, 1)
    await mod.slash("settings timezone", zone="new york")
    await world.wait_until("2026-01-02 03:00")
    await finish(world.bob, 2)
    assert scores(world.channel) == ["`1/6` 👑 alice", "`2/6` bob"]
    assert "<t:1767330000:R>" in text_of(*posts(world.channel))


async def test_it_waits_out_the_cap_on_edits(world, mod):
    await finish(world.alice, 1, seconds=3600)
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=429, code=30046, times=4)
    await finish(world.bob, 2, seconds=600)
    assert scores(world.channel) == ["`1/6` 👑 alice", "`2/6` bob"]


async def test_one_that_a_moderator_deletes_stays_deleted_for_its_day(world, mod):
    await finish(world.alice, 1)
    world.env.backend.delete_message(world.channel.id, posts(world.channel)[0].id)
    await finish(world.bob, 2, seconds=3600)
    assert posts(world.channel) == []
    await world.wait_until("2026-01-02 00:30")
    await finish(world.bob, 2)
    assert scores(world.channel) == ["`2/6` 👑 bob"]


async def test_it_waits_for_a_lost_permission_without_asking_discord(world, mod):
    for player, expected in (
        (world.alice, ["`1/6` 👑 alice"]),
        (world.bob, ["`1/6` 👑 alice, bob"]),
    ):
        deny_bot(world, world.channel, view_channel=True)
        asked = len(requests(world, "POST") + requests(world, "PATCH"))
        await finish(player, 1, seconds=600)
        assert len(requests(world, "POST") + requests(world, "PATCH")) == asked
        world.env.backend.delete_overwrite(world.channel.id, world.bot.user.id)
        await world.wait(hours=1)
        assert scores(world.channel) == expected


async def test_it_is_not_posted_again_if_the_bot_dies_before_noting_it(world, mod, monkeypatch):
    write = world.database.write

    async def dying_write(*statements):
        if any("today_posts" in one.sql and one.values.get("message_id") for one in statements):
            raise asyncio.CancelledError
        await write(*statements)

    with monkeypatch.context() as patch:
        patch.setattr(world.database, "write", dying_write)
        await world.alice.play(1, "daily")
    assert await world.database.read("SELECT message_id FROM today_posts") == [(None,)]
    await world.be_down_until("2026-01-01 00:10")
    await finish(world.bob, 2, seconds=600)
    assert scores(world.channel) == ["`1/6` 👑 alice", "`2/6` bob"]


async def test_one_that_discord_refuses_is_sent_when_it_will_take_it(world, mod):
    world.env.inject_error("POST", "/channels/*/messages", status=400, code=200000)
    await world.alice.play(1, "daily")
    assert posts(world.channel) == []
    await world.wait(hours=1)
    assert scores(world.channel) == ["`1/6` 👑 alice"]


async def test_the_board_says_where_its_squares_may_be_shown(world, mod):
    assert world.channel.mention in text_of(await world.alice.slash("daily"))
    await mod.slash("settings today", off=True)
    assert world.channel.mention not in text_of(await world.bob.slash("daily"))
