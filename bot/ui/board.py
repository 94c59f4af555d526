"""The parts of a board. They are text, which needs no permission and no download."""

from bot.ui import actions, clues
from bot.ui.answers import definitions, the_word_was
from bot.ui.cards import DONE, LOST, UNDER_WAY, card
from bot.ui.fitting import WHOLE, Layout, has_room, text_layouts
from bot.ui.hints import hint_buttons
from bot.ui.message import Button, Form, Message, TextBox
from bot.ui.reader import Reader
from bot.ui.rule_names import unusual_rules_name
from bot.ui.text.catalogue import Plural, Text
from bot.ui.text.markup import Markup, bold, dotted, lines, small
from bot.ui.text.viewer import Viewer
from engine.board import Board, Puzzle
from engine.game import Ending, Game
from engine.packs import classic_name
from engine.rules import Rules
from engine.text import clip
from engine.variants.classic import CLASSIC

WORD_BOX = "word"
_WORD_BOX_LENGTH = 20
_FORM_TITLE_LENGTH = 45
_PRAISE = (
    Text("Unbelievable!"),
    Text("Brilliant!"),
    Text("Excellent!"),
    Text("Well done!"),
    Text("Nice one!"),
)
LOSSES = {
    Ending.OUT_OF_TURNS: Text("Out of guesses."),
    Ending.GAVE_UP: Text("Gave up."),
    Ending.OUT_OF_TIME: Text("Out of time."),
}


def hard_mode_tag(game: Game, viewer: Viewer) -> Markup | None:
    return viewer.say("hard mode") if game.hard else None


def pack_tag(puzzle: Puzzle, usual_pack: str, viewer: Viewer) -> Markup | None:
    is_usual = puzzle.pack in ("", usual_pack, classic_name(puzzle.rules.language))
    return None if is_usual else viewer.say("pack {pack}", pack=puzzle.pack)


def rules_tag(puzzle: Puzzle, viewer: Viewer) -> Markup | None:
    """Names any unusual rules, and the language of the words if the viewer's is another."""
    name, language = unusual_rules_name(puzzle.rules), puzzle.rules.language
    foreign = None if viewer.speaks(language) else language.name
    return dotted(foreign, viewer.show(name) if name else None) or None


def rules_line(puzzle: Puzzle, viewer: Viewer) -> str | None:
    """Names any unusual rules on a line of their own, so that a post's title does not wrap."""
    tag = rules_tag(puzzle, viewer)
    return small(tag) if tag else None


def progress(game: Game, viewer: Viewer, layout: Layout = WHOLE) -> str:
    left = _guesses_left(game.turns_left, viewer)
    if layout.is_pictured:
        return dotted(left, words_found(game, viewer) if any(map(clues.is_found, game.grids)) else None)
    known = clues.known_letters(game, viewer)
    if clues.tiles_for(game, viewer):  # the empty rows say the rest
        return lines(known, small(left))
    return lines(left, known) if game.guesses else lines(_task(game.rules, viewer), left)


def _twist(rules: Rules, viewer: Viewer) -> str | None:
    """Says what is different about a variant."""
    if rules.variant.dodges:
        return viewer.say("The word changes to dodge your guesses.")
    if rules.variant.has_one_answer:
        return None
    return viewer.count(
        "Each guess counts for {count} word.",
        "Each guess counts for all {count} words.",
        rules.variant.answer_count,
    )


def words_found(game: Game, viewer: Viewer) -> str:
    found = sum(map(clues.is_found, game.grids))
    return viewer.say("{found}/{count} found", found=found, count=len(game.answers))


def board_card(message: Message, game: Game, viewer: Viewer) -> Message:
    if not game.over:
        return card(message, viewer, UNDER_WAY)
    return card(message, viewer, DONE if game.won else LOST)


def _guesses_left(turns: int, viewer: Viewer) -> str:
    return viewer.count("{count} guess left", "{count} guesses left", turns)


def _task(rules: Rules, viewer: Viewer) -> str:
    if rules.variant.has_one_answer:
        return viewer.say("Find the {length}-letter word.", length=rules.length)
    return viewer.count(
        "Find {count} {length}-letter word.",
        "Find the {count} {length}-letter words.",
        rules.variant.answer_count,
        length=rules.length,
    )


def ending(board: Board, viewer: Viewer, *, alone: bool) -> str:
    game, guesses = board.game, len(board.game.guesses)
    if game.ending in LOSSES:
        verdict = lines(viewer.show(LOSSES[game.ending]), the_word_was(board.revealed, viewer))
    else:
        praise = _praise(game)
        won = (
            Plural("You won in {count}.", "You won in {count}.", guesses)
            if alone
            else Plural("Solved in {count}.", "Solved in {count}.", guesses)
        )
        verdict = f"🎉 {viewer.show(praise)} {viewer.show(won)}"
    return lines(verdict, definitions(board.revealed, viewer))


def _praise(game: Game) -> Text:
    """Praises a win. A variant's gets the praise of the classic win that is as far from par."""
    if not game.turns_left:
        return Text("Just in time!")
    variant, guesses = game.rules.variant, len(game.guesses)
    if guesses == variant.answer_count:
        return _PRAISE[0]
    like_classic = guesses - round(variant.par - CLASSIC.par)
    return _PRAISE[min(max(like_classic, 2), len(_PRAISE)) - 1]


def help_line(board: Board, reader: Reader, *, private: bool) -> str | None:
    """Gives the one thing that the player of an open board most needs to be told, if anything."""
    game, viewer = board.game, reader.viewer
    if not private and (obstacle := why_not_to_type(reader)):
        return obstacle
    if len(game.guesses) == 1 and len(game.answers) > 1 and reader.layout.is_pictured:
        return viewer.say("Each key has a colour for each word.")
    if game.guesses or reader.access.is_absent:
        return None
    if twist := _twist(game.rules, viewer):
        return twist
    if private or not (reader.types_guesses or reader.caller.in_dm):
        return viewer.say("Press Guess, or use `/guess`.")
    return viewer.say("Type a word here, or press Guess.")


def why_not_to_type(reader: Reader) -> str | None:
    """Says how to guess where a player would expect typing to work, and it does not."""
    viewer, access = reader.viewer, reader.access
    if reader.takes_any_letters:
        return viewer.say("Press Guess, or use `/guess`.")
    if access.missing_permission and not access.is_absent:
        return viewer.say(
            "Press Guess. To read chat here, I need {permission}.", permission=access.missing_permission
        )
    if access.needs_mention:
        return viewer.say("Press Guess, or @mention me. I need Message Content to read chat.")
    return None


def guess_button(board: Board, viewer: Viewer) -> Button:
    return Button(viewer.say("Guess"), actions.OPEN_GUESS_FORM.on(board.id), "primary")


def solo_buttons(board: Board, reader: Reader, *, private: bool) -> tuple[Button, ...]:
    """Draws the buttons of an open board that has one player."""
    game, viewer = board.game, reader.viewer
    buttons = [guess_button(board, viewer)]
    if private and reader.offers_dm:
        buttons.append(Button(viewer.say("Play in DM"), actions.PLAY_IN_DM.on(board.id)))
    if game.rules.variant.takes_hard_mode and not (game.guesses or reader.settings.hard):
        other_mode = viewer.say("Normal mode") if game.hard else viewer.say("Hard mode")
        buttons.append(Button(other_mode, actions.SET_HARD_MODE.on(board.id, not game.hard)))
    give_up = Button(viewer.say("Give up"), actions.ASK_TO_GIVE_UP.on(board.id))
    return *buttons, *hint_buttons(board, viewer), give_up


def review_buttons(board: Board, viewer: Viewer) -> tuple[Button, ...]:
    reviewable = board.game.rules.variant.can_be_reviewed
    return (Button(viewer.say("Review"), actions.REVIEW.on(board.id)),) if reviewable else ()


def share_button(board: Board, viewer: Viewer) -> Button:
    return Button(viewer.say("Share"), actions.SHARE.on(board.id))


def all_boards_button(puzzle: Puzzle, viewer: Viewer) -> Button:
    return Button(viewer.say("All boards"), actions.SHOW_BOARDS.on(puzzle.id))


def word_box(label: str) -> TextBox:
    return TextBox(WORD_BOX, label, _WORD_BOX_LENGTH)


def guess_form(board: Board, title: Text, viewer: Viewer) -> Form:
    """Draws the form for a guess. It repeats the clues, since it covers the board on a phone."""
    game, played = board.game, len(board.game.guesses)
    turn = small(viewer.say("Guess {turn} of {turns}", turn=played + 1, turns=game.rules.turns))
    for shown_to, layout in text_layouts(game.rules, viewer):
        rows = lines(*clues.rows(game, shown_to, most_rows=layout.most_rows))
        intro = "\n\n".join(filter(None, [rows, lines(turn, clues.known_letters(game, shown_to))]))
        if has_room(intro, card=True):
            break
    return Form(
        custom_id=actions.SUBMIT_GUESS.on(board.id, played),
        title=clip(viewer.label(title), _FORM_TITLE_LENGTH),
        intro=intro,
        boxes=(word_box(viewer.say("Your {length}-letter word", length=game.rules.length)),),
    )


def titled(icon: str, title: Text, viewer: Viewer, *details: str | None) -> str:
    """Draws the first line of a post."""
    return f"{icon} {dotted(bold(viewer.show(title)), *details)}"
