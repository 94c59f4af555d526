"""The game, taught on one screen, and a player's preferences."""

from bot.render.message import Message
from bot.render.notices import PLAY, PLAY_DAILY
from bot.render.styles import legend_symbol, row
from bot.text.catalogue import Text
from bot.text.markup import bold, lines, small
from bot.text.viewer import Viewer
from engine.preferences import Preferences, Style
from engine.rules import Rules
from engine.scoring import ABSENT, MISPLACED, PLACED, Row, score

_STYLE_NAMES = {
    Style.STANDARD: Text("standard"),
    Style.CONTRAST: Text("high-contrast"),
    Style.SQUARES: Text("squares"),
    Style.SHAPES: Text("shapes"),
    Style.SENTENCES: Text("sentences"),
}


def help_message(rules: Rules, viewer: Viewer) -> Message:
    text = lines(
        bold(viewer.count("Find the word in {count} guess", "Find the word in {count} guesses", rules.turns)),
        viewer.say(
            "Type {length}-letter words in chat, or use `/guess` or the Guess button.", length=rules.length
        ),
        _example(viewer),
        viewer.say("In **hard mode**, use every clue."),
        viewer.say("`/wordle` a game of your own"),
        viewer.say("`/daily` one word for everyone"),
        viewer.say("Together: `/coop` `/race` `/challenge`"),
        "`/review` `/stats` `/leaderboard`",
        "`/giveup` `/preferences` `/privacy`",
        small(viewer.say('Small talk such as "sorry" uses no turn. To guess it, type it in capitals.')),
        small(viewer.say("`/preferences chat:false` turns typed guesses off.")),
    )
    daily = PLAY_DAILY._replace(label=Text("Daily word"), style="secondary")
    return Message(text, (PLAY.button(viewer), daily.button(viewer)), private=True)


def preferences_message(preferences: Preferences, viewer: Viewer) -> Message:
    text = lines(
        viewer.say("**Your preferences**, in every server"),
        viewer.say("Style: **{style}**", style=_STYLE_NAMES[preferences.style]),
        viewer.say("Hard mode by default: **{state}**", state=_on_or_off(preferences.hard)),
        viewer.say("Typed guesses: **{state}**", state=_on_or_off(preferences.chat)),
        _example(viewer),
    )
    return Message(text, private=True)


def _on_or_off(is_on: bool) -> Text:
    return Text("on") if is_on else Text("off")


def _example(viewer: Viewer) -> str:
    # Translators: LEAVE and LASER are two words of one length. The lines about L, A, E, S and R explain them.
    answer, guess = viewer.say("LEAVE"), viewer.say("LASER")
    return lines(
        viewer.say("If the word is {word}:", word=answer),
        row(Row(guess, score(guess, answer)), viewer),
        f"{legend_symbol(PLACED, viewer)} {viewer.say('L is in the right place')}",
        f"{legend_symbol(MISPLACED, viewer)} {viewer.say('A and E belong elsewhere')}",
        f"{legend_symbol(ABSENT, viewer)} {viewer.say('S and R are not in the word')}",
    )
