import json
import re
from datetime import UTC, date, datetime

import pytest

from db.settings import reminders
from engine.reminders import WallClock
from engine.scope import Scope
from tests.cogs.clocks import run_quietly_until
from tests.cogs.ladders import figures, track
from tests.world import labels, lines, text_of


def dms(person):
    return [one for one in person.in_dm().channel.history() if text_of(one).startswith("⏰")]


def times(person):
    return [f"{one.created_at:%d %H:%M}" for one in dms(person)]


async def status(person):
    shown = lines(await person.slash("preferences"))
    return "\n".join(shown[4 : shown.index("-# standard")])


async def leave_rows(world, subject):
    """In `reminders` and `today_posts`. The latter holds nothing about a person."""
    await world.moderator().at(subject.channel).slash("settings today", channel=subject.channel)
    for player in (subject, subject.in_dm()):
        await player.slash("preferences", reminder="20:00")
    await world.join("finisher").at(subject.channel).play(1, "daily")


async def test_it_comes_on_days_not_yet_played_and_tells_what_is_at_stake(world):
    alice = world.alice
    await world.moderator().slash("settings timezone", zone="paris")
    await alice.slash("preferences", reminder="20:00")
    assert re.search(r"20:00.*<t:1767294000:t>", await status(alice), re.DOTALL)
    assert "**off**" in await status(world.elsewhere(alice))
    await alice.play(2, "daily")
    await world.wait_until("2026-01-02 12:00")
    await alice.slash("daily")
    await world.wait_until("2026-01-02 19:00")
    assert times(alice) == ["02 19:00"]
    text = text_of(dms(alice)[0])
    assert [part in text for part in (world.server.name, "**1 day**", "<t:1767394800:R>")] == [True] * 3
    assert dms(world.bob) == []


async def test_ones_own_daily_has_a_reminder_with_play_and_stop_ends_only_that_one(world):
    own = world.alice.in_dm()
    await own.slash("preferences", reminder="01:00")
    await world.alice.slash("preferences", reminder="02:00")
    await world.wait(hours=1)
    [reminder] = dms(world.alice)
    assert "Guess" in labels(await own.click(reminder, "Play"))
    await world.restart()
    assert labels(await own.click(reminder, "Stop reminders")) == []
    assert "**off**" in await status(own)
    await world.wait(hours=25)
    assert times(world.alice) == ["01 02:00", "02 02:00"]
    await own.click(dms(world.alice)[0], "Stop reminders")
    assert "**off**" in await status(world.alice)


async def test_it_stops_after_a_week_unanswered(world):
    for player in (world.alice, world.bob):
        await player.slash("preferences", reminder="09:00")
    for day in range(1, 9):
        await run_quietly_until(world, f"2026-01-0{day} 09:00")
        if day == 7:
            await world.bob.play(7, "daily")
    assert ["unless you play" in text_of(one) for one in dms(world.alice)] == [False] * 6 + [True]
    assert ["unless you play" in text_of(one) for one in dms(world.bob)] == [False] * 6 + [True, False]
    assert "a week" in await status(world.alice)
    await world.alice.slash("preferences", reminder="10:00")
    await world.wait(hours=1)
    assert times(world.alice)[-2:] == ["07 09:00", "08 10:00"]


async def test_it_stops_when_dms_are_closed_and_others_still_get_theirs(world):
    for player in (world.alice, world.bob):
        await player.slash("preferences", reminder="01:00")
    closed = f"/channels/{world.alice.in_dm().channel.id}/messages"
    world.env.inject_error("POST", closed, status=403, code=50007)
    await world.wait(hours=25)
    assert (times(world.alice), times(world.bob)) == ([], ["01 01:00", "02 01:00"])
    assert "Allow DMs" in await status(world.alice)


@pytest.mark.parametrize("path", ["/users/@me/channels", "/channels/*/messages"])
async def test_being_told_to_slow_down_loses_none(world, path):
    await world.alice.slash("preferences", reminder="01:00")
    world.env.inject_error("POST", path, status=400, code=40003, times=2)
    await world.wait(hours=2)
    assert times(world.alice) == ["01 01:01"]


async def test_never_two_in_a_day(world):
    alice, mod = world.alice, world.moderator()
    await world.wait_until("2026-01-01 12:30")
    await mod.slash("settings timezone", zone="honolulu")
    await alice.slash("preferences", reminder="02:00")  # which it is now
    await alice.slash("preferences", reminder="03:00")
    await world.wait(hours=1)
    await world.restart()
    await mod.slash("settings timezone", zone="UTC+14")  # the same hour, a day later
    for choice in ("off", "05:00"):
        await alice.slash("preferences", reminder=choice)
    await world.wait(hours=3)
    await mod.slash("settings timezone", zone="UTC-12")
    await world.wait_until("2026-01-02 18:00")
    assert times(alice) == ["01 13:00", "02 17:00"]


@pytest.mark.parametrize(
    ("day", "hour", "expected"),
    [
        (date(2026, 3, 29), 2, ["01:00"]),
        (date(2026, 10, 25), 2, ["00:00"]),
        (date(2026, 10, 25), 3, ["02:00"]),
    ],
)
def test_an_hour_that_daylight_saving_skips_or_repeats_comes_once(day, hour, expected):
    midnight = int(datetime(day.year, day.month, day.day, tzinfo=UTC).timestamp())
    due = [
        now
        for now in range(midnight, midnight + 20 * 3600, 3600)
        if WallClock("Europe/Paris", now).is_time_for(hour)
    ]
    assert [f"{datetime.fromtimestamp(now, UTC):%H:%M}" for now in due] == expected
    assert [WallClock("Europe/Paris", midnight - 6 * 3600).next_at(hour)] == due


@pytest.mark.parametrize(("back_at", "expected"), [("01:40", ["01 01:40"]), ("02:00", [])])
async def test_after_an_outage_it_comes_only_within_its_hour(world, back_at, expected):
    await world.alice.slash("preferences", reminder="01:00")
    await world.be_down_until(f"2026-01-01 {back_at}")
    await world.wait(hours=1)
    assert times(world.alice) == expected


async def test_a_crowd_gets_one_each(world):
    crowd = [world.join(f"p{number}") for number in range(45)]
    scope = Scope.of_server(world.server.id)
    await world.database.write(*(reminders.ask(scope, one.id, 1, world.channel.id, 0) for one in crowd))
    await crowd[0].slash("preferences", reminder="01:00")
    await world.wait(minutes=61)
    assert [times(one) for one in crowd] == [["01 01:00"]] * 45


async def test_its_button_leads_to_a_finished_daily_of_the_server_which_can_be_shared(world):
    await world.alice.slash("preferences", reminder="01:00")
    await world.wait(hours=1)
    in_dm = world.alice.in_dm()
    await in_dm.click(dms(world.alice)[0], "Play")
    await in_dm.click(await in_dm.say(world.picker.picked[-1]), "Share")
    assert "1/6" in world.public_text()
    assert await world.database.read("SELECT scope, won FROM results") == [(world.server.id, True)]


async def test_a_member_who_has_left_gets_none(world):
    for player in (world.alice, world.bob):
        await player.slash("preferences", reminder="01:00")
    world.env.backend.remove_member(world.server.id, world.alice.id)
    await world.wait(hours=25)
    assert (times(world.alice), times(world.bob)) == ([], ["01 01:00", "02 01:00"])


async def test_it_is_about_the_main_game(world):
    alice, bob, mod = world.alice, world.bob, world.moderator()
    await mod.slash("settings track")
    await mod.slash("settings leaderboard", game="nyt")
    for player, puzzle in ((alice, "1,656"), (bob, "1,657")):
        await player.slash("preferences", reminder="01:00")
        await player.say(f"Wordle {puzzle} 1/6\n\n🟩🟩🟩🟩🟩")
    await alice.play(7, "daily")
    await world.wait(hours=1)
    assert dms(bob) == []
    [reminder] = dms(alice)
    assert [part in text_of(reminder) for part in ("NYT", "**1 day**", world.channel.mention)] == [True] * 3
    assert labels(reminder) == ["Stop reminders"]


async def test_results_that_come_a_day_late_keep_it_going(world):
    await world.moderator().slash("settings leaderboard", game="nyt")
    await world.alice.slash("preferences", reminder="08:00")
    for day in range(1, 10):
        await run_quietly_until(world, f"2026-01-0{day} 08:00")
        await track(world, world.alice, 4, None)
    assert ["unless you play" in text_of(one) for one in dms(world.alice)] == [False] * 9


async def test_it_names_no_streak_that_a_missed_nyt_wordle_may_have_ended(world):
    await world.moderator().slash("settings leaderboard", game="nyt")
    await track(world, world.alice, 3, 3, 3, None, None)
    await world.alice.slash("preferences", reminder="01:00")
    await world.wait(hours=1)
    assert figures(*dms(world.alice)) == [world.server.name]


async def test_the_reminder_of_ones_own_daily_opens_that_and_no_servers(world):
    own = world.alice.in_dm()
    await own.slash("preferences", reminder="01:00")
    await world.alice.click(await world.alice.slash("daily"), "Play in DM")
    await world.wait(hours=1)
    await own.click(dms(world.alice)[0], "Play")
    await own.say("abide")
    assert await world.database.read_column("SELECT scope FROM results") == [-world.alice.id]


async def test_it_is_exported_and_erased_and_ends_with_its_server(world):
    for player in (world.alice, world.alice.in_dm(), world.bob):
        await player.slash("preferences", reminder="01:00")
    data = json.loads(world.download(await world.alice.slash("privacy export")))
    assert [(one["server"], one["hour"]) for one in data["reminders"]] == [
        ("personal", 1),
        (str(world.server.id), 1),
    ]
    await world.alice.click(await world.alice.slash("privacy erase"), "Erase")
    assert await world.database.read("SELECT user_id FROM reminders") == [(world.bob.id,)]
    await world.bot.get_guild(world.server.id).leave()
    await world.wait(hours=2)
    assert (dms(world.alice), dms(world.bob)) == ([], [])
    await run_quietly_until(world, "2026-02-01 00:00")
    assert await world.count("reminders") == 0
