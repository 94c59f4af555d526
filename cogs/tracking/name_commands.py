"""/moderate names, with which a moderator says whose each of the recaps' plain names is."""

import discord
from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import Choices, ModeratorCog, handles, suggest
from bot.delivery import events, permissions
from bot.delivery.events import caller_of
from bot.delivery.replies import defer, respond, update
from bot.ui.message import Message
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text, translatable
from cogs.tracking import names_screen
from cogs.tracking.matching import give_lines
from cogs.tracking.names_screen import ASSIGN_NAME, SKIP_TO_NAME, UNASSIGN_NAME, PlainName
from cogs.tracking.posts import Person, chosen_person
from cogs.tracking.store import ReportStore
from db.tracking import exclusions, names, tracked
from engine.scope import Scope
from engine.tracking.reports import NOBODY


class NameCommands(ModeratorCog):
    group = "moderate"

    def __init__(self, bot: Guildle, store: ReportStore) -> None:
        super().__init__(bot)
        self._store, self._database = store, bot.database

    @app_commands.command(
        name="names", description=translatable("Match the names in the Wordle activity's recaps to members")
    )
    @app_commands.describe(
        name=translatable("A name from a recap (default: go through the unmatched names)"),
        player=translatable("The player with that name. For someone who has left, paste their user ID"),
    )
    async def open_names(
        self, interaction: Interaction, name: str | None = None, player: discord.User | None = None
    ) -> None:
        if player and not name:
            raise Refused(Text("Choose the `name` to give to that player."))
        await defer(interaction)
        found = await self._find(interaction, name) if name else None
        if found and player:
            await respond(interaction, await self._assign(interaction, found, chosen_person(player)))
        else:
            await respond(interaction, await self._screen(interaction, found))

    @open_names.autocomplete("name")
    async def suggest_names(self, interaction: Interaction, typed: str) -> Choices:
        if not permissions.is_moderator(interaction):
            return []
        return suggest((plain.name for plain in await self._names(caller_of(interaction).scope)), typed)

    @handles(SKIP_TO_NAME)
    async def show_name(self, interaction: Interaction, digest: int) -> None:
        await update(interaction, await self._screen(interaction, await self._find(interaction, digest)))

    @handles(ASSIGN_NAME)
    async def assign_name(self, interaction: Interaction, digest: int) -> None:
        assert interaction.guild
        await interaction.response.defer()
        await self.bot.budget.take()
        player = chosen_person(
            await interaction.guild.fetch_member(int(events.chosen_values(interaction)[0]))
        )
        await update(
            interaction, await self._assign(interaction, await self._find(interaction, digest), player)
        )

    @handles(UNASSIGN_NAME)
    async def unassign_name(self, interaction: Interaction, digest: int) -> None:
        await interaction.response.defer()
        await update(
            interaction, await self._assign(interaction, await self._find(interaction, digest), None)
        )

    async def _names(self, scope: Scope) -> list[PlainName]:
        """Returns the names in stored recaps, those with the most results waiting first."""
        found: dict[str, PlainName] = {}
        for use in sorted(await tracked.name_uses(self._database, scope), key=lambda use: use.last_puzzle):
            plain = found.get(use.name, PlainName(use.name, names.digest_of(scope, use.name)))
            plain = plain._replace(owner=use.user_id) if use.user_id else plain._replace(waiting=use.lines)
            found[use.name] = plain._replace(last_puzzle=use.last_puzzle)
        return sorted(found.values(), key=lambda plain: (-plain.waiting, plain.name))

    async def _find(self, interaction: Interaction, wanted: str | int) -> PlainName:
        """Finds a name by its digest, or as it is typed with or without its @."""
        scope, bare = caller_of(interaction).scope, str(wanted).removeprefix("@")
        stored = await self._names(scope)
        for spelling in (wanted, bare):
            if found := next((plain for plain in stored if spelling in (plain.name, plain.digest)), None):
                return found
        users = await names.users_of(self._database, scope, bare)
        if users.assignee or users.known:  # its lines were dropped as an excluded player's, perhaps wrongly
            return PlainName(bare, names.digest_of(scope, bare))
        raise Refused(
            Text("I have not seen that name in a recap. `/moderate names` shows the unmatched ones.")
        )

    async def _screen(self, interaction: Interaction, name: PlainName | None) -> Message:
        """Shows the given name, or else the first that waits."""
        scope, viewer = caller_of(interaction).scope, await self.viewer(interaction)
        waiting = [plain for plain in await self._names(scope) if plain.waiting]
        name = name or next(iter(waiting), None)
        if name is None or not (name.waiting or name.owner):
            return names_screen.none_waiting(viewer)
        seen = (await names.users_of(self._database, scope, name.name)).seen
        shown = [one for one in seen if not (await exclusions.load(self._database, one, scope)).cleared_at]
        return names_screen.about(name, shown, waiting, viewer)

    async def _assign(self, interaction: Interaction, name: PlainName, player: Person | None) -> Message:
        """Gives a name to a player, or to nobody, and shows what was done above the next name that waits.

        A player gets the results that wait or, if none do, those of the name's last owner.
        """
        scope, user_id = caller_of(interaction).scope, player.user_id if player else NOBODY
        following = names_screen.after(name, [plain for plain in await self._names(scope) if plain.waiting])
        taken_from = NOBODY if player and name.waiting else name.owner
        async with self._store.editing(scope) as edit:
            edit.changes.add(*names.assign(scope, name.name, user_id))
            edit.people = {user_id: player} if player else {}
            lines = await tracked.with_name(self._database, scope, name.name)
            owners = {line: user_id for line in lines if line.user_id == taken_from}
            kept = await give_lines(edit, owners)
        given = sum(line.user_id == user_id for line in kept)
        done = names_screen.Assigned(name, user_id, given, len(kept) - given, len(owners) - len(kept))
        rest = await self._screen(interaction, following) if following else None
        return names_screen.assigned(done, rest, await self.viewer(interaction))
