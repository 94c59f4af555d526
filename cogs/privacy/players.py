"""Gives a player their data, and erases it. Each keeper sees to its own."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.caller import Caller
from bot.client import Guildle
from bot.locks import Locks
from bot.turns import Turns
from bot.ui.actions import Action
from bot.ui.files import STILL_EXPORTING, json_of
from bot.ui.message import File
from bot.ui.notices import Notice, Refused, confirmation
from bot.ui.text.catalogue import Text
from db.changes import Changes
from db.games import own_games
from db.timers import timers
from engine.ids import UserId

ERASE = Action("erase")
ERASURE_TIMER = "erasure"
_GAMES_IN_A_SMALL_EXPORT = 1000  # which never waits behind a large one

ASK_TO_ERASE = confirmation(
    Text("Erase your games, streaks, names and preferences in **every** server? It cannot be undone."),
    Text("Erase"),
    ERASE.on(),
)
EXPORTED = Notice(
    Text("Your data, from every server. Times are Unix seconds, and open games have no answer.")
)


class PlayerPrivacy:
    def __init__(self, bot: Guildle) -> None:
        self._games, self._database, self._timers = bot.games, bot.database, bot.timers
        self._bot = bot
        self._small_exports, self._large_exports = Turns(STILL_EXPORTING, at_once=2), Turns(STILL_EXPORTING)
        self._erasing = Locks()
        bot.database.on_player_changed = self._forget
        bot.timers.handle(ERASURE_TIMER, self._finish_erasing)

    @asynccontextmanager
    async def export(self, user_id: UserId) -> AsyncIterator[File]:
        """Send the file inside the block. The next waits until then, so that files do not pile up."""
        is_large = await own_games.has_played_over(self._database, user_id, _GAMES_IN_A_SMALL_EXPORT)
        async with (self._large_exports if is_large else self._small_exports).take(user_id):
            sections: dict[str, object] = {"user": str(user_id)}
            for keeper in reversed(self._bot.keepers):  # their games come first
                sections |= await keeper.export_player(user_id)
            yield await json_of("guildle-data.json", sections)

    async def erase(self, caller: Caller) -> Notice:
        """It takes many writes, so a timer sees to the rest if the bot stops among them."""
        user_id, erasing = caller.user_id, self._erasing.of(caller.user_id)
        if erasing.locked():
            raise Refused(Text("Your data is being erased already."))
        async with erasing:
            promise = Changes()
            self._timers.schedule(promise, ERASURE_TIMER, user_id, caller.scope, caller.now)
            await promise.commit(self._database)
            await self._erase(user_id, caller.now)
        await self._database.scrub()
        return Notice(
            Text(
                "Your data is erased. A mark stays so that no import brings it back, "
                "and one for each open word that you have had, until it closes."
            )
        )

    async def _finish_erasing(self, user_id: UserId, now: int) -> None:
        async with self._erasing.of(user_id):
            if user_id not in await timers.keys_of(self._database, ERASURE_TIMER):
                return
            await self._erase(user_id, now)
        await self._database.scrub()

    async def _erase(self, user_id: UserId, now: int) -> None:
        for keeper in self._bot.keepers:
            await keeper.erase_history(user_id, now)
        changes = Changes(timers.cancel(ERASURE_TIMER, user_id))
        async with self._games.holding_player(user_id):
            for keeper in self._bot.keepers:
                await keeper.erase_player(changes, user_id, now)
            changes.add(*self._database.announce_player(user_id))
            await changes.commit(self._database)
            self._forget(user_id)

    def _forget(self, user_id: UserId | None) -> None:
        for keeper in self._bot.keepers:
            keeper.forget_player(user_id)
