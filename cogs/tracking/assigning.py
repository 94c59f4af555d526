"""Lets a moderator say whose each of the recaps' plain names is."""

from typing import NamedTuple

from bot.client import Guildle
from cogs.tracking.book import Book
from cogs.tracking.matching import Matcher
from cogs.tracking.sightings import Person
from db.tracking import tracked, tracked_names
from db.tracking.tracked import NOBODY
from engine.ids import UserId
from engine.scope import Scope


class PlainName(NamedTuple):
    name: str
    digest: int  # which stands for it in a button
    waiting: int  # results
    owner: UserId  # of its latest counted result, or NOBODY
    last_puzzle: int


class Assigned(NamedTuple):
    plain: PlainName
    user_id: UserId
    given: int  # results that are now theirs, or that wait again
    clashing: int  # that still wait, since the player is in those recaps already
    barred: int  # that were deleted


class Assigning:
    def __init__(self, bot: Guildle, book: Book) -> None:
        self._database, self._book = bot.database, book

    async def names(self, scope: Scope) -> list[PlainName]:
        """Those with the most results waiting come first."""
        names: dict[str, PlainName] = {}
        for use in sorted(await tracked.name_uses(self._database, scope), key=lambda use: use.last_puzzle):
            digest = tracked_names.digest_of(scope, use.name)
            plain = names.get(use.name, PlainName(use.name, digest, 0, NOBODY, 0))
            plain = plain._replace(owner=use.user_id) if use.user_id else plain._replace(waiting=use.lines)
            names[use.name] = plain._replace(last_puzzle=use.last_puzzle)
        return sorted(names.values(), key=lambda plain: (-plain.waiting, plain.name))

    async def without_lines(self, scope: Scope, name: str) -> PlainName | None:
        """A name that is someone's, though no line is kept: they may have opted out, or it may be a slip."""
        if not await tracked_names.bearers(self._database, scope, name):
            return None
        return PlainName(name, tracked_names.digest_of(scope, name), 0, NOBODY, 0)

    async def seen_with(self, scope: Scope, name: str) -> list[UserId]:
        """Of those who have gone by it, the ones who are players here."""
        bearers = await tracked_names.bearers(self._database, scope, name)
        seen = sorted(bearer.user_id for bearer in bearers if not bearer.assigned)
        return [user_id for user_id in seen if await tracked_names.is_named(self._database, scope, user_id)]

    async def assign(self, scope: Scope, plain: PlainName, player: Person | None, now: int) -> Assigned:
        """Without a player, the name waits again.

        Results that went long ago to the name's only bearer stay theirs, unless it is taken from them.
        """
        user_id = player.user_id if player else NOBODY
        async with self._book.editing(scope, now) as sheet:
            matcher = Matcher(sheet)
            lines, owner = await matcher.lines_of(plain.name), await matcher.owner(plain.name)
            moving = [
                line
                for line in lines
                if line.user_id != user_id and (line.user_id in (owner, NOBODY) or line.open_until > now)
            ]
            await matcher.assign(plain.name, user_id)
            for line in moving:
                sheet.remove(line)
                await matcher.give(line, user_id)
            if player:
                sheet.names_to_show[user_id] = player.name, player.is_current
            after = [line.user_id for line in await matcher.lines_of(plain.name)]
        clashing = after.count(NOBODY) if player else 0
        return Assigned(plain, user_id, after.count(user_id), clashing, len(lines) - len(after))
