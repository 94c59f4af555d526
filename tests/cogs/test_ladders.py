import asyncio
import json
from itertools import pairwise

import discord
import pytest

from cogs.rankings.leaderboard_message import TURN_PAGE
from tests.cogs.ladders import alt_text, end_season, figures, scores, track
from tests.world import labels, lines, parts, text_of


@pytest.fixture
def mod(world):
    return world.moderator()


async def board(person, **options):
    return scores(await person.slash("leaderboard", **options))


def menus(message):
    return [part for part in parts(message) if isinstance(part, discord.SelectMenu)]


def chosen(message):
    return [option.value for menu in menus(message) for option in menu.options if option.default]


async def pick(person, message, value):
    [menu] = [menu for menu in menus(message) if any(option.value == value for option in menu.options)]
    return (await person.actor.select(message, [value], custom_id=menu.custom_id)).response


def announcements(channel):
    return [message for message in channel.history() if "🏆" in text_of(message)]


async def test_nyt_wordle_has_a_ladder_of_its_own_ordered_by_points(world):
    alice, bob = world.alice, world.bob
    assert "/settings track" in (await alice.slash("leaderboard", game="nyt")).content
    await alice.play(4)
    await track(world, alice, 2)
    await track(world, bob, 5, 5, 5)
    nameless = f"**<@{bob.id}>**"
    assert await board(alice, game="nyt") == [f"`#1` {nameless} · 6 pts", "`#2` **alice** · 5 pts 👈"]
    assert (await board(alice, game="nyt", by="rating"))[0] == "`#1` **alice** · 4.27 👈"
    assert (await board(alice, game="nyt", by="streak", period="today"))[0] == f"`#1` {nameless} · 3 days"
    assert await board(alice) == ["`#1` **alice** · 4.45 👈"]


async def test_with_no_options_it_falls_back_to_a_game_that_has_results(world, mod):
    async def shown_game():
        shown = await world.alice.slash("leaderboard")
        assert scores(shown)
        return chosen(shown)[0]

    await mod.slash("settings leaderboard", game="daily")
    await world.alice.play(1)
    assert await shown_game() == "all"
    await track(world, world.bob, 3)
    assert await shown_game() == "nyt"
    await world.alice.play(1, "daily")
    assert await shown_game() == "daily"


async def test_until_a_game_is_ranked_it_lists_the_unranked_ones(world):
    await world.alice.play(7, pack="campus")
    await world.bob.play(2, pack="campus")
    shown = await world.alice.slash("leaderboard")
    assert (scores(shown), figures(shown)[1:]) == ([], ["bob", "alice"])
    assert "0/1" in text_of(shown)
    await world.alice.play(3)
    assert figures(await world.alice.slash("leaderboard"))[1:] == ["alice"]


async def test_an_empty_new_season_points_to_the_last(world, mod):
    await world.alice.play(3)
    await end_season(mod)
    assert "`/leaderboard season:1`" in text_of(await world.alice.slash("leaderboard"))
    assert await board(world.alice, season=1) == ["`#1` **alice** · 4.36 👈"]


async def test_menus_change_nobody_elses_view(world):
    await world.alice.play(2)
    await track(world, world.alice, 2, *[None] * 9, 3, None, 4)  # on 20 and 30 December, and today
    public = await world.alice.slash("leaderboard")
    own = await pick(world.alice, public, "nyt")
    assert (own.ephemeral, chosen(own), scores(own)) == (True, ["nyt", "all"], ["`#1` **alice** · 12 pts 👈"])
    assert chosen(world.as_it_is_now(public)) == ["all", "all"]
    for period, points in {"last-month": 9, "week": 7, "month": 3}.items():
        turned = await pick(world.alice, own, period)
        assert (turned.id, scores(turned)) == (own.id, [f"`#1` **alice** · {points} pts 👈"])
    assert (await pick(world.bob, public, "last-week")).ephemeral


async def test_a_past_period_has_no_streaks_and_outlasts_its_season(world, mod):
    await track(world, world.alice, 2, None)
    await world.alice.slash("wordle")  # which tells her name
    await end_season(mod)
    assert (await mod.slash("leaderboard", period="last-month", by="streak")).ephemeral
    by_streak = await mod.slash("leaderboard", game="nyt", by="streak")
    assert scores(await pick(mod, by_streak, "last-month")) == ["`#1` **alice** · 5 pts"]
    assert await board(mod, period="last-month") == ["`#1` **alice** · 5 pts"]


async def test_stats_lead_with_the_busier_game_and_rank_by_the_main_one(world, mod):
    alice = world.alice
    await alice.play(1)
    await alice.play(3, "daily")
    await track(world, alice, 4, 7, 3, 3)
    await mod.slash("settings leaderboard", game="daily")
    assert await board(alice) == ["`#1` **alice** · 4.36 👈"]
    elsewhere = ["NYT Wordle", "4", "75%", "4.25", "#1", "11 pts", "2", "2"]
    here = ["Guildle games", "2", "100%", "2.00", "2", "2", "#1", "4.36", "1", "1"]
    shown = await alice.slash("stats")
    assert (figures(shown)[1:], alt_text(shown)[:10]) == (elsewhere + here, "NYT Wordle")
    shown = await alice.slash("stats", game="all")
    assert (figures(shown)[1:], alt_text(shown)[:13]) == (here + elsewhere, "Guildle games")


async def test_head_to_head_counts_the_puzzles_that_both_played(world):
    alice, bob = world.alice, world.bob
    await track(world, alice, 2, 3, 3, 7, 7, None, 5)
    await track(world, bob, 3, 4, 7, 6, 7, 1, None)
    await alice.play(4, "daily")
    await bob.play(2, "daily")

    def records(message):
        return [after.split("**")[1::2] for line, after in pairwise(lines(message)) if "⚔️" in line]

    assert records(await alice.slash("stats", player=bob)) == [["3", "1", "1"], ["0", "1", "0"]]
    assert records(await bob.slash("stats", player=alice)) == [["1", "3", "1"], ["1", "0", "0"]]
    assert records(await bob.slash("stats")) == []


async def test_badges_follow_corrections(world):
    async def badges():
        return [line for line in lines(await world.alice.slash("stats")) if line[0] in "🎯⚡🎖"]

    await track(world, world.alice, 1, 1, *[3] * 98)
    hole_in_one, streak, games = await badges()
    assert ("×2" in hole_in_one, "100" in streak, "100" in games) == (True, True, True)
    await track(world, world.alice, None, 2, *[3] * 98)
    [streak] = await badges()
    assert "30" in streak


async def test_someone_with_only_tracked_results_has_stats_and_exports_and_can_be_removed(world, mod):
    bob = world.bob
    await track(world, bob, 3, hard=True)
    shown = await world.alice.slash("stats", player=bob)
    assert figures(shown)[:4] == ["bob", "NYT Wordle", "1", "100%"]
    assert world.download(shown).startswith(b"\x89PNG")
    assert world.download(await mod.slash("moderate export")).decode().splitlines()[1:] == [
        f'"<@{bob.id}>","",1,"2026-01-01","nyt","","yes","yes","yes",3,""'
    ]
    [result] = json.loads(world.download(await bob.slash("privacy export")))["results"]
    assert [result[key] for key in ("ladder", "day", "guesses", "game_id")] == ["nyt", "2026-01-01", 3, None]
    await mod.click(await mod.slash("moderate remove", player=bob), "Remove")
    assert await world.count("results") == 0


async def test_hard_mode_games_alone(world):
    await world.alice.play(1, hard=True)
    await world.alice.play(7, hard=False)
    await world.bob.play(1)
    assert await board(world.bob, hard=True, by="streak") == ["`#1` **alice** · 1 in a row"]


async def test_ending_a_season_announces_its_winners_once_and_it_can_still_be_seen(world, mod):
    await world.alice.play(2)
    await world.bob.play(3)
    await track(world, world.bob, 4)
    old_question = await mod.slash("moderate season")
    announcement = await end_season(mod)
    places = ["`#1` **alice** · 4.27", "`#2` **bob** · 4.36"]
    assert (scores(announcement), announcement.mentions) == ([*places, "`#1` **bob** · 3 pts"], [])
    await mod.click(old_question, "Start")
    await end_season(mod)  # nobody played in season 2
    await world.restart()
    assert len(announcements(world.channel)) == 1

    assert [await board(mod, season=season) for season in (1, 2, 3)] == [places, [], []]
    assert scores(await pick(mod, await mod.slash("leaderboard", season=1), "nyt")) == [
        "`#1` **bob** · 3 pts"
    ]
    for options in ({"season": 4}, {"season": 1, "period": "week"}, {"season": 1, "by": "streak"}):
        refusal = await mod.slash("leaderboard", **options)
        assert (refusal.ephemeral, scores(refusal)) == (True, [])


async def test_winners_go_to_the_recaps_channel_and_else_to_the_moderator(world, mod):
    news, locked = world.server.create_text_channel("news"), world.channel_denying_bot(send_messages=False)
    await world.alice.play(2)
    assert scores(await end_season(mod.at(locked))) == ["`#1` **alice** · 4.27"]
    await mod.slash("settings recap", channel=news)
    await world.alice.play(3)
    assert await end_season(mod) is None
    assert scores(*announcements(news)) == ["`#1` **alice** · 4.36"]


@pytest.mark.parametrize("posted", [False, True])
async def test_a_killed_season_change_is_announced_once(world, mod, monkeypatch, posted):
    await world.alice.play(2)
    post = world.bot.outbox.post

    async def dying_post(*arguments, **options):
        if posted:
            await post(*arguments, **options)
        raise asyncio.CancelledError

    monkeypatch.setattr(world.bot.outbox, "post", dying_post)
    await end_season(mod)
    assert len(announcements(world.channel)) == posted
    await world.be_down_until("2026-01-01 01:00")
    assert scores(*announcements(world.channel)) == ["`#1` **alice** · 4.27"]


async def test_pages_keep_their_ladder_and_season_and_released_buttons_still_turn(world, mod):
    for number in range(11):
        await track(world, world.join(f"player{number}"), 1 + number % 6, hard=True)
    await track(world, world.alice, 6)
    await end_season(mod)
    turned = await mod.click(await mod.slash("leaderboard", game="nyt", hard=True, season=1), "Next")
    assert (labels(turned)[1], chosen(turned), len(scores(turned))) == ("2/2", ["nyt"], 1)

    for number in range(11):
        await track(world, world.join(f"newcomer{number}"), 3)
    on = type(TURN_PAGE).on
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(TURN_PAGE), "on", lambda action, *arguments: on(action, *arguments[:5]))
        released = await mod.slash("leaderboard", game="nyt")
    assert parts(released)[-1].custom_id == f"page:{mod.id}:2:all:points:nyt"
    assert labels(await mod.click(released, "Next"))[1] == "2/2"


async def test_stats_come_as_text_if_discord_refuses_the_picture(world):
    await world.alice.play(2)
    world.env.inject_error("PATCH", "/webhooks/*/messages/@original", status=400, code=50013, times=1)
    shown = await world.alice.slash("stats")
    assert (shown.attachments, scores(shown)[1]) == ([], "`2` ████████████ 1")


async def test_a_packs_own_words_can_be_guessed_and_follow_its_replacement(world, mod):
    async def plays(word):
        return "Not in the word list" not in (await world.alice.guess(word)).content

    await mod.add_pack("mine", b"ZZZZA\nZZZZB\nZZZZC")
    world.picker.queued.append("ZZZZA")
    await world.alice.slash("wordle", pack="mine")
    assert [await plays("zzzzb"), await plays("zzzzd")] == [True, False]
    await mod.click(await mod.slash("packs remove", name="mine"), "Remove")
    await mod.add_pack("mine", b"ZZZZD")
    assert [await plays("zzzzc"), await plays("zzzzd")] == [False, True]
