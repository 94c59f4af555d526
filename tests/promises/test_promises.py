"""Seeded random walks through the real bot, which hold it to five promises after every step.

1. Small talk never costs a turn or draws a public error.
2. A word is never played in a game that the player did not mean.
3. A word that was plausibly a guess never gets silence, and a hint comes once.
4. Nothing meant for a private game is shown in public.
5. A board is deleted only for a newer one. Finished boards and players' messages are never deleted.

The usual walk plays five letters. The other mixes three lengths and every variant.

TEST_WALKS=100 asks for more seeds. A walk that fails prints its steps, and the last is the one at fault.
"""

import os
import random

import pytest

from tests.promises.situations import REQUIRED, REQUIRED_WITH_OPTIONS
from tests.promises.table import Table
from tests.promises.vocabulary import SMALL_TALK, USUAL_LENGTH, Vocabulary
from tests.promises.walk import Walk

SEEDS = range(int(os.environ.get("TEST_WALKS", "2")))
FEWEST_STEPS, MOST_STEPS = 500, 4000
WALKS = {"usual": ([USUAL_LENGTH], REQUIRED), "options": (list(SMALL_TALK), REQUIRED_WITH_OPTIONS)}


@pytest.fixture(params=SEEDS, ids="seed{}".format)
def chance(request):
    return random.Random(request.param)


@pytest.fixture
def vocabulary(shipped, chance, lengths):
    return Vocabulary(shipped, chance, lengths)


@pytest.fixture
def words(vocabulary):
    return vocabulary.bank


@pytest.mark.parametrize(("lengths", "required"), WALKS.values(), ids=WALKS)
async def test_the_promises_hold(world, vocabulary, chance, required):
    table = Table(world, vocabulary.dictionary)
    walk = Walk(table, vocabulary, chance)
    try:
        while len(table.trace) < (MOST_STEPS if required - table.reached else FEWEST_STEPS):
            await walk.go_on()
    finally:
        print(*table.trace, sep="\n")
    assert required - table.reached == set()
