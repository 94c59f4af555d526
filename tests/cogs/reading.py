"""Reads what games have stored and what their messages show, whatever the wording."""

import re

import discord

from bot.ui.text.viewer import Viewer
from tests.world import lines, parts, text_of


async def played(world):
    """Each stored guess, with the mode of its game."""
    return await world.database.read("""
        SELECT p.mode, w.word FROM guesses w
        JOIN games g ON g.id = w.game_id JOIN puzzles p ON p.id = g.puzzle_id ORDER BY w.event_id
    """)


async def endings(world):
    """How each game ended, oldest first. None is an open one."""
    return await world.database.read_column("SELECT ending FROM games ORDER BY id")


async def hard_modes(world):
    return await world.database.read_column("SELECT hard FROM games ORDER BY id")


def says(message, text):
    """Whether it holds one of the bot's named texts."""
    return Viewer().show(text) in text_of(message)


def line_with(message, value):
    return next(line for line in lines(message) if value in line)


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def streaks(message):
    """The player's daily streak, and their best."""
    return tuple(numbers(line_with(message, "🔥")))


def server_streak(board):
    shown = lines(board)
    return numbers(shown[shown.index(line_with(board, "🔥")) + 1])[0]


def is_refusal(message):
    """Whether it is a private answer with no board to play on."""
    return message.ephemeral and not any(one.startswith("guess:") for one in custom_ids(message))


def custom_ids(message):
    return [part.custom_id for part in parts(message) if hasattr(part, "custom_id")]


def menus(message):
    return [part for part in parts(message) if isinstance(part, discord.SelectMenu)]


def menu_values(message):
    return [option.value for menu in menus(message) for option in menu.options]


async def choose(person, message, value):
    [menu] = menus(message)
    return (await person.actor.select(message, [value], custom_id=menu.custom_id)).response
