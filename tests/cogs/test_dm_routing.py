"""Which game a word in a DM goes to, once a server's games can be there."""

from tests.cogs.reading import played
from tests.cogs.test_dm import bring_to_dm
from tests.cogs.test_several_games import DAILY
from tests.world import labels, rows, text_of


async def test_a_game_that_has_gone_public_takes_no_word_from_the_dm(world):
    _, dm = await bring_to_dm(world, world.alice, "wordle", private=True)
    await world.alice.slash("wordle", private=False)
    await bring_to_dm(world, world.alice)
    await dm.say("abide")
    await dm.say("abide")
    await dm.guess("abide")
    assert await played(world) == [("daily", "ABIDE")]


async def test_play_again_does_not_pull_a_public_game_into_the_dm(world):
    _, dm = await bring_to_dm(world, world.alice, "wordle", private=True)
    won = await dm.say("abide")
    public = await world.alice.slash("wordle", private=False)
    await dm.click(won, "Play again")
    await dm.say("crane")
    assert (len(await played(world)), labels(world.as_it_is_now(public))[0]) == (1, "Guess")


async def test_daily_in_the_dm_resumes_the_servers_and_review_finds_it(world):
    _, dm = await bring_to_dm(world, world.alice)
    await dm.say("birds?")
    resumed = await dm.slash("daily")
    assert (len(rows(resumed)), world.server.name in text_of(resumed)) == (1, True)
    await dm.say("abide")
    assert "Share" in labels(await dm.slash("review"))


async def test_a_guess_in_the_dm_makes_that_game_the_latest_in_its_server(world):
    _, dm = await bring_to_dm(world, world.alice)
    await world.alice.slash("wordle")
    await dm.say("birds")
    assert labels(await world.alice.say("crane")) == [DAILY, "Wordle"]


async def test_a_word_after_the_deadline_brings_the_ended_board(world):
    _, dm = await bring_to_dm(world, world.alice, "race")
    await world.wait(minutes=11)
    assert "ABIDE" in text_of(await dm.say("crane"))


async def test_a_mention_of_another_length_is_explained_by_the_private_game(world):
    await world.alice.slash("daily")
    reply = await world.alice.say(f"{world.mention} planet")
    assert ("5" in reply.content, "PLANET" in reply.content, labels(reply)) == (True, False, [])
