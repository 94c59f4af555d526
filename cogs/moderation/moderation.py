"""What moderators do to a server's words and results. Whatever destroys data is asked about first."""

from dataclasses import replace

from bot.caller import Caller
from bot.client import Guildle
from bot.ui.actions import Action
from bot.ui.notices import Notice, Refused, confirmation
from bot.ui.text.catalogue import Plural, Text
from bot.ui.text.markup import Markup, user_mention
from db.changes import Changes
from db.results.results import remove_all_but_the_last_few
from engine.ids import UserId
from engine.language import Language
from engine.languages import LANGUAGES
from engine.packs import LENGTHS
from engine.scope import Scope
from engine.settings import MAX_BLOCKED_WORDS
from engine.spelling import lone_word

REMOVE_RESULTS = Action("remove")


class Moderation:
    def __init__(self, bot: Guildle) -> None:
        self._bot, self._settings = bot, bot.settings

    async def block(self, scope: Scope, typed: str) -> Notice:
        """It looks at no open game, so its answer can give none away."""
        words = await self._readings(scope, typed)
        async with self._settings.editing(scope) as edit:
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
        return Notice(
            Text(
                "{word} will not be an answer from the next puzzle on. It can still be guessed.",
                word=_either(words),
            )
        )

    async def unblock(self, scope: Scope, typed: str) -> Notice:
        is_as_listed = typed in (await self._settings.get(scope)).blocked  # its alphabet's pack may have gone
        words = [typed] if is_as_listed else await self._readings(scope, typed)
        async with self._settings.editing(scope) as edit:
            if edit.settings.blocked.isdisjoint(words):
                raise Refused(Text("That word is not blocked."))
            edit.settings = replace(edit.settings, blocked=edit.settings.blocked.difference(words))
        return Notice(Text("{word} can be an answer again.", word=_either(words)))

    async def _readings(self, scope: Scope, typed: str) -> list[str]:
        """The word in the server's alphabet, and each answer that it is with a letter which that lacks.

        On an English server, sueño is SUENO and the Spanish SUEÑO.
        """
        settings, shelf = await self._settings.get(scope), self._bot.shelf
        own = [
            await shelf.choose(settings, name) for name in (shelf.default_name(settings), *settings.own_packs)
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
            packs = filter(None, [*own, self._bot.words.stand_in_for(language)])
            return any(word in pack.definitions for pack in packs)

        (first, first_language), *others = readings
        answers = [
            word for word, one in others if not first_language.spells(word) and is_an_answer(word, one)
        ]
        return list(dict.fromkeys([first, *answers]))

    async def ask_to_remove_results(self, scope: Scope, user_id: UserId) -> Notice:
        results, player = await self._bot.games.count_results(scope, user_id), user_mention(user_id)
        if not results:
            raise Refused(Text("{player} has no results here.", player=player))
        question = Plural(
            "Remove {count} result of {player} from this server? This cannot be undone.",
            "Remove {count} results of {player} from this server? This cannot be undone.",
            results,
            player=player,
        )
        return confirmation(question, Text("Remove"), REMOVE_RESULTS.on(user_id))

    async def remove_results(self, caller: Caller, user_id: UserId) -> Notice:
        bot, changes = self._bot, Changes()
        async with bot.games.holding_player(user_id):
            results = await bot.games.count_results(caller.scope, user_id)
            # Everyone's guesses wait for a write, so the one that follows should be short.
            await remove_all_but_the_last_few(bot.database, caller.scope, user_id)
            for keeper in bot.keepers:
                await keeper.remove_results(changes, caller.scope, user_id, caller.now)
            await changes.commit(bot.database)
            for keeper in bot.keepers:
                keeper.forget_player(user_id)
        return Notice(
            Plural(
                "Removed {count} result of {player}.",
                "Removed {count} results of {player}.",
                results,
                player=user_mention(user_id),
            )
        )


def _either(words: list[str]) -> Markup:
    return Markup("/".join(words))
