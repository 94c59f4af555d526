"""Erases a server 30 days after it removes the bot."""

import logging
from collections.abc import Iterable, Sequence

from bot.play.core import Core
from bot.state.keeper import DataKeeper
from db import servers, timers
from db.changes import Changes
from engine.ids import ServerId
from engine.scope import Scope

log = logging.getLogger(__name__)

TIMER = "departure"
KEPT_SECONDS = 30 * 24 * 3600


class Departures:
    def __init__(self, core: Core, keepers: Sequence[DataKeeper]) -> None:
        self._core, self._database, self._keepers = core, core.database, keepers
        core.timers.handle(TIMER, self._erase)
        core.timers.every_hour(self._catch_up)

    async def note_present(self, server_ids: Iterable[ServerId]) -> None:
        changes = Changes()
        for server_id in server_ids:
            changes.add(servers.add(Scope.of_server(server_id)), timers.cancel(TIMER, server_id))
        await changes.commit(self._database)

    async def note_departed(self, server_ids: Iterable[ServerId], now: int) -> None:
        changes = Changes()
        for server_id in server_ids:
            self._core.timers.schedule(
                changes, TIMER, server_id, Scope.of_server(server_id), now + KEPT_SECONDS
            )
        await changes.commit(self._database)

    async def _catch_up(self, now: int) -> None:
        """On the servers that added or removed the bot while it was down."""
        thought_present = await servers.known(self._database) - await timers.keys_of(self._database, TIMER)
        present = self._core.directory.server_ids()
        await self.note_present(present - thought_present)
        await self.note_departed(thought_present - present, now)

    async def _erase(self, server_id: ServerId, now: int) -> None:
        if self._core.directory.has_server(server_id):  # it came back while the bot was down
            return
        for keeper in self._keepers:
            await keeper.erase_server(Scope.of_server(server_id))
        await self._database.scrub()
        log.info("Erased the data of server %d, 30 days after it removed the bot", server_id)
