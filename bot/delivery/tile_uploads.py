"""Uploads the letter tiles as the app's emojis, in the background. Play never waits for them."""

import asyncio
import logging
import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

import discord

from bot import clock
from bot.delivery.outcome import FAILURES
from bot.ui.pictures import draw_in_thread
from bot.ui.pictures.design import Look, Tile, design_fingerprint, mark_looks
from bot.ui.pictures.tiles import draw_tile
from bot.ui.text.tiles import EMPTY, TILE_LETTERS, UNTRIED, TileSet, fit_tiles
from engine.preferences import Style

if TYPE_CHECKING:
    from bot.client import Guildle

log = logging.getLogger(__name__)

_STYLES = (Style.STANDARD, Style.CONTRAST)
_SQUARE = ""  # the letter of a tile that has none
_STARTUP_SECONDS = 2
_AWAITED_SECONDS = 5 * 60  # for another process to upload them
_LONGEST_LETTER_NAME = 17  # with the longest look, it fills an emoji's 32 characters
# The stamp is an emoji that goes up before the tiles. Its name says which design they have.
_STAMP = re.compile("guildle_design_[0-9a-f]{8}")


class TileUploads:
    """Fills `tile_sets` with the letters whose tiles are uploaded, and uploads those that are wanted."""

    def __init__(
        self, client: "Guildle", alphabet: str, tile_sets: dict[Style, TileSet], *, may_upload: bool
    ) -> None:
        """Starts out wanting the usual `alphabet`, which only one of several processes `may_upload`."""
        self._client, self._usual = client, alphabet
        self._tile_sets, self._may_upload = tile_sets, may_upload
        self._wanted = set(alphabet)
        self._emojis: dict[str, discord.Emoji] = {}  # all of the app's, by name
        self.mend_soon: Callable[[], None] = lambda: None

    def want(self, alphabet: str) -> None:
        """Has an alphabet's tiles uploaded, since someone is playing in it."""
        if not self._wanted.issuperset(alphabet) and fit_tiles(alphabet):
            self._wanted.update(alphabet)
            if not self._has_all_wanted():
                self.mend_soon()

    async def find(self) -> None:
        """Looks briefly for tiles as the bot starts, so that overdue posts and the first boards have them."""

        async def fetch() -> None:
            with suppress(*FAILURES):  # `mend` tries again, and logs what is wrong
                await self._fetch()

        await asyncio.wait([asyncio.create_task(fetch())], timeout=_STARTUP_SECONDS)

    async def mend(self, now: int) -> int:
        """Uploads the wanted tiles that are missing, and returns when to look again."""
        try:
            await self._fetch()
            if not (self._has_all_wanted() or self._awaits_another_process()):
                await self._upload_missing()
        except FAILURES as error:
            log.warning("Boards have plain squares for now, since Discord did not take the tiles: %s", error)
        return now + _AWAITED_SECONDS if self._awaits_another_process() else clock.next_hour(now)

    def _has_all_wanted(self) -> bool:
        letters = "".join(self._wanted)
        return all(style in self._tile_sets and self._tile_sets[style].has(letters) for style in _STYLES)

    def _awaits_another_process(self) -> bool:
        return not self._may_upload and len(self._tile_sets) < len(_STYLES)

    async def _fetch(self) -> None:
        await self._client.budget.take()
        self._emojis = {emoji.name: emoji for emoji in await self._client.fetch_application_emojis()}
        self._publish()

    async def _upload_missing(self) -> None:
        if _stamp_name() not in self._emojis:
            await self._delete_old_design()
            await self._upload(_stamp_name(), Tile(_SQUARE, Look.PLACED))
        for style in _STYLES:
            for tile in _tiles([_SQUARE, *sorted(self._wanted)], style).values():
                if emoji_name(tile) not in self._emojis:
                    await self._upload(emoji_name(tile), tile)
            self._publish()
        log.info("The letter tiles are uploaded")

    async def _delete_old_design(self) -> None:
        """Deletes Guildle's own emojis: those that have a tile's name, and went up after a stamp."""
        every_tile = [tile for style in _STYLES for tile in _tiles([_SQUARE, *TILE_LETTERS], style).values()]
        tile_names = set(map(emoji_name, every_tile))
        for stamp in [emoji for name, emoji in self._emojis.items() if _STAMP.fullmatch(name)]:
            tiles = [one for name, one in self._emojis.items() if name in tile_names and one.id > stamp.id]
            for emoji in [*tiles, stamp]:  # the stamp goes last, so that a restart can finish this
                await self._client.budget.take()
                await emoji.delete()
                del self._emojis[emoji.name]

    async def _upload(self, name: str, tile: Tile) -> None:
        image = await draw_in_thread(draw_tile, tile)
        await self._client.budget.take()
        self._emojis[name] = await self._client.create_application_emoji(name=name, image=image)

    def _publish(self) -> None:
        """Gives each style its whole letters, once they include the usual alphabet."""
        for style in _STYLES:
            letters = [letter for letter in (_SQUARE, *TILE_LETTERS) if self._is_whole(letter, style)]
            if _stamp_name() in self._emojis and {_SQUARE, *self._usual}.issubset(letters):
                tiles = _tiles(letters, style)
                emojis = {key: str(self._emojis[emoji_name(tile)]) for key, tile in tiles.items()}
                self._tile_sets[style] = TileSet("".join(letters), emojis)
            else:
                self._tile_sets.pop(style, None)

    def _is_whole(self, letter: str, style: Style) -> bool:
        return all(emoji_name(tile) in self._emojis for tile in _tiles([letter], style).values())


def _tiles(letters: Iterable[str], style: Style) -> dict[tuple[str, str], Tile]:
    """Returns the letters' tiles in a style, by letter and mark."""
    scored = mark_looks(high_contrast=style is Style.CONTRAST)
    tiles = {}
    for letter in letters:
        unscored = {EMPTY: Look.EMPTY} if letter == _SQUARE else {UNTRIED: Look.UNTRIED}
        for mark, look in (scored | unscored).items():
            tiles[letter, mark] = Tile(letter, look)
    return tiles


@cache
def emoji_name(tile: Tile) -> str:
    """Returns a name that a screen reader can say, such as "a placed" or "n with tilde absent"."""
    letter = tile.letter or "square"
    if not letter.isascii():
        script, _, spelled = unicodedata.name(letter).replace(" LETTER", "").partition(" CAPITAL ")
        letter = f"{spelled} {script[:2]}" if len(spelled) == 1 else spelled  # Cyrillic A is not Latin A
    return f"{re.sub('[^a-z]+', '_', letter.lower())[:_LONGEST_LETTER_NAME]}_{tile.look}"


def _stamp_name() -> str:
    return f"guildle_design_{design_fingerprint()}"
