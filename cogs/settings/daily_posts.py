"""/settings recap and /settings today, which say where and when the daily posts go."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.client import Interaction
from bot.cog import ModeratorCog
from bot.delivery import permissions
from bot.delivery.events import caller_of
from bot.delivery.replies import respond
from bot.ui.message import Message
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text, translatable
from bot.ui.text.markup import role_mention
from cogs.settings import messages
from engine.ids import ChannelId, RoleId
from engine.settings import RecapPlan, TodayPlan


class DailyPosts(ModeratorCog):
    group = "settings"

    @app_commands.command(description=translatable("Post yesterday's results each day"))
    @app_commands.describe(
        channel=translatable("Where to post it"),
        hour=translatable("The hour to post it, in this server's time zone (default: 9)"),
        role=translatable("A role to ping with each recap"),
        ping=translatable("Choose False to stop pinging the role"),
        off=translatable("Stop posting recaps"),
    )
    async def recap(
        self,
        interaction: Interaction,
        channel: discord.TextChannel | None = None,
        hour: app_commands.Range[int, 0, 23] | None = None,
        role: discord.Role | None = None,
        ping: bool | None = None,
        off: bool = False,
    ) -> None:
        if off and any(option is not None for option in (channel, hour, role, ping)):
            raise messages.conflicting_option("off")
        if not off:
            _check_channel(interaction, channel)
            _check_role(role)
        async with self.bot.settings.editing(caller_of(interaction).scope) as edit:
            before = edit.settings
            plan = None if off else _changed_recap(before.recap, channel, hour, role, ping)
            edit.settings = after = replace(before, recap=plan)
        text = messages.recap_changed(before, after, await self.viewer(interaction))
        await respond(interaction, Message(text, private=True))

    @app_commands.command(description=translatable("Post who has finished today's word"))
    @app_commands.describe(
        channel=translatable("Where to post it (default: the recap's channel)"),
        off=translatable("Stop these posts, and delete today's"),
    )
    async def today(
        self, interaction: Interaction, channel: discord.TextChannel | None = None, off: bool = False
    ) -> None:
        if off and channel:
            raise messages.conflicting_option("off")
        if not off:
            _check_channel(interaction, channel)
        async with self.bot.settings.editing(caller_of(interaction).scope) as edit:
            if not (off or channel or edit.settings.recap):
                raise Refused(Text("Choose a `channel` for the Today post."))
            plan = TodayPlan(ChannelId(channel.id) if channel else None, off)
            edit.settings = replace(edit.settings, today=plan)
        text = messages.today_line(edit.settings, await self.viewer(interaction))
        await respond(interaction, Message(text, private=True))


def _changed_recap(
    plan: RecapPlan | None,
    channel: discord.TextChannel | None,
    hour: int | None,
    role: discord.Role | None,
    ping: bool | None,
) -> RecapPlan:
    """Applies the command's options to the recap's plan. What is not given stays as it was."""
    if role and ping is False:
        raise Refused(Text("Choose a `role` to ping or set `ping` to False, but not both."))
    if channel:
        channel_id = ChannelId(channel.id)
        plan = plan._replace(channel_id=channel_id) if plan else RecapPlan(channel_id)
    if plan is None:
        raise Refused(Text("Choose a `channel` for the recap."))
    if hour is not None:
        plan = plan._replace(hour=hour)
    if role or ping is False:
        plan = plan._replace(role_id=RoleId(role.id) if role else None)
    if ping and plan.role_id is None:
        raise Refused(Text("Choose a `role` to ping."))
    return plan


def _check_channel(interaction: Interaction, channel: discord.TextChannel | None) -> None:
    permissions.require_bot(interaction)
    if channel:
        missing = permissions.needed_to_post(channel, channel.permissions_for(channel.guild.me))
        permissions.require_access(ChannelId(channel.id), missing)


def _check_role(role: discord.Role | None) -> None:
    if role and role.is_default():
        raise Refused(Text("The recap can ping one role, but not everyone."))
    if role and not (role.mentionable or role.guild.me.guild_permissions.mention_everyone):
        mention = role_mention(RoleId(role.id))
        raise Refused(
            Text("I cannot ping {role}. In the role's settings, allow anyone to mention it.", role=mention)
        )
