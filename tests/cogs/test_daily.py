"""simcord's clock starts on Thursday 1 January 2026, at midnight UTC."""

import re
from dataclasses import replace

import discord
import pytest

from tests.cogs.reading import endings, is_refusal, line_with, numbers, server_streak, streaks
from tests.world import MISSES, labels, lines, rows, text_of


@pytest.fixture
def words(words):
    return replace(words, default_pack="full")


async def wins(world):
    return await world.database.read_column("SELECT won FROM results")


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
    await alice.click(won, "All boards")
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
    others = await world.alice.click(won, "All boards")
    assert (others.ephemeral, "carol" in others.content) == (True, False)
    assert re.search(r"(?s)alice\*\* · 2/6.*bob\*\* · 3/6.*BIRDS.*LAMPS", others.content)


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
    assert "<t:1767315600:R>" in resumed.content
    assert "/daily" in (await alice.guess(old)).content
    assert "alice" not in (await alice.slash("leaderboard", period="today")).content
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
    assert f"**{world.alice.answer('daily')}**" in ended.content
    assert (await endings(world), await wins(world)) == (["out of time"], [False])


@pytest.mark.slow
async def test_streaks_the_calendar_and_the_daily_leaderboard(world):
    for day in range(5):
        await world.bob.play(2, "daily")
        if day != 3:
            won = await world.alice.play(1, "daily")
        await world.wait(days=1)
    assert streaks(won) == (1, 3)
    assert server_streak(won) == 5
    without_pictures = world.alice.at(world.channel_denying_bot(attach_files=False))
    assert "`29 Dec` ⬜⬜⬜🟩🟩🟩⬜\n` 5 Jan` 🟩⬜\n" in (await without_pictures.slash("stats")).content
    await world.alice.play(1)
    for game, games in (("all", 5), ("daily", 4), ("free", 1)):
        assert re.search(rf"alice.*\n-# {games} ", (await world.bob.slash("leaderboard", game=game)).content)


async def test_days_that_the_bot_was_down_for_break_no_streak(world):
    await world.alice.play(1, "daily")
    await world.wait_until("2026-01-02 00:10")
    await world.alice.slash("daily")
    await world.be_down_until("2026-01-04 02:00")
    won = await world.alice.play(1, "daily")
    assert streaks(won) == (2, 2)
    assert server_streak(won) == 2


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
    assert "01:00" in (await mod.slash("settings recap", channel=alice.channel, hour=0)).content
    await mod.slash("settings today", off=True)
    await mod.slash("daily")
    await alice.play(1, "daily")
    await world.wait_until(midnight, minutes=-1)
    assert "Guess" not in labels(await alice.slash("daily"))
    await world.wait_until(midnight)
    assert streaks(await alice.play(1, "daily")) == (2, 2)
    await world.wait_until(closing, minutes=-1)
    assert alice.channel.last_message is None
    await world.wait_until(closing)
    assert "`X/6` mod" in text_of(alice.channel.last_message)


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
    assert rows(await world.bob.guess(alice.answer("daily"))) == ["GGGGG"]
    await world.wait_until(next_day)
    won = await alice.play(1, "daily")
    assert ("2 Jan" in won.content, streaks(won)) == (True, (2, 2))


async def test_a_new_pack_applies_from_the_next_puzzle(world):
    await world.alice.slash("daily")
    await world.moderator().slash("settings pack", name="campus")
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
    assert "<t:1767402000:R>" in (await world.alice.slash("daily")).content
    assert streaks(await world.alice.slash("stats")) == (1, 1)


async def test_a_daily_lost_after_midnight_ends_the_streak_on_todays_leaderboard(world):
    await world.wait_until("2026-01-01 23:50")
    await world.alice.slash("daily")
    await world.wait(minutes=20)
    await world.alice.slash("wordle")
    await world.alice.say(world.alice.answer())
    await world.wait(hours=1)
    table = await world.alice.slash("leaderboard", period="today", by="streak")
    assert numbers(line_with(table, "alice")) == [1, 0]


async def test_a_daily_is_shared_once(world):
    alice = world.alice
    first = await alice.play(1, "daily")
    second = await alice.slash("daily")
    await alice.click(first, "Share")
    await world.restart()
    assert is_refusal(await alice.click(second, "Share"))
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
    assert is_refusal(await alice.click(won, "Share"))
    assert [message.id for message in news.history() if not message.flags.ephemeral] == [recap.id]
    assert not (await world.alice.click(await world.alice.slash("daily"), "Share")).flags.ephemeral


async def test_a_daily_names_its_custom_pack(world):
    await world.moderator().slash("settings pack", name="campus")
    assert "campus" in lines(await world.alice.slash("daily"))[1]


async def test_a_game_elsewhere_does_not_avoid_an_open_dailys_word(world):
    await world.alice.slash("daily")
    await world.alice.in_dm().slash("wordle")
    assert world.alice.answer("daily") in world.picker.candidates


@pytest.mark.slow
async def test_the_leaderboard_and_stats_agree_on_a_daily_streak(world):
    async def figures():
        table = await world.alice.slash("leaderboard", game="daily", by="streak")
        return numbers(line_with(table, "alice"))[1], streaks(await world.alice.slash("stats"))[0]

    for _ in range(3):
        await world.alice.play(1, "daily")
        await world.wait(days=1)
    assert await figures() == (3, 3)
    await world.be_down_until("2026-01-07 02:00")
    assert await figures() == (3, 3), "an outage breaks no streak"
    await world.wait(days=1)
    assert await figures() == (0, 0)
    await world.alice.play(1, "daily")
    assert await figures() == (1, 1)


async def test_a_daily_abandoned_before_a_new_season_is_no_part_of_it(world):
    mod = world.moderator()
    await world.alice.slash("daily")
    await world.bob.slash("daily")
    await mod.click(await mod.slash("moderate season"), "Start")
    await world.bob.guess(world.bob.answer("daily"))
    await world.wait(hours=26)
    assert re.findall(r"`#\d` \*\*(\w+)", (await mod.slash("leaderboard")).content) == ["bob"]
    assert sorted(await wins(world)) == [False, True], "it is still a loss"


async def test_a_word_repeated_in_the_form_brings_the_board_back(world):
    alice = world.alice
    board = await alice.slash("daily")
    for _ in range(2):
        shown = await alice.submit(await alice.click(board, "Guess"), "birds")
    assert (shown.ephemeral, len(rows(shown)), "BIRDS" in lines(shown)[-1]) == (True, 1, True)
