"""simcord's clock starts on Thursday 1 January 2026, at midnight UTC."""

import re
from dataclasses import replace

import discord
import pytest

from tests.world import MISSES, labels, lines, rows


@pytest.fixture
def words(words):
    return replace(words, default_pack="full")


def streaks(message):
    return tuple(
        map(int, re.search(r"Daily streak \*\*(\d+)\*\* · best \*\*(\d+)", message.content).groups())
    )


async def test_one_word_a_day_for_each_server_and_dm(world):
    await world.alice.slash("daily")
    await world.restart()
    await world.bob.slash("daily")
    assert world.alice.answer("daily") == world.bob.answer("daily")
    others = [world.elsewhere(world.alice) for _ in range(3)] + [world.alice.in_dm(), world.bob.in_dm()]
    for player in others:
        await player.slash("daily")
    assert len({player.answer("daily") for player in others}) > 2
    assert await world.count("puzzles") == 6


async def test_no_public_message_holds_a_guess_or_the_answer(world):
    alice, bob, mod = world.alice, world.bob, world.moderator()
    await mod.slash("settings recap", channel=world.channel, hour=1)
    await alice.slash("wordle")
    board = await alice.slash("daily", hard=True)
    answer = alice.answer("daily")
    await alice.submit(await alice.click(board, "Guess"), "birds")
    for word in ("birds", "xqzzy", "lamps", "cat"):
        await alice.guess(word)
    await alice.say("hello")
    await alice.say(f"{world.mention} cakes")
    await alice.say(world.mention)
    won = await alice.guess(answer)
    await alice.click(won, "Others")
    await alice.click(won, "Share")
    assert (await alice.guess("hours")).ephemeral
    await alice.slash("daily")
    await bob.slash("daily")
    await bob.guess("vines")
    unfinished_view = [await bob.slash("privacy export"), await mod.slash("moderate export")]
    await bob.click(await bob.slash("giveup"), "Give up")
    for command in ("stats", "leaderboard"):
        await alice.slash(command)
    await world.wait_until("2026-01-02 00:59")

    def spoilers(text):
        return [word for word in (answer, "XQZZY", *map(str.upper, MISSES)) if word in text]

    assert spoilers(world.public_text()) == []
    assert [spoilers(world.download(message).decode()) for message in unfinished_view] == [["VINES"], []]
    await world.wait(minutes=2)
    assert spoilers(world.public_text()) == [answer]


async def test_a_dms_daily_takes_typed_words(world):
    dm = world.alice.in_dm()
    await dm.slash("daily")
    assert "You won in 1" in (await dm.say(dm.answer("daily"))).content


async def test_sharing_and_the_others_boards(world):
    await world.bob.play(3, "daily")
    await world.join("carol").slash("daily")
    won = await world.alice.play(2, "daily")
    [share_text] = world.alice.sequels
    assert re.fullmatch(r"Guildle 2026-01-01 2/6\n[🟩🟨⬜]{5}\n🟩{5}", share_text.content)
    assert (share_text.ephemeral, "Guildle" in won.content) == (True, False)
    assert "<t:1767312000:t>" in won.content
    assert re.fullmatch(
        r"\*\*alice\*\*\nGuildle 2026-01-01 2/6\n[🟩🟨⬜]{5}\n🟩{5}",
        (await world.alice.click(won, "Share")).content,
    )
    others = await world.alice.click(won, "Others")
    assert others.ephemeral
    assert re.search(r"(?s)2 finished boards.*alice\*\* · 2/6.*bob\*\* · 3/6.*BIRDS.*LAMPS", others.content)


@pytest.mark.parametrize("escape", ["give up", "erase", "remove"])
async def test_there_is_no_second_try(world, escape):
    alice, mod = world.alice, world.moderator()
    await alice.slash("daily")
    await alice.guess("birds")
    if escape == "erase":
        await alice.click(await alice.slash("privacy erase"), "Erase")
    else:
        await alice.click(await alice.slash("giveup"), "Give up")
    if escape == "remove":
        await mod.click(await mod.slash("moderate remove", player=alice), "Remove")
    await world.restart()
    assert "Guess" not in labels(await alice.slash("daily"))
    await world.wait(hours=25, minutes=1)
    assert "Guess" in labels(await alice.slash("daily"))
    assert await world.count("played_marks") == 0


async def test_a_board_begun_before_midnight_counts_for_its_own_day(world):
    alice = world.alice
    await world.wait_until("2026-01-01 23:59")
    await alice.slash("daily")
    await alice.guess("birds")
    old = alice.answer("daily")
    await world.wait(minutes=2)
    resumed = await alice.slash("daily")
    assert "1 Jan" in resumed.content
    assert "Yesterday's word closes" in resumed.content
    assert "A new word is ready" in (await alice.guess(old)).content
    assert "No ranked games" in (await alice.slash("leaderboard", period="today")).content
    assert streaks(await alice.play(1, "daily")) == (2, 2)
    assert alice.answer("daily") != old


@pytest.mark.parametrize("swept", [True, False])
async def test_at_one_oclock_a_begun_board_is_a_loss(world, swept):
    await world.wait_until("2026-01-01 23:00")
    board = await world.alice.slash("daily")
    if not swept:
        world.bot.timers.stop()
    await world.wait_until("2026-01-02 01:00")
    assert await world.count("results") == swept
    ended = await world.alice.click(board, "Guess")
    assert f"Out of time. The word was **{world.alice.answer('daily')}**." in lines(ended)
    assert "Played **1** · won **0%**" in (await world.alice.slash("stats")).content


async def test_streaks_the_calendar_and_the_daily_leaderboard(world):
    for day in range(5):
        await world.bob.play(2, "daily")
        if day != 3:
            won = await world.alice.play(1, "daily")
        await world.wait(days=1)
    assert streaks(won) == (1, 3)
    assert "Server streak 5" in won.content
    without_pictures = world.alice.at(world.channel_denying_bot(attach_files=False))
    assert "`29 Dec` ⬜⬜⬜🟩🟩🟩⬜\n` 5 Jan` 🟩⬜\n" in (await without_pictures.slash("stats")).content
    await world.alice.play(1)
    for game, games in (("all", "5 games"), ("daily", "4 games"), ("free", "1 game")):
        assert re.search(rf"alice.*\n-# {games} ", (await world.bob.slash("leaderboard", game=game)).content)


async def test_days_that_the_bot_was_down_for_break_no_streak(world):
    await world.alice.play(1, "daily")
    await world.wait_until("2026-01-02 00:10")
    await world.alice.slash("daily")
    await world.be_down_until("2026-01-04 02:00")
    won = await world.alice.play(1, "daily")
    assert streaks(won) == (2, 2)
    assert "Server streak 2" in won.content


@pytest.mark.parametrize(
    ("before", "midnight", "closing"),
    [
        ("2026-03-08 05:00", "2026-03-09 04:00", "2026-03-09 05:00"),
        ("2026-11-01 04:00", "2026-11-02 05:00", "2026-11-02 06:00"),
    ],
)
async def test_days_across_both_clock_changes(world, before, midnight, closing):
    alice, mod = world.alice, world.moderator()
    await world.be_down_until(before)
    await mod.slash("settings timezone", zone="new york")
    await mod.slash("settings recap", channel=alice.channel, hour=0)
    await mod.slash("settings today", off=True)
    assert "/settings timezone" not in (await mod.slash("daily")).content
    await alice.play(1, "daily")
    await world.wait_until(midnight, minutes=-1)
    assert "Guess" not in labels(await alice.slash("daily"))
    await world.wait_until(midnight)
    assert streaks(await alice.play(1, "daily")) == (2, 2)
    await world.wait_until(closing, minutes=-1)
    assert alice.channel.last_message is None
    await world.wait_until(closing)
    assert "`X/6` mod" in alice.channel.last_message.content


@pytest.mark.parametrize(
    ("zone", "next_day"), [("pago pago", "2026-01-02 11:00"), ("kiritimati", "2026-01-02 00:00")]
)
async def test_a_new_zone_applies_from_the_next_puzzle(world, zone, next_day):
    alice = world.alice
    await world.wait_until("2026-01-01 02:00")
    await alice.play(1, "daily")
    await world.bob.slash("daily")
    await world.moderator().slash("settings timezone", zone=zone)
    await world.wait_until(next_day, minutes=-1)
    assert "Guess" not in labels(await alice.slash("daily"))
    assert "You won" in (await world.bob.guess(alice.answer("daily"))).content
    await world.wait_until(next_day)
    won = await alice.play(1, "daily")
    assert ("2 Jan" in won.content, streaks(won)) == (True, (2, 2))


async def test_only_moderators_hear_that_days_follow_utc(world):
    assert "/settings timezone" in (await world.moderator().slash("daily")).content
    assert "/settings timezone" not in (await world.alice.slash("daily")).content


async def test_a_new_pack_applies_from_the_next_puzzle(world):
    await world.alice.slash("daily")
    assert "new season" in (await world.moderator().slash("settings pack", name="campus")).content
    await world.bob.slash("daily")
    assert world.bob.answer("daily") == world.alice.answer("daily")
    await world.wait(days=1, hours=2)
    await world.bob.slash("daily")
    assert world.bob.answer("daily") == "SNELL"


async def test_a_new_zone_leaves_yesterdays_open_board_its_deadline(world):
    await world.alice.play(1, "daily")
    await world.wait_until("2026-01-02 23:50")
    await world.alice.slash("daily")
    await world.wait(minutes=20)
    await world.moderator().slash("settings timezone", zone="new york")
    assert "closes <t:1767402000:R>" in (await world.alice.slash("daily")).content
    assert streaks(await world.alice.slash("stats")) == (1, 1)


async def test_a_daily_lost_after_midnight_ends_the_streak_on_todays_leaderboard(world):
    await world.wait_until("2026-01-01 23:50")
    await world.alice.slash("daily")
    await world.wait(minutes=20)
    await world.alice.slash("wordle")
    await world.alice.say(world.alice.answer())
    await world.wait(hours=1)
    assert "0 in a row" in (await world.alice.slash("leaderboard", period="today", by="streak")).content


async def test_a_daily_is_shared_once(world):
    alice = world.alice
    first = await alice.play(1, "daily")
    second = await alice.slash("daily")
    await alice.click(first, "Share")
    await world.restart()
    assert lines(await alice.click(second, "Share")) == ["You have shared this game already."]
    assert world.public_text().count("Guildle 2026-01-01") == 1
    assert (await alice.slash("daily")).message.components[0].children[0].disabled


async def test_nothing_is_shared_in_a_channel_where_the_player_cannot_post(world):
    read_only = {world.server.default_role: discord.PermissionOverwrite(send_messages=False)}
    read_only[world.bot.user] = discord.PermissionOverwrite(send_messages=True)
    news = world.server.create_text_channel("news", overwrites=read_only)
    mod = world.moderator()
    await mod.slash("settings recap", channel=news, hour=1)
    await mod.slash("settings today", off=True)
    await world.bob.play(1, "daily")
    await world.wait_until("2026-01-02 01:00")
    alice, recap = world.alice.at(news), news.last_message
    world.picker.queued.append("CRANE")
    won = await alice.submit(await alice.click(await alice.click(recap, "Play"), "Guess"), "crane")
    assert lines(await alice.click(won, "Share")) == [
        "You cannot post in this channel. Open the game in another, and share from there."
    ]
    assert [message.id for message in news.history() if not message.flags.ephemeral] == [recap.id]
    assert not (await world.alice.click(await world.alice.slash("daily"), "Share")).flags.ephemeral


async def test_a_daily_names_its_custom_pack(world):
    await world.moderator().slash("settings pack", name="campus")
    assert lines(await world.alice.slash("daily"))[1] == "-# Daily word · Thu 1 Jan · pack campus"


async def test_a_game_elsewhere_does_not_avoid_an_open_dailys_word(world):
    await world.alice.slash("daily")
    await world.alice.in_dm().slash("wordle")
    assert world.alice.answer("daily") in world.picker.candidates


async def test_the_leaderboard_and_stats_agree_on_a_daily_streak(world):
    async def figures():
        table = await world.alice.slash("leaderboard", game="daily", by="streak")
        return lines(table)[2], streaks(await world.alice.slash("stats"))[0]

    for _ in range(3):
        await world.alice.play(1, "daily")
        await world.wait(days=1)
    assert await figures() == ("`#1` **alice** · 3 days 👈", 3)
    await world.be_down_until("2026-01-07 02:00")
    assert await figures() == ("`#1` **alice** · 3 days 👈", 3), "an outage breaks no streak"
    await world.wait(days=1)
    assert await figures() == ("`#1` **alice** · 0 days 👈", 0)
    await world.alice.play(1, "daily")
    assert await figures() == ("`#1` **alice** · 1 day 👈", 1)


async def test_a_daily_abandoned_before_a_new_season_is_no_part_of_it(world):
    mod = world.moderator()
    await world.alice.slash("daily")
    await world.bob.slash("daily")
    await mod.click(await mod.slash("moderate season"), "Start")
    await world.bob.guess(world.bob.answer("daily"))
    await world.wait(hours=26)
    assert re.findall(r"`#\d` \*\*(\w+)", (await mod.slash("leaderboard")).content) == ["bob"]
    assert "Played **1** · won **0%**" in lines(await world.alice.slash("stats"))


async def test_a_word_repeated_in_the_form_brings_the_board_back(world):
    alice = world.alice
    board = await alice.slash("daily")
    for _ in range(2):
        shown = await alice.submit(await alice.click(board, "Guess"), "birds")
    assert (shown.ephemeral, len(rows(shown)), "BIRDS" in lines(shown)[-1]) == (True, 1, True)
