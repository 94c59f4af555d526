"""Tells who has certainly never played in a scope, so that their chat costs no query."""

from db.database import Database
from db.games import players
from engine.ids import UserId
from engine.scope import Scope

_BYTES = 2**17  # with 100,000 keys, one other in ten is mistaken for one of them


class BitSet:
    """A set of a fixed size, with a bit for each key. Keys may share a bit, so only "not in" is certain."""

    def __init__(self) -> None:
        self._bits = bytearray(_BYTES)

    def add(self, key: tuple[int, ...]) -> None:
        byte, bit = _place_of(key)
        self._bits[byte] |= 1 << bit

    def __contains__(self, key: tuple[int, ...]) -> bool:
        byte, bit = _place_of(key)
        return bool(self._bits[byte] & 1 << bit)


class KnownPlayers:
    """A mistake costs one needless look at a stranger's games."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._players = BitSet()
        self._has_all = False

    def add(self, scope: Scope, user_id: UserId) -> None:
        self._players.add((scope.owner_id, user_id))

    def is_stranger(self, scope: Scope, user_id: UserId) -> bool:
        return self._has_all and (scope.owner_id, user_id) not in self._players

    async def read_stored(self) -> None:
        """Until it has, nobody is taken for a stranger."""
        if not self._has_all:
            async for batch in players.everyone(self._database):
                for scope, user_id in batch:
                    self.add(scope, user_id)
            self._has_all = True


def _place_of(key: tuple[int, ...]) -> tuple[int, int]:
    return divmod(hash(key) % (8 * _BYTES), 8)
