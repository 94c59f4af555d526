"""/packs, which adds, lists, shows and removes a server's own packs."""

import asyncio
import re
from typing import NamedTuple

import discord
from cachetools import TTLCache
from discord import app_commands

from bot import clock
from bot.client import Guildle, Interaction
from bot.cog import Choices, ModeratorCog, handles, language_choices, moderator_group, suggest
from bot.delivery.events import caller_of
from bot.delivery.replies import defer, respond, update
from bot.job_queue import JobQueue
from bot.ui.message import Message
from bot.ui.notices import Notice, Refused, confirmation
from bot.ui.text.catalogue import Plural, Text, translatable
from cogs.packs import messages
from cogs.packs.draft import Draft
from cogs.packs.messages import CHOOSE_COLUMN, KEEP_EVERY_LENGTH, KEEP_PACK, REMOVE_PACK
from cogs.packs.reading import Files, check_sizes, read_files
from engine.ids import EventId
from engine.languages import LANGUAGES
from engine.other_language import OTHER, UNKNOWN
from engine.packs import MAX_NAME_LENGTH, pack_name
from engine.settings import MAX_PACKS, ScopeSettings
from engine.word_file import AmbiguousColumn

_PACK = translatable("The pack")
_LANGUAGES = {**LANGUAGES, OTHER: UNKNOWN}
_OTHER = app_commands.Choice(name=translatable("Another language"), value=OTHER)
_NAME = re.compile(rf"\w[\w '&+.-]{{0,{MAX_NAME_LENGTH - 1}}}")
_MOST_UPLOADS, _UPLOAD_SECONDS = 20, 15 * 60
_FORGOTTEN = Text("I no longer have that file. Upload it again with `/packs add`.")


class Upload(NamedTuple):
    """Files that wait for their moderator to keep them. They are never stored."""

    id: EventId
    name: str
    files: Files
    column: int | None = None  # if the moderator had to choose one
    draft: Draft | None = None  # once it has been previewed


class Packs(ModeratorCog):
    packs = moderator_group("packs", translatable("Play with your own lists of words"))

    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self.queue = JobQueue(Text("I am still reading your last file. Wait for it, then try again."))
        # Each moderator's latest upload, by their id.
        self._uploads: TTLCache[int, Upload, int] = TTLCache(_MOST_UPLOADS, _UPLOAD_SECONDS, clock.now)

    @packs.command(description=translatable("Add a pack of your own words"))
    @app_commands.describe(
        name=translatable("What to call it"),
        file=translatable("A CSV file of words, up to 1 MB"),
        language=translatable("The language of its words (default: this server's)"),
        guesses=translatable("A file of extra words to allow as guesses, up to 1 MB"),
    )
    @app_commands.choices(language=[*language_choices(), _OTHER])
    async def add(
        self,
        interaction: Interaction,
        name: str,
        file: discord.Attachment,
        language: str | None = None,
        guesses: discord.Attachment | None = None,
    ) -> None:
        settings, name = await self.settings_of(interaction), pack_name(name)
        self._check_new_pack(settings, name)
        check_sizes(file.size, guesses.size if guesses else 0)
        chosen = _LANGUAGES[language] if language else self.bot.packs.language(settings)
        await defer(interaction)
        files = Files(await file.read(), await guesses.read() if guesses else None, chosen)
        upload = Upload(EventId(interaction.id), name, files)
        await respond(interaction, await self._preview(interaction, upload))

    @handles(CHOOSE_COLUMN)
    async def choose_column(self, interaction: Interaction, upload_id: EventId, column: int) -> None:
        upload = self._find_upload(interaction, upload_id)._replace(column=column, draft=None)
        await interaction.response.defer()
        await update(interaction, await self._preview(interaction, upload))

    async def _preview(self, interaction: Interaction, upload: Upload) -> Message:
        """Shows what the files give, or asks which column holds the words."""
        viewer, rules = await self.viewer(interaction), self.bot.words.rules
        try:
            async with self.queue.turn(caller_of(interaction).user_id):
                words, draft = await asyncio.to_thread(
                    read_files, upload.name, upload.files, rules, upload.column
                )
        except AmbiguousColumn as doubt:
            self._uploads[interaction.user.id] = upload
            return messages.column_question(upload.id, doubt.columns, viewer)
        self._uploads[interaction.user.id] = upload._replace(draft=draft)
        return await asyncio.to_thread(messages.preview, upload.id, draft, words, upload.column, viewer)

    @handles(KEEP_PACK)
    async def keep(self, interaction: Interaction, upload_id: EventId, column: int | None = None) -> None:
        await self._keep(interaction, upload_id, column, every_length=False)

    @handles(KEEP_EVERY_LENGTH)
    async def keep_all(self, interaction: Interaction, upload_id: EventId, column: int | None = None) -> None:
        await self._keep(interaction, upload_id, column, every_length=True)

    async def _keep(
        self, interaction: Interaction, upload_id: EventId, column: int | None, *, every_length: bool
    ) -> None:
        upload, length = self._find_upload(interaction, upload_id), self.bot.words.rules.length
        draft = upload.draft
        if draft is None or upload.column != column:
            raise Refused(_FORGOTTEN)
        await interaction.response.defer()
        if not every_length and len(draft.pack.sizes) > 1:
            draft = await asyncio.to_thread(draft.only, length)
        async with self.bot.settings.editing(caller_of(interaction).scope) as edit:
            self._check_new_pack(edit.settings, upload.name)  # another may have been kept meanwhile
            self.bot.packs.add(edit, draft.pack, draft.guesses)
        self._uploads.pop(interaction.user.id, None)
        await self.tell_in_place(interaction, messages.added(draft.pack, length))

    def _find_upload(self, interaction: Interaction, upload_id: EventId) -> Upload:
        upload = self._uploads.get(interaction.user.id)
        if upload is None or upload.id != upload_id:
            raise Refused(_FORGOTTEN)
        return upload

    def _check_new_pack(self, settings: ScopeSettings, name: str) -> None:
        if not _NAME.fullmatch(name):
            raise Refused(
                Text("Choose a name of up to {most} letters, digits, spaces or dashes.", most=MAX_NAME_LENGTH)
            )
        if name in self.bot.packs.names(settings):
            raise Refused(
                Text(
                    "There is a pack called {pack} already. Choose another name, or remove it first.",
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

    @packs.command(name="list", description=translatable("List the packs you can play here"))
    async def list_packs(self, interaction: Interaction) -> None:
        settings, pack_store = await self.settings_of(interaction), self.bot.packs
        packs = [await pack_store.choose(settings, name) for name in pack_store.names(settings)]
        viewer = await self.viewer(interaction)
        await respond(
            interaction, messages.listing(settings, packs, pack_store.default_name(settings), viewer)
        )

    @packs.command(description=translatable("Download a pack's words and definitions"))
    @app_commands.describe(name=_PACK)
    async def show(self, interaction: Interaction, name: str) -> None:
        pack = await self.bot.packs.choose(await self.settings_of(interaction), name)
        await respond(interaction, messages.whole_pack(pack, await self.viewer(interaction)))

    @show.autocomplete("name")
    async def suggest_any(self, interaction: Interaction, typed: str) -> Choices:
        return suggest(self.bot.packs.names(await self.settings_of(interaction)), typed)

    @packs.command(description=translatable("Remove one of this server's packs"))
    @app_commands.describe(name=_PACK)
    async def remove(self, interaction: Interaction, name: str) -> None:
        name = pack_name(name)
        _check_own_pack(await self.settings_of(interaction), name)
        question = Text("Remove the pack **{pack}** for good? Open games keep their word.", pack=name)
        await self.tell(interaction, confirmation(question, Text("Remove"), REMOVE_PACK.on(name)))

    @remove.autocomplete("name")
    async def suggest_own(self, interaction: Interaction, typed: str) -> Choices:
        return suggest((await self.settings_of(interaction)).own_packs, typed)

    @handles(REMOVE_PACK)
    async def confirm_remove(self, interaction: Interaction, name: str) -> None:
        async with self.bot.settings.editing(caller_of(interaction).scope) as edit:
            _check_own_pack(edit.settings, name)
            self.bot.packs.remove(edit, name)
        default = self.bot.packs.default_name(edit.settings)
        done = Text("Removed **{pack}**. The default pack is **{default}**.", pack=name, default=default)
        await self.tell_in_place(interaction, Notice(done))


def _check_own_pack(settings: ScopeSettings, name: str) -> None:
    if name not in settings.own_packs:
        raise Refused(Text("This server has no pack of its own with that name. `/packs list` shows them."))
