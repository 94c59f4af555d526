"""Games that were open in a database of the third schema carry on by today's rule for guessing.

In v3.sqlite, bob has a race and since then a co-op. carol has both too, an older game of her own,
and one in her DM.
"""

from unittest.mock import patch

import pytest
import simcord

from bot.client import Guildle
from tests.cogs.reading import played
from tests.db.stored import DRIVERS, SCHEMAS, open_saved
from tests.world import Person, World, labels, refuse_tiles, rows

SERVER, CHANNEL, CAROLS_DM = 1456074443980800019, 1456074443980800022, 1456074448179298330
BOB, CAROL = 1456074443980800024, 1456074443980800025
SAVED_AT = 1767345602


class SavedWorld(World):
    def __init__(self, env, database, words):
        self.env, self.database, self.words = env, database, words
        self.picker, self.answers = words.pick, {}
        env.backend.advance_clock(SAVED_AT - env.now().timestamp() + 5)
        self.server = env.create_guild(id=SERVER)
        with self._next_id(CHANNEL):
            self.channel = self.server.create_text_channel("games")
        self.bob, self.carol = self._person("bob", BOB), self._person("carol", CAROL)
        with self._next_id(CAROLS_DM):
            self.carols_dm = self.carol.in_dm()

    def _next_id(self, saved_id):
        return patch.object(self.env.backend, "snowflake", return_value=saved_id)

    def _person(self, name, saved_id):
        with self._next_id(saved_id):
            user = self.env.create_user(name)
        return Person(self, self.server.add_member(user), self.channel)


@pytest.fixture(params=DRIVERS)
async def world(request, words, tmp_path):
    async with open_saved(SCHEMAS / "v3.sqlite", request.param, tmp_path) as database:
        env = simcord.Env(Guildle(database, words), settle_timeout=30)
        world = SavedWorld(env, database, words)
        refuse_tiles(env)
        await env.start()
        await env.settle()
        await world.carol.slash("preferences", style="standard")  # hers is one that `rows` cannot read
        yield world
        await env.shutdown()


async def test_a_lone_word_plays_in_the_latest_game_of_its_chat(world):
    assert rows(await world.bob.say("crane")) == ["YY-G-", "-Y---", "--Y-G"]
    assert rows(await world.carols_dm.say("snell")) == ["GGGGG"]
    assert (await played(world))[-2:] == [("coop", "CRANE"), ("free", "SNELL")]


async def test_small_talk_is_offered_to_each_open_game_and_only_to_its_author(world):
    before = await played(world)
    offer = await world.carol.say("sorry")
    assert (labels(offer), "SORRY" in offer.content) == (["Co-op", "Race", "Wordle"], False)
    assert (await world.bob.click(offer, "Co-op")).ephemeral
    assert await played(world) == before
    assert rows(await world.carol.click(offer, "Wordle")) == ["---YY", "G----"]


async def test_guess_asks_while_the_race_is_open_and_then_typed_words_are_held_back(world):
    question = await world.bob.guess("crane")
    assert (question.ephemeral, labels(question)) == (True, ["Co-op", "Race"])
    board = await world.bob.click(question, "Race")
    assert (board.ephemeral, rows(board)) == (True, ["--Y-G"])
    assert labels(await world.bob.say("vines")) == ["Race", "Co-op"]
    assert "CRANE" not in world.public_text()


@pytest.mark.slow
async def test_a_saved_game_goes_idle_and_then_ignores_chat(world):
    await world.wait(minutes=31)  # by which the race and the co-op have ended
    assert await world.carol.say("sorry") is None
    assert labels(await world.carol.say("vines")) == ["Guess VINES"]
    await world.wait(days=1)
    assert await world.carol.say("vines") is None
    assert len(rows(await world.carol.say(f"{world.mention} vines"))) == 2


async def test_a_saved_race_can_be_typed_in_a_dm(world):
    await world.carol.click(await world.carol.slash("race"), "Play in DM")
    assert rows(await world.carols_dm.say("abide")) == ["GGGGG"]
    assert (await played(world))[-1] == ("race", "ABIDE")
