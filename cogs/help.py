"""/help: the game taught on one screen, and a menu of topics for the rest."""

from typing import NamedTuple

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import Cog, handles
from bot.delivery import permissions
from bot.delivery.events import caller_of, chosen_values
from bot.delivery.replies import respond, update
from bot.games.presenter import reader_for
from bot.ui import actions
from bot.ui.actions import Action
from bot.ui.cards import card
from bot.ui.example import example_guess
from bot.ui.message import Button, Menu, Message
from bot.ui.notices import PLAY, PLAY_DAILY
from bot.ui.reader import Reader
from bot.ui.rule_names import language_name
from bot.ui.styles import legend_symbol, row
from bot.ui.text.catalogue import Text, translatable
from bot.ui.text.markup import bold, lines, small
from bot.ui.text.viewer import Viewer
from engine.scoring import ABSENT, MISPLACED, PLACED

CHOOSE_TOPIC = Action("help")


class Topic(NamedTuple):
    title: Text
    text: Text
    needs_server: bool = False


_TOPICS = {
    "guessing": Topic(
        Text("Guessing"),
        Text(
            "Type a word where your board is, press **Guess**, or use `/guess`.\n"
            "If your word looks like small talk, I ask before I play it. Type it in capitals to skip that.\n"
            "In **hard mode**, each guess must use all your clues.\n"
            "`/giveup` ends a game and shows the word."
        ),
    ),
    "daily": Topic(
        Text("The daily word"),
        Text(
            "`/daily` gives everyone here the same word, on a board that only you see. "
            "Win every day to build a streak.\n"
            "Press **Play in DM** to type your guesses.\n"
            "To get a daily reminder, use `/preferences`."
        ),
    ),
    "games": Topic(
        Text("Other kinds of game"),
        Text(
            "`/wordle` has options:\n"
            "`length` gives you a shorter or longer English word.\n"
            "`variant` gives you two or four words at once, or a word that dodges your guesses.\n"
            "`language` lets you play in another language.\n"
            "`private` hides your board from the channel."
        ),
    ),
    "together": Topic(
        Text("Playing together"),
        Text(
            "`/coop` starts one board for the whole channel.\n"
            "`/race` gives everyone the same word. The fewest guesses win.\n"
            "`/challenge` lets you choose a word for the others to find."
        ),
        needs_server=True,
    ),
    "scores": Topic(
        Text("Scores and reviews"),
        Text(
            "`/stats` shows your record, and `/leaderboard` ranks a server.\n"
            "`/review` has the coach go through your last game.\n"
            "`/review words:crane sloth shout` reviews a game that you played elsewhere, such as NYT Wordle."
        ),
    ),
    "you": Topic(
        Text("Colours and your data"),
        Text(
            "`/preferences` has styles for colour-blind players and screen readers. "
            "It can also stop me from taking your chat as guesses.\n"
            "`/privacy` lets you download or erase your data."
        ),
    ),
}
_FOR_MODERATORS = Topic(
    Text("For moderators"),
    Text(
        "**Set up** covers the main choices, and `/settings` has the rest.\n"
        "`/settings track` counts the NYT Wordle results that people post, "
        "and `/moderate import` counts old ones.\n"
        "`/packs` adds your own words.\n"
        "`/moderate` blocks words, corrects results and starts a new season."
    ),
)


class Help(Cog):
    @app_commands.command(description=translatable("Learn how to play"))
    async def help(self, interaction: Interaction) -> None:
        await respond(interaction, await self._page(interaction, None))

    @handles(CHOOSE_TOPIC)
    async def choose_topic(self, interaction: Interaction) -> None:
        """Shows the chosen topic. A help in the channel stays as it is for its other readers."""
        assert interaction.message
        show = update if interaction.message.flags.ephemeral else respond
        await show(interaction, await self._page(interaction, "".join(chosen_values(interaction))))

    @Cog.listener()
    async def on_help_wanted(
        self, reader: Reader, guess_buttons: tuple[Button, ...], may_quote: bool
    ) -> None:
        """Answers a mention or DM that asks for help. Its word may have been meant as a guess."""
        message = _message(await self._lesson(reader), _topics(reader), reader.viewer)
        message = message._replace(buttons=(*guess_buttons, *message.buttons), private=False)
        await self.bot.outbox.reply(reader.caller, message, quote=may_quote)

    async def _page(self, interaction: Interaction, chosen: str | None) -> Message:
        """Draws the chosen topic, or else the lesson."""
        reader = await reader_for(self.bot, caller_of(interaction), permissions.chat_access_of(interaction))
        viewer, topics = reader.private_viewer, _topics(reader)
        is_moderator = interaction.guild_id is not None and permissions.is_moderator(interaction)
        if is_moderator:
            topics["moderators"] = _FOR_MODERATORS
        if topic := topics.get(chosen or ""):
            text = lines(bold(viewer.show(topic.title)), viewer.show(topic.text))
        else:
            missing_bot = permissions.missing_bot(interaction)
            text = lines(
                await self._lesson(reader.in_private()),
                small(viewer.show(missing_bot)) if missing_bot else None,
            )
        message = _message(text, topics, viewer)
        set_up = (Button(viewer.say("Set up"), actions.SET_UP.on()),) if is_moderator else ()
        return message._replace(buttons=(*message.buttons, *set_up))

    async def _lesson(self, reader: Reader) -> str:
        viewer, access, pack_store = reader.viewer, reader.access, self.bot.packs
        rules = await pack_store.usual_rules(reader.settings)
        is_chat_off = (
            access.missing_permission
            or access.needs_mention
            or not (reader.types_guesses or reader.caller.in_dm)
        )
        if is_chat_off or (await pack_store.choose(reader.settings)).takes_any_letters(rules.length):
            how = viewer.say("Press Play, then Guess to try a {length}-letter word.", length=rules.length)
        else:
            how = viewer.say("Press Play, then type {length}-letter words in chat.", length=rules.length)
        language = viewer.say("The words here are in **{language}**.", language=language_name(rules.language))
        answer, example = example_guess(viewer)
        return lines(
            bold(
                viewer.count(
                    "Find the word in {count} guess", "Find the word in {count} guesses", rules.turns
                )
            ),
            how,
            None if viewer.speaks(rules.language) else language,
            viewer.say("If the word is {word}:", word=answer),
            row(example, viewer),
            f"{legend_symbol(PLACED, viewer)} {viewer.say('L is in the right place')}",
            f"{legend_symbol(MISPLACED, viewer)} {viewer.say('A and E belong elsewhere')}",
            f"{legend_symbol(ABSENT, viewer)} {viewer.say('S and R are not in it')}",
        )


def _topics(reader: Reader) -> dict[str, Topic]:
    in_server = not reader.caller.scope.personal
    return {name: topic for name, topic in _TOPICS.items() if in_server or not topic.needs_server}


def _message(text: str, topics: dict[str, Topic], viewer: Viewer) -> Message:
    daily = PLAY_DAILY._replace(label=Text("Daily"), style="secondary")
    titles = {"lesson": Text("How to play")} | {name: topic.title for name, topic in topics.items()}
    options = tuple((name, viewer.label(title)) for name, title in titles.items())
    menu = Menu(CHOOSE_TOPIC.on(), viewer.say("More help"), options, is_aside=True)
    return card(
        Message(text, (PLAY.button(viewer), daily.button(viewer)), private=True, menus=(menu,)), viewer
    )


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Help(bot))
