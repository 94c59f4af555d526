from collections import Counter
from datetime import date

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.ui.pictures import recap as drawing
from bot.ui.text.tiles import TileSet
from bot.ui.text.viewer import Viewer
from cogs.recap.messages import Recap, recap_message
from db.games.entrants import Finisher
from db.results.leaderboard import Standing
from db.tracking.tracked import DayResult
from engine.board import Puzzle
from engine.outcome import Outcome
from engine.preferences import Style
from engine.ranking import Totals
from engine.rules import STANDARD_RULES
from engine.scope import Scope
from tests.world import lines, parts, text_of

WITH_AND_WITHOUT_TILES = pytest.mark.parametrize("with_tiles", [False, True])
SEND_MESSAGES = discord.Permissions(send_messages=True).value


@pytest.fixture
async def mod(world):
    mod = world.moderator()
    await mod.slash("settings today", off=True)
    return mod


def paste(score, number="1,657"):
    """A result from the Times, by default of 1 January."""
    grid = ["⬜🟨⬜⬜⬜"] * (score - 1) + ["🟩🟩🟩🟩🟩"]
    return "\n".join([f"Wordle {number} {'X' if score > 6 else score}/6", "", *grid[:6]])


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
    assert "alice enters at #1" in first.content
    assert second.content.splitlines() == [
        "📅 **Recap · Fri 2 Jan**",
        "The word was **ABIDE**.",
        "> **abide**: to put up with",
        "",
        "`1/6` 👑 bob",
        "`X/6` alice",
        "🔥 Server streak: **2 days**",
        "📈 bob #2 → #1",
        "📉 alice #1 → #2",
        "Group average **4.00**",
        "Best game: **bob**",
    ]
    assert "BIRDS" in (await mod.click(second, "All boards")).content
    assert "3 Jan" in (await mod.click(second, "Play")).content
    await world.wait_until("2026-01-05 09:00")
    assert lines(recaps(world)[-1])[-2:] == ["🏆 **bob**", "-# Champion of the week · 4.17"]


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
    assert "I lack Send Messages" in (await mod.slash("settings show")).content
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
    assert "🏆 **alice**" in lines(recaps(world)[0])


async def test_a_first_zone_that_turns_the_date_back_skips_no_recap(world, mod):
    await world.wait(hours=3)
    await mod.slash("settings recap", channel=world.channel, hour=1)
    await mod.slash("settings timezone", zone="new york")
    await world.alice.play(1, "daily")
    await world.wait(hours=3)
    assert "31 Dec" in recaps(world)[0].content


async def test_a_new_hour_or_channel_keeps_the_role_until_ping_is_turned_off(world, mod):
    role = world.server.create_role("wordlers", mentionable=True)
    await mod.slash("settings recap", channel=world.channel, role=role)
    place = f"Recap: in {world.channel.mention} at **18:00**"
    assert lines(await mod.slash("settings recap", hour=18))[0] == f"{place}, pinging {role.mention}"
    assert lines(await mod.slash("settings recap", ping=False))[0] == f"{place}, pinging nobody"


async def test_it_prints_no_blocked_word(world, mod):
    await mod.slash("settings recap", channel=world.channel)
    await world.alice.play(1, "daily")
    await mod.slash("moderate block", word="abide")
    await world.wait(days=1, hours=9)
    assert recaps(world)[0].content.splitlines()[1:3] == [
        "The word is blocked in this server.",
        "`1/6` 👑 alice",
    ]
    assert "abide" not in world.public_text().lower()


async def test_a_removed_player_does_not_come_back_through_an_open_daily(world, mod):
    await mod.slash("settings recap", channel=world.channel)
    await world.bob.play(1, "daily")
    await world.alice.slash("daily")
    await mod.click(await mod.slash("moderate remove", player=world.alice), "Remove")
    assert (await world.alice.guess("birds")).content.splitlines()[
        1
    ] == "-# Daily word · Thu 1 Jan · unranked"
    await world.wait(days=1, hours=9)
    assert ("bob" in recaps(world)[0].content, "alice" in recaps(world)[0].content) == (True, False)
    assert await world.count("results") == 1


@WITH_AND_WITHOUT_TILES
async def test_it_has_a_picture_of_the_days_grids(world, mod, with_tiles):
    await mod.slash("settings recap", channel=world.channel)
    await world.alice.play(7, "daily")
    await world.bob.play(2, "daily")
    await world.wait(days=1, hours=9)
    [recap] = recaps(world)
    assert recap.flags.components_v2 == with_tiles
    assert lines(recap)[-2:] == ["Group average **4.50**", "Best game: **bob**"]
    assert world.download(recap).startswith(b"\x89PNG")
    described = [item for part in parts(recap) for item in getattr(part, "items", ())] or recap.attachments
    assert described[0].description == (
        "The day's games as grids of coloured squares, the best first: 2/6, X/6. The average is 4.50."
    )


async def test_a_crowds_picture_has_twelve_grids_and_it_names_three_moves(world, mod):
    await mod.slash("settings recap", channel=world.channel)
    for number in range(14):
        await world.join(f"player{number}").play(1, "daily")
    await world.wait(days=1, hours=9)
    [recap] = recaps(world)
    assert recap.attachments[0].description.count("1/6") == 12
    assert recap.content.count("enters at") == 3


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
    assert (recap.attachments, lines(recap)[-3:]) == ([], ["Best game: **bob**", *grid])


@pytest.mark.parametrize("fault", ["drawing", "upload"])
async def test_a_picture_that_fails_does_not_lose_the_recap(world, mod, monkeypatch, caplog, fault):
    await mod.slash("settings recap", channel=world.channel)
    await world.bob.play(1, "daily")
    if fault == "drawing":
        monkeypatch.setattr(drawing, "Canvas", None)
    else:
        world.env.inject_error("POST", "/channels/*/messages", status=403, times=1)
    await world.wait(days=1, hours=9)
    [recap] = recaps(world)
    assert (recap.attachments, lines(recap)[-1]) == ([], "🟩🟩🟩🟩🟩")
    assert ("could not be drawn" in caplog.text) == (fault == "drawing")
    caplog.clear()


async def test_a_crowd_is_counted_whole_though_only_the_earliest_are_named(world, mod, monkeypatch):
    monkeypatch.setattr("cogs.recap.recaps.MOST_NAMES", 2)
    await mod.slash("settings recap", channel=world.channel)
    for name, score in zip("abcdef", (7, 2, 2, 1, 2, 7), strict=True):
        await world.join(name).play(score, "daily")
    await world.wait(days=1, hours=9)
    shown = lines(recaps(world)[0])
    assert shown[4:7] == ["`1/6` 👑 d", "`2/6` b, c and 1 more", "`X/6` a, f"]
    assert shown[-2] == "Group average **3.50**"


async def test_tracked_results_have_a_section_and_are_enough_for_a_recap(world, mod):
    await mod.slash("settings recap", channel=world.channel)
    await mod.slash("settings track", channel=world.channel)
    await world.alice.play(3, "daily")
    await world.alice.say(paste(7))
    await world.bob.say(paste(4))
    await world.wait(days=1)
    for name in "abcdefg":
        await world.join(name).say(paste(3, "1,658"))
    await world.wait(days=1, hours=9)
    both, only_tracked = recaps(world)
    assert lines(both)[4:8] == [
        "`3/6` 👑 alice",
        "📰 **NYT Wordle 1,657**",
        "`4/6` 👑 bob",
        "`X/6` alice",
    ]
    assert lines(only_tracked) == [
        "📅 **Recap · Fri 2 Jan**",
        "📰 **NYT Wordle 1,658**",
        "`3/6` 👑 a, b, c, d, e and 2 more",
    ]


async def test_ranks_and_the_champion_follow_the_default_ladder_and_changing_it_moves_nobody(world, mod):
    await mod.slash("settings recap", channel=world.channel)
    await mod.slash("settings track", channel=world.channel)
    await world.alice.play(1, "daily")
    await world.bob.play(6, "daily")
    await world.alice.say(paste(5))
    await world.bob.say(paste(4))
    await world.wait_until("2026-01-02 10:00")
    await mod.slash("settings leaderboard", game="nyt")
    await world.bob.say(paste(6, "1,658"))
    await world.wait(days=1)
    await world.alice.say(paste(2, "1,659"))
    await world.wait(days=2)
    _, unmoved, moved, monday = map(lines, recaps(world))
    assert unmoved[-1] == "`6/6` 👑 bob"
    assert moved[-2:] == ["📈 alice #2 → #1", "📉 bob #1 → #2"]
    assert monday[-2:] == ["🏆 **alice**", "-# Champion of the week · 7 points"]


def test_a_player_whose_name_is_not_known_yet_is_shown_by_discord():
    leader = Standing(1, 7, "", Totals(1, 1, 3, 4), 4.0, 1)
    tracked = [DayResult(7, "", Outcome(True, 3, 6), False, ())]
    recap = Recap(date(2027, 1, 3), None, [], Counter(), 0, [leader], {}, [], tracked=tracked)
    message = recap_message(recap, None, (), Viewer())
    assert (message.text.splitlines()[-1], message.pings) == ("📈 <@7> enters at #1", None)
    assert "`3/6` 👑 <@7>" in message.text


def test_the_moves_named_are_a_new_leader_and_then_the_longest():
    leaders = [Standing(rank, rank, f"p{rank}", Totals(7, 7, 7, 42), 3.0, 7) for rank in range(1, 11)]
    before = {1: 2, 2: 1, 3: 9, 4: 4, 5: 6, 6: 5, 7: 7, 8: 3, 9: 10}
    message = recap_message(
        Recap(date(2027, 1, 3), None, [], Counter(), 0, leaders, before, []), None, (), Viewer()
    )
    assert message.text.splitlines()[-3:] == ["📈 p1 #2 → #1", "📈 p3 #9 → #3", "📉 p8 #3 → #8"]


@pytest.mark.parametrize(("in_card", "limit"), [(False, 2000), (True, 4000)])
def test_it_fits_one_message_with_2000_players(in_card, limit):
    tiles = TileSet("", {("", "G"): f"<:square_misplaced_blue:{2**63}>"})
    viewer = Viewer(tile_sets={Style.STANDARD: tiles} if in_card else {})
    day, name = date(2027, 1, 3), "*😀" * 14
    puzzle = Puzzle(
        1, Scope.of_server(1), "daily", STANDARD_RULES, "classic", ("ABIDE",), ("*" * 200,), True, day
    )
    scores = [1 + number * 7 // 2000 for number in range(2000)]
    finishers = [
        Finisher(n, n, f"{name}{n}", Outcome(score < 7, min(score, 6), 6)) for n, score in enumerate(scores)
    ]
    champions = [Standing(1, 1, name, Totals(7, 7, 7, 42), 3.06, 7)] * 10
    recap = Recap(day, puzzle, finishers, Counter(scores), 1000, champions, {}, champions, [[("GGGGG",)] * 6])
    recap = recap._replace(tracked=[DayResult(*one[1:], False, ()) for one in finishers])
    message = recap_message(recap, 2**63, (), viewer)
    assert len(message.text.encode("utf-16-le")) <= 2 * limit
    assert all(message.text.count(f"`{score}/6`") == 2 for score in "123456X")
    assert "more" in message.text
