"""Tells who has certainly never played in a scope, so that their chat costs no query."""

from db import players
from db.database import Database
from engine.ids import UserId
from engine.scope import Scope

_BYTES = 2**17  # with 100,000 players, one stranger in ten is mistaken for one of them


class KnownPlayers:
    """A bit for each player, which others may share. A mistake costs one needless look at their games."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._bits = bytearray(_BYTES)
        self._has_all = False

    def add(self, scope: Scope, user_id: UserId) -> None:
        byte, bit = _place_of(scope, user_id)
        self._bits[byte] |= 1 << bit

    def is_stranger(self, scope: Scope, user_id: UserId) -> bool:
        byte, bit = _place_of(scope, user_id)
        return self._has_all and not self._bits[byte] & 1 << bit

    async def read_stored(self) -> None:
        """Until it has, nobody is taken for a stranger."""
        if not self._has_all:
            async for batch in players.everyone(self._database):
                for scope, user_id in batch:
                    self.add(scope, user_id)
            self._has_all = True


def _place_of(scope: Scope, user_id: UserId) -> tuple[int, int]:
    return divmod(hash((scope.owner_id, user_id)) % (8 * _BYTES), 8)
