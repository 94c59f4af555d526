"""Draws a challenge's form and its public post."""

from collections.abc import Container

from bot.ui import actions
from bot.ui.actions import Action
from bot.ui.answers import announce_answers
from bot.ui.board import all_boards_button, word_box
from bot.ui.cards import UNDER_WAY, card
from bot.ui.message import Button, Form, Message, TextBox
from bot.ui.notices import Refused
from bot.ui.rule_names import language_name
from bot.ui.styles import score_text
from bot.ui.text.catalogue import Plural, Text
from bot.ui.text.markup import bold, code, countdown, divided, dotted, lines, small
from bot.ui.text.names import BRIEF, cut_name, shortened
from bot.ui.text.viewer import Viewer
from bot.ui.word_files import lengths_text
from db.games.challenges import Host
from db.games.entrants import Finisher, Tally
from engine.board import Puzzle
from engine.hints import MAX_HINT_LENGTH, Cause, HintFault
from engine.language import Language
from engine.rules import Rules
from engine.text import clip

SET_CHALLENGE = Action("challenge")
TITLE = Text("Challenge")
HINT_BOX = "hint"
MOST_SCORES = 10


def title(host: Host) -> Text:
    """Names a challenge after its host, since several may be open at once."""
    return Text("Challenge by {name}", name=cut_name(host.name, BRIEF)) if host.user_id else TITLE


def hint_line(host: Host, viewer: Viewer) -> str | None:
    return viewer.say("Hint: {hint}", hint=host.hint) if host.hint else None


def unknown_word(language: Language) -> Text:
    return Text(
        "That is not in my dictionary ({language}). Choose a word of {lengths}.",
        language=language_name(language),
        lengths=lengths_text(language.lengths),
    )


def form(language: Language, viewer: Viewer) -> Form:
    word = word_box(viewer.say("Your secret word ({lengths})", lengths=lengths_text(language.lengths)))
    hint = TextBox(HINT_BOX, viewer.say("A hint, if you like"), MAX_HINT_LENGTH, required=False)
    return Form(SET_CHALLENGE.on(), viewer.say("Set a challenge"), "", (word, hint))


def hint_refusal(fault: HintFault) -> Text:
    match fault.cause:
        case Cause.TOO_LONG:
            return Plural(
                "A hint can have at most {count} character.",
                "A hint can have at most {count} characters.",
                MAX_HINT_LENGTH,
            )
        case Cause.LINK:
            return Text('A hint cannot contain a link, such as "{word}".', word=fault.word)
        case Cause.SPOILER:
            return Text('"{word}" in your hint gives the word away.', word=fault.word)
        case Cause.BLOCKED:
            return Text('"{word}" in your hint is blocked in this server.', word=fault.word)


def refusal(cause: Text, word: str, hint: str) -> Refused:
    """Gives back what was typed, since Discord has closed the form."""
    if not hint:
        return Refused(Text("{cause}\nYour word: {word}", cause=cause, word=word))
    hint = clip(hint, 2 * MAX_HINT_LENGTH)
    return Refused(Text("{cause}\nYour word: {word}\nYour hint: {hint}", cause=cause, word=word, hint=hint))


def post(
    puzzle: Puzzle,
    host: Host,
    best: list[Finisher],
    tally: Tally,
    blocked: Container[str],
    viewer: Viewer,
    *,
    concluded: bool,
) -> Message:
    names = shortened([host.name, *(finisher.name for finisher in best)], viewer)
    heading = (
        viewer.say("**Challenge** by {name}", name=bold(names[host.name]))
        if host.user_id
        else bold(viewer.show(TITLE))
    )
    players = dotted(
        viewer.count("{count} player", "{count} players", tally.entered),
        viewer.count("{count} found it", "{count} found it", tally.won),
    )
    text = lines(
        f"🎯 {heading}",
        None if concluded else _task(puzzle.rules, viewer),
        hint_line(host, viewer),
        announce_answers(puzzle, blocked, viewer) if concluded else None,
        *(f"{code(score_text(finisher.outcome))} {names[finisher.name]}" for finisher in best),
        small(players) if tally.entered else None,
    )
    if concluded or puzzle.closes_at is None:
        return card(Message(text, (all_boards_button(puzzle, viewer),)), viewer)
    ends = small(viewer.say("It ends {when} if nobody else tries it.", when=countdown(puzzle.closes_at)))
    try_it = Button(viewer.say("Try it"), actions.ENTER.on(puzzle.id), "primary")
    return card(Message(divided(text, ends), (try_it, all_boards_button(puzzle, viewer))), viewer, UNDER_WAY)


def _task(rules: Rules, viewer: Viewer) -> str:
    return viewer.count(
        "Find the {length}-letter word in {count} guess.",
        "Find the {length}-letter word in {count} guesses.",
        rules.turns,
        length=rules.length,
    )
