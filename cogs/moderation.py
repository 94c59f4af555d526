"""/moderate block, unblock and remove. Other features add their own commands to that group."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import Choices, ModeratorCog, handles, moderator_group, suggest
from bot.delivery.events import caller_of
from bot.delivery.permissions import is_moderator
from bot.ui.actions import Action
from bot.ui.notices import Notice, Refused, confirmation
from bot.ui.text.catalogue import Plural, Text, translatable
from bot.ui.text.markup import Markup, user_mention
from db.changes import Changes
from engine.ids import UserId
from engine.language import Language
from engine.languages import LANGUAGES
from engine.packs import LENGTHS
from engine.scope import Scope
from engine.settings import MAX_BLOCKED_WORDS
from engine.spelling import lone_word

REMOVE_RESULTS = Action("remove")


class Moderate(ModeratorCog):
    moderate = moderator_group("moderate", translatable("Look after this server's words and results"))

    @moderate.command(description=translatable("Keep a word from being an answer here"))
    @app_commands.describe(word=translatable("The word"))
    async def block(self, interaction: Interaction, word: str) -> None:
        """Blocks a word. It looks at no open game, so its answer can give none away."""
        scope = caller_of(interaction).scope
        words = await self._readings(scope, word)
        async with self.bot.settings.editing(scope) as edit:
            blocked = edit.settings.blocked.union(words)
            if len(blocked) > MAX_BLOCKED_WORDS:
                raise Refused(
                    Plural(
                        "A server can block {count} word. Unblock one first.",
                        "A server can block {count} words. Unblock one first.",
                        MAX_BLOCKED_WORDS,
                    )
                )
            edit.settings = replace(edit.settings, blocked=blocked)
        done = Text(
            "{word} will not be an answer from the next puzzle on. It can still be guessed.",
            word=_either(words),
        )
        await self.tell(interaction, Notice(done))

    @moderate.command(description=translatable("Let a blocked word be an answer again"))
    @app_commands.describe(word=translatable("A blocked word"))
    async def unblock(self, interaction: Interaction, word: str) -> None:
        scope = caller_of(interaction).scope
        blocked = (await self.bot.settings.get(scope)).blocked
        # A listed word is taken as it is, since its alphabet's pack may have gone.
        words = [word] if word in blocked else await self._readings(scope, word)
        async with self.bot.settings.editing(scope) as edit:
            if edit.settings.blocked.isdisjoint(words):
                raise Refused(Text("That word is not blocked."))
            edit.settings = replace(edit.settings, blocked=edit.settings.blocked.difference(words))
        await self.tell(interaction, Notice(Text("{word} can be an answer again.", word=_either(words))))

    @unblock.autocomplete("word")
    async def suggest_blocked(self, interaction: Interaction, typed: str) -> Choices:
        if not is_moderator(interaction):
            return []
        return suggest(sorted((await self.settings_of(interaction)).blocked), typed)

    async def _readings(self, scope: Scope, typed: str) -> list[str]:
        """Returns the word in the server's alphabet, and any answer that it spells in another alphabet.

        On an English server, sueño is SUENO and the Spanish SUEÑO.
        """
        settings, pack_store = await self.bot.settings.get(scope), self.bot.packs
        own = [
            await pack_store.choose(settings, name)
            for name in (pack_store.default_name(settings), *settings.own_packs)
        ]
        languages = [*(pack.language for pack in own), *LANGUAGES.values()]
        readings = [
            (word, one) for one in languages if (word := lone_word(typed, one)) and len(word) in LENGTHS
        ]
        if not readings:
            raise Refused(
                Text("That is not a word of {least} to {most} letters.", least=LENGTHS[0], most=LENGTHS[-1])
            )

        def is_an_answer(word: str, language: Language) -> bool:
            packs = filter(None, [*own, self.bot.words.stand_in_for(language)])
            return any(word in pack.definitions for pack in packs)

        (first, first_language), *others = readings
        answers = [
            word for word, one in others if not first_language.spells(word) and is_an_answer(word, one)
        ]
        return list(dict.fromkeys([first, *answers]))

    @moderate.command(description=translatable("Remove a player's results from this server"))
    @app_commands.describe(player=translatable("The player. For someone who has left, paste their user ID"))
    async def remove(self, interaction: Interaction, player: discord.User) -> None:
        user_id = UserId(player.id)
        results = await self.bot.games.count_results(caller_of(interaction).scope, user_id)
        if not results:
            raise Refused(Text("{player} has no results here.", player=user_mention(user_id)))
        question = Plural(
            "{player} has {count} result in this server. Remove it? This cannot be undone.",
            "{player} has {count} results in this server. Remove them all? This cannot be undone.",
            results,
            player=user_mention(user_id),
        )
        await self.tell(interaction, confirmation(question, Text("Remove"), REMOVE_RESULTS.on(user_id)))

    @handles(REMOVE_RESULTS)
    async def confirm_remove(self, interaction: Interaction, user_id: UserId) -> None:
        """Removes a player's results in one transaction, to which each `DataKeeper` adds its part."""
        await interaction.response.defer()
        bot, caller, changes = self.bot, caller_of(interaction), Changes()
        async with bot.games.holding_player(user_id):
            results = await bot.games.count_results(caller.scope, user_id)
            for keeper in bot.keepers:
                await keeper.remove_results(changes, caller.scope, user_id, caller.now)
            await changes.commit(bot.database)
            for keeper in bot.keepers:
                keeper.forget_player(user_id)
        done = Plural(
            "I have removed {player}'s {count} result.",
            "I have removed {player}'s {count} results.",
            results,
            player=user_mention(user_id),
        )
        await self.tell_in_place(interaction, Notice(done))


def _either(words: list[str]) -> Markup:
    return Markup("/".join(words))


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Moderate(bot))
