import asyncio

import pytest

from bot.job_queue import JobQueue
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text

ALICE, BOB, CAROL = 1, 2, 3


async def test_people_get_a_job_each_in_turn_and_no_more_than_their_limit():
    queue, served = JobQueue(Text("Wait."), per_user=3), []

    async def work(user_id):
        async with queue.turn(user_id):
            await asyncio.sleep(0)
            served.append(user_id)

    asked = [*[ALICE] * 5, BOB, BOB, CAROL]
    outcomes = await asyncio.gather(*map(work, asked), return_exceptions=True)
    assert served == [ALICE, BOB, CAROL, ALICE, BOB, ALICE]
    assert [number for number, outcome in enumerate(outcomes) if isinstance(outcome, Refused)] == [3, 4]


async def test_a_job_that_fails_or_is_cancelled_gives_its_place_back():
    queue = JobQueue(Text("Wait."))

    async def work(user_id):
        async with queue.turn(user_id):
            return user_id

    with pytest.raises(ZeroDivisionError):  # noqa: PT012
        async with queue.turn(ALICE):
            waiting = asyncio.create_task(work(BOB))
            await asyncio.sleep(0)
            waiting.cancel()
            await asyncio.wait([waiting])
            raise ZeroDivisionError
    assert await asyncio.gather(work(ALICE), work(BOB)) == [ALICE, BOB]
