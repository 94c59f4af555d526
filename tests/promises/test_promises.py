"""Seeded random play against the real bot, which after every action must have kept these promises.

1. A word goes where the rule for guessing says, or is offered, refused or left alone as it says.
2. A guess that costs a turn gets a new message with its row, or changes the board whose form sent it.
3. Nobody can make the bot show a private word, or an answer that is still sought, in a server's channel.
4. A button changes only its own game, and only for a player of that game.

TEST_WALKS=30 asks for more seeds. A walk that fails prints its last actions, which end with the one at fault.
"""

import os
import random

import pytest

from bot.words import WordBank
from engine.packs import Pack
from tests.promises.rule import OFFER, PRIVATE_REPLY, REPLY, ROW, SILENCE
from tests.promises.walk import Walk

STEPS, LENGTHS, PACK_SIZE = 600, (5, 6), 150


@pytest.fixture(params=range(int(os.environ.get("TEST_WALKS", "2"))), ids="seed{}".format)
def chance(request):
    return random.Random(request.param)


@pytest.fixture
def unused_words(shipped, chance):
    language = shipped.rules.language
    reserved = {*language.small_talk, "LEAVE", "LASER", "RULES", "STATS", "DAILY"}  # the help's
    words = {length: sorted(set(language.dictionary(length)) - reserved) for length in LENGTHS}
    return {length: chance.sample(words[length], len(words[length])) for length in LENGTHS}


class Dealer:
    """Chooses the bot's answers, and none twice."""

    def __init__(self):
        self.picked = []

    def __call__(self, candidates):
        self.picked.append(min(set(candidates) - set(self.picked)))
        return self.picked[-1]


@pytest.fixture
def words(shipped, unused_words):
    answers = [unused_words[length].pop() for length in LENGTHS for _ in range(PACK_SIZE)]
    pack = Pack("classic", dict.fromkeys(answers, "a word"))
    return WordBank(shipped.rules, {"classic": pack}, "classic", {}, [], Dealer())


async def test_the_promises_hold(world, chance, unused_words, shipped):
    dictionary = {word for length in LENGTHS for word in shipped.rules.language.dictionary(length)}
    walk = Walk(world, chance, unused_words, dictionary)
    await walk.referee.wait(1)
    try:
        for _ in range(STEPS):
            await walk.step()
    finally:
        print(*walk.referee.log[-100:], sep="\n")
    assert set(walk.referee.seen) >= {ROW, OFFER, SILENCE.kind, REPLY.kind, PRIVATE_REPLY.kind}
