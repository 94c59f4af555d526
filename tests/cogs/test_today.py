import asyncio
from datetime import date

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.delivery.budget import Priority
from bot.ui.text.tiles import TileSet
from bot.ui.text.viewer import Viewer
from cogs.today.messages import MOST_NAMES, Day, today_message
from db.games.entrants import Finisher
from engine.outcome import Outcome
from engine.preferences import Style
from tests.world import labels, lines, text_of

NEXT_WORD = "-# Next word <t:1767312000:R>"


@pytest.fixture
def with_tiles(request):
    return getattr(request, "param", False)


@pytest.fixture
async def mod(world):
    mod = world.moderator()
    await mod.slash("settings recap", channel=world.channel)
    return mod


def posts(channel):
    return [message for message in channel.history() if text_of(message).startswith("🧩")]


def post_lines(channel):
    [post] = posts(channel)
    return lines(post)


def scores(channel):
    return [line for line in post_lines(channel) if line.startswith("`")]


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
    games = [
        *("`2/6` 👑 **eve**", "[YY-G-]", "[GGGGG]"),
        *("`2/6` 👑 **fay**", "[YY-G-]", "[GGGGG]"),
        *("`3/6` **dan**", "[YY-G-]", "[-Y---]", "[GGGGG]"),
        "`3/6` gus, hal",
    ]
    streak = "🔥 Server streak: **1 day**"
    heading = ["🧩 **Today · Thu 1 Jan**", "-# 6 players have finished"]
    assert post_lines(world.channel) == [*heading, *games, "`X/6` carol", streak, NEXT_WORD]
    [post] = posts(world.channel)
    assert labels(post) == ["Play", "All boards"]
    assert lines(await mod.click(post, "All boards")) == ["Finish this word yourself first."]
    sent = [*requests(world, "POST"), *requests(world, "PATCH")]
    assert [one.json["allowed_mentions"] for one in sent] == [{"parse": []}] * 6

    await world.wait_until("2026-01-02 01:00")
    heading = ["🧩 **Daily word · Thu 1 Jan**", "-# 7 players have finished"]
    assert post_lines(world.channel) == [
        *heading,
        *games,
        "`X/6` carol, alice",
        streak,
        "-# This day is over.",
    ]
    assert "Fri 2 Jan" in text_of(await mod.click(posts(world.channel)[0], "Play today's"))
    assert await world.database.read("SELECT key FROM timers WHERE kind = 'today'") == []


async def test_in_plain_text_with_a_name_that_would_ping(world, mod):
    await finish(world.join("joker", nick="@everyone *"), 1)
    assert post_lines(world.channel) == [
        "🧩 **Today · Thu 1 Jan**",
        "-# 1 player has finished",
        "`1/6` 👑 **@\u200beveryone \\***",
        "🟩🟩🟩🟩🟩",
        "🔥 Server streak: **1 day**",
        NEXT_WORD,
    ]


async def test_edits_are_gathered_and_spare(world, mod, monkeypatch):
    budget, asked = world.bot.requests.budget, []
    ask = budget.ask
    monkeypatch.setattr(budget, "ask", lambda priority, **how: asked.append(priority) or ask(priority, **how))
    for number in range(6):
        await world.join(f"p{number}").play(1, "daily")
    assert post_lines(world.channel)[1] == "-# 3 players have finished"
    await world.wait(minutes=1)
    assert post_lines(world.channel)[1] == "-# 6 players have finished"
    assert asked == [Priority.SPARE] * 4
    await world.wait(hours=3)
    await world.restart()
    await world.wait(hours=1)
    assert (len(requests(world, "POST")), len(requests(world, "PATCH"))) == (1, 3)


@pytest.mark.parametrize("has_tiles", [False, True])
def test_a_crowd_with_the_longest_names_fits(has_tiles):
    tiles = TileSet("", {("", "G"): f"<:square_placed:{10**19}>"})
    viewer = Viewer(tile_sets={Style.STANDARD: tiles} if has_tiles else {})
    best = [Finisher(n, n, f"{n:02}" + "👩‍👩‍👧‍👦" * 30, Outcome(True, 6, 6)) for n in range(MOST_NAMES)]
    message = today_message(Day(1, date(2026, 1, 1), 1, 20_000, best, [[("GGGGG",)] * 6] * 3, 0), viewer)
    assert message.fits
    assert f"and {20_000 - message.text.count('…'):,} more" in message.text.splitlines()


async def test_it_follows_a_player_who_is_renamed_removed_or_erased(world, mod):
    await finish(world.alice, 1)
    await finish(world.bob, 2)
    world.env.backend.edit_member(world.server.id, world.bob.id, {"nick": "robert"})
    await world.bob.slash("help")
    await world.wait(hours=1)
    assert scores(world.channel) == ["`1/6` 👑 **alice**", "`2/6` **robert**"]
    await mod.click(await mod.slash("moderate remove", player=world.alice), "Remove")
    await world.wait(minutes=1)
    assert scores(world.channel) == ["`2/6` 👑 **robert**"]
    await world.bob.click(await world.bob.slash("privacy erase"), "Erase")
    await world.wait(minutes=1)
    assert post_lines(world.channel)[1:] == [
        "-# 0 players have finished",
        "🔥 Server streak: **1 day**",
        NEXT_WORD,
    ]


async def test_yesterdays_board_goes_to_yesterdays_post(world, mod):
    await world.wait_until("2026-01-01 23:50")
    await finish(world.alice, 7)
    await world.bob.slash("daily")
    await world.wait_until("2026-01-02 00:10")
    await finish(world.alice, 1)
    await world.bob.guess("abide")
    await world.wait(minutes=1)
    yesterdays, todays = map(lines, posts(world.channel))
    assert yesterdays[2:] == [
        *("`1/6` 👑 **bob**", "🟩🟩🟩🟩🟩", "`X/6` alice"),
        *("🔥 Server streak: **1 day**", "-# This day is over."),
    ]
    assert todays[2:-1] == ["`1/6` 👑 **alice**", "🟩🟩🟩🟩🟩", "🔥 Server streak: **2 days**"]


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
    assert lines(await mod.slash("settings today", channel=other)) == [f"Today post: in {other.mention}"]
    await world.restart()
    assert (posts(here), scores(other)) == ([], ["`1/6` 👑 **alice**"])
    assert "Guess" in labels(await world.bob.at(other).click(posts(other)[0], "Play"))
    assert lines(await mod.slash("settings today", off=True)) == ["Today post: **off**"]
    await finish(world.bob, 2)
    assert (posts(here), posts(other)) == ([], [])
    await mod.slash("settings today")
    assert scores(here) == ["`1/6` 👑 **alice**", "`2/6` **bob**"]
    assert lines(await mod.slash("settings recap", off=True)) == ["Recap: **off**", "Today post: **off**"]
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
    assert scores(world.channel) == ["`1/6` 👑 **alice**"]


async def test_a_longer_day_keeps_its_one_post(world, mod):
    await world.wait(hours=12)
    await finish(world.alice, 1)
    await mod.slash("settings timezone", zone="new york")
    await world.wait_until("2026-01-02 03:00")
    await finish(world.bob, 2)
    title, finished, *_, next_word = post_lines(world.channel)
    assert (title, finished) == ("🧩 **Today · Thu 1 Jan**", "-# 2 players have finished")
    assert next_word == "-# Next word <t:1767330000:R>"


@pytest.mark.parametrize(("refusals", "is_replaced"), [(2, False), (4, True)])
async def test_it_waits_for_the_cap_on_edits_and_then_replaces_itself(world, mod, refusals, is_replaced):
    await finish(world.alice, 1, seconds=3600)
    [first] = posts(world.channel)
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=429, code=30046, times=refusals)
    await finish(world.bob, 2, seconds=600)
    assert scores(world.channel) == ["`1/6` 👑 **alice**", "`2/6` **bob**"]
    assert (posts(world.channel)[0].id != first.id) == is_replaced


async def test_one_that_a_moderator_deletes_stays_deleted_for_its_day(world, mod):
    await finish(world.alice, 1)
    world.env.backend.delete_message(world.channel.id, posts(world.channel)[0].id)
    await finish(world.bob, 2, seconds=3600)
    assert posts(world.channel) == []
    await world.wait_until("2026-01-02 00:30")
    await finish(world.bob, 2)
    assert scores(world.channel) == ["`2/6` 👑 **bob**"]


async def test_it_waits_for_a_lost_permission_without_asking_discord(world, mod):
    for player, expected in (
        (world.alice, ["`1/6` 👑 **alice**"]),
        (world.bob, ["`1/6` 👑 **alice**", "`1/6` 👑 **bob**"]),
    ):
        deny_bot(world, world.channel, view_channel=True)
        asked = len(requests(world, "POST") + requests(world, "PATCH"))
        await finish(player, 1, seconds=600)
        assert len(requests(world, "POST") + requests(world, "PATCH")) == asked
        world.env.backend.delete_overwrite(world.channel.id, world.bot.user.id)
        await world.wait(hours=1)
        assert scores(world.channel) == expected


@pytest.mark.parametrize(
    ("may_read", "shown"), [(True, ["`1/6` 👑 **alice**", "`2/6` **bob**"]), (False, ["`1/6` 👑 **alice**"])]
)
async def test_it_is_not_posted_again_if_the_bot_dies_before_noting_it(
    world, mod, monkeypatch, may_read, shown
):
    deny_bot(world, world.channel, read_message_history=not may_read)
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
    assert scores(world.channel) == shown


async def test_one_that_discord_refuses_is_sent_when_it_will_take_it(world, mod):
    world.env.inject_error("POST", "/channels/*/messages", status=400, code=200000)
    await world.alice.play(1, "daily")
    assert posts(world.channel) == []
    await world.wait(minutes=1)
    assert scores(world.channel) == ["`1/6` 👑 **alice**"]


async def test_the_board_says_where_its_squares_may_be_shown(world, mod):
    notice = f"-# Your score and squares, without letters, may be shown in {world.channel.mention}."
    assert notice in lines(await world.alice.slash("daily"))
    await mod.slash("settings today", off=True)
    assert notice not in lines(await world.bob.slash("daily"))
