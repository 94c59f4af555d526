"""Draws the message that the Set up button opens."""

from bot.ui import actions
from bot.ui.actions import Action
from bot.ui.board import titled
from bot.ui.cards import card
from bot.ui.message import Button, Menu, Message
from bot.ui.notices import Notice, Offer
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import bold, channel_link, divided, lines, small
from bot.ui.text.viewer import Viewer
from cogs.settings import messages
from engine.ids import ChannelId
from engine.language import Language
from engine.settings import MAX_CHANNELS, ScopeSettings

PICK_GAME_CHANNELS = Action("setup-games")
PICK_POSTS_CHANNEL = Action("setup-recap")
STOP_POSTS = Action("setup-norecap")
BACK = Action("setup-back")
ASK_FOR_ZONE = Action("setup-askzone")
SUBMIT_ZONE = Action("setup-zone")  # from the form or, with a zone, from a button
CHOOSE_LANGUAGE = Action("setup-language")
PICK_RESULTS_CHANNEL = Action("setup-track")
CHOOSE_MAIN_GAME = Action("setup-game")


def set_up(
    settings: ScopeSettings,
    language: Language,
    language_on_offer: Language | None,
    refusal: Notice | None,
    now: int,
    viewer: Viewer,
) -> Message:
    """Draws each choice with its menu or button, and why the last one was refused, if it was."""
    if refusal and refusal.offers:  # a question, whose answers would be lost among the other controls
        back = Offer(Text("Back"), BACK.on())
        return card(Notice(refusal.text, (*refusal.offers, back)).message(viewer), viewer)
    language_lines = lines(
        f"4️⃣ {messages.language_line(language, viewer)}",
        small(viewer.say("For more, use `/settings language`.")),
    )
    text = divided(
        lines(titled("⚙️", Text("Set up"), viewer), small(viewer.say("Your choices are saved as you go."))),
        lines(
            f"1️⃣ {messages.channels_line(settings, viewer)}",
            small(viewer.say("You can pick channels below.")),
        ),
        lines(
            f"2️⃣ {messages.today_line(settings, viewer)}",
            small(viewer.say("It shows who has finished today.")),
            messages.recap_line(settings, viewer),
            small(viewer.say("It shows yesterday's results.")),
        ),
        f"3️⃣ {messages.zone_lines(settings, now, viewer)}",
        language_lines if language_on_offer or settings.language else None,
        _results_question(settings, viewer),
        refusal and f"⚠️ {viewer.show(refusal.text)}",
    )
    buttons = [Button(viewer.say("3. Time zone"), ASK_FOR_ZONE.on())]
    if language_on_offer:
        buttons.append(Button(f"4. {language_on_offer.name}", CHOOSE_LANGUAGE.on(language_on_offer.code)))
    if settings.recap or settings.today_channel_id:
        buttons.append(Button(viewer.say("Stop posts"), STOP_POSTS.on()))
    return card(Message(text, tuple(buttons), private=True, menus=_menus(settings, viewer)), viewer)


def _results_question(settings: ScopeSettings, viewer: Viewer) -> str:
    if settings.tracked_channels:
        return f"📋 {messages.tracking_line(settings, viewer)}"
    return lines(
        f"📋 {bold(viewer.say('Do people post NYT Wordle results in this server?'))}",
        small(viewer.say("Pick that channel below, and I will count them.")),
    )


def _menus(settings: ScopeSettings, viewer: Viewer) -> tuple[Menu, ...]:
    games = Menu(
        PICK_GAME_CHANNELS.on(),
        viewer.say("1. Game channels"),
        channels="any",
        chosen=tuple(map(str, settings.channels)),
        least=0,
        most=MAX_CHANNELS,
    )
    # These show no choice, so that they keep their labels and cannot be taken for each other.
    posts = Menu(PICK_POSTS_CHANNEL.on(), viewer.say("2. Channel for posts"))
    results = Menu(PICK_RESULTS_CHANNEL.on(), viewer.say("NYT Wordle channel"), is_aside=True)
    return games, posts, results


def tracking_started(
    settings: ScopeSettings, channel_id: ChannelId, viewer: Viewer, *, message_content: bool
) -> Message:
    """Offers to import the channel that is now tracked, and asks for the server's main game."""
    channel = channel_link(channel_id)
    if message_content:
        started = (
            f"✅ {viewer.say('I now count the NYT Wordle results posted in {channel}.', channel=channel)}"
        )
    else:
        cannot_read = viewer.say(
            "I cannot read {channel} until my host turns on the Message Content intent.", channel=channel
        )
        started = f"⚠️ {cannot_read}"
    text = divided(
        lines(
            started,
            viewer.say("Press **Import** to count the older ones too."),
            None
            if settings.zone_chosen
            else viewer.say("Set the time zone first, so I get their days right."),
            small(viewer.say("Tell your players. Anyone can opt out with `/privacy tracking`.")),
        ),
        lines(
            f"🏆 {bold(viewer.say('Which is the main game here?'))}",
            small(viewer.say("The leaderboard, the monthly podium and reminders follow it.")),
        ),
    )
    buttons = (
        *([] if settings.zone_chosen else [Button(viewer.say("Time zone"), actions.ASK_FOR_TIME_ZONE.on())]),
        Button(viewer.say("Import"), actions.IMPORT.on(channel_id), "primary"),
        Button(viewer.say("Back"), BACK.on()),
    )
    main_game = Menu(
        CHOOSE_MAIN_GAME.on(channel_id),
        viewer.say("Main game"),
        options=tuple((ladder.value, viewer.label(name)) for ladder, name in messages.MAIN_GAMES.items()),
        chosen=(str(settings.ladder),),
    )
    return card(Message(text, buttons, private=True, menus=(main_game,)), viewer)
