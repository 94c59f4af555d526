"""/help: the game, taught on one screen."""

from collections.abc import Iterator
from typing import NamedTuple

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import Cog
from bot.delivery import permissions
from bot.delivery.events import caller_of
from bot.delivery.replies import respond
from bot.ui import actions
from bot.ui.cards import card
from bot.ui.example import example_guess
from bot.ui.message import Button, Message
from bot.ui.notices import PLAY, PLAY_DAILY
from bot.ui.reader import Reader
from bot.ui.rule_names import language_name
from bot.ui.styles import legend_symbol, row
from bot.ui.text.catalogue import Text, translatable
from bot.ui.text.markup import bold, divided, lines, small
from bot.ui.text.viewer import Viewer
from engine.language import Language
from engine.rules import Rules
from engine.scoring import ABSENT, MISPLACED, PLACED


class Occasion(NamedTuple):
    """Who asks for help, and where."""

    for_moderator: bool = False
    reads_chat: bool = True
    is_visit: bool = False  # where only one's own games can be played
    warning: Text | None = None


_USUAL = Occasion()


def help_message(rules: Rules, viewer: Viewer, occasion: Occasion = _USUAL) -> Message:
    answer, example = example_guess(viewer)
    lesson = lines(
        bold(viewer.count("Find the word in {count} guess", "Find the word in {count} guesses", rules.turns)),
        viewer.say(
            "Type {length}-letter words in chat, or use `/guess` or the Guess button.", length=rules.length
        )
        if occasion.reads_chat
        else viewer.say(
            "Guess {length}-letter words with `/guess` or the Guess button.", length=rules.length
        ),
        None
        if viewer.speaks(rules.language)
        else viewer.say("The words here: **{language}**", language=language_name(rules.language)),
        viewer.say("If the word is {word}:", word=answer),
        row(example, viewer),
        f"{legend_symbol(PLACED, viewer)} {viewer.say('L is in the right place')}",
        f"{legend_symbol(MISPLACED, viewer)} {viewer.say('A and E belong elsewhere')}",
        f"{legend_symbol(ABSENT, viewer)} {viewer.say('S and R are not in it')}",
        viewer.say("In **hard mode**, use every clue."),
    )
    commands = lines(
        viewer.say("`/wordle` a game of your own"),
        viewer.say("`/daily` one word for everyone"),
        None if occasion.is_visit else "`/coop` `/race` `/challenge`",
        "`/review` `/stats`" if occasion.is_visit else "`/review` `/stats` `/leaderboard`",
        "`/giveup` `/privacy`",
    )
    buttons = [
        PLAY.button(viewer),
        PLAY_DAILY._replace(label=Text("Daily"), style="secondary").button(viewer),
    ]
    if occasion.for_moderator:
        buttons.append(Button(viewer.say("Set up"), actions.SET_UP.on()))
    text = divided(
        lesson, commands, lines(*(small(viewer.show(tip)) for tip in _tips(rules.language, occasion)))
    )
    return card(Message(text, tuple(buttons), private=True), viewer)


def _tips(language: Language, occasion: Occasion) -> Iterator[Text]:
    if len(language.lengths) > 1:
        yield Text(
            "`/wordle length:` plays 4 to 8 letters, `variant:` double, quad or evasive, "
            "and `language:` other languages."
        )
    else:
        yield Text("`/wordle variant:` plays double, quad or evasive, and `language:` other languages.")
    if occasion.reads_chat and language.remark:
        yield Text(
            'Small talk such as "{word}" uses no turn. To guess it, type it in capitals.',
            word=language.remark,
        )
    yield Text(
        "`/preferences` has other colours and a daily reminder, and `chat:false` turns typed guesses off."
    )
    if not occasion.is_visit:
        yield Text("`/leaderboard game:nyt` ranks pasted Wordle results.")
    if occasion.for_moderator:
        yield Text("Moderators: see `/settings`, `/packs` and `/moderate`.")
        yield Text("`/settings track` counts pastes, and `/moderate import` old ones.")
    if occasion.warning:
        yield occasion.warning


class Help(Cog):
    @app_commands.command(description=translatable("Learn how to play"))
    async def help(self, interaction: Interaction) -> None:
        settings, shelf = await self.settings_of(interaction), self.bot.shelf
        rules = await shelf.usual_rules(settings)
        takes_any_letters = (await shelf.choose(settings)).takes_any_letters(rules.length)
        occasion = Occasion(
            for_moderator=interaction.guild_id is not None and permissions.is_moderator(interaction),
            reads_chat=not (takes_any_letters or permissions.chat_access_of(interaction).is_absent),
            is_visit=caller_of(interaction).is_visit,
            warning=permissions.missing_bot(interaction),
        )
        await respond(interaction, help_message(rules, await self.viewer(interaction), occasion))

    @Cog.listener()
    async def on_help_wanted(
        self, reader: Reader, guess_buttons: tuple[Button, ...], may_quote: bool
    ) -> None:
        """Answers a mention or DM that asks for help. Its word may have been meant as a guess."""
        message = help_message(await self.bot.shelf.usual_rules(reader.settings), reader.viewer)
        message = message._replace(buttons=(*guess_buttons, *message.buttons), private=False)
        await self.bot.outbox.reply(reader.caller, message, quote=may_quote)


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Help(bot))
