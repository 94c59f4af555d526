"""The budget and a channel's lane, on a clock that the tests move."""

import asyncio
import time
import weakref
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.delivery.allowance import RENEWED, UNTOLD, Allowance, Pace
from bot.delivery.budget import Budget, Priority
from bot.delivery.lane import Lane
from bot.delivery.letters import Letter, Undelivered
from bot.ui.busy import Line
from bot.ui.message import Message
from bot.ui.text.viewer import TERMINAL
from db.shards import Shards


@pytest.fixture
def clock(monkeypatch):
    """The event loop follows it too."""

    class Clock:
        now = 1000.0

        async def wait(self, seconds):
            for _ in range(round(seconds / 0.05)):
                self.now += 0.05
                for _ in range(2):
                    await asyncio.sleep(0)

    monkeypatch.setattr(time, "monotonic", lambda: clock.now)
    return (clock := Clock())


def given_out(tickets):
    return sum(ticket.done() for ticket in tickets)


@pytest.mark.parametrize(
    ("rate", "at_once", "in_ten_seconds"), [(50, 50, 400), (12.5, 12, 96), (0.25, 1, 3), (1, 1, 8)]
)
async def test_the_budget_keeps_any_rate_even_if_discord_is_slow(clock, rate, at_once, in_ten_seconds):
    """A request that has no answer may have arrived 0.3 s after it was made."""
    budget = Budget(rate)
    tickets = [budget.ask(Priority.ANSWER) for _ in range(600)]
    assert given_out(tickets) == at_once
    await clock.wait(10)
    assert given_out(tickets) == in_ten_seconds


async def test_answers_go_before_posts_and_posts_before_spare_work(clock):
    budget = Budget(10)
    spare, posts, answers = ([budget.ask(priority) for _ in range(10)] for priority in reversed(Priority))
    assert list(map(given_out, (answers, posts, spare))) == [2, 2, 6]
    await clock.wait(1.5)
    assert list(map(given_out, (answers, posts, spare))) == [10, 2, 6]
    await clock.wait(1.5)
    assert list(map(given_out, (answers, posts, spare))) == [10, 10, 6]


async def test_answers_that_never_let_up_leave_a_few_requests_for_the_rest(clock):
    budget = Budget(50)
    answers = [budget.ask(Priority.ANSWER) for _ in range(1000)]
    spare, posts = ([budget.ask(priority) for _ in range(3)] for priority in (Priority.SPARE, Priority.POST))
    await clock.wait(9)
    assert list(map(given_out, (posts, spare))) == [0, 0]
    await clock.wait(12)
    assert list(map(given_out, (posts, spare))) == [3, 3]
    assert given_out(answers) < len(answers)


@pytest.mark.parametrize(("rate", "lowered"), [(50, 37), (1e9, 45), (2, 1)])
async def test_a_refusal_by_discord_holds_every_request_and_lowers_the_rate_for_a_while(clock, rate, lowered):
    budget = Budget(rate)
    for ticket in [budget.ask(Priority.ANSWER) for _ in range(60)]:
        ticket.cancel()
    budget.hold()
    tickets = [budget.ask(Priority.ANSWER) for _ in range(60)]
    await clock.wait(3)
    assert given_out(tickets) == 0
    budget.resume()
    await clock.wait(1.2)
    assert given_out(tickets) == lowered

    for ticket in tickets:
        ticket.cancel()
    clock.now += 60
    assert given_out([budget.ask(Priority.ANSWER) for _ in range(60)]) == min(60, rate)


async def test_those_who_leave_a_queue_that_never_moves_are_forgotten(clock):
    budget = Budget(1)
    for priority in (Priority.ANSWER, Priority.ANSWER, Priority.SPARE):
        budget.ask(priority)
    ticket = weakref.ref(budget.ask(Priority.SPARE))
    ticket().cancel()
    await asyncio.sleep(0)
    assert ticket() is None


def test_a_process_takes_its_shards_share():
    assert (Shards().share, Shards(8, (2, 3)).share) == (1, 0.25)


@given(st.lists(st.tuples(st.floats(0, 3), st.sampled_from(Pace), st.booleans()), max_size=40))
def test_no_answer_waits_longer_than_the_slowest_pace_so_far_whatever_was_sent_before(messages):
    now = renewed_at = left = longest = 0
    for after, pace, is_post in messages:
        now, longest = now + after, max(longest, pace.value)
        allowance = Allowance(left, renewed_at - now) if now < renewed_at else RENEWED
        pause = allowance.pause(pace, keeping=1) if is_post else allowance.pause_for_an_answer(pace, after)
        assert is_post or pause <= longest + 1e-6
        now += pause
        if now >= renewed_at - 1e-9:
            renewed_at, left = now + 5, 5
        left -= 1
        assert left >= 0


def move(player, word, game=None):
    line = partial(Line, player, f"player{player}", word, "", TERMINAL)
    return Letter(Message(f"board {word}"), word, Priority.ANSWER, player, game or player, line=line)


def lane_of(letters):
    lane = Lane()
    for letter in letters:
        lane.add(letter)
    return lane


def next_text(lane, allowance=UNTOLD, *, is_rationed=False):
    return lane.take(allowance, time.monotonic(), is_rationed=is_rationed).message.text


async def test_a_guess_goes_before_posts_until_one_is_overdue_and_can_be_spared(clock):
    lane = lane_of([Letter(Message("post"), 1, Priority.POST), move(1, "A")])
    assert next_text(lane) == "board A"
    await clock.wait(6)
    for word in "BC":
        lane.add(move(1, word))
    assert next_text(lane, Allowance(2, seconds=3)) == "board C"
    lane.add(move(1, "D"))
    assert next_text(lane, RENEWED) == "post"


async def test_when_requests_are_short_one_message_shows_every_guess():
    lane = lane_of([move(1, "A"), move(2, "B"), move(1, "C")])
    assert next_text(lane, is_rationed=True).splitlines() == [
        "A **player1**",
        "C **player1**",
        "B **player2**",
    ]


async def test_a_message_that_cannot_hold_every_row_holds_each_players_last():
    letters = [move(player, word + "🟩" * 5) for word in "ABC" for player in range(20)]
    lane = lane_of(letters)
    rows = [line[0] for line in next_text(lane).splitlines()]
    assert ([rows.count(word) for word in "ABC"], lane.waiting) == ([0, 18, 20], [])


async def test_one_member_cannot_queue_without_end():
    letters = [move(1, str(number), game=number + 1) for number in range(100)]
    assert lane_of(letters).waiting == letters[-12:]
    assert {letter.delivery.result() for letter in letters[:-12]} == {Undelivered.OVERTAKEN}


async def test_a_finished_board_that_has_waited_a_minute_is_not_sent(clock):
    lane = lane_of(
        [Letter(Message("board"), 1, Priority.SPARE, 1), Letter(Message("recap"), 2, Priority.SPARE)]
    )
    clock.now += 61
    assert (next_text(lane), lane.waiting) == ("recap", [])


async def test_questions_that_moves_have_long_kept_waiting_get_every_other_message(clock):
    lane = lane_of([Letter(Message(f"question {n}"), n, Priority.ANSWER, n) for n in (2, 3)])
    shown = []
    for word in "ABCDEF":
        lane.add(move(1, word))
        shown.append(next_text(lane, is_rationed=True))
        clock.now += 6
    assert shown == ["board A", "board B", "question 2", "board D", "question 3", "board F"]
