"""What the cogs share."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import ExitStack
from enum import StrEnum
from functools import wraps
from typing import Any, ClassVar, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Guildle, Interaction
from bot.delivery.events import caller_of, is_user_install
from bot.delivery.permissions import is_moderator, user_may_post
from bot.delivery.replies import respond, update
from bot.games.interaction_replies import InteractionReplies
from bot.games.options import Options
from bot.ui.actions import Action
from bot.ui.notices import Notice, Refused
from bot.ui.text.catalogue import Text, translatable
from bot.ui.text.viewer import Viewer
from bot.undo import Undo
from engine.languages import LANGUAGES
from engine.settings import ScopeSettings
from engine.variants import VARIANTS

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
Option = TypeVar("Option", bound=StrEnum)
Choices = list[app_commands.Choice[str]]

HARD = translatable("Hard mode: each guess must use all your clues")
_LENGTHS = {
    4: translatable("4 letters"),
    5: translatable("5 letters, as usual"),
    6: translatable("6 letters"),
    7: translatable("7 letters"),
    8: translatable("8 letters"),
}
_VARIANTS = {
    "classic": translatable("classic: one word, 6 guesses"),
    "double": translatable("double: two words at once, 7 guesses"),
    "quad": translatable("quad: four words at once, 9 guesses"),
    "evasive": translatable("evasive: the word dodges you, 10 guesses"),
}
in_servers = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
_MOST_CHOICES = 25


def handles(action: Action) -> Callable[[Handler], Handler]:
    """Marks the method that answers a button or form. Its parameters give the arguments' types."""

    def mark(method: Handler) -> Handler:
        method.__dict__["action"] = action
        return method

    return mark


def with_game_options(command: Handler) -> Handler:
    """Describes a command's `length` and `variant`, which `game_options` reads."""
    describe = app_commands.describe(
        length=translatable("How many letters the word has"),
        variant=translatable("Play several words at once, or a word that dodges your guesses"),
    )
    lengths = [app_commands.Choice(name=name, value=length) for length, name in _LENGTHS.items()]
    variants = [app_commands.Choice(name=name, value=variant) for variant, name in _VARIANTS.items()]
    return describe(app_commands.choices(length=lengths)(app_commands.choices(variant=variants)(command)))


def game_options(length: int | None, variant: str | None, hard: bool | None = None) -> Options:
    return Options(hard=hard, length=length, variant=VARIANTS[variant] if variant else None)


class Cog(commands.Cog):
    """The base of every cog here. It routes buttons to the methods that `@handles` marks."""

    group: ClassVar[str | None] = None  # another cog's group of commands, which this cog's commands join

    def __init__(self, bot: Guildle) -> None:
        self.bot = bot
        self._registrations = ExitStack()

    async def cog_load(self) -> None:
        for name, member in vars(type(self)).items():
            if action := getattr(member, "action", None):
                self.until_unloaded(self.bot.buttons.add(action, self._with_check(getattr(self, name))))

    async def cog_unload(self) -> None:
        self._registrations.close()

    def until_unloaded(self, *registrations: Undo) -> None:
        """Keeps timers, modes and the like registered for as long as this cog is loaded."""
        for undo in registrations:
            self._registrations.callback(undo)

    def _with_check(self, handler: Callable[..., Awaitable[None]]) -> Callable[..., Awaitable[None]]:
        """Buttons pass the same check as the cog's commands."""

        @wraps(handler)
        async def checked(interaction: Interaction, *arguments: object) -> None:
            if self.interaction_check(interaction):
                await handler(interaction, *arguments)

        return checked

    def replies(self, interaction: Interaction) -> InteractionReplies:
        """Shows boards in answer to the interaction."""
        return InteractionReplies(interaction)

    async def settings_of(self, interaction: Interaction) -> ScopeSettings:
        return await self.bot.settings.get(caller_of(interaction).scope)

    async def viewer(self, interaction: Interaction) -> Viewer:
        """Gives the viewer for a private message or a form."""
        return await self.bot.viewers.private(caller_of(interaction))

    async def public_viewer(self, interaction: Interaction) -> Viewer:
        return await self.bot.viewers.public(caller_of(interaction))

    async def tell(self, interaction: Interaction, notice: Notice) -> None:
        await respond(interaction, notice.message(await self.viewer(interaction)))

    async def tell_in_place(self, interaction: Interaction, notice: Notice) -> None:
        """Puts the notice in the place of the question whose button was pressed."""
        await update(interaction, notice.message(await self.viewer(interaction)))


class ServerCog(Cog):
    def interaction_check(self, interaction: discord.Interaction[Any], /) -> bool:
        """Refuses a server that has removed Guildle, whose buttons are still there."""
        if is_user_install(interaction):
            raise app_commands.NoPrivateMessage
        return True


class ModeratorCog(ServerCog):
    def interaction_check(self, interaction: discord.Interaction[Any], /) -> bool:
        """Refuses all but moderators. Discord hides these commands, but a server can override that."""
        super().interaction_check(interaction)
        if not is_moderator(interaction):
            raise app_commands.MissingPermissions(["manage_guild"])
        return True


def require_may_post(interaction: Interaction) -> None:
    """Refuses a shared game to a member who could not post in the channel themselves."""
    if not user_may_post(interaction):
        raise Refused(Text("You cannot post in this channel, so you cannot play that game here."))


def moderator_group(name: str, description: str) -> app_commands.Group:
    return app_commands.Group(
        name=name,
        description=description,
        default_permissions=discord.Permissions(manage_guild=True),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
    )


def suggest(names: Iterable[str], typed: str = "") -> Choices:
    matches = [name for name in names if typed.strip().lower() in name.lower()]
    return [app_commands.Choice(name=name, value=name) for name in matches[:_MOST_CHOICES]]


def language_choices() -> Choices:
    """Lists the languages, each named in itself so that its speakers find it."""
    return [app_commands.Choice(name=language.name, value=code) for code, language in LANGUAGES.items()]


def choices(options: Iterable[StrEnum]) -> Choices:
    return suggest(option.value for option in options)


def named_choices(names: Mapping[Option, str]) -> Choices:
    return [app_commands.Choice(name=name, value=option.value) for option, name in names.items()]
