"""The hello, and the set-up that its button opens."""

from typing import NamedTuple

from bot.ui import actions
from bot.ui.actions import Action
from bot.ui.board import titled
from bot.ui.cards import card
from bot.ui.message import Button, Form, Menu, Message, TextBox
from bot.ui.notices import PLAY, Notice, Offer
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import bold, divided, lines, small
from bot.ui.text.viewer import Viewer
from engine.language import Language
from engine.rules import Rules
from engine.scoring import ABSENT, MISPLACED, PLACED
from engine.settings import MAX_CHANNELS, ScopeSettings

PICK_GAME_CHANNELS = Action("setup-games")
PICK_POSTS_CHANNEL = Action("setup-recap")
STOP_POSTS = Action("setup-norecap")
BACK = Action("setup-back")
ASK_FOR_ZONE = Action("setup-askzone")
SUBMIT_ZONE = Action("setup-zone")  # from the form or, with a zone, from a button
CHOOSE_LANGUAGE = Action("setup-language")

ZONE_BOX = "zone"
_LONGEST_ZONE = 100
_NAME = "GUILDLE"
_NAME_MARKS = PLACED * 3 + MISPLACED + ABSENT + PLACED * 2


class Chosen(NamedTuple):
    """A server's settings, in the words that /settings uses."""

    games: str
    today: str
    recap: str
    zone: str
    language: str | None  # left out where nobody would change it


def hello(rules: Rules, viewer: Viewer) -> Message:
    tiles = viewer.tiles
    text = divided(
        lines(
            f"## {tiles.draw(_NAME, _NAME_MARKS)}" if tiles and tiles.has(_NAME) else None,
            bold(viewer.say("Hello! I'm Guildle.")),
            viewer.count("Find the word in {count} guess.", "Find the word in {count} guesses.", rules.turns),
        ),
        lines(
            viewer.say("**Play** a word of your own."),
            viewer.say("**Daily** is one word for all."),
            small(viewer.say("`/help` has the rules and more.")),
            small(viewer.say("Set up is for moderators.")),
        ),
    )
    buttons = (
        PLAY.button(viewer),
        Button(viewer.say("Daily"), actions.PLAY_DAILY.on()),
        Button(viewer.say("Set up"), actions.SET_UP.on()),
    )
    return card(Message(text, buttons), viewer)


def set_up(
    settings: ScopeSettings, chosen: Chosen, on_offer: Language | None, refusal: Notice | None, viewer: Viewer
) -> Message:
    """`on_offer` is a language for the server to change to."""
    if refusal and refusal.offers:  # a question, whose answers would be lost among the other controls
        back = Offer(Text("Back"), BACK.on())
        return card(Notice(refusal.text, (*refusal.offers, back)).message(viewer), viewer)
    text = divided(
        lines(titled("⚙️", Text("Set up"), viewer), small(viewer.say("Each choice is saved at once."))),
        lines(f"1️⃣ {chosen.games}", small(viewer.say("Pick none to allow them all."))),
        lines(
            f"2️⃣ {chosen.today}",
            small(viewer.say("Who has finished today's word.")),
            chosen.recap,
            small(viewer.say("Yesterday's word and results.")),
        ),
        f"3️⃣ {chosen.zone}",
        chosen.language
        and lines(f"4️⃣ {chosen.language}", small(viewer.say("`/settings language` has others."))),
        refusal and f"⚠️ {viewer.show(refusal.text)}",
    )
    menus = (
        Menu(
            PICK_GAME_CHANNELS.on(),
            viewer.say("1. Game channels"),
            channels="any",
            chosen=tuple(map(str, settings.channels)),
            least=0,
            most=MAX_CHANNELS,
        ),
        # With nothing chosen it keeps its label, and so cannot be taken for the other.
        Menu(PICK_POSTS_CHANNEL.on(), viewer.say("2. Channel for posts")),
    )
    buttons = [Button(viewer.say("3. Time zone"), ASK_FOR_ZONE.on())]
    if on_offer:
        buttons.append(Button(f"4. {on_offer.name}", CHOOSE_LANGUAGE.on(on_offer.code)))
    if settings.recap or settings.today_channel_id:
        buttons.append(Button(viewer.say("No posts"), STOP_POSTS.on()))
    return card(Message(text, tuple(buttons), private=True, menus=menus), viewer)


def zone_form(viewer: Viewer) -> Form:
    return Form(
        SUBMIT_ZONE.on(),
        viewer.say("Time zone"),
        viewer.say("The daily word changes at midnight there."),
        (TextBox(ZONE_BOX, viewer.say("A city, a country, or an offset like UTC+2"), _LONGEST_ZONE),),
    )
