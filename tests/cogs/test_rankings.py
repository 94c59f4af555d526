import re

from tests.world import labels


def places(message):
    return re.findall(r"`#(\d+)` \*\*(\w+)\*\* · ([\d.]+)", message.content)


async def test_a_first_game_appears_at_once_in_its_own_server_only(world):
    assert "No ranked games" in (await world.alice.slash("leaderboard")).content
    await world.alice.play(2)
    shown = await world.bob.slash("leaderboard")
    assert places(shown) == [("1", "alice", "4.27")]
    assert "1 game · 100% won · avg 2.00" in shown.content
    assert "10 imagined games of 4.5" in shown.content
    assert "You have no ranked game" in shown.content
    assert places(await world.elsewhere(world.alice).slash("leaderboard")) == []
    assert "belong to servers" in (await world.alice.in_dm().slash("leaderboard")).content


async def test_orders(world):
    for score in (5, 5, 7, 4):
        await world.alice.play(score)
    for score in (4, 4):
        await world.bob.play(score)
    shown = {by: places(await world.bob.slash("leaderboard", by=by)) for by in ("rating", "points", "streak")}
    assert shown == {
        "rating": [("1", "bob", "4.42"), ("2", "alice", "4.71")],
        "points": [("1", "alice", "7"), ("2", "bob", "6")],
        "streak": [("1", "bob", "2"), ("2", "alice", "1")],
    }


async def test_periods_follow_the_calendar(world):
    async def leaders():
        periods = ("today", "week", "month", "all")
        return [len(places(await world.bob.slash("leaderboard", period=period))) for period in periods]

    await world.alice.play(3)  # on Thursday 1 January
    await world.wait(days=3, hours=23)
    assert await leaders() == [0, 1, 1, 1]
    await world.wait(hours=2)
    assert await leaders() == [0, 0, 1, 1]


async def test_only_the_default_pack_ranks(world):
    await world.alice.play(1, pack="campus")
    assert places(await world.alice.slash("leaderboard")) == []
    assert "1 unranked game" in (await world.alice.slash("stats")).content


async def test_pages_share_tied_ranks_and_always_show_the_caller(world):
    for number in range(11):
        await world.join(f"player{number}").play(1)
    await world.alice.play(2)
    shown = await world.alice.slash("leaderboard")
    assert [rank for rank, _, _ in places(shown)] == ["1"] * 10 + ["12"]
    assert labels(shown) == ["Previous", "1/2", "Next"]
    theirs = await world.bob.click(shown, "Next")
    assert (theirs.ephemeral, labels(shown)[1]) == (True, "1/2")
    await world.restart()
    turned = await world.alice.click(shown, "Next")
    assert turned.id == shown.id
    assert places(turned) == [("1", "player10", "4.18"), ("12", "alice", "4.27")]


async def test_stats(world):
    assert "no solo results" in (await world.bob.slash("stats")).content
    for score in (3, 3, 7, 2):
        await world.alice.play(score)
    assert (await world.bob.slash("stats", player=world.alice)).content.splitlines() == [
        "📊 **alice**",
        "-# Every solo game here, in all seasons",
        "Played **4** · won **75%**",
        "Win streak **1** · best **2**",
        "`1` 0",
        "`2` ██████ 1",
        "`3` ████████████ 2",
        "`4` 0",
        "`5` 0",
        "`6` 0",
        "`X` ██████ 1",
        "Rank **#1** of 1 · rating **4.29**",
        "-# By this season's ranked games",
    ]


async def test_long_names_that_begin_alike_are_told_apart(world):
    for number, surname in enumerate(("Smith", "Jones")):
        await world.join(f"twin{number}", nick=f"The Right Honourable {surname}").play(1)
    shown = (await world.bob.slash("leaderboard")).content
    assert re.findall(r"\*\*(The.*)\*\*", shown) == ["The Right…able Smith", "The Right…able Jones"]
