"""What only real processes show: Discord's nonces, and a DM's button arriving at another process."""

import asyncio
import signal

from bench.wire.dms import WithDms, reminders_due
from bench.wire.payloads import visible_text
from bench.wire.player import Player
from bench.wire.standin import GUILDLE
from db.drivers.postgres import open_postgres
from tests.process.waiting import eventually


async def test_a_kill_while_the_today_post_is_on_its_way_leaves_one(standin, alice):
    (standin.folder / "one.csv").write_text("abide")
    mod, bob = (
        Player(standin, alice.channel, "mod", admin=True, patience=15),
        Player(standin, alice.channel, "bob", patience=15),
    )

    def posts():
        texts = map(visible_text, standin.messages.values())
        return [text for text in texts if "🧩" in text]

    bot = await standin.launch(GUILDLE_WORDS="one.csv")
    await mod.slash("settings today", channel=alice.channel)
    await alice.slash("daily")
    with standin.holding(alice.channel):
        await alice.slash("guess", word="abide")
        await eventually(lambda: standin.held)
        await standin.stop(bot, signal.SIGKILL)
    await eventually(posts)
    standin.forget_nonces()
    await standin.launch(GUILDLE_WORDS="one.csv")
    await bob.rest()
    await bob.slash("daily")
    await bob.slash("guess", word="abide")
    await eventually(lambda: any("bob" in post for post in posts()))
    assert (len(posts()), standin.violations) == (1, [])


async def test_a_reminder_that_one_process_sends_is_stopped_through_another(postgres_url):
    async with WithDms(shards=2) as discord:
        discord.add_channel(0)
        alice = Player(discord, discord.add_channel(1), "alice", patience=15)
        user_id = int(alice.user["id"])
        in_dm = alice.at(discord.dm_of(user_id))
        async with open_postgres(postgres_url) as database:
            await database.write(*reminders_due(alice.channel, [user_id]))
        shared = {"GUILDLE_DATABASE": postgres_url, "GUILDLE_SHARD_COUNT": "2"}
        await asyncio.gather(
            *(discord.launch(GUILDLE, 2, GUILDLE_SHARD_IDS=shard, **shared) for shard in "01")
        )
        [reminder] = await in_dm.until("is waiting")
        assert await in_dm.rest() == []
        assert "`/daily`" in reminder.text, "a press of Play would reach the process that lacks this server"
        await in_dm.click(reminder, "Stop")
        assert "Daily reminder: **off**" in (await alice.slash("preferences")).text.splitlines()
