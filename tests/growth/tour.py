"""A tour that uses every command and presses every kind of button that it meets, whatever they are called."""

import re

import discord
from discord import AppCommandOptionType, app_commands

from tests.world import parts


async def take_tour(world, guide):
    """The guide is a moderator. Games are played first, so that the other screens have something to show."""
    await guide.slash("settings recap", channel=world.channel)
    await guide.slash("settings today", channel=world.channel)
    for person in (guide, world.bob):
        await person.play(3)
        await person.play(3, "daily")
    await world.wait(hours=34)  # until the recap

    await guide.slash("wordle")
    for typed in ("birds", "zzzzz", "sorry", f"{world.mention} help"):
        await guide.say(typed)
    pressed = set()
    for command in _commands(world):
        required = {one.name: _value_for(one, world) for one in command.parameters if one.required}
        await _fill_in(guide, await guide.actor.slash(guide.channel, command.qualified_name, **required))
        for person in (world.bob, guide):
            await _press_new_buttons(person, pressed)
    await world.wait(hours=1)  # for races and co-ops to run out


def _commands(world):
    return [one for one in world.bot.tree.walk_commands() if isinstance(one, app_commands.Command)]


def _value_for(option, world):
    if option.choices:
        return option.choices[0].value
    return {
        AppCommandOptionType.attachment: ("words.csv", b"crane\nbirds"),
        AppCommandOptionType.boolean: True,
        AppCommandOptionType.channel: world.channel,
        AppCommandOptionType.integer: option.min_value or 1,
        AppCommandOptionType.string: "crane",
        AppCommandOptionType.user: world.bob.actor,
    }[option.type]


async def _press_new_buttons(person, pressed):
    while found := next(_new_buttons(person, pressed), None):
        kind, message, custom_id = found
        pressed.add(kind)
        await _fill_in(person, await person.actor.click(message, custom_id=custom_id))


def _new_buttons(person, pressed):
    for message in reversed(person.channel.history(viewer=person.actor)):
        for part in parts(message):
            if isinstance(part, discord.Button) and part.custom_id and not part.disabled:
                kind = person.id, re.sub(r"\d+", "", part.custom_id)
                if kind not in pressed:
                    yield kind, message, part.custom_id


async def _fill_in(person, result):
    if result.modal:
        await person.submit(result, "lamps")
