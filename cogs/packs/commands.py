"""/packs."""

import discord
from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import Choices, ModeratorCog, handles, language_choices, moderator_group, suggest
from bot.delivery.events import caller_of
from bot.delivery.replies import respond, take_time, update
from bot.ui.text.catalogue import translatable
from cogs.packs.messages import CHOOSE_COLUMN, KEEP_EVERY_LENGTH, KEEP_PACK, REMOVE_PACK
from cogs.packs.packs import Packs
from cogs.packs.uploads import Uploads
from engine.ids import EventId
from engine.languages import LANGUAGES
from engine.other_language import OTHER, UNKNOWN

_PACK = translatable("The pack")
_LANGUAGES = {**LANGUAGES, OTHER: UNKNOWN}
_OTHER = app_commands.Choice(name=translatable("other: its letters come from its words"), value=OTHER)


class PacksCommands(ModeratorCog):
    packs = moderator_group("packs", translatable("This server's own words"))

    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self.stored, self.uploads = Packs(bot), Uploads(bot)

    @packs.command(description=translatable("Add a pack of your own words, after a preview"))
    @app_commands.describe(
        name=translatable("What to call it"),
        file=translatable("A CSV file of words, up to 1 MB"),
        language=translatable("The language of its words (default: this server's)"),
        guesses=translatable("A list of more words that may be guessed, up to 1 MB"),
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
        uploads, viewer = self.uploads, await self.viewer(interaction)
        settings = await self.settings_of(interaction)
        name = uploads.check(settings, name, file.size, guesses.size if guesses else 0)
        chosen = _LANGUAGES[language] if language else self.bot.shelf.language(settings)
        await take_time(interaction)
        preview = await uploads.receive(
            caller_of(interaction), name, chosen, file.read, guesses.read if guesses else None, viewer
        )
        await respond(interaction, preview)

    @handles(CHOOSE_COLUMN)
    async def choose_column(self, interaction: Interaction, upload_id: EventId, column: int) -> None:
        await interaction.response.defer()
        viewer = await self.viewer(interaction)
        await update(
            interaction,
            await self.uploads.choose_column(caller_of(interaction), upload_id, column, viewer),
        )

    @handles(KEEP_PACK)
    async def keep(self, interaction: Interaction, upload_id: EventId, column: int | None = None) -> None:
        await self._keep(interaction, upload_id, column, every_length=False)

    @handles(KEEP_EVERY_LENGTH)
    async def keep_all(self, interaction: Interaction, upload_id: EventId, column: int | None = None) -> None:
        await self._keep(interaction, upload_id, column, every_length=True)

    async def _keep(
        self, interaction: Interaction, upload_id: EventId, column: int | None, *, every_length: bool
    ) -> None:
        await interaction.response.defer()
        caller, uploads = caller_of(interaction), self.uploads
        await self.tell_in_place(
            interaction, await uploads.keep(caller, upload_id, column, every_length=every_length)
        )

    @packs.command(name="list", description=translatable("List the packs that can be played here"))
    async def list_packs(self, interaction: Interaction) -> None:
        listing = await self.stored.listing(caller_of(interaction).scope, await self.viewer(interaction))
        await respond(interaction, listing)

    @packs.command(description=translatable("Download a pack's words and definitions"))
    @app_commands.describe(name=_PACK)
    async def show(self, interaction: Interaction, name: str) -> None:
        pack = await self.stored.show(caller_of(interaction).scope, name, await self.viewer(interaction))
        await respond(interaction, pack)

    @show.autocomplete("name")
    async def suggest_any(self, interaction: Interaction, typed: str) -> Choices:
        return suggest(self.bot.shelf.names(await self.settings_of(interaction)), typed)

    @packs.command(description=translatable("Remove one of this server's packs"))
    @app_commands.describe(name=_PACK)
    async def remove(self, interaction: Interaction, name: str) -> None:
        await self.tell(interaction, await self.stored.ask_to_remove(caller_of(interaction).scope, name))

    @remove.autocomplete("name")
    async def suggest_own(self, interaction: Interaction, typed: str) -> Choices:
        return suggest((await self.settings_of(interaction)).own_packs, typed)

    @handles(REMOVE_PACK)
    async def confirm_remove(self, interaction: Interaction, name: str) -> None:
        await self.tell_in_place(interaction, await self.stored.remove(caller_of(interaction).scope, name))
