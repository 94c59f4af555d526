"""/privacy tracking, and the exporting, erasing and expiring of what tracking stores."""

from functools import partial

from discord import app_commands

from bot import clock
from bot.client import Guildle, Interaction
from bot.cog import Cog, handles
from bot.state.keeper import DataKeeper
from bot.ui.actions import Action
from bot.ui.notices import Notice, Offer, confirmation
from bot.ui.text.catalogue import Text, translatable
from cogs.tracking.store import ReportStore
from db.changes import Changes
from db.games import players
from db.tracking import erasing, exclusions, names, tracked
from engine.ids import UserId
from engine.scope import Scope

OPT_OUT, OPT_IN = Action("optout"), Action("optin")

_ASK_TO_OPT_OUT = confirmation(
    Text(
        "Do you want me to stop counting your NYT Wordle results in **every** server? "
        "The ones that I have will be deleted for good. Your games with me stay."
    ),
    Text("Opt out"),
    OPT_OUT.on(),
)
_OPTED_OUT = Notice(
    Text("You have opted out. I do not keep or count your NYT Wordle results in any server."),
    (Offer(Text("Opt in"), OPT_IN.on()),),
)
_OPTED_IN = Notice(
    Text("Your NYT Wordle results count again when you post them. Puzzles from before you opted out do not.")
)


class TrackedData(Cog, DataKeeper):
    group = "privacy"

    def __init__(self, bot: Guildle, store: ReportStore) -> None:
        super().__init__(bot)
        self._store, self._database = store, bot.database

    async def cog_load(self) -> None:
        await super().cog_load()
        self.until_unloaded(
            self.bot.timers.every_hour(partial(tracked.expire, self._database)),
            self.bot.timers.handle(exclusions.OPT_OUT_TIMER, self._opt_out_after_restore),
        )

    @app_commands.command(description=translatable("Opt out of NYT Wordle tracking, or opt in again"))
    async def tracking(self, interaction: Interaction) -> None:
        exclusion = await exclusions.load(self._database, UserId(interaction.user.id))
        await self.tell(interaction, _OPTED_OUT if exclusion.opted_out else _ASK_TO_OPT_OUT)

    @handles(OPT_OUT)
    async def opt_out(self, interaction: Interaction) -> None:
        await interaction.response.defer()
        user_id = UserId(interaction.user.id)
        await self._clear_everywhere(Changes(exclusions.opt_out(user_id, clock.now())), user_id)
        await self._database.scrub()
        await self.tell_in_place(interaction, _OPTED_OUT)

    @handles(OPT_IN)
    async def opt_in(self, interaction: Interaction) -> None:
        await self._database.write(exclusions.opt_in(UserId(interaction.user.id)))
        await self.tell_in_place(interaction, _OPTED_IN)

    async def _opt_out_after_restore(self, user_id: UserId, now: int) -> None:
        await self._clear_everywhere(Changes(), user_id)
        await self._database.scrub()

    async def _clear_everywhere(self, changes: Changes, user_id: UserId) -> None:
        """Commits the changes together with the deletion of all of a player's tracked results."""
        played_in = [
            scope for scope in await players.scopes_of(self._database, user_id) if not scope.personal
        ]
        for scope in {*played_in, *await tracked.scopes_of(self._database, user_id)}:
            await self._store.clear(changes, scope, user_id)
        await changes.commit(self._database)
        if await tracked.scopes_of(self._database, user_id):  # a first result in some server came meanwhile
            await self._clear_everywhere(Changes(), user_id)

    async def export_player(self, user_id: UserId) -> dict[str, object]:
        return {
            "tracked_reports": tracked.export_player(self._database, user_id),
            "tracked_names": await names.export_player(self._database, user_id),
            "tracking_marks": await exclusions.export_player(self._database, user_id),
        }

    async def erase_history(self, user_id: UserId, now: int) -> None:
        await self._clear_everywhere(Changes(*exclusions.note_cleared(user_id, None, now)), user_id)

    async def remove_results(self, changes: Changes, scope: Scope, user_id: UserId, now: int) -> None:
        changes.add(*exclusions.note_cleared(user_id, scope, now))
        await self._store.clear(changes, scope, user_id)

    async def erase_server(self, scope: Scope) -> None:
        await erasing.erase_server(self._database, scope)
