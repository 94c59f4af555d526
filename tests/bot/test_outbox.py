"""The outbox and discord.py's own HTTP client, against a stand-in that fails, stalls and limits them."""

import asyncio
import itertools
from types import SimpleNamespace

import discord
import pytest
from discord.http import Route

from bench.wire.limits import WINDOWS
from bench.wire.payloads import visible_text
from bench.wire.rest import TOKEN
from bench.wire.standin import Standin
from bot.background import Background
from bot.caller import Caller
from bot.delivery import outbox as outbox_module
from bot.delivery import sender
from bot.delivery.budget import Budget
from bot.delivery.outbox import Outbox
from bot.delivery.outcome import Sent, Undelivered
from bot.delivery.rate_limits import RateLimits
from bot.posts import post_once
from bot.ui.busy import Line
from bot.ui.message import Message
from bot.ui.text.viewer import TERMINAL
from engine.scope import Scope
from tests.process.waiting import eventually

POSTS, EDITS = "POST channels/_/messages", "PATCH channels/_/messages/_"
event_ids = itertools.count(1)


@pytest.fixture
async def standin(request):
    """With a kind of window as its parameter, it has Discord's rate limits."""
    limits = {"rate_limit": True, "window": request.param} if hasattr(request, "param") else {}
    async with Standin(**limits) as discord:
        yield discord
        assert not discord.violations


@pytest.fixture
def budget():
    return Budget(50)


@pytest.fixture
async def outbox(standin, budget, monkeypatch):
    monkeypatch.setattr(Route, "BASE", f"{standin.url}/api/v10")
    monkeypatch.setattr(sender, "_RETRY_SECONDS", (0.01, 0.01))
    limits, background = RateLimits(budget), Background()
    async with discord.Client(intents=discord.Intents.none(), http_trace=limits.trace) as client:
        await client.login(TOKEN)
        outbox = Outbox(client, budget, limits, background, lambda caller: TERMINAL)
        yield outbox
        for task in background.tasks:
            task.cancel()
        outbox.stop()


@pytest.fixture
def channel(standin):
    return int(standin.add_channel()["id"])


@pytest.fixture
def post(outbox, channel):
    return lambda text, **how: asyncio.create_task(outbox.post(channel, Message(text), nonce=text, **how))


@pytest.fixture
def reply(outbox, channel):
    def reply(player, text, *, is_row=True):
        caller = Caller(Scope.of_server(1), player, f"player{player:03}", channel, next(event_ids), now=0)
        line = Line(player, caller.name, f"🟩🟩🟨⬜⬜ `{text}`", "5 left", TERMINAL)
        answering = outbox.reply(caller, Message(text), (lambda: line) if is_row else None, quote=True)
        return asyncio.create_task(answering)

    return reply


def holding(standin):
    return standin.holding(*standin.channels.values())


def texts_in(standin):
    return [visible_text(message) for message in standin.messages.values()]


@pytest.mark.parametrize("standin", WINDOWS.values(), indirect=True)
async def test_a_crowd_gets_every_row_in_a_few_messages(standin, reply):
    deliveries = await asyncio.gather(*(reply(player, "CRANE") for player in range(150)))
    shown = "\n".join(texts_in(standin))
    assert all(shown.count(f"player{player:03}") == 1 for player in range(150))
    assert {delivery.whole for delivery in deliveries} == {False}
    assert (standin.requests[POSTS], standin.too_many.total()) == (2, 0)


async def test_a_player_loses_no_row_however_many_are_waiting(standin, reply):
    await asyncio.gather(*(reply(1, f"W{number:04}") for number in range(30)))
    assert [line.split("`")[1] for line in texts_in(standin)[0].splitlines()] == [
        f"W{n:04}" for n in range(30)
    ]


async def test_rows_do_not_wait_behind_a_flood_of_other_answers(standin, reply):
    flood = [reply(player, "help", is_row=False) for player in (1, 2, 3) for _ in range(10)]
    assert (await reply(4, "CRANE")).whole
    assert (await asyncio.gather(*flood)).count(Undelivered.OVERTAKEN) == 27
    assert texts_in(standin) == ["help", "CRANE", "help", "help"]


@pytest.mark.parametrize("standin", WINDOWS.values(), indirect=True)
async def test_posts_leave_room_for_an_answer(standin, outbox, channel, post, reply):
    posts = [post(f"post {number}") for number in range(10)]
    await posts[1]
    assert not outbox.can_post_at_once(channel)
    await reply(1, "CRANE")
    assert texts_in(standin).index("CRANE") <= 3
    for waiting in posts:
        waiting.cancel()


@pytest.mark.parametrize("standin", [WINDOWS["fixed windows"]], indirect=True)
async def test_in_a_busy_channel_a_recap_goes_late_and_a_spare_post_gives_up(
    outbox, channel, post, reply, monkeypatch
):
    monkeypatch.setattr(outbox_module, "_POST_SECONDS", 0.01)
    monkeypatch.setattr(outbox_module, "_SPARE_POST_SECONDS", 0.01)
    await reply(1, "CRANE")
    await reply(1, "LAMPS")
    assert await post("board", can_wait=True) is Undelivered.UNAVAILABLE
    bot = SimpleNamespace(outbox=outbox)
    assert isinstance(await post_once(bot, channel, Message("recap"), "recap", may_be_posted=False), Sent)


async def test_of_the_edits_that_wait_only_the_last_is_made(standin, outbox, channel, post):
    sent = await post("0")

    def edit(number):
        return asyncio.create_task(outbox.edit(channel, sent.message_id, Message(str(number))))

    with holding(standin):
        edits = [edit(1)]
        await eventually(lambda: standin.held)
        edits += map(edit, range(2, 10))
    assert set(await asyncio.gather(*edits)) == {sent}
    assert (texts_in(standin), standin.requests[EDITS]) == (["9"], 2)


async def test_a_channel_has_one_request_in_flight(standin, outbox, channel, post, reply):
    first, second = await post("first"), await post("second")
    elsewhere = int(standin.add_channel()["id"])
    with standin.holding(standin.channels[str(channel)]):
        editing = asyncio.create_task(outbox.edit(channel, first.message_id, Message("edited")))
        outbox.delete(channel, second.message_id)
        answering = reply(1, "CRANE")
        await eventually(lambda: standin.held)
        await outbox.post(elsewhere, Message("elsewhere"), nonce=1)
        assert len(standin.held) == 1
    await asyncio.gather(editing, answering, eventually(lambda: standin.deleted))


async def test_a_request_that_stalls_is_made_again(standin, post, monkeypatch):
    monkeypatch.setattr(sender, "_PATIENCE_SECONDS", 0.5)
    with holding(standin):
        posting = post("result")
        await eventually(lambda: len(standin.held) == 2 or posting.done())
    assert isinstance(await posting, Sent)
    assert texts_in(standin) == ["result"]


@pytest.mark.parametrize("trouble", [Standin.limit_globally, Standin.block])
async def test_a_limit_on_the_whole_bot_pauses_every_channel(standin, outbox, budget, trouble, caplog):
    channels = [int(standin.add_channel()["id"]) for _ in range(30)]
    trouble(standin, 1)
    deliveries = await asyncio.gather(*(outbox.post(one, Message("recap"), nonce=1) for one in channels))
    assert all(isinstance(delivery, Sent) for delivery in deliveries)
    assert 1 <= standin.too_many.total() <= 15, "only those that were under way are refused"
    assert len([record for record in caplog.records if record.name.startswith("bot.")]) == 1


async def test_a_cloudflare_block_is_known_through_a_proxy_that_adds_via(standin, budget, post):
    standin.block_headers = {"Via": "1.1 proxy"}
    standin.block(3600)
    posting = post("recap")
    await eventually(lambda: budget.paused_seconds)
    posting.cancel()


async def test_a_request_that_sleeps_on_a_global_limit_is_not_taken_for_stalled(standin, post, monkeypatch):
    """Cancelling it would leave discord.py's global lock held, and no request would ever be made again."""
    monkeypatch.setattr(sender, "_PATIENCE_SECONDS", 0.4)
    standin.limit_globally(1)
    assert isinstance(await post("first"), Sent)
    assert isinstance(await post("second"), Sent)


async def test_a_long_limit_on_posts_is_waited_out(standin, outbox, channel, reply, monkeypatch):
    monkeypatch.setattr(sender, "_PATIENCE_SECONDS", 0.3)
    monkeypatch.setattr(outbox_module, "_LONG_PAUSE_SECONDS", 0.1)
    standin.failures, standin.retry_after = [(429, 20028)], 1.5
    answering = reply(1, "CRANE")
    await eventually(lambda: not outbox.can_answer_in(channel))
    assert isinstance(await answering, Sent)
    assert standin.requests[POSTS] == 2
    await eventually(lambda: outbox.can_answer_in(channel))


@pytest.mark.parametrize("failure", [(429, 30046), (400, 30046), (429, 0)])
async def test_a_long_limit_on_edits_is_passing_and_holds_up_no_answer(
    standin, outbox, channel, post, reply, failure
):
    sent = await post("hidden")
    standin.failures, standin.retry_after = [failure], 3600
    assert await outbox.edit(channel, sent.message_id, Message("revealed")) is Undelivered.UNAVAILABLE
    await reply(1, "CRANE")
    assert await outbox.edit(channel, sent.message_id, Message("revealed")) == sent
    assert texts_in(standin) == ["revealed", "CRANE"]


async def test_a_proxys_403_is_passing_and_discords_is_final(standin, post):
    standin.fail_at_a_proxy(60)
    assert await post("reminder") is Undelivered.UNAVAILABLE
    standin.fail_at_a_proxy(0)
    standin.failures.append((403, 50007))
    assert await post("reminder") is Undelivered.REFUSED


async def test_a_channel_that_refuses_is_asked_again_only_now_and_then(
    standin, outbox, channel, reply, monkeypatch
):
    monkeypatch.setattr(outbox_module, "_NOTICE_RETRY_SECONDS", (60,))
    standin.failures += [(403, 50013)] * 2
    assert await reply(1, "CRANE") is Undelivered.REFUSED
    for _ in range(20):
        assert not outbox.can_answer_in(channel)
        await asyncio.sleep(0.005)
    await eventually(lambda: not standin.failures)
    assert standin.requests[POSTS] == 2


async def test_once_the_notices_have_run_out_a_word_starts_them_again(
    standin, outbox, channel, reply, monkeypatch
):
    monkeypatch.setattr(outbox_module, "_NOTICE_RETRY_SECONDS", (0,))
    standin.failures += [(403, 50013)] * 4
    await reply(1, "CRANE")
    await eventually(lambda: outbox.can_answer_in(channel))
    assert (standin.requests[POSTS], len(standin.messages)) == (5, 1)
