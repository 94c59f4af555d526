"""The outbox and discord.py's own HTTP client, against a stand-in that fails, stalls and limits them."""

import asyncio
from contextlib import suppress

import aiohttp
import discord
import pytest
from discord.http import Route

from bench.wire.rest import TOKEN, _too_many
from bench.wire.standin import Standin
from bot import clock
from bot.background import Background
from bot.caller import Caller
from bot.cli.discord_failures import failure_of
from bot.delivery import courier, discord_time, requests
from bot.delivery.budget import Budget, Priority, current_priority, requests_at
from bot.delivery.letters import Sent
from bot.delivery.outbox import Outbox
from bot.delivery.redraws import Redraws
from bot.delivery.requests import Requests
from bot.delivery.tile_uploads import TileUploads
from bot.state.alarm import Alarm
from bot.ui.busy import Line
from bot.ui.message import Message
from bot.ui.text.viewer import TERMINAL
from engine.scope import Scope
from tests.process.waiting import eventually


class LimitingStandin(Standin):
    refusal = None  # the answer to the next request

    async def serve(self, request):
        refusal, self.refusal = self.refusal, None
        return await super().serve(request) if refusal is None else refusal


@pytest.fixture
async def standin():
    async with LimitingStandin() as discord:
        yield discord


@pytest.fixture
def budget():
    return Budget(10)


@pytest.fixture
async def client(standin, monkeypatch):
    monkeypatch.setattr(Route, "BASE", f"{standin.url}/api/v10")
    monkeypatch.setattr(courier, "_RETRY_SECONDS", (0.01, 0.01))
    async with discord.Client(intents=discord.Intents.none(), max_ratelimit_timeout=30) as client:
        await client.login(TOKEN)
        yield client


@pytest.fixture
def post(standin, client, budget):
    (way_out := Requests(client, budget)).take_over()
    outbox, channel_id = Outbox(way_out), int(standin.add_channel()["id"])
    return lambda text, **options: asyncio.create_task(
        asyncio.wait_for(outbox.post(channel_id, Message(text), nonce=text, **options), 5)
    )


def texts_in(standin):
    return [message["content"] for message in standin.messages.values()]


async def test_a_failed_recap_does_not_hold_its_channel_while_answers_use_the_budget(standin, budget, post):
    """Whatever comes next in the channel, a guess included, waits for the retry."""
    standin.failures.append((503, 0))
    with standin.holding(*standin.channels.values()):
        recap = post("recap", can_wait=True)
        await eventually(lambda: standin.held)
        answers = [budget.ask(Priority.ANSWER) for _ in range(19)]
    while not recap.done():
        await answers.pop(0)
        answers.append(budget.ask(Priority.ANSWER))
    assert isinstance(recap.result(), Sent)


async def test_a_request_that_stalls_is_made_again(standin, post, monkeypatch):
    monkeypatch.setattr(requests, "_PATIENCE", aiohttp.ClientTimeout(0.5))
    with standin.holding(*standin.channels.values()):
        posting = post("result")
        await eventually(lambda: len(standin.held) == 2 or posting.done())
    assert isinstance(await posting, Sent)
    assert texts_in(standin) == ["result"]


async def test_a_start_that_cannot_learn_the_time_says_why(standin, client, monkeypatch):
    monkeypatch.setattr(discord_time, "_PATIENCE_SECONDS", 0.05)
    standin.delay = 1
    with pytest.raises(TimeoutError) as failure:
        async with discord_time.following_discords_time(lambda: None):
            pass
    assert failure_of(failure.value) == (
        "Cannot reach Discord (no answer in time): check the connection and try again.",
        69,
    )


async def test_no_leave_is_given_while_discord_limits_the_whole_bot(standin, client, budget, post):
    """It would pile up in discord.py, and go out in one burst."""
    standin.refusal = _too_many(0.3, is_global=True)
    posting = post("result")
    await eventually(lambda: not client.http._global_over.is_set())
    await budget.ask(Priority.ANSWER)
    assert texts_in(standin) == ["result"]
    await posting


async def test_giving_up_on_a_request_that_met_the_global_limit_blocks_no_other(standin, client, post):
    """As the start does, when it looks for its tiles."""
    standin.refusal = _too_many(20, is_global=True)
    looking = asyncio.create_task(client.fetch_application_emojis())
    await eventually(lambda: not client.http._global_over.is_set())
    looking.cancel()
    with suppress(asyncio.CancelledError):
        await looking
    assert isinstance(await post("result"), Sent)


async def test_a_long_limit_on_emojis_stops_no_start_and_is_waited_out(standin, client):
    uploads = TileUploads(client, None, "AB", {}, may_upload=True)
    standin.refusal = _too_many(600)
    await uploads.find()
    standin.refusal = _too_many(600)
    assert await uploads.mend(clock.now()) - clock.now() in (600, 601)


async def test_each_redraw_has_the_priority_of_whoever_asked_for_it():
    redraws, seen = Redraws(Background()), []

    async def redraw():
        seen.append(current_priority.get())
        await asyncio.sleep(0)

    for priority in (Priority.SPARE, Priority.ANSWER):
        with requests_at(priority):
            done = redraws.request(1, redraw)
        await asyncio.sleep(0)
    await done
    assert seen == [Priority.SPARE, Priority.ANSWER]


async def test_timed_work_does_not_take_the_priority_of_whoever_set_its_alarm():
    alarm, seen = Alarm(), []

    async def job():
        seen.append(current_priority.get())

    alarm.start(job)
    with requests_at(Priority.SPARE):
        alarm.ring_by(1)
    await eventually(lambda: seen)
    assert seen == [Priority.POST]


async def test_a_co_ops_board_and_the_other_answers_share_one_turn_of_their_channel(standin, client):
    (way_out := Requests(client, Budget(3))).take_over()
    outbox = Outbox(way_out)
    shared, *others = [int(standin.add_channel()["id"]) for _ in range(7)]

    def answer(number, channel_id, text):
        caller = Caller(Scope.of_server(1), number, "player", channel_id, number, now=0)
        line = None if text == "co-op" else lambda: Line(number, "player", text, "", TERMINAL)
        return outbox.reply(caller, Message(text), line, quote=False, move_in=number)

    guesses = [(shared, "co-op"), (shared, "solo"), *((channel, "elsewhere") for channel in others)]
    await asyncio.gather(*(answer(number, *guess) for number, guess in enumerate(guesses, 1)))
    assert "solo" in texts_in(standin)[:6]


@pytest.mark.parametrize(("is_limited", "kept"), [(True, range(12, 15)), (False, range(6))])
async def test_only_limits_that_still_hold_are_remembered(standin, client, monkeypatch, is_limited, kept):
    monkeypatch.setattr("bot.delivery.requests._FEW_BUCKETS", 5)
    standin.rate_limit = is_limited
    (way_out := Requests(client, Budget(1000))).take_over()
    for channel_id in [int(standin.add_channel()["id"]) for _ in range(12)]:
        await Outbox(way_out).post(channel_id, Message("hello"), nonce=channel_id)
    assert len(client.http._buckets) in kept
