"""Gives a player their data, and erases it. Each keeper sees to its own."""

from collections.abc import Sequence

from bot.play.core import Core
from bot.render.actions import Action
from bot.render.files import json_of
from bot.render.message import File
from bot.render.notices import Notice, confirmation
from bot.state.keeper import DataKeeper
from bot.text.catalogue import Text
from db.changes import Changes
from engine.ids import UserId

ERASE = Action("erase")

ASK_TO_ERASE = confirmation(
    Text("Erase your games, streaks, names and preferences in **every** server? It cannot be undone."),
    Text("Erase"),
    ERASE.on(),
)
EXPORTED = Notice(
    Text("Your data, from every server. Times are Unix seconds, and open games have no answer.")
)


class PlayerPrivacy:
    def __init__(self, core: Core, keepers: Sequence[DataKeeper]) -> None:
        self._games, self._database, self._keepers = core.games, core.database, keepers
        core.database.on_player_changed = self._forget

    async def export(self, user_id: UserId) -> File:
        sections: dict[str, object] = {"user": str(user_id)}
        for keeper in reversed(self._keepers):  # the core's come first
            sections |= await keeper.export_player(user_id)
        return await json_of("guildle-data.json", sections)

    async def erase(self, user_id: UserId, now: int) -> Notice:
        for keeper in self._keepers:
            await keeper.erase_history(user_id, now)
        changes = Changes()
        async with self._games.holding_player(user_id):
            for keeper in self._keepers:
                await keeper.erase_player(changes, user_id, now)
            changes.add(*self._database.announce_player(user_id))
            await changes.commit(self._database)
            self._forget(user_id)
        await self._database.scrub()
        return Notice(
            Text("Your data is erased. For each open word that you have had, a mark stays until it closes.")
        )

    def _forget(self, user_id: UserId | None) -> None:
        for keeper in self._keepers:
            keeper.forget_player(user_id)
