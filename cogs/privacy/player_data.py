"""/privacy export and /privacy erase. Each `DataKeeper` gives and erases its own part."""

import asyncio

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import Cog, handles
from bot.delivery.events import caller_of
from bot.delivery.replies import defer, respond
from bot.job_queue import JobQueue
from bot.locks import Locks
from bot.ui.actions import Action
from bot.ui.files import STILL_EXPORTING, json_of, within
from bot.ui.notices import Notice, confirmation
from bot.ui.text.catalogue import Text, translatable
from db.changes import Changes
from db.timers import timers
from db.tracking.exclusions import ERASURE_TIMER
from engine.ids import UserId

ERASE = Action("erase")

_ASK_TO_ERASE = confirmation(
    Text("Erase your games, streaks, names and preferences in **every** server? It cannot be undone."),
    Text("Erase"),
    ERASE.on(),
)
_EXPORTED = Notice(
    Text("Here is your data from every server. The answers to games that you are still playing are left out.")
)
_ERASED = Notice(
    Text(
        "Your data is erased. This is all that stays:\n"
        "- Your Discord ID, the time you erased, any opt-out and a scrambled form of your names, "
        "so that no import brings your results back.\n"
        "- Which current puzzles you have played, until they end.\n"
        "- Your co-op guesses and challenge words, without your name.\n"
        "- Wordle activity results that were never matched to you, for up to 30 days.\n"
        "- Messages in Discord, and the backups of whoever runs this bot."
    )
)


class Privacy(Cog):
    privacy = app_commands.Group(name="privacy", description=translatable("Your data"))

    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self._exports = JobQueue(STILL_EXPORTING, at_once=2)
        self._erasing = Locks()  # by player

    async def cog_load(self) -> None:
        await super().cog_load()
        self.until_unloaded(self.bot.timers.handle(ERASURE_TIMER, self._finish_erasing))
        self.bot.database.on_player_changed = self._forget

    async def cog_unload(self) -> None:
        self.bot.database.on_player_changed = lambda user_id: None
        await super().cog_unload()

    @privacy.command(description=translatable("Download what this bot stores about you"))
    async def export(self, interaction: Interaction) -> None:
        await defer(interaction)
        user_id, message = UserId(interaction.user.id), _EXPORTED.message(await self.viewer(interaction))
        # The turn lasts until the file is sent, so that files do not pile up in memory.
        async with self._exports.turn(user_id):
            sections: dict[str, object] = {"user": str(user_id)}
            for keeper in reversed(self.bot.keepers):  # their games come first
                sections |= await keeper.export_player(user_id)
            file = await json_of("guildle-data.json", sections)
            fitting = await asyncio.to_thread(within, interaction.filesize_limit, file)
            await respond(interaction, message._replace(file=fitting))

    @privacy.command(description=translatable("Erase what this bot stores about you, in every server"))
    async def erase(self, interaction: Interaction) -> None:
        await self.tell(interaction, _ASK_TO_ERASE)

    @handles(ERASE)
    async def confirm_erase(self, interaction: Interaction) -> None:
        """Erases the caller's data. That takes many writes, so a timer finishes it if the bot stops."""
        await interaction.response.defer()
        caller, changes = caller_of(interaction), Changes()
        self.bot.timers.schedule(changes, ERASURE_TIMER, caller.user_id, caller.scope, caller.now)
        async with self._erasing.of(caller.user_id):
            await changes.commit(self.bot.database)
            await self._erase(caller.user_id, caller.now)
        await self.tell_in_place(interaction, _ERASED)

    async def _finish_erasing(self, user_id: UserId, now: int) -> None:
        async with self._erasing.of(user_id):
            if await timers.due_at(self.bot.database, ERASURE_TIMER, user_id) is not None:
                await self._erase(user_id, now)

    async def _erase(self, user_id: UserId, now: int) -> None:
        bot = self.bot
        for keeper in bot.keepers:
            await keeper.erase_history(user_id, now)
        changes = Changes(timers.cancel(ERASURE_TIMER, user_id))
        async with bot.games.holding_player(user_id):
            for keeper in bot.keepers:
                await keeper.erase_player(changes, user_id, now)
            changes.add(*bot.database.announce_player(user_id))
            await changes.commit(bot.database)
            self._forget(user_id)
        await bot.database.scrub()

    def _forget(self, user_id: UserId | None) -> None:
        for keeper in self.bot.keepers:
            keeper.forget_player(user_id)
