"""Takes a server's own pack: reads the file, shows what it found, and keeps it once that is confirmed."""

import asyncio
import re
from functools import partial
from typing import NamedTuple

from cachetools import TTLCache

from bot import clock
from bot.caller import Caller
from bot.features.packs import messages
from bot.play.core import Core
from bot.render.message import Message
from bot.render.notices import Notice, Refused
from bot.render.word_files import fault_text
from bot.text.catalogue import Plural, Text
from bot.text.viewer import Viewer
from engine.ids import EventId
from engine.packs import MAX_NAME_LENGTH, Pack, pack_name
from engine.scope import Scope
from engine.settings import MAX_PACK_WORDS, MAX_PACKS, ScopeSettings
from engine.word_file import MAX_BYTES, AmbiguousColumn, WordFile, WordFileError, check_size, read_word_file

_NAME = re.compile(rf"\w[\w '&+.-]{{0,{MAX_NAME_LENGTH - 1}}}")
_WAITING_BYTES, _WAITING_SECONDS = 10 * MAX_BYTES, 15 * 60


class _Upload(NamedTuple):
    name: str
    data: bytes


class Uploads:
    def __init__(self, core: Core) -> None:
        self._core = core
        # Files that await their moderator's word. They are never stored, so a restart forgets them.
        self._waiting: TTLCache[tuple[Scope, EventId], _Upload, int] = TTLCache(
            _WAITING_BYTES, _WAITING_SECONDS, clock.now, getsizeof=lambda upload: len(upload.data) + 1000
        )

    def check(self, settings: ScopeSettings, typed_name: str, size: int) -> str:
        """Refuses what it can before the file is downloaded, and returns the pack's name."""
        name = pack_name(typed_name)
        if not _NAME.fullmatch(name):
            raise Refused(
                Text(
                    "A pack's name has up to {most} letters, digits, spaces and dashes.", most=MAX_NAME_LENGTH
                )
            )
        if name in self._core.shelf.names(settings):
            raise Refused(
                Text(
                    "There is a pack called {pack} already. Choose another name, or `/packs remove` it.",
                    pack=name,
                )
            )
        if len(settings.own_packs) >= MAX_PACKS:
            raise Refused(
                Plural(
                    "A server can have {count} pack of its own. Remove one first.",
                    "A server can have {count} packs of its own. Remove one first.",
                    MAX_PACKS,
                )
            )
        try:
            check_size(size)
        except WordFileError as error:
            raise Refused(fault_text(error)) from None
        return name

    async def receive(self, caller: Caller, name: str, data: bytes, viewer: Viewer) -> Message:
        self._waiting[caller.scope, caller.event_id] = _Upload(name, data)
        return await self.preview(caller, caller.event_id, None, viewer)

    async def preview(
        self, caller: Caller, upload_id: EventId, column: int | None, viewer: Viewer
    ) -> Message:
        """What the file gives or, if that is in doubt, the question which column holds its words."""
        upload = self._find(caller, upload_id)
        try:
            found = await self._read(upload, column)
        except AmbiguousColumn as doubt:
            return messages.column_question(upload_id, doubt.columns, viewer)
        return messages.preview(upload_id, upload.name, found, column, viewer)

    async def keep(self, caller: Caller, upload_id: EventId, column: int | None) -> Notice:
        upload = self._find(caller, upload_id)
        pack = Pack(upload.name, (await self._read(upload, column)).words)
        async with self._core.settings.editing(caller.scope) as edit:
            self.check(edit.settings, upload.name, len(upload.data))  # another may have been kept meanwhile
            self._core.shelf.add(edit, pack)
        self._waiting.pop((caller.scope, upload_id), None)
        return messages.added(pack)

    def _find(self, caller: Caller, upload_id: EventId) -> _Upload:
        upload = self._waiting.get((caller.scope, upload_id))
        if upload is None:
            raise Refused(Text("I no longer have that file. Upload it again with `/packs add`."))
        return upload

    async def _read(self, upload: _Upload, column: int | None) -> WordFile:
        try:
            found = await asyncio.to_thread(
                partial(read_word_file, upload.data, self._core.words.rules, column=column)
            )
        except AmbiguousColumn:
            raise
        except WordFileError as error:
            raise Refused(fault_text(error)) from None
        if (size := len(found.words)) > MAX_PACK_WORDS:
            raise Refused(
                Plural(
                    "That file has {count} word, and a pack holds at most {most}.",
                    "That file has {count} words, and a pack holds at most {most}.",
                    size,
                    most=MAX_PACK_WORDS,
                )
            )
        return found
