"""Takes a server's own pack: reads the file, shows what it found, and keeps it once that is confirmed."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from operator import attrgetter
from typing import NamedTuple

from cachetools import TTLCache

from bot import clock
from bot.caller import Caller
from bot.client import Guildle
from bot.turns import Turns
from bot.ui.message import Message
from bot.ui.notices import Notice, Refused
from bot.ui.text.catalogue import Plural, Text
from bot.ui.text.viewer import Viewer
from bot.ui.word_files import fault_text
from cogs.packs import messages
from cogs.packs.draft import Draft
from cogs.packs.reading import Files, Found, about_guesses, read_files
from engine.ids import EventId, UserId
from engine.language import Language
from engine.packs import MAX_NAME_LENGTH, pack_name
from engine.scope import Scope
from engine.settings import MAX_PACKS, ScopeSettings
from engine.word_file import (
    MAX_BYTES,
    WordFileError,
    check_size,
)

_NAME = re.compile(rf"\w[\w '&+.-]{{0,{MAX_NAME_LENGTH - 1}}}")
_WAITING_BYTES, _WAITING_BYTES_PER_USER, _WAITING_SECONDS = 10 * MAX_BYTES, 2 * MAX_BYTES, 15 * 60
_BYTES_PER_UPLOAD = 1000  # in memory, beside its files and words
_FORGOTTEN = Text("I no longer have that file. Upload it again with `/packs add`.")

Download = Callable[[], Awaitable[bytes]]
_Key = tuple[Scope, EventId]


class _Upload(NamedTuple):
    owner_id: UserId
    name: str
    files: Files
    drafts: dict[int | None, Draft]  # the one that was last previewed, by the column chosen

    @property
    def size(self) -> int:
        files = len(self.files.words) + len(self.files.guesses or b"")
        return _BYTES_PER_UPLOAD + files + sum(draft.size for draft in self.drafts.values())


class _Reading(NamedTuple):
    upload: _Upload  # as it is to wait for the moderator's next press
    message: Message


class Uploads:
    def __init__(self, bot: Guildle) -> None:
        self._bot = bot
        self._worker = ThreadPoolExecutor(1, "uploads")
        self._turns = Turns(Text("I am still reading your last file. Wait for it, then try again."))
        # Files that await their moderator's word. They are never stored, so a restart forgets them.
        self._waiting: TTLCache[_Key, _Upload, int] = TTLCache(
            _WAITING_BYTES, _WAITING_SECONDS, clock.now, getsizeof=attrgetter("size")
        )

    def check(self, settings: ScopeSettings, typed_name: str, size: int = 0, guesses_size: int = 0) -> str:
        """Refuses what it can before the files are downloaded, and returns the pack's name."""
        name = pack_name(typed_name)
        if not _NAME.fullmatch(name):
            raise Refused(
                Text(
                    "A pack's name has up to {most} letters, digits, spaces and dashes.", most=MAX_NAME_LENGTH
                )
            )
        if name in self._bot.shelf.names(settings):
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
        if cause := _too_large(size):
            raise Refused(cause)
        if cause := _too_large(guesses_size):
            raise Refused(about_guesses(cause))
        return name

    async def receive(
        self,
        caller: Caller,
        name: str,
        language: Language,
        words: Download,
        guesses: Download | None,
        viewer: Viewer,
    ) -> Message:
        async with self._turns.take(caller.user_id):
            files = Files(await words(), await guesses() if guesses else None, language)
            upload = _Upload(caller.user_id, name, files, {})
            return await self._preview(caller.scope, caller.event_id, upload, None, viewer)

    async def choose_column(self, caller: Caller, upload_id: EventId, column: int, viewer: Viewer) -> Message:
        async with self._turns.take(caller.user_id):
            return await self._preview(caller.scope, upload_id, self._find(caller, upload_id), column, viewer)

    async def keep(
        self, caller: Caller, upload_id: EventId, column: int | None, *, every_length: bool
    ) -> Notice:
        upload = self._find(caller, upload_id)
        if column not in upload.drafts:
            raise Refused(_FORGOTTEN)
        draft, length = upload.drafts[column], self._bot.words.rules.length
        if not every_length and len(draft.pack.sizes) > 1:
            draft = await asyncio.get_running_loop().run_in_executor(self._worker, draft.only, length)
        async with self._bot.settings.editing(caller.scope) as edit:
            self.check(edit.settings, upload.name)  # another may have been kept meanwhile
            self._bot.shelf.add(edit, draft.pack, draft.guesses)
        self._waiting.pop((caller.scope, upload_id), None)
        return messages.added(draft.pack, length)

    async def _preview(
        self, scope: Scope, upload_id: EventId, upload: _Upload, column: int | None, viewer: Viewer
    ) -> Message:
        """What the file gives or, if that is in doubt, the question which column holds its words."""
        loop = asyncio.get_running_loop()
        reading = await loop.run_in_executor(self._worker, self._read, upload_id, upload, column, viewer)
        if isinstance(reading, Text):
            raise Refused(reading)
        self._hold((scope, upload_id), reading.upload)
        return reading.message

    def _hold(self, key: _Key, upload: _Upload) -> None:
        """A moderator's oldest make way, so that they cannot crowd out the uploads of others."""
        self._waiting.pop(key, None)
        own = [(held, one.size) for held, one in self._waiting.items() if one.owner_id == upload.owner_id]
        room = _WAITING_BYTES_PER_USER - upload.size
        for held, size in reversed(own):
            room -= size
            if room < 0:
                self._waiting.pop(held, None)
        self._waiting[key] = upload

    def _find(self, caller: Caller, upload_id: EventId) -> _Upload:
        upload = self._waiting.get((caller.scope, upload_id))
        if upload is None:
            raise Refused(_FORGOTTEN)
        return upload

    def _read(
        self, upload_id: EventId, upload: _Upload, column: int | None, viewer: Viewer
    ) -> _Reading | Text:
        match read_files(upload.name, upload.files, self._bot.words.rules, column):
            case Text() as refusal:
                return refusal
            case Found(offer, draft):
                # After a question, another column's button may have been pressed too.
                files = upload.files._replace(words=b"", guesses=None) if column is None else upload.files
                message = messages.preview(upload_id, draft, offer, column, viewer)
                return _Reading(upload._replace(files=files, drafts={column: draft}), message)
            case columns:
                return _Reading(upload, messages.column_question(upload_id, columns, viewer))


def _too_large(size: int) -> Text | None:
    try:
        check_size(size)
    except WordFileError as error:
        return fault_text(error)
    return None
