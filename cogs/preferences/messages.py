"""Draws a player's preferences."""

from dataclasses import replace

from bot.ui.actions import Action
from bot.ui.cards import card
from bot.ui.example import example_guess
from bot.ui.message import Button, Message
from bot.ui.styles import row
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import divided, lines, small
from bot.ui.text.viewer import Viewer
from engine.preferences import Preferences, Style

CHOOSE_STYLE = Action("style")

_STYLE_NAMES = {
    Style.STANDARD: Text("standard"),
    Style.CONTRAST: Text("high-contrast"),
    Style.SQUARES: Text("squares"),
    Style.SHAPES: Text("shapes"),
    Style.SENTENCES: Text("sentences"),
}


def preferences_message(preferences: Preferences, reminder: str, viewer: Viewer) -> Message:
    """Draws the choices, with a sample and a button for each style. `reminder` is in words already."""
    _, example = example_guess(viewer)
    names = {style: viewer.show(name) for style, name in _STYLE_NAMES.items()}
    chosen = lines(
        viewer.say("**Your preferences**"),
        viewer.say("Style: **{style}**", style=names[preferences.style]),
        viewer.say("Hard mode by default: **{state}**", state=_on_or_off(preferences.hard)),
        viewer.say("Guessing in chat: **{state}**", state=_on_or_off(preferences.chat)),
        reminder,
        small(viewer.say("Pick a style below. Change the rest with the options of `/preferences`.")),
    )
    samples = lines(
        *(lines(small(name), row(example, replace(viewer, style=style))) for style, name in names.items())
    )
    buttons = tuple(
        Button(name, CHOOSE_STYLE.on(style), "primary" if style is preferences.style else "secondary")
        for style, name in names.items()
    )
    return card(Message(divided(chosen, samples), buttons, private=True), viewer)


def _on_or_off(is_on: bool) -> Text:
    return Text("on") if is_on else Text("off")
