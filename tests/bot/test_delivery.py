"""The budget, which failures are final, and how a long text is laid out."""

import asyncio
from types import SimpleNamespace

import discord
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.wire.markdown import MOST_DRAWN, elements_in
from bot.delivery.budget import Budget, Priority
from bot.delivery.outcome import is_final
from bot.ui.busy import Line, merge_what_fits
from bot.ui.fitting import split_to_be_drawn
from bot.ui.message import Message
from bot.ui.text.viewer import TERMINAL


@pytest.fixture
async def pass_time(monkeypatch):
    """Moves the event loop's clock, which otherwise stands still."""
    clock = SimpleNamespace(now=1000.0)
    monkeypatch.setattr("time.monotonic", lambda: clock.now)

    async def pass_time(seconds):
        for _ in range(round(seconds * 200)):
            clock.now += 0.005
            for _ in range(3):
                await asyncio.sleep(0)

    return pass_time


@pytest.mark.parametrize(("limit", "in_ten_seconds"), [(50, 450), (25, 225), (2, 18)])
async def test_the_budget_uses_most_of_the_limit_and_never_passes_it(pass_time, limit, in_ten_seconds):
    budget, loop, taken_at = Budget(limit), asyncio.get_running_loop(), []

    async def take():
        await budget.take()
        taken_at.append(loop.time())

    takers = [asyncio.create_task(take()) for _ in range(600)]
    await pass_time(10)
    for taker in takers:
        taker.cancel()
    assert len(taken_at) >= in_ten_seconds
    assert all(later - earlier >= 1 for earlier, later in zip(taken_at, taken_at[limit:], strict=False))


async def test_answers_go_first_and_spare_work_last(pass_time):
    budget, order = Budget(10), []

    async def take(priority, number):
        await budget.take(priority)
        order.append((priority, number))

    await budget.take()
    wanted = [(priority, number) for number in range(3) for priority in reversed(Priority)]
    await asyncio.gather(pass_time(2), *(take(*one) for one in wanted))
    assert order == sorted(wanted)


@pytest.mark.parametrize("priority", [Priority.NORMAL, Priority.SPARE])
async def test_endless_answers_starve_no_post(pass_time, priority):
    budget = Budget(5)

    async def answer_for_ever():
        while True:
            await budget.take(Priority.ANSWER)

    channels = [asyncio.create_task(answer_for_ever()) for _ in range(5)]
    await pass_time(1)
    posting = asyncio.create_task(budget.take(priority))
    await pass_time(priority)
    assert not posting.done()
    await pass_time(2)
    assert posting.done()
    for channel in channels:
        channel.cancel()


async def test_a_paused_budget_gives_nothing_until_the_pause_is_over(pass_time):
    budget = Budget(50)
    budget.pause(3)
    taking = asyncio.create_task(budget.take(Priority.ANSWER))
    await pass_time(2.9)
    assert not taking.done()
    await pass_time(0.2)
    assert taking.done()


@pytest.mark.parametrize(
    ("status", "body", "final"),
    [
        (403, {"code": 50007}, True),
        (403, {"code": 50013}, True),
        (404, {"code": 10008}, True),
        (400, {"code": 200000}, True),
        (403, "<h1>Forbidden</h1>", False),
        (404, "<h1>Not Found</h1>", False),
        (403, {"code": 40333}, False),
        (400, {"code": 40003}, False),
        (400, {"code": 30046}, False),
        (429, {"code": 20028}, False),
        (503, {"code": 130000}, False),
    ],
)
def test_only_a_refusal_with_discords_own_code_is_final(status, body, final):
    assert is_final(discord.HTTPException(SimpleNamespace(status=status, reason=""), body)) is final


ELEMENTS = ["🟩", "⬜", "✅", "1️⃣", "`AB`", "**a**", "*a*", "<:a_b:1>", "<@1>", "<t:1:R>", "[a](https://a.b)"]
lines = st.tuples(
    st.sampled_from(["", "-# ", "> ", "## ", "1. "]), st.sampled_from(ELEMENTS), st.integers(1, 60)
)


@settings(max_examples=50)
@given(st.lists(lines, min_size=1, max_size=30))
def test_a_text_is_split_between_lines_into_parts_that_are_drawn_whole(drawn):
    text = "\n".join(start + " ".join([element] * times) for start, element, times in drawn)
    parts = split_to_be_drawn(text)
    assert "\n".join(parts) == text
    assert max(map(elements_in, parts)) <= MOST_DRAWN


def test_a_message_does_not_fit_if_one_line_could_not_be_drawn():
    assert Message("🟩" * 199 + "\n" + "🟩" * 199).fits
    assert not Message("🟩" * 200).fits


def test_a_merged_answer_holds_as_many_lines_as_discord_takes():
    shares = [Line(number, f"player{number:03}", "🟩" * 5, "5 left", TERMINAL) for number in range(150)]
    message, count = merge_what_fits(shares)
    assert len(message.text.splitlines()) == count
    assert 4000 - 35 < len(message.text.encode("utf-16-le")) // 2 <= 4000


async def test_a_challenges_word_is_revealed_though_its_first_edit_is_limited(world):
    post = await world.alice.challenge("cecum")
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=429, code=30046)
    await world.wait(hours=24)
    assert "CECUM" not in post.content
    await world.wait(minutes=5)
    assert "CECUM" in post.content


async def test_a_member_who_may_not_post_gets_every_answer_in_private(world):
    assert not (await world.bob.slash("wordle")).ephemeral
    overwrites = {world.server.default_role: discord.PermissionOverwrite(send_messages=False)}
    read_only = world.server.create_text_channel("news", overwrites=overwrites)
    assert (await world.bob.at(read_only).slash("wordle")).ephemeral
