"""/moderate export, and the results' part in exporting and erasing a player's data."""

import asyncio
from collections.abc import Container

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import ModeratorCog
from bot.delivery.events import caller_of
from bot.delivery.replies import defer, respond
from bot.job_queue import JobQueue
from bot.state.keeper import DataKeeper
from bot.ui.files import STILL_EXPORTING, as_text, spreadsheet_of, within
from bot.ui.message import Message
from bot.ui.text.catalogue import translatable
from db.changes import Changes
from db.games import players
from db.results import results
from db.results.results import ExportedResult
from engine.ids import UserId
from engine.scope import Scope

_COLUMNS = ("user", "name", "season", "day", "game", "pack", "hard", "ranked", "won", "guesses", "word")


class ResultsExport(ModeratorCog, DataKeeper):
    group = "moderate"

    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self._exports = JobQueue(STILL_EXPORTING)

    @app_commands.command(description=translatable("Download this server's results as a CSV file"))
    async def export(self, interaction: Interaction) -> None:
        await defer(interaction)
        caller, viewer = caller_of(interaction), await self.viewer(interaction)
        blocked = (await self.settings_of(interaction)).blocked
        async with self._exports.turn(caller.user_id):  # until it is sent, so that files do not pile up
            batches = (
                [_cells(result, blocked) for result in batch]
                async for batch in results.export_scope(self.bot.database, caller.scope, caller.now)
            )
            file = await spreadsheet_of("guildle-results.csv", _COLUMNS, batches)
            file = await asyncio.to_thread(within, interaction.filesize_limit, file)
            text = viewer.say("This server's results, from every season.")
            await respond(interaction, Message(text, private=True, file=file))

    async def export_player(self, user_id: UserId) -> dict[str, object]:
        return {"results": results.export_player(self.bot.database, user_id)}

    async def erase_history(self, user_id: UserId, now: int) -> None:
        for scope in await players.scopes_of(self.bot.database, user_id):
            await results.remove_in_batches(self.bot.database, scope, user_id)

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        for scope in await players.scopes_of(self.bot.database, user_id):
            await self.bot.results.clear(changes, scope, user_id)

    async def remove_results(self, changes: Changes, scope: Scope, user_id: UserId, now: int) -> None:
        await self.bot.results.clear(changes, scope, user_id)

    async def erase_server(self, scope: Scope) -> None:
        await results.erase_scope(self.bot.database, scope)


def _cells(result: ExportedResult, blocked: Container[str]) -> tuple[object, ...]:
    return (
        f"<@{result.user_id}>",  # as a number, it would lose its last digits
        as_text(result.name),
        result.season,
        result.day,
        result.ladder,
        as_text(result.pack),
        *("yes" if flag else "no" for flag in (result.hard, result.ranked, result.won)),
        result.guesses if result.won else "",
        as_text(" ".join(word for word in result.answers.split() if word not in blocked)),
    )
