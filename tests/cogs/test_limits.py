"""What one member can make the bot do to others."""

import discord
import pytest
from simcord.backend.models import Overwrite


async def mute(world, person):
    denied = discord.Permissions(send_messages=True).value
    world.env.backend.set_overwrite(world.channel.id, Overwrite(person.id, 1, 0, denied))
    await world.env.settle()


def public_ids(world):
    return [message.id for message in world.channel.history() if not message.flags.ephemeral]


async def race_to_the_end(world, post):
    await world.bob.click(post, "Join")
    for racer in (world.alice, world.bob):
        await racer.guess("abide")
    await world.wait(seconds=5)
    return world.channel.last_message


async def test_a_member_who_may_not_post_gets_no_rematch(world):
    result = await race_to_the_end(world, await world.alice.slash("race"))
    await mute(world, world.bob)
    before = public_ids(world)
    assert (await world.bob.click(result, "Rematch")).ephemeral
    assert (public_ids(world), await world.count("races")) == (before, 1)


@pytest.mark.parametrize("command", ["wordle", "coop"])
async def test_nor_does_play_again_post_for_them(world, command):
    finished = await world.alice.play(1, command)
    await mute(world, world.alice)
    before = public_ids(world)
    assert (await world.alice.click(finished, "Play again")).ephemeral
    assert public_ids(world) == before


async def test_one_member_pings_another_at_most_once_a_minute(world):
    pinged = []
    for seconds in (0, 20, 45):
        await world.wait(seconds=seconds)
        before = len(world.env.http_requests)
        await world.alice.slash("race", opponent=world.bob)
        mentions = world.env.http_requests[before].json["data"]["allowed_mentions"]
        pinged.append(list(map(int, mentions.get("users", []))))
        await world.alice.guess("abide")
    assert pinged == [[world.bob.id], [], [world.bob.id]]


async def test_a_member_holds_at_most_three_open_challenges(world):
    alice = world.alice
    fourth_form = await alice.actor.slash(world.channel, "challenge")
    for word in ("mango", "tiger", "lemon"):
        await alice.challenge(word)
    assert (await alice.slash("challenge")).ephemeral
    assert (await alice.submit(fourth_form, "melon", "")).ephemeral
    await world.bob.challenge("melon")
    await world.wait(hours=25)
    await alice.challenge("melon")
    assert await world.count("challenges") == 5
