import json

import pytest

from cogs.rankings.leaderboard import TURN_PAGE
from db.results import results
from engine.ranking import Period
from engine.scope import Scope
from tests.cogs.ladders import end_season, leave_rows, now_in, track
from tests.world import labels, lines, parts


@pytest.fixture
def mod(world):
    return world.moderator()


async def board(person, **options):
    """Its subtitle, and each player's first line."""
    _, subtitle, *rest = lines(await person.slash("leaderboard", **options))
    return [subtitle, *(line for line in rest if line and not line.startswith("-#"))]


async def test_the_times_puzzle_has_a_ladder_of_its_own_ordered_by_points(world):
    alice, bob = world.alice, world.bob
    assert await board(alice, game="nyt") == [
        "-# By points · all time · the Times' puzzle",
        "No results yet. They count when pasted in a channel chosen with `/settings track`.",
    ]
    await alice.play(4)
    await track(world, alice, 2)
    await track(world, bob, 5, 5, 5)
    nameless = f"**<@{bob.id}>**"
    assert (await board(alice, game="nyt"))[1:] == [f"`#1` {nameless} · 6 pts", "`#2` **alice** · 5 pts 👈"]
    assert (await board(alice, game="nyt", by="rating"))[1] == "`#1` **alice** · 4.27 👈"
    assert (await board(alice, game="nyt", by="streak", period="today"))[1] == f"`#1` {nameless} · 3 days"
    assert await board(alice) == ["-# By rating · all time", "`#1` **alice** · 4.45 👈"]


async def test_the_servers_choice_of_ladder_is_followed_by_leaderboard_and_stats(world, mod):
    alice = world.alice
    await alice.play(1)
    await alice.play(3, "daily")
    await track(world, alice, 4, 7, 3, 3)
    await mod.slash("settings leaderboard", game="daily")
    assert await board(alice) == ["-# By rating · all time · daily games", "`#1` **alice** · 4.36 👈"]
    assert (await board(alice, game="all"))[1] == "`#1` **alice** · 4.08 👈"
    shown = lines(await alice.slash("stats"))
    assert shown[:13] == [
        "📊 **alice**",
        "📰 **The Times' puzzle**",
        "Played **4** · won **75%**",
        "Average **4.25** guesses",
        "Day streak **2** · best **2**",
        "Rank **#1** of 1 · **11 pts**",
        "-# By this season's results",
        "-# Solo games here, in all seasons",
        "Played **2** · won **100%**",
        "Average **2.00** guesses",
        "Win streak **2** · best **2**",
        "Rank **#1** of 1 · rating **4.36**",
        "-# By this season's daily games",
    ]
    await mod.slash("settings leaderboard", game="nyt")
    assert (await board(alice))[1] == "`#1` **alice** · 11 pts 👈"
    assert lines(await alice.slash("stats")) == shown[:11] + shown[13:]


async def test_someone_with_only_tracked_results_has_stats_and_exports_and_can_be_removed(world, mod):
    bob = world.bob
    await track(world, bob, 3, hard=True)
    assert lines(await world.alice.slash("stats", player=bob))[:4] == [
        "📊 **bob**",
        "-# No solo games here yet",
        "📰 **The Times' puzzle**",
        "Played **1** · won **100%**",
    ]
    assert world.download(await mod.slash("moderate export")).decode().splitlines()[1:] == [
        f'"<@{bob.id}>","",1,"2026-01-01","nyt","","yes","yes","yes",3,""'
    ]
    [result] = json.loads(world.download(await bob.slash("privacy export")))["results"]
    assert (result["ladder"], result["day"], result["guesses"], result["game_id"]) == (
        "nyt",
        "2026-01-01",
        3,
        None,
    )
    done = await mod.click(await mod.slash("moderate remove", player=bob), "Remove")
    assert lines(done) == [f"Removed 1 result of <@{bob.id}>."]
    assert [await world.count("results"), await world.count("totals")] == [0, 0]


async def test_a_long_record_is_removed_in_batches(world, mod, monkeypatch):
    monkeypatch.setattr(results, "_REMOVED_AT_ONCE", 2)
    for player in (world.bob, world.alice, world.alice, world.alice):
        await player.play(1)
    await track(world, world.alice, 3, 4)
    done = await mod.click(await mod.slash("moderate remove", player=world.alice), "Remove")
    assert lines(done) == [f"Removed 5 results of <@{world.alice.id}>."]
    left = "SELECT user_id FROM results UNION SELECT user_id FROM totals"
    assert await world.database.read_column(left) == [world.bob.id]
    assert await world.database.read_value("SELECT COUNT(*) FROM games WHERE counted") == 1


async def test_hard_mode_games_alone(world):
    await world.alice.play(1, hard=True)
    await world.alice.play(7, hard=False)
    await world.bob.play(1)
    assert await board(world.bob, hard=True, by="streak") == [
        "-# By streak · all time · hard mode",
        "`#1` **alice** · 1 in a row",
    ]


async def test_ending_a_season_announces_its_winners_once_and_it_can_still_be_seen(world, mod):
    await world.alice.play(2)
    await world.bob.play(3)
    await track(world, world.bob, 4)
    old_question = await mod.slash("moderate season")
    announcement = await end_season(mod)
    assert (announcement.ephemeral, announcement.message.mentions) == (False, [])
    assert [line for line in lines(announcement) if "won" not in line] == [
        "🏆 **Winners of season 1**",
        "-# By rating",
        "`#1` **alice** · 4.27",
        "`#2` **bob** · 4.36",
        "-# By points · the Times' puzzle",
        "`#1` **bob** · 3 pts",
        "Season 2 has begun.",
        "-# All places: `/leaderboard season:1`",
    ]
    await mod.click(old_question, "Start")
    assert mod.sequels == []
    assert await end_season(mod) is None  # nobody played in season 2

    assert await board(mod, season=1) == ["-# By rating", "`#1` **alice** · 4.27", "`#2` **bob** · 4.36"]
    assert await board(mod, season=2) == ["-# By rating", "That season had no such games."]
    assert (await board(mod, season=3, period="week"))[1] == "No ranked games yet. Be the first!"
    refusals = [{"season": 4}, {"season": 1, "period": "week"}, {"season": 1, "by": "streak"}]
    assert [(await mod.slash("leaderboard", **options)).content for options in refusals] == [
        "There is no season 4 yet. This is season 3.",
        "Season 1 is over, so it is shown whole. Leave out `period`.",
        "Season 1 is over, so it has no streaks running. Rank it by rating or points.",
    ]


async def test_winners_go_to_the_recaps_channel_if_the_bot_can_post_there(world, mod):
    news = world.server.create_text_channel("news")
    await mod.slash("settings recap", channel=news)
    await world.alice.play(2)
    assert await end_season(mod) is None
    assert lines(news.history()[-1])[0] == "🏆 **Winners of season 1**"
    await world.alice.play(2)
    world.env.inject_error("POST", f"/channels/{news.id}/messages", status=403, times=None)
    assert lines(await end_season(mod))[0] == "🏆 **Winners of season 2**"


async def test_pages_keep_their_ladder_and_season_and_released_buttons_still_turn(world, mod):
    for number in range(11):
        await track(world, world.join(f"player{number}"), 1 + number % 6, hard=True)
    await end_season(mod)
    shown = await mod.slash("leaderboard", game="nyt", hard=True, season=1)
    turned = await mod.click(shown, "Next")
    assert lines(turned)[:2] == [
        "🏆 **Leaderboard** · season 1",
        "-# By points · the Times' puzzle · hard mode",
    ]
    assert labels(turned)[1] == "2/2"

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
    world.env.inject_error("POST", "/interactions/*/callback", status=400, times=1)
    shown = await world.alice.slash("stats")
    assert (shown.attachments, lines(shown)[6]) == ([], "`2` ████████████ 1")


async def test_a_summary_changes_no_stats_and_goes_with_its_player(world):
    await leave_rows(world, world.alice)
    assert [await world.count("summaries"), await world.count("seasons")] == [1, 1]
    assert lines(await world.alice.slash("stats"))[2] == "Played **1** · won **100%**"
    await world.alice.click(await world.alice.slash("privacy erase"), "Erase")
    assert await world.count("summaries") == 0


async def starts(world, period):
    sql = "SELECT DISTINCT start FROM totals WHERE period = :period ORDER BY start"
    return await world.database.read_column(sql, period=period.value)


async def test_totals_that_nothing_can_show_are_pruned_within_a_day(world, mod):
    async def boards():
        return [await board(mod, game="nyt", period=period.value) for period in Period]

    await track(world, world.alice, *[3] * 200)  # up to Thursday 1 January
    await world.wait(hours=25)
    assert (await starts(world, Period.TODAY))[0] in ("2025-12-23", "2025-12-24")  # by its server's hour
    assert await starts(world, Period.WEEK) == ["2025-12-08", "2025-12-15", "2025-12-22", "2025-12-29"]
    assert await starts(world, Period.MONTH) == ["2025-10-01", "2025-11-01", "2025-12-01", "2026-01-01"]

    await track(world, world.alice, 2, 4, *[None] * 100, 3)  # among those whose totals have gone
    before, pruning = await boards(), world.bot.cogs["Rankings"].pruning
    assert before[-1][1] == f"`#1` **<@{world.alice.id}>** · 404 pts"
    await pruning.prune(Scope.of_server(world.server.id), now_in(world) + 400 * 24 * 3600)  # a wrong clock
    assert await boards() == before

    for _ in range(2):
        await end_season(mod)
    await pruning.prune(Scope.of_server(world.server.id), now_in(world))
    assert await world.database.read("SELECT season, period FROM totals") == [(1, "all")]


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
