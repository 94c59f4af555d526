import io
import re

import pytest
from PIL import Image

from bot.ui.pictures.design import FILLS, Look
from tests.cogs.ladders import alt_text, figures, scores, track
from tests.world import labels, lines

WITH_TILES = pytest.mark.parametrize("with_tiles", [True])


def colours(png):
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    return {int.from_bytes(colour) for _, colour in picture.getcolors(2**24)}


def openers(message):
    return re.findall("`([A-Z]{5})`", message.content)


def places(message):
    return re.findall(r"`#(\d+)` \*\*(\w+)\*\* · ([\d.]+)", message.content)


async def test_a_first_game_appears_at_once_in_its_own_server_only(world):
    assert places(await world.alice.slash("leaderboard")) == []
    await world.alice.play(2)
    shown = await world.bob.slash("leaderboard")
    assert places(shown) == [("1", "alice", "4.27")]
    assert "1 game · 100% won · avg 2.00" in shown.content
    assert places(await world.elsewhere(world.alice).slash("leaderboard")) == []
    assert "belong to servers" in (await world.alice.in_dm().slash("leaderboard")).content


async def test_orders(world):
    for score in (5, 5, 7, 4):
        await world.alice.play(score)
    for score in (4, 4):
        await world.bob.play(score)
    shown = {by: places(await world.bob.slash("leaderboard", by=by)) for by in ("rating", "points", "streak")}
    assert shown == {
        "rating": [("1", "bob", "4.42"), ("2", "alice", "4.71")],
        "points": [("1", "alice", "7"), ("2", "bob", "6")],
        "streak": [("1", "bob", "2"), ("2", "alice", "1")],
    }


async def test_periods_follow_the_calendar(world):
    async def leaders():
        periods = ("today", "week", "month", "all")
        return [len(places(await world.bob.slash("leaderboard", period=period))) for period in periods]

    await world.alice.play(3)  # on Thursday 1 January
    await world.wait(days=3, hours=23)
    assert await leaders() == [0, 1, 1, 1]
    await world.wait(hours=2)
    assert await leaders() == [0, 0, 1, 1]


async def test_only_the_default_pack_ranks(world):
    await world.alice.play(1, pack="campus")
    assert places(await world.alice.slash("leaderboard")) == []
    assert "1 unranked game" in (await world.alice.slash("stats")).content


async def test_pages_share_tied_ranks_and_always_show_the_caller(world):
    for number in range(11):
        await world.join(f"player{number}").play(1)
    await world.alice.play(2)
    shown = await world.alice.slash("leaderboard")
    assert [rank for rank, _, _ in places(shown)] == ["1"] * 10 + ["12"]
    assert labels(shown) == ["Previous", "1/2", "Next"]
    theirs = await world.bob.click(shown, "Next")
    assert (theirs.ephemeral, labels(shown)[1]) == (True, "1/2")
    await world.restart()
    turned = await world.alice.click(shown, "Next")
    assert turned.id == shown.id
    assert places(turned) == [("1", "player10", "4.18"), ("12", "alice", "4.27")]


async def test_stats_are_text_where_the_bot_may_not_attach_files(world):
    assert "no solo results" in (await world.bob.slash("stats")).content
    for score in (3, 3, 7, 2):
        await world.alice.play(score)
    shown = await world.alice.at(world.channel_denying_bot(attach_files=False)).slash("stats")
    assert shown.attachments == []
    assert figures(shown)[2:] == ["4", "75%", "3.75", "1", "2", "#1", "4.29", "50"]
    bars = ["`1` 0", "`2` ██████ 1", "`3` ████████████ 2", "`4` 0", "`5` 0", "`6` 0", "`X` ██████ 1"]
    assert scores(shown) == [*bars, "`BIRDS`"]
    assert "50, 50, 33, 50" in shown.content


@pytest.mark.parametrize("with_tiles", [False, True])
async def test_stats_have_a_picture_and_tell_of_the_daily_streak_that_last_ended(world, with_tiles):
    for score in (3, 2, 7, 1):
        await world.alice.play(score, "daily")
        await world.wait(days=1)
    shown = await world.alice.slash("stats")
    assert shown.message.flags.components_v2 == with_tiles
    assert figures(shown)[2:] == ["4", "75%", "3.25", "1", "2", "#1", "4.14", "1", "2", "50"]
    assert "2 days" in "\n".join(lines(shown))
    assert FILLS[Look.PLACED] in colours(world.download(shown))
    # The points of the two lines, which are running averages, and the calendar's days.
    for told in ("3.00, 2.50, 4.00, 3.25", "50, 75, 50", "3 won, 1 lost"):
        assert told in alt_text(shown)


async def test_a_missed_day_ends_a_daily_streak(world):
    await world.alice.play(1, "daily")
    assert "Previous" not in (await world.alice.slash("stats")).content
    await world.wait(days=2, hours=2)
    assert "-# Previous streak: 1 day" in lines(await world.alice.slash("stats"))


async def test_the_picture_follows_the_readers_style(world):
    await world.alice.play(2)
    for style in ("high-contrast", "shapes"):
        await world.alice.slash("preferences", style=style)
        shown = colours(world.download(await world.alice.slash("stats")))
        assert (FILLS[Look.PLACED_ORANGE] in shown, FILLS[Look.PLACED] in shown) == (True, False)
    await world.alice.slash("preferences", style="sentences")
    spoken = await world.alice.slash("stats")
    assert (spoken.attachments, lines(spoken)[5]) == ([], "Won in 2: 1 game.")


async def test_openers_give_away_no_open_game_and_no_blocked_word(world):
    await world.alice.play(1)
    await world.alice.play(1, "daily")
    await world.alice.play(2)
    await world.alice.slash("wordle")
    await world.alice.guess("birds")
    assert openers(await world.alice.slash("stats")) == []
    await world.alice.guess("abide")
    await world.alice.play(2)
    assert openers(await world.alice.slash("stats")) == ["BIRDS"]
    await world.wait(days=1, hours=2)
    assert openers(await world.alice.slash("stats")) == ["BIRDS", "ABIDE"]
    assert openers(await world.bob.slash("stats", player=world.alice)) == []
    await world.moderator().slash("moderate block", word="birds")
    assert openers(await world.alice.slash("stats")) == ["ABIDE"]


@WITH_TILES
async def test_the_card_has_medals_and_cuts_a_name_by_its_width(world):
    for score, nick in enumerate(("W" * 20, "illicit little fills", "山田太郎" * 5), start=1):
        await world.join(f"player{score}", nick=nick).play(score)
    await world.alice.play(7)
    assert lines(await world.alice.slash("leaderboard"))[2:-1] == [
        "🥇 **WWWWWWWW…** · 4.18",
        "-# 1/1 won · avg 1.00",
        "🥈 **illicit little fills** · 4.27",
        "-# 1/1 won · avg 2.00",
        "🥉 **山田太郎山田太郎…** · 4.36",
        "-# 1/1 won · avg 3.00",
        "`#4` **alice** · 4.73 👈",
        "-# 0/1 won · avg 7.00",
    ]


async def test_long_names_that_begin_alike_are_told_apart(world):
    for number, surname in enumerate(("Smith", "Jones")):
        await world.join(f"twin{number}", nick=f"The Right Honourable {surname}").play(1)
    shown = (await world.bob.slash("leaderboard")).content
    assert re.findall(r"\*\*(The.*)\*\*", shown) == ["The Right…able Smith", "The Right…able Jones"]


async def test_an_exact_half_rounds_up(world):
    await track(world, world.alice, 3, 3, 3, 4, 4, 4, 4, 4)
    assert "3.63" in figures(await world.alice.slash("stats"))
    assert "3.63" in (await world.alice.slash("leaderboard")).content


async def test_a_regular_who_has_yet_to_play_today_is_not_told_that_they_have_no_game(world):
    await world.alice.play(2)
    await world.wait(days=1)
    nobody_yet = await world.alice.slash("leaderboard", period="today")
    await world.bob.play(2)
    for shown in (nobody_yet, await world.alice.slash("leaderboard", period="today")):
        assert "no ranked game" not in shown.content.lower()


async def test_a_win_just_after_midnight_does_not_bridge_the_day_that_is_closing(world):
    await world.alice.play(2, "daily")
    await world.wait_until("2026-01-02 12:00")
    await world.bob.play(2, "daily")
    await world.wait_until("2026-01-03 00:10")
    await world.alice.play(2, "daily")
    shown = await world.alice.slash("leaderboard", game="daily", by="streak")
    assert places(shown) == [("1", "alice", "1"), ("1", "bob", "1")]
