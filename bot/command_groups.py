"""Lets one feature put its commands under another's, as tracking does with `/settings track`.

discord.py gives a group to one cog. A cog that names it as its `group` has its commands moved there.
"""

from discord import app_commands
from discord.ext import commands


def join_groups(bot: commands.AutoShardedBot) -> None:
    """Moves commands into their groups. Any cog may be loaded or reloaded first, so it looks at all."""
    for cog in bot.cogs.values():
        if group := _group_of(bot, cog):
            for command in cog.get_app_commands():
                bot.tree.remove_command(command.name)
                group.add_command(command, override=True)


def leave_group(bot: commands.AutoShardedBot, cog: commands.Cog) -> None:
    if group := _group_of(bot, cog):
        for command in cog.get_app_commands():
            group.remove_command(command.name)


def _group_of(bot: commands.AutoShardedBot, cog: commands.Cog) -> app_commands.Group | None:
    group = bot.tree.get_command(getattr(cog, "group", None) or "")
    return group if isinstance(group, app_commands.Group) else None
