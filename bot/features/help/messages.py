"""The game, taught on one screen, and a player's preferences."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.render import actions
from bot.render.actions import Action
from bot.render.cards import card
from bot.render.message import Button, Message
from bot.render.notices import PLAY, PLAY_DAILY
from bot.render.rule_names import language_name
from bot.render.styles import legend_symbol, row
from bot.text.catalogue import Text
from bot.text.markup import bold, divided, lines, small
from bot.text.viewer import Viewer
from engine.language import Language
from engine.preferences import Preferences, Style
from engine.rules import Rules
from engine.scoring import ABSENT, MISPLACED, PLACED, Row, score

CHOOSE_STYLE = Action("style")

_STYLE_NAMES = {
    Style.STANDARD: Text("standard"),
    Style.CONTRAST: Text("high-contrast"),
    Style.SQUARES: Text("squares"),
    Style.SHAPES: Text("shapes"),
    Style.SENTENCES: Text("sentences"),
}


class Occasion(NamedTuple):
    """Who asks for help, and where."""

    for_moderator: bool = False
    reads_chat: bool = True
    is_visit: bool = False  # where only one's own games can be played
    warning: Text | None = None


_USUAL = Occasion()


def help_message(rules: Rules, viewer: Viewer, occasion: Occasion = _USUAL) -> Message:
    answer, example = _example(viewer)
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


def preferences_message(preferences: Preferences, reminder: str, viewer: Viewer) -> Message:
    """It has a sample of each style, and a button for it. `reminder` is in words already."""
    _, example = _example(viewer)
    names = {style: viewer.show(name) for style, name in _STYLE_NAMES.items()}
    chosen = lines(
        viewer.say("**Your preferences**"),
        viewer.say("Style: **{style}**", style=names[preferences.style]),
        viewer.say("Hard mode by default: **{state}**", state=_on_or_off(preferences.hard)),
        viewer.say("Typed guesses: **{state}**", state=_on_or_off(preferences.chat)),
        reminder,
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


def _example(viewer: Viewer) -> tuple[str, Row]:
    """An answer, and a guess at it."""
    # Translators: LEAVE and LASER are two words of one length. The lines about L, A, E, S and R explain them.
    answer, guess = viewer.say("LEAVE"), viewer.say("LASER")
    return answer, Row(guess, score(guess, answer))
