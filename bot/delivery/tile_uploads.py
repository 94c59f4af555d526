"""Sees that the app's emojis hold the tiles of each alphabet that is played. Play never waits for it."""

import asyncio
import logging
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import cache

import discord

from bot import clock
from bot.delivery.budget import Priority, requests_at
from bot.delivery.requests import FAILURES
from bot.ui.pictures import draw_in_thread
from bot.ui.pictures.design import Look, Tile, design_fingerprint, mark_looks
from bot.ui.pictures.tiles import draw_tile
from bot.ui.text.tiles import EMPTY, UNTRIED, TileSet, fit_tiles
from engine.preferences import Style

log = logging.getLogger(__name__)

_STYLES = {Style.STANDARD: False, Style.CONTRAST: True}  # and whether each is high-contrast
_STARTUP_SECONDS = 2
_AWAITED_SECONDS = 5 * 60  # for another process to upload them
_LONGEST_LETTER_NAME = 17  # with the longest look, it fills an emoji's 32 characters
# One emoji's name says which design the others have, so that nothing has to be stored.
_STAMP = re.compile("guildle_design_[0-9a-f]{8}")
_TILE = re.compile(rf"\w+_({'|'.join(Look)})")


class TileUploads:
    def __init__(
        self,
        client: discord.Client,
        alphabet: str,
        tile_sets: dict[Style, TileSet],
        *,
        may_upload: bool,
    ) -> None:
        """It fills `tile_sets`. Of several processes only one may upload the usual `alphabet`."""
        self._client, self._usual = client, alphabet
        self._tile_sets, self._may_upload = tile_sets, may_upload
        self._wanted = [alphabet]
        self._uploaded: dict[str, str] = {}  # each emoji as a message writes it, by name
        self.mend_soon: Callable[[], None] = lambda: None

    def want(self, alphabet: str) -> None:
        """Someone is playing in that alphabet. Packs have any number of them, but few bring a new letter."""
        if set(alphabet).difference(*self._wanted) and fit_tiles(alphabet):
            self._wanted.append(alphabet)
            self._publish()
            if not self._has_all:
                self.mend_soon()

    @property
    def _has_all(self) -> bool:
        letters = "".join(self._wanted)
        return all(style in self._tile_sets and self._tile_sets[style].has(letters) for style in _STYLES)

    async def find(self) -> None:
        """As the bot starts, so that overdue posts and the first boards have the tiles that are there."""
        with suppress(*FAILURES):  # mending tries again, and says what is wrong
            await asyncio.wait_for(self._fetch(), _STARTUP_SECONDS)

    async def mend(self, now: int) -> int:
        """Returns when to look again."""
        try:
            emojis = await self._fetch()
            if not (self._has_all or self._awaits_another_process):
                with requests_at(Priority.SPARE):
                    await self._upload_missing(emojis)
        except FAILURES as error:
            log.warning("Boards have plain squares for now, since Discord did not take the tiles: %s", error)
            if isinstance(error, discord.RateLimited):
                return clock.now() + int(error.retry_after) + 1
        return now + _AWAITED_SECONDS if self._awaits_another_process else clock.next_hour(now)

    @property
    def _awaits_another_process(self) -> bool:
        return not self._may_upload and len(self._tile_sets) < len(_STYLES)

    async def _fetch(self) -> dict[str, discord.Emoji]:
        emojis = {emoji.name: emoji for emoji in await self._client.fetch_application_emojis()}
        self._uploaded = {name: str(emoji) for name, emoji in emojis.items()}
        self._publish()
        return emojis

    async def _upload_missing(self, emojis: dict[str, discord.Emoji]) -> None:
        if _stamp_name() not in emojis:
            stamp_last = sorted(emojis, key=lambda name: bool(_STAMP.fullmatch(name)))
            for name in stamp_last:
                if _TILE.fullmatch(name) or _STAMP.fullmatch(name):
                    await emojis[name].delete()
                    del self._uploaded[name]
            await self._upload(_stamp_name(), Tile("", Look.PLACED))
        for style in _STYLES:
            for alphabet in list(self._wanted):
                for tile in _tiles(alphabet, style).values():
                    if (name := emoji_name(tile)) not in self._uploaded:
                        await self._upload(name, tile)
                self._publish()
        log.info("The letter tiles are uploaded")

    async def _upload(self, name: str, tile: Tile) -> None:
        emoji = await self._client.create_application_emoji(
            name=name, image=await draw_in_thread(draw_tile, tile)
        )
        self._uploaded[name] = str(emoji)

    def _publish(self) -> None:
        """A style has all of an alphabet's tiles or none, so that no board is a mixture."""
        for style in _STYLES:
            found = {alphabet: self._emojis_of(alphabet, style) for alphabet in self._wanted}
            if _stamp_name() in self._uploaded and found[self._usual]:
                emojis = {key: emoji for own in found.values() for key, emoji in own.items()}
                self._tile_sets[style] = TileSet(
                    "".join(dict.fromkeys(letter for letter, _ in emojis)), emojis
                )
            else:
                self._tile_sets.pop(style, None)

    def _emojis_of(self, alphabet: str, style: Style) -> dict[tuple[str, str], str]:
        names = {key: emoji_name(tile) for key, tile in _tiles(alphabet, style).items()}
        is_whole = all(name in self._uploaded for name in names.values())
        return {key: self._uploaded[name] for key, name in names.items()} if is_whole else {}


def _tiles(alphabet: str, style: Style) -> dict[tuple[str, str], Tile]:
    marked = mark_looks(_STYLES[style])
    lettered = {**marked, UNTRIED: Look.UNTRIED}
    tiles = {(letter, mark): Tile(letter, look) for letter in alphabet for mark, look in lettered.items()}
    return tiles | {("", mark): Tile("", look) for mark, look in {**marked, EMPTY: Look.EMPTY}.items()}


@cache
def emoji_name(tile: Tile) -> str:
    """What a screen reader says, such as "a placed" or "n with tilde absent"."""
    letter = tile.letter or "square"
    if not letter.isascii():
        script, _, spelled = unicodedata.name(letter).replace(" LETTER", "").partition(" CAPITAL ")
        letter = f"{spelled} {script[:2]}" if len(spelled) == 1 else spelled  # Cyrillic A is not Latin A
    return f"{re.sub('[^a-z]+', '_', letter.lower())[:_LONGEST_LETTER_NAME]}_{tile.look}"


def _stamp_name() -> str:
    return f"guildle_design_{design_fingerprint()}"
