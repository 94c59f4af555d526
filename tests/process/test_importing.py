"""The real process imports and catches up on a channel's history, through kills and lost connections."""

import asyncio
import os
import re
import signal
import sqlite3
from collections import defaultdict
from contextlib import closing
from datetime import timedelta
from itertools import count, product

import pytest
from discord.utils import time_snowflake, utcnow

from bench.group import LOSS, Group
from bench.postgres import Server
from bench.wire import payloads as p
from bench.wire.archive import Archive
from bench.wire.player import Player
from db.drivers.postgres_setup import connect
from engine.tracking.numbers import puzzle_on
from tests.conftest import POSTGRES
from tests.process.outages import LOST_SERVER
from tests.process.waiting import eventually, its_answer

DAYS = int(os.environ.get("TEST_IMPORT_DAYS", "90"))
ENTRY = re.compile(r"`#(\d+)` \*\*.+\*\* · ([\d.,]+).*\n-# ([\d,]+) games? · \d+% won · avg ([\d.]+)")


@pytest.fixture
async def standin():
    async with Archive(tiles=False) as discord:
        discord.emojis.refuses = True  # so leaderboards are plain text, with every figure
        yield discord
        assert discord.violations == []


@pytest.fixture
def mod(standin):
    return Player(standin, standin.add_channel(), "mod", admin=True, patience=60)


async def set_up(standin, mod, group):
    standin.set_past(mod.channel["id"], group.messages)
    bot = await standin.launch()
    await mod.slash("settings timezone", zone=group.zone)
    return bot


async def shown(player, heading):
    return (await player.until(heading))[-1]


async def undo(mod, summary):
    question = await its_answer(mod, await mod.click(summary, "Undo"))
    return await mod.click(question, "Undo")


def stored_results(standin):
    with closing(sqlite3.connect(standin.database)) as database:
        rows = database.execute("SELECT user_id, day, guesses, won, hard FROM results").fetchall()
    return {
        (str(user), day): (guesses if won else LOSS, bool(hard)) for user, day, guesses, won, hard in rows
    }


def true_results(group):
    return {(user, day.isoformat()): played for (user, day), played in group.truth.items()}


def two_places(number):
    """An exact half rounds up."""
    return f"{number + 1e-9:.2f}"


def recount(group, period, order):
    """Each line's rank, figure, games and average, from the truth alone."""
    today = group.today
    first = {"today": today, "week": today - timedelta(today.weekday()), "month": today.replace(day=1)}
    scores = defaultdict(list)
    for (user, day), played in group.truth.items():
        if day >= first.get(period, day):
            scores[user].append(played.score)

    def streak(user):
        """Today's and yesterday's results may yet come, so their lack ends no streak."""
        days = 0
        for back in range(DAYS):
            played = group.truth.get((user, today - timedelta(back)))
            if played and played.score < LOSS:
                days += 1
            elif played or back > 1:
                break
        return days

    def key(user):
        own = scores[user]
        keys = {"rating": (sum(own) + 45) / (len(own) + 10), "points": sum(own) - LOSS * len(own)}
        return keys.get(order, -streak(user))

    return [
        (
            str(1 + sum(key(other) < key(user) for other in scores)),
            two_places(key(user)) if order == "rating" else f"{-key(user):,}",
            f"{len(scores[user]):,}",
            two_places(sum(scores[user]) / len(scores[user])),
        )
        for user in sorted(scores, key=lambda user: (key(user), -len(scores[user]), user))
    ]


async def leaderboard(player, period, order):
    page = await player.slash("leaderboard", game="nyt", period=period, by=order)
    entries = ENTRY.findall(page.text)
    return (
        entries + ENTRY.findall((await player.click(page, "Next")).text)
        if "Next" in page.buttons
        else entries
    )


async def test_a_mixed_history_agrees_with_a_recount(standin, mod):
    group = Group(DAYS)
    await set_up(standin, mod, group)
    await mod.slash("moderate import")
    summary = await shown(mod, "results imported")
    assert stored_results(standin) == true_results(group)
    skipped = group.not_counted
    figures = [int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", summary.text)]
    reasons = ["late", "archive", "quoted", "other game", "no grid", "wrong grid", "no winner"]
    assert figures[:3] == [len(group.messages), len(group.truth), 20]
    assert figures[-8:] == [*(skipped[reason] for reason in reasons), 2]  # the last is the names that wait
    for period, order in product(["today", "week", "month", "all"], ["rating", "points", "streak"]):
        assert await leaderboard(mod, period, order) == recount(group, period, order), (period, order)


async def test_it_resumes_where_it_was_after_a_kill_or_a_restart_and_can_be_repeated_and_undone(standin, mod):
    group = Group(32)
    bot = await set_up(standin, mod, group)
    standin.pause_after(2)
    await mod.slash("moderate import")
    for how in signal.SIGKILL, signal.SIGTERM:
        await standin.paused.wait()
        await standin.stop(bot, how)
        standin.pause_after(2)
        bot = await standin.launch()
    await standin.paused.wait()
    standin.go_on()
    summary = await shown(mod, "results imported")
    assert summary.text.splitlines()[1] == f"{len(group.messages):,} messages read"
    assert stored_results(standin) == true_results(group)

    await mod.slash("moderate import")
    assert (await shown(mod, "No new results")).message["id"] != summary.message["id"]
    assert stored_results(standin) == true_results(group)
    removed = await undo(mod, summary)
    assert f"{len(group.truth)} new results" in removed.text
    await shown(mod, "import undone")
    assert stored_results(standin) == {}


async def test_it_says_what_it_loses_midway_and_can_then_continue(standin, mod):
    group = Group(32)
    await set_up(standin, mod, group)
    standin.pause_after(2)
    await mod.slash("moderate import")

    await standin.paused.wait()
    standin.gives_history = False
    standin.go_on()
    stopped = await shown(mod, "import stopped")
    assert ("Read Message History" in stopped.text, "200 messages" in stopped.text) == (True, True)
    standin.gives_history = True
    await mod.click(stopped, "Continue")
    await shown(mod, "results imported")
    assert stored_results(standin) == true_results(group)


async def test_a_proxys_403_is_not_taken_for_the_end_of_the_history(standin, mod):
    await set_up(standin, mod, Group(32))
    standin.pause_after(1)
    await mod.slash("moderate import")
    await standin.paused.wait()
    standin.fail_at_a_proxy(60)
    standin.go_on()
    await eventually(lambda: "will try again" in standin.log.read_text())
    with closing(sqlite3.connect(standin.database)) as database:
        assert database.execute("SELECT COUNT(*) FROM import_cursors").fetchone() == (1,)


async def test_threads_are_read_too(standin, mod):
    elsewhere, group = mod.at(standin.add_channel()), Group(12)
    posted = sorted(group.messages, key=lambda message: int(message["id"]))
    chat = [message for message in posted if message["content"] == "morning"]
    pastes = [message for message in posted if "/6" in message["content"] and not message["author"]["bot"]]
    chat[0]["flags"] = chat[1]["flags"] = 1 << 5  # each began a thread, and the second has been deleted
    started_alone = str(p.snowflake())
    chat[2] |= {"type": 18, "message_reference": {"channel_id": started_alone}}
    standin.set_past(chat[0]["id"], pastes[::2])
    standin.set_past(started_alone, pastes[1::2])
    group.messages = [message for message in posted if message not in pastes]
    await set_up(standin, mod, group)
    await elsewhere.slash("moderate import", channel=mod.channel)
    await shown(mod, "results imported")
    assert stored_results(standin) == true_results(group)


def pastes_among_chat(players, lines_between):
    """Messages of a moment from now: a paste of today's puzzle by each player, with chat before each."""
    text = f"Wordle {puzzle_on(utcnow().date())} 2/6\n\n⬜🟦⬜⬜🟧\n🟧🟧🟧🟧🟧"
    ids = count(time_snowflake(utcnow() + timedelta(seconds=2)))
    return [
        p.message({"id": "0"}, p.user(1000 + player, f"user{player}"), {"content": content})
        | {"id": str(next(ids))}
        for player in range(players)
        for content in [*["morning"] * lines_between, text]
    ]


async def test_catching_up_goes_on_after_a_kill_from_the_last_page_that_it_stored(standin, mod):
    bot = await standin.launch()
    await mod.slash("settings track")
    await standin.stop(bot)
    standin.set_past(mod.channel["id"], pastes_among_chat(7, lines_between=49))
    standin.pause_after(2)
    bot = await standin.launch()
    await standin.paused.wait()
    await standin.stop(bot, signal.SIGKILL)
    assert len(stored_results(standin)) == 4
    asked_before = standin.requests["GET channels/_/messages"]
    standin.go_on()
    await standin.launch()
    await eventually(lambda: len(standin.reactions) == 7)
    assert len(stored_results(standin)) == 7
    assert standin.requests["GET channels/_/messages"] - asked_before == 2


async def test_pastes_are_counted_after_two_shards_lose_their_sessions():
    async with Archive(tiles=False, shards=2) as standin:
        mods = [Player(standin, standin.add_channel(guild), admin=True, patience=60) for guild in range(2)]
        await standin.launch(GUILDLE_SHARD_COUNT="2")
        missed = pastes_among_chat(7, lines_between=1)
        for mod, messages in zip(mods, (missed[:8], missed[8:]), strict=True):
            await mod.slash("settings track")
            standin.set_past(mod.channel["id"], messages)
        await standin.gateway.end_sessions()
        await eventually(lambda: len(stored_results(standin)) == 7)


async def test_pastes_are_counted_when_the_bot_is_invited_back_after_a_kick(standin, mod):
    await standin.launch()
    await mod.slash("settings track")
    await standin.gateway.dispatch("GUILD_DELETE", {"id": mod.channel["guild_id"]})
    standin.set_past(mod.channel["id"], pastes_among_chat(7, lines_between=1))
    await standin.gateway.add_bot_to(mod.channel)
    await eventually(lambda: len(stored_results(standin)) == 7)


@pytest.mark.skipif(not POSTGRES, reason="TEST_POSTGRES is not set")
async def test_pastes_are_counted_after_postgres_restarts(standin, mod):
    standin.expect_error(LOST_SERVER)
    with Server() as server:
        await standin.launch(GUILDLE_DATABASE=server.url)
        await mod.slash("settings track")
        await asyncio.to_thread(server.stop)
        standin.set_past(mod.channel["id"], pastes := pastes_among_chat(7, lines_between=0))
        for paste in pastes:
            await standin.gateway.deliver(
                paste | {"channel_id": mod.channel["id"], "guild_id": mod.channel["guild_id"]}
            )
        await eventually(lambda: standin.log.read_text().count("Could not count") == 7)
        await asyncio.to_thread(server.start)
        await standin.gateway.end_sessions()  # or the bot would wait a minute to try again
        await eventually(lambda: len(standin.reactions) == 7)
        async with connect(server.url) as connection:
            assert await connection.fetchval("SELECT COUNT(*) FROM results") == 7


async def test_what_is_pasted_live_outlasts_a_kill_and_the_undoing_of_an_import(standin, mod):
    bot = await standin.launch()
    await mod.slash("settings track")
    today = utcnow().date()
    await mod.type(f"phew\r\nWordle {puzzle_on(today)} 2/6*\r\n\r\n⬜🟦⬜⬜🟧\r\n🟧🟧🟧🟧🟧")
    counted = {(mod.user["id"], today.isoformat()): (2, True)}
    await eventually(lambda: standin.reactions)
    await standin.stop(bot, signal.SIGKILL)
    assert stored_results(standin) == counted
    await standin.launch()
    await mod.slash("moderate import")
    await undo(mod, await shown(mod, "No new results"))
    await shown(mod, "import undone")
    assert stored_results(standin) == counted
