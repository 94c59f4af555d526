"""Decides whose a recap's plain `@name` is. In doubt it is nobody's, and waits for a moderator.

A line is matched once, when it is read or when its import ends. Nothing that is seen later moves it, so
taking someone's name wins none of their results and wipes none.
"""

import logging
from collections import Counter
from collections.abc import Mapping

import discord

from bot.delivery.events import name_of
from cogs.tracking.store import Edit
from db.database import Database
from db.tracking import names, tracked
from engine.ids import ServerId, UserId
from engine.scope import Scope
from engine.tracking.reports import NOBODY, Report

log = logging.getLogger(__name__)

_MOST_FOUND = 100  # by one search of Discord's


async def match_name(database: Database, guild: discord.Guild, name: str) -> UserId:
    """Returns whoever a moderator gave the name to, or else the only person seen with it, or else NOBODY."""
    scope = Scope.of_server(ServerId(guild.id))
    users = await names.users_of(database, scope, name)
    if users.assignee is not None:
        return users.assignee
    if len(users.seen) != 1:
        return NOBODY
    (user_id,) = users.seen
    is_first_match = not await tracked.has_had_name(database, scope, user_id, name)
    return NOBODY if is_first_match and await may_have_namesake(guild, [user_id], name) else user_id


async def may_have_namesake(guild: discord.Guild, user_ids: list[UserId], name: str) -> bool:
    """Asks Discord's member search whether anyone but those people goes by that name."""
    try:
        found = await guild.query_members(name, limit=_MOST_FOUND, cache=False)
    except TimeoutError:
        log.warning("Discord did not answer a search for a member of server %d", guild.id)
        return True
    others = [member for member in found if member.id not in user_ids and not member.bot]
    return len(found) == _MOST_FOUND or name in map(name_of, others)


async def give_lines(edit: Edit, owners: Mapping[Report, UserId]) -> list[Report]:
    """Stores recaps' lines under their owners, and returns all but those whose owner is excluded.

    Nobody is in one recap twice, so a plain name waits if its owner would be.
    """
    listed = Counter((line.posted, user_id) for line, user_id in owners.items())
    for puzzle, message_id in {(line.puzzle, line.posted) for line in owners}:
        stored = await tracked.of_message(edit.database, edit.scope, puzzle, message_id)
        listed.update((one.posted, one.user_id) for one in set(stored) - edit.removed - owners.keys())
    kept = []
    for line, user_id in owners.items():
        is_listed_twice = line.name and listed[line.posted, user_id] > 1
        given = line._replace(user_id=NOBODY if is_listed_twice else user_id, open_until=edit.open_until)
        if await edit.replace(line, given):
            kept.append(given)
    return kept
