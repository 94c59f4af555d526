import asyncio
import inspect


async def eventually(check):
    """Returns once `check`, which may be async, gives something true. The limit only ends a hang."""
    async with asyncio.timeout(30):
        while not (await check() if inspect.iscoroutinefunction(check) else check()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def its_answer(player, output):
    """Of `output` and what follows it, the first that answers the player's latest interaction."""
    while output and output.answers != player.last_interaction["id"]:
        output = await player.next()
    assert output, "the interaction got no answer"
    return output
