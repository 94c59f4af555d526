"""Skill over time, in /stats."""

import io
import json
import re
import sys

import pytest
from PIL import Image

from tests.world import lines

BASIS = "-# The coach scored {} recent games."


async def leave_rows(world, subject):
    """Skills in `results`."""
    for _ in range(3):
        await subject.play(2)
    await subject.slash("stats")


async def stored(world):
    return await world.database.read_column("SELECT skill FROM results ORDER BY position")


def skill_lines(message):
    return re.findall(r"(?s)🎓.*", "\n".join(lines(message)))[0].splitlines()


async def test_stats_has_the_games_scored_and_shows_them_in_the_same_answer(world):
    alice = world.alice
    for score in (1, 2, 3):
        await alice.play(score)
    assert "Skill" not in (await alice.slash("stats")).content  # a win in one has no decision in it
    await alice.play(4)
    assert await stored(world) == [None] * 4

    stats = await alice.slash("stats")
    # With one possible answer, the right guess scores 99 and any other 0.
    assert await stored(world) == [None, 99, 50, 33]
    assert skill_lines(stats) == ["🎓 Recent skill: **61** out of 99", BASIS.format(3)]
    [picture] = stats.message.attachments
    assert picture.description.endswith("99, 75, 61.")  # the line is a running average
    assert Image.open(io.BytesIO(world.download(stats.message))).height > 900
    assert "Skill **33** of 99 · average luck" in lines(await alice.slash("review"))

    await world.bob.slash("preferences", style="sentences")
    as_text = await world.bob.slash("stats", player=alice)
    assert skill_lines(as_text) == [
        "🎓 Recent skill: **61** out of 99",
        "Skill, oldest first: 99, 75, 61",
        BASIS.format(3),
    ]


async def test_each_stats_scores_only_the_latest_few(world, monkeypatch):
    monkeypatch.setattr(sys.modules["cogs.coach.commands"], "GAMES_SCORED_AT_ONCE", 2)
    await leave_rows(world, world.alice)
    assert await stored(world) == [None, 99, 99]
    await world.alice.slash("stats")
    assert await stored(world) == [99, 99, 99]


async def test_a_daily_counts_only_once_nobody_can_play_it(world):
    await world.alice.play(3, "daily")
    await leave_rows(world, world.alice)
    assert await stored(world) == [None, 99, 99, 99]
    await world.wait(hours=25)
    assert skill_lines(await world.bob.slash("stats", player=world.alice))[-1] == BASIS.format(4)


@pytest.mark.parametrize("by_moderator", [False, True])
async def test_skills_are_exported_and_go_with_their_results(world, by_moderator):
    alice, mod = world.alice, world.moderator()
    await leave_rows(world, alice)
    export = json.loads(world.download(await alice.slash("privacy export")))
    assert [result["skill"] for result in export["results"]] == [99, 99, 99]
    if by_moderator:
        await mod.click(await mod.slash("moderate remove", player=alice), "Remove")
    else:
        await alice.click(await alice.slash("privacy erase"), "Erase")
    assert await stored(world) == []
