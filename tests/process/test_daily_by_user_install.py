"""A personal install keeps to the player's own daily."""

from bench.wire.portal import Portal, UserInstaller


async def test_it_does_not_resume_a_servers_daily_that_is_open_in_the_dm():
    async with Portal() as portal:
        elsewhere = UserInstaller(portal, portal.add_foreign_channel(1), "alice", patience=15)
        at_home = elsewhere.at(portal.add_channel())
        await portal.launch()
        await at_home.click(await at_home.slash("daily"), "Play in DM")
        assert "no game" in (await elsewhere.slash("guess", word="birds")).text
        assert "Your own daily" in (await elsewhere.slash("daily")).text
