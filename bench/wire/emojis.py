"""The application's emojis, which outlast a bot's restarts, and how the tiles among them read."""

import asyncio
import contextlib
import re
import string
import time
from collections.abc import Iterator

from bench.wire import payloads as p
from bench.wire.payloads import Json
from bot.delivery.tile_uploads import emoji_name
from bot.ui.pictures.design import Look, Tile, design_fingerprint

_MOST_EMOJIS = 2000
_NAME = re.compile(r"\w{2,32}", re.ASCII)
_SQUARES = {
    Look.PLACED: "🟩",
    Look.MISPLACED: "🟨",
    Look.ABSENT: "⬜",
    Look.PLACED_ORANGE: "🟧",
    Look.MISPLACED_BLUE: "🟦",
    Look.EMPTY: "🔲",
}
_TILE = re.compile(rf"<:([a-z]|square)_({'|'.join(Look)}):\d+>")
_TILES = re.compile(f"(?:{_TILE.pattern})+")


def tile_names() -> list[str]:
    """What a bot that plays in English leaves behind once it has uploaded everything."""
    tiles = [Tile(letter, look) for letter in string.ascii_uppercase for look in Look if look != Look.EMPTY]
    tiles += [Tile("", look) for look in _SQUARES]
    return [f"guildle_design_{design_fingerprint()}", *map(emoji_name, tiles)]


def has_tiles(text: str) -> bool:
    return bool(_TILE.search(text))


def without_tiles(text: str) -> str:
    """A row of tiles becomes squares and a word, as on a plain board. Keys become their letters."""
    return _TILES.sub(_spelled_out, text)


def _spelled_out(run: re.Match[str]) -> str:
    tiles = _TILE.findall(run[0])
    word = "".join(letter for letter, _ in tiles if letter != "square").upper()
    if any(look == Look.UNTRIED for _, look in tiles):
        return f"`{word}`"
    squares = "".join(_SQUARES[look] for _, look in tiles)
    return f"{squares} `{word}`" if word else squares


class UploadLimit:
    """Allows so many uploads a minute. `haste` shortens the minute, as WIRE_HASTE does a bot's."""

    def __init__(self, per_minute: int, *, haste: float = 1) -> None:
        self._limit, self._haste = per_minute, haste
        self._ends_at, self._used = 0.0, 0
        self.windows = 0

    def spend(self) -> tuple[float, dict[str, str]]:
        """Counts an upload. Returns the wait due, and the headers."""
        now = time.monotonic() * self._haste
        if now >= self._ends_at:
            self._ends_at, self._used, self.windows = now + 60, 0, self.windows + 1
        self._used += 1
        left = self._ends_at - now
        headers = {
            "X-RateLimit-Limit": str(self._limit),
            "X-RateLimit-Remaining": str(max(0, self._limit - self._used)),
            "X-RateLimit-Reset-After": f"{left + 0.1:.3f}",
            "X-RateLimit-Bucket": "emojis",
        }
        return (left if self._used > self._limit else 0), headers


class Emojis:
    def __init__(self, names: list[str]) -> None:
        self.by_name = {name: _emoji(name) for name in names}
        self.refuses = False  # whether uploads are turned away
        self.listings = 0
        self.is_holding = False
        self._most_answered = _MOST_EMOJIS
        self._released = asyncio.Event()

    @contextlib.contextmanager
    def holding(self, *, after: int) -> Iterator[None]:
        """Once there are `after` emojis, the next is stored but not answered until the block ends."""
        self._most_answered, self._released = after, asyncio.Event()
        try:
            yield
        finally:
            self._most_answered, self.is_holding = _MOST_EMOJIS, False
            self._released.set()

    def listing(self) -> Json:
        self.listings += 1
        return {"items": list(self.by_name.values())}

    def broken_limit(self, name: str) -> str | None:
        if name in self.by_name or not _NAME.fullmatch(name):
            return f"an emoji's name is taken or malformed: {name}"
        return "over 2,000 emojis" if len(self.by_name) == _MOST_EMOJIS else None

    async def add(self, name: str) -> Json:
        emoji = self.by_name[name] = _emoji(name)
        if len(self.by_name) > self._most_answered:
            self.is_holding = True
            await self._released.wait()
        return emoji

    def remove(self, emoji_id: str) -> bool:
        """Removes an emoji, and returns whether there was one."""
        names = [name for name, emoji in self.by_name.items() if emoji["id"] == emoji_id]
        return any(self.by_name.pop(name) for name in names)


def _emoji(name: str) -> Json:
    return {
        "id": str(p.snowflake()),
        "name": name,
        "roles": [],
        "user": p.BOT,
        "require_colons": True,
        "managed": False,
        "animated": False,
        "available": True,
    }
