"""Each player's name and seats, and who is playing in which channel just now."""

from typing import NamedTuple

from cachetools import LRUCache

from bot import clock
from bot.games.known_players import KnownPlayers
from db.database import Database
from db.games import players, seats
from db.games.seats import Seat
from engine.ids import ChannelId, UserId
from engine.scope import Scope

IDLE_SECONDS = 30 * 60
_PLAYERS_IN_MEMORY = 2000


class RosterEntry(NamedTuple):
    name: str | None = None  # None for someone who has never played in the scope
    seats: tuple[Seat, ...] = ()  # the one that they last turned to comes first


_STRANGER = RosterEntry()


class Roster:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: LRUCache[tuple[Scope, UserId], RosterEntry] = LRUCache(_PLAYERS_IN_MEMORY)
        self._known = KnownPlayers(database)
        # When each player was last active in each channel. Every abandoned board is here for a while, so
        # the key is only a hash. A collision costs one needless look at a player's games.
        self._active_at: dict[int, int] = {}

    async def get(self, scope: Scope, user_id: UserId) -> RosterEntry:
        """Call it with the player's lock."""
        entry = self._cache.get((scope, user_id))
        if entry is None:
            entry = _STRANGER
            if player := await players.load(self._database, scope, user_id):
                held = await seats.of_player(self._database, scope, user_id, player.last_game_id)
                entry = RosterEntry(player.name, tuple(held))
            self._cache[scope, user_id] = entry
        return entry

    def put(self, scope: Scope, user_id: UserId, entry: RosterEntry) -> None:
        self._known.add(scope, user_id)
        self._cache[scope, user_id] = entry

    def drop(self, scope: Scope, user_id: UserId) -> None:
        """What is stored of them may have changed."""
        self._known.add(scope, user_id)
        self._cache.pop((scope, user_id), None)

    def forget(self, user_id: UserId | None) -> None:
        """Drops a player in every scope, or everyone."""
        for scope, cached_id in list(self._cache):
            if user_id in (cached_id, None):
                del self._cache[scope, cached_id]

    def is_active(self, user_id: UserId, channel_id: ChannelId) -> bool:
        """Whether they have an open game there that is not idle."""
        active_at = self._active_at.get(hash((user_id, channel_id)))
        return active_at is not None and abs(clock.now() - active_at) < IDLE_SECONDS

    def is_known_to_have_no_game(self, scope: Scope, user_id: UserId) -> bool:
        if self._known.is_stranger(scope, user_id):
            return True
        entry = self._cache.get((scope, user_id))
        return entry is not None and not entry.seats

    def note_active(self, user_id: UserId, channel_id: ChannelId, now: int) -> None:
        self._active_at[hash((user_id, channel_id))] = now

    def note_finished(self, user_id: UserId, channel_id: ChannelId) -> None:
        self._active_at.pop(hash((user_id, channel_id)), None)

    async def restore_active(self, now: int) -> None:
        for activity in await seats.active_since(self._database, now - IDLE_SECONDS):
            self.note_active(*activity)

    async def keep_up(self, now: int) -> None:
        """Learns who has played, the first time, and forgets who is idle."""
        await self._known.read_stored()
        self._active_at = {key: at for key, at in self._active_at.items() if abs(now - at) < IDLE_SECONDS}
