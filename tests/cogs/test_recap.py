from datetime import date

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.ui.text.viewer import Viewer
from cogs.recap.gathering import Ranked, Recap
from cogs.recap.messages import recap_message
from engine.board import Puzzle
from engine.milestones import Feat, Milestone
from engine.outcome import Outcome
from engine.puzzle_day import Finisher, PuzzleDay
from engine.ranking import DAILY_PUZZLES, Standing, Table, Totals
from engine.rules import STANDARD_RULES
from engine.scope import Scope
from tests.cogs.ladders import alt_text, figures, paste, scores, track
from tests.cogs.tracked import Activity, recap_text, start_tracking
from tests.world import labels, lines, text_of

WITH_AND_WITHOUT_TILES = pytest.mark.parametrize("with_tiles", [False, True])
SEND_MESSAGES = discord.Permissions(send_messages=True).value


@pytest.fixture
async def mod(world):
    mod = world.moderator()
    await mod.slash("settings today", off=True)
    return mod


def marked(message, *icons):
    return [line for line in lines(message) if line.startswith(icons)]


def recaps(world):
    return [message for message in world.channel.history() if "Recap" in text_of(message)]


async def test_it_is_off_until_a_channel_is_set_and_quiet_on_a_day_nobody_played(world, mod):
    await world.alice.play(1, "daily")
    await world.wait(days=1, hours=12)
    await mod.slash("settings recap", channel=world.channel)
    await world.wait(days=2)
    assert recaps(world) == []


async def test_what_a_recap_says(world, mod):
    await mod.slash("settings recap", channel=world.channel)
    await world.alice.play(3, "daily")
    await world.bob.play(4, "daily")
    await world.wait_until("2026-01-02 08:59")
    assert recaps(world) == []
    await world.wait(minutes=1)
    await world.alice.play(7, "daily")
    await world.bob.play(1, "daily")
    await world.wait_until("2026-01-03 09:00")
    first, second = recaps(world)
    assert len(marked(first, "📈")) == 2
    assert figures(second) == ["Recap · Fri 2 Jan", "Daily word", "ABIDE", "abide", "bob", "2 days"]
    assert scores(second) == ["`1/6` 👑 bob", "`X/6` alice"]
    assert marked(second, "📈", "📉") == ["📈 bob #2 → #1", "📉 alice #1 → #2"]
    assert "4.00" in text_of(second)
    assert "BIRDS" in text_of(await mod.click(second, "All boards"))
    assert "3 Jan" in text_of(await mod.click(second, "Play"))
    leaderboard = await mod.click(second, "Leaderboard")
    assert (leaderboard.ephemeral, len(scores(leaderboard))) == (True, 2)
    await world.wait_until("2026-01-05 09:00")
    assert "**bob**" in marked(recaps(world)[-1], "🏅")[0]


@WITH_AND_WITHOUT_TILES
async def test_it_pings_only_its_role(world, mod):
    role = world.server.create_role("wordlers", mentionable=True)
    await mod.slash("settings recap", channel=world.channel, role=role)
    await world.alice.play(1, "daily")
    await world.wait(days=1, hours=9)
    assert role.mention in lines(recaps(world)[0])
    assert world.env.http_requests[-1].json["allowed_mentions"] == {"parse": [], "roles": [role.id]}


async def test_it_is_posted_once_after_downtime_and_restarts(world, mod):
    await mod.slash("settings recap", channel=world.channel)
    await world.alice.play(1, "daily")
    await world.be_down_until("2026-01-02 15:00")
    await world.restart()
    await world.wait(hours=1)
    assert len(recaps(world)) == 1


@WITH_AND_WITHOUT_TILES
async def test_it_is_not_posted_again_if_the_bot_dies_before_noting_it(world, mod, monkeypatch, caplog):
    await mod.slash("settings recap", channel=world.channel)
    await world.alice.play(1, "daily")
    write = world.database.write

    async def dying_write(*statements):
        if recaps(world):
            raise OSError("power cut")
        await write(*statements)

    with monkeypatch.context() as patch:
        patch.setattr(world.database, "write", dying_write)
        await world.wait_until("2026-01-02 09:00")
    assert "power cut" in caplog.text
    caplog.clear()
    await world.wait(minutes=10)
    await world.restart()
    assert len(recaps(world)) == 1


async def test_it_waits_for_a_lost_permission_without_asking_discord(world, mod):
    await mod.slash("settings recap", channel=world.channel)
    await world.alice.play(1, "daily")
    world.env.backend.set_overwrite(world.channel.id, Overwrite(world.bot.user.id, 1, deny=SEND_MESSAGES))
    requests = len(world.env.http_requests)
    await world.wait(days=1, hours=12)
    assert [one.path for one in world.env.http_requests[requests:] if "/emojis" not in one.path] == []
    assert "Send Messages" in text_of(await mod.slash("settings show"))
    world.env.backend.delete_overwrite(world.channel.id, world.bot.user.id)
    await world.wait(hours=1)
    assert len(recaps(world)) == 1


async def test_switching_it_off_and_on_repeats_no_recap(world, mod):
    await mod.slash("settings recap", channel=world.channel)
    await world.alice.play(1, "daily")
    await world.wait_until("2026-01-02 10:00")
    await mod.slash("settings recap", off=True)
    await mod.slash("settings recap", channel=world.channel, hour=18)
    await world.wait(hours=10)
    assert len(recaps(world)) == 1


async def test_a_new_season_on_monday_morning_keeps_last_weeks_champion(world, mod):
    await mod.slash("settings recap", channel=world.channel)
    await world.alice.play(1)
    await world.wait_until("2026-01-05 08:00")
    await mod.click(await mod.slash("moderate season"), "Start")
    await world.bob.play(1)
    await world.wait(hours=1)
    assert "**alice**" in marked(recaps(world)[0], "🏅")[0]


async def test_a_first_zone_that_turns_the_date_back_skips_no_recap(world, mod):
    await world.wait(hours=3)
    await mod.slash("settings recap", channel=world.channel, hour=1)
    await mod.slash("settings timezone", zone="new york")
    await world.alice.play(1, "daily")
    await world.wait(hours=3)
    assert "31 Dec" in text_of(recaps(world)[0])


async def test_a_zone_that_turns_the_date_back_repeats_no_recap(world, mod):
    await mod.slash("settings recap", channel=world.channel)
    await track(world, world.alice, 4)
    await world.wait_until("2026-01-02 09:30")
    await mod.slash("settings timezone", zone="honolulu")
    await world.wait(days=1)
    assert len(recaps(world)) == 1


async def test_a_new_hour_or_channel_keeps_the_role_until_ping_is_turned_off(world, mod):
    role = world.server.create_role("wordlers", mentionable=True)
    await mod.slash("settings recap", channel=world.channel, role=role)
    assert role.mention in text_of(await mod.slash("settings recap", hour=18))
    assert role.mention not in text_of(await mod.slash("settings recap", ping=False))


async def test_it_prints_no_blocked_word(world, mod):
    await mod.slash("settings recap", channel=world.channel)
    await world.alice.play(1, "daily")
    await mod.slash("moderate block", word="abide")
    await world.wait(days=1, hours=9)
    assert scores(*recaps(world)) == ["`1/6` 👑 alice"]
    assert "abide" not in world.public_text().lower()


async def test_a_removed_player_does_not_come_back_through_an_open_daily(world, mod):
    await mod.slash("settings recap", channel=world.channel)
    await world.bob.play(1, "daily")
    await world.alice.slash("daily")
    await mod.click(await mod.slash("moderate remove", player=world.alice), "Remove")
    await world.alice.guess("birds")
    await world.wait(days=1, hours=9)
    assert ("bob" in text_of(recaps(world)[0]), "alice" in text_of(recaps(world)[0])) == (True, False)
    assert await world.count("results") == 1


@WITH_AND_WITHOUT_TILES
async def test_it_has_a_picture_of_the_days_grids(world, mod):
    await mod.slash("settings recap", channel=world.channel)
    await world.alice.play(7, "daily")
    await world.bob.play(2, "daily")
    await world.wait(days=1, hours=9)
    [recap] = recaps(world)
    assert world.download(recap).startswith(b"\x89PNG")
    assert all(told in alt_text(recap) for told in ("Daily word", "2/6, X/6", "4.50"))


async def test_a_crowds_picture_has_twelve_grids_and_it_names_three_moves(world, mod):
    await mod.slash("settings recap", channel=world.channel)
    for number in range(14):
        await world.join(f"player{number}").play(1, "daily")
    await world.wait(days=1, hours=9)
    [recap] = recaps(world)
    assert alt_text(recap).count("1/6") == 12
    assert len(marked(recap, "📈")) == 3


@pytest.mark.parametrize(
    ("with_tiles", "grid"), [(False, ["🟨🟨⬜🟩⬜", "🟩🟩🟩🟩🟩"]), (True, ["[YY-G-]", "[GGGGG]"])]
)
async def test_without_attach_files_the_best_grid_is_text(world, mod, grid):
    await mod.slash("settings recap", channel=world.channel)
    await world.bob.play(2, "daily")
    no_files = Overwrite(world.bot.user.id, 1, deny=discord.Permissions(attach_files=True).value)
    world.env.backend.set_overwrite(world.channel.id, no_files)
    await world.wait(days=1, hours=9)
    [recap] = recaps(world)
    assert (recap.attachments, marked(recap, "🟨", "🟩", "[")) == ([], grid)


async def test_a_refused_picture_does_not_lose_the_recap(world, mod):
    await mod.slash("settings recap", channel=world.channel)
    await world.bob.play(1, "daily")
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=1)
    await world.wait(days=1, hours=9)
    [recap] = recaps(world)
    assert (recap.attachments, marked(recap, "🟩")) == ([], ["🟩🟩🟩🟩🟩"])


async def test_the_busier_puzzle_comes_first_with_the_picture_and_an_unplayed_one_is_left_out(world, mod):
    await mod.slash("settings recap", channel=world.channel)
    await mod.slash("settings track", channel=world.channel)
    await world.alice.play(1, "daily")
    await world.alice.say(paste(7))
    await world.bob.say(paste(4))
    await world.wait(days=1)
    for name in "abcdefg":
        await world.join(name).say(paste(3, date(2026, 1, 2)))
    await world.wait(days=1, hours=9)
    both, only_pasted = recaps(world)
    assert scores(both) == ["`4/6` 👑 bob", "`X/6` alice", "`1/6` 👑 alice"]
    assert all(told in alt_text(both) for told in ("NYT Wordle 1,657", "4/6, X/6", "5.50"))
    assert marked(both, "🟩", "⬜") == ["🟩🟩🟩🟩🟩"]  # of the puzzle that is not in the picture
    assert figures(only_pasted)[1:] == ["NYT Wordle 1,658", "a", "2 days"]
    assert (scores(only_pasted), labels(only_pasted)) == (["`3/6` 👑 a, b, c, d, e, f, g"], ["Leaderboard"])


async def test_ranks_and_the_champion_follow_the_main_game_and_changing_it_moves_nobody(world, mod):
    await mod.slash("settings recap", channel=world.channel)
    await mod.slash("settings track", channel=world.channel)
    await world.alice.play(1, "daily")
    await world.bob.play(6, "daily")
    await world.alice.say(paste(5))
    await world.bob.say(paste(4))
    await world.wait_until("2026-01-02 10:00")
    await mod.slash("settings leaderboard", game="nyt")
    await world.bob.say(paste(6, date(2026, 1, 2)))
    await world.wait(days=1)
    await world.alice.say(paste(2, date(2026, 1, 3)))
    await world.wait_until("2026-01-05 20:05")  # Sunday has no results, so its recap waits
    _, unmoved, moved, monday = recaps(world)
    assert marked(unmoved, "📈", "📉") == []
    assert marked(moved, "📈", "📉") == ["📈 alice #2 → #1", "📉 bob #1 → #2"]
    assert (figures(monday)[1:], "7 pts" in text_of(monday)) == (["alice"], True)


async def test_nobody_climbs_from_one_games_ranks_to_anothers(world, mod):
    await mod.slash("settings recap", channel=world.channel)
    await mod.slash("settings track", channel=world.channel)
    await world.alice.say(paste(5))
    await world.bob.say(paste(4))
    await world.wait_until("2026-01-02 10:00")
    await world.alice.play(1, "daily")
    await world.wait(days=1)
    assert "#2" not in text_of(recaps(world)[-1]), "she was second at NYT Wordle, and still is"


async def test_a_milestone_is_told_on_its_own_day_only(world, mod):
    await mod.slash("settings recap", channel=world.channel)
    carol = world.join("carol")
    await track(world, world.alice, 7, *[3] * 30)
    await track(world, world.bob, *[3] * 98, 7, 1)
    await track(world, carol, 1, *[3] * 100)  # she passed all of hers before today
    await world.wait(days=1, hours=9)
    told = {line[0]: line.split(": ")[-1] for line in marked(recaps(world)[-1], "🎯", "⚡", "🎖")}
    assert told == {"⚡": f"<@{world.alice.id}>", "🎯": f"<@{world.bob.id}>", "🎖": f"<@{world.bob.id}>"}


def recap_of(**parts):
    empty = Recap(date(2027, 1, 3), [], None, {}, Ranked(Table(), []), {}, None, [])
    return empty._replace(**parts)


def test_the_moves_named_are_a_new_leader_and_then_the_longest():
    leaders = [Standing(rank, rank, Totals(7, 7, 7, 42), 3.0, f"p{rank}") for rank in range(1, 11)]
    before = {1: 2, 2: 1, 3: 9, 4: 4, 5: 6, 6: 5, 7: 7, 8: 3, 9: 10}
    message = recap_message(
        recap_of(leaders=Ranked(Table(), leaders), ranks_before=before), None, (), Viewer()
    )
    assert message.text.splitlines()[1:4] == ["📈 p1 #2 → #1", "📈 p3 #9 → #3", "📉 p8 #3 → #8"]


@pytest.mark.parametrize("name", ["*😀" * 14, "👩‍👩‍👧‍👦" * 30])
def test_it_fits_one_message_with_2000_players(name):
    day = date(2027, 1, 2)
    daily = Puzzle(
        1, Scope.of_server(1), "daily", STANDARD_RULES, "classic", ("ABIDE",), ("*" * 200,), True, day
    )
    all_scores = [1 + number * 7 // 2000 for number in range(2000)]
    finishers = [
        Finisher(n, f"{name}{n}", Outcome(score < 7, min(score, 6), 6), ("GGGGG",))
        for n, score in enumerate(all_scores)
    ]
    leaders = Ranked(Table(), [Standing(1, n, Totals(7, 7, 7, 42), 3.06, f"{name}{n}") for n in range(10)])
    milestones = {Milestone(feat, number): finishers for feat in Feat for number in (100, 500)}
    recap = recap_of(
        day=day,
        puzzles=[PuzzleDay(ladder, day, finishers, 1000) for ladder in DAILY_PUZZLES],
        daily=daily,
        milestones=dict.fromkeys(DAILY_PUZZLES, milestones),
        leaders=leaders,
        champions=leaders,
        title_holders=[finisher[:2] for finisher in finishers],
    )
    message = recap_message(recap, 2**63, (), Viewer())
    assert len(message.text.encode("utf-16-le")) <= 2 * 4000
    assert all(message.text.count(f"`{score}/6`") == 2 for score in "123456X")


async def test_it_waits_for_the_activitys_results_where_they_usually_come(world, mod):
    await start_tracking(world)
    await mod.slash("settings recap", channel=world.channel)
    activity = Activity(world)
    await world.alice.slash("wordle")  # which tells her name
    await activity.recap(f"👑 4/6: <@{world.alice.id}>")
    await world.wait_until("2026-01-02 13:00")
    assert len(recaps(world)) == 1  # of 31 December
    await activity.recap(f"👑 3/6: <@{world.alice.id}>")
    await world.alice.say(paste(2, date(2026, 1, 2)))
    await world.wait(minutes=10)
    _, recap = recaps(world)
    assert (scores(recap), figures(recap)[2:]) == (["`3/6` 👑 alice"], ["2 days"])
    assert "3/6" in alt_text(recap)
    await world.wait_until("2026-01-03 19:50")  # and on a day when they do not, it gives up in the evening
    assert len(recaps(world)) == 2
    await world.wait(minutes=15)
    assert scores(recaps(world)[2]) == ["`2/6` 👑 alice"]


async def test_it_waits_for_the_activitys_first_report_and_for_the_first_after_an_idle_day(world, mod):
    await start_tracking(world)
    await mod.slash("settings recap", channel=world.channel)
    activity = Activity(world)
    await world.alice.slash("wordle")  # which tells her name
    for day, score in (2, 3), (4, 5):
        await world.wait_until(f"2026-01-0{day} 13:00")
        await activity.post(recap_text(1, f"👑 {score}/6: <@{world.alice.id}>"))
    await world.wait(hours=1)
    assert list(map(scores, recaps(world))) == [["`3/6` 👑 alice"], ["`5/6` 👑 alice"]]


@pytest.mark.parametrize(
    ("main_game", "is_tracked", "waits"),
    [("nyt", True, True), ("all", True, True), ("nyt", False, False), ("daily", True, False)],
)
async def test_it_waits_where_the_activity_is_tracked_unless_the_daily_word_is_the_main_game(
    world, mod, main_game, is_tracked, waits
):
    await start_tracking(world)
    await mod.slash("settings leaderboard", game=main_game)
    await world.wait(hours=10)
    await mod.slash("settings recap", channel=world.channel)
    await world.alice.play(3, "daily")
    await Activity(world).recap(f"👑 4/6: <@{world.alice.id}>")
    if not is_tracked:
        await mod.slash("settings track", off=True)
    await world.wait_until("2026-01-02 09:00")
    assert len(recaps(world)) == (0 if waits else 1)


async def test_an_import_announces_no_milestone_but_gives_the_badge(world, mod):
    await mod.slash("settings timezone", zone="UTC")
    await mod.slash("settings recap", channel=world.channel)
    await world.alice.say(paste(1))
    await world.wait(minutes=5)
    await mod.slash("moderate import")
    await world.wait(days=1, hours=9)
    [recap] = recaps(world)
    assert (scores(recap), marked(recap, "🎯")) == (["`1/6` 👑 alice"], [])
    assert len(marked(await world.alice.slash("stats"), "🎯")) == 1
