from bench.recaps import owe_recaps, recaps_in
from tests.process.waiting import eventually


async def test_recaps_that_a_stop_interrupts_are_each_posted_once(standin):
    channels = [standin.add_channel(server) for server in range(40)]
    await owe_recaps(standin.database, channels, due_at=1)
    standin.delay = 0.05  # so that some have reached Discord, and have no answer yet
    with standin.holding(channels[0]):
        bot = await standin.launch()
        await eventually(lambda: standin.held and len(recaps_in(standin, channels)) > 5)
        assert await standin.stop(bot) == 0
    standin.delay = 0
    standin.forget_nonces()

    bot = await standin.launch()
    await eventually(lambda: len(recaps_in(standin, channels)) == len(channels))
    await standin.stop(bot)
    assert list(recaps_in(standin, channels).values()) == [1] * len(channels)
    assert not standin.violations
