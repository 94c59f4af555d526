"""Draws packs and uploads for moderators."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.ui.actions import Action
from bot.ui.files import as_text, spreadsheet
from bot.ui.message import Button, File, Message
from bot.ui.notices import CANCEL, Notice
from bot.ui.rule_names import language_name
from bot.ui.text.catalogue import Plural, Text
from bot.ui.text.markup import Markup, bold, dotted, lines, listed, plain, small
from bot.ui.text.viewer import Viewer
from bot.ui.word_files import column_text, lengths_text, note_text
from cogs.packs.draft import Draft
from cogs.packs.found_words import FoundWords
from engine.ids import EventId
from engine.languages import ENGLISH
from engine.packs import Pack
from engine.settings import MAX_PACK_WORDS, MAX_PACKS, ScopeSettings
from engine.word_file import EVERY_CELL, Column

CHOOSE_COLUMN, KEEP_PACK, REMOVE_PACK = Action("column"), Action("keep"), Action("unpack")
KEEP_EVERY_LENGTH = Action("keepall")

_MOST_LISTED = 8
_MOST_OFFERED = 30  # words of other lengths; the rest are in a file


def column_question(upload_id: EventId, columns: Sequence[Column], viewer: Viewer) -> Message:
    offered = columns[:_MOST_LISTED]
    for_another = viewer.say('To use another column, put "word" at its top and upload the file again.')
    text = lines(
        viewer.say("Which column holds the words?"),
        *(f"• {viewer.show(column_text(column))}: {_sample(column.sample)}" for column in offered),
        small(for_another) if offered != columns else None,
    )
    buttons = [
        Button(viewer.label(column_text(one)), CHOOSE_COLUMN.on(upload_id, one.index)) for one in offered
    ]
    every_cell = Button(viewer.label(column_text(None)), CHOOSE_COLUMN.on(upload_id, EVERY_CELL))
    return Message(text, (*buttons, every_cell, CANCEL.button(viewer)), private=True)


def preview(
    upload_id: EventId, draft: Draft, found: FoundWords, column: int | None, viewer: Viewer
) -> Message:
    words = found.words
    unlisted = len(found.file.notes) - _MOST_LISTED
    text = lines(
        dotted(
            bold(plain(draft.pack.name)),
            viewer.count("{count} word", "{count} words", len(words)),
            viewer.show(column_text(found.file.column)) if found.file.column else None,
        ),
        *_words_offered(found, viewer),
        *_language_and_guesses(draft, viewer),
        _definitions(sum(map(bool, words.values())), viewer),
        viewer.say("The file's packs are joined into one.") if len(found.file.packs) > 1 else None,
        *(f"⚠️ {viewer.show(note_text(note))}" for note in found.file.notes[:_MOST_LISTED]),
        _more_in_file(unlisted, viewer),
        viewer.say("Keep this pack?"),
    )
    arguments = (upload_id,) if column is None else (upload_id, column)
    needs_file = unlisted > 0 or len(found.others) > _MOST_OFFERED
    return Message(
        text,
        (*_keep_buttons(found, arguments, viewer), CANCEL.button(viewer)),
        private=True,
        file=_report(found, viewer) if needs_file else None,
    )


def _language_and_guesses(draft: Draft, viewer: Viewer) -> Iterator[str]:
    pack, language = draft.pack, draft.pack.language
    if not language.is_shipped:
        yield viewer.say("Its letters: {letters}", letters=" ".join(language.alphabet))
    elif not (language is ENGLISH and viewer.speaks(ENGLISH)):
        yield viewer.say("Language: **{language}**", language=language.name)
    if draft.guesses:
        yield viewer.count(
            "The second file gives {count} guess.",
            "The second file gives {count} guesses.",
            draft.guess_count,
        )
    if unlisted := list(filter(pack.takes_any_letters, pack.sizes)):
        yield viewer.say(
            "I have no dictionary for words of {lengths}, so any letters count as a guess, and players "
            "must use Guess or `/guess`. You can upload a dictionary with the `guesses` option.",
            lengths=lengths_text(unlisted),
        )


def _definitions(count: int, viewer: Viewer) -> str:
    if count == 0:
        return viewer.say('To add definitions, use two columns headed "word" and "definition".')
    return viewer.count("{count} word has a definition.", "{count} words have a definition.", count)


def _words_offered(found: FoundWords, viewer: Viewer) -> list[str | None]:
    """Lists the words. All of another length are shown, since a title or a stray cell may be among them."""
    usual, others = found.usual, found.others
    if found.leaves_others_out:
        too_many = viewer.say(
            "The file is very long, so I took only its {length}-letter words.", length=found.usual_length
        )
        return [small(_sample(usual)), too_many]
    if not others:
        return [small(_sample(usual))]
    return [
        _group(usual, _sample(usual), viewer) if usual else None,
        _group(others, listed(others[:_MOST_OFFERED]), viewer),
        _more_in_file(len(others) - _MOST_OFFERED, viewer),
        small(viewer.say("If any of these is not meant as a word, remove it and upload the file again.")),
    ]


def _group(words: Sequence[str], shown: Markup, viewer: Viewer) -> str:
    lengths = lengths_text(Counter(map(len, words)))
    return viewer.count(
        "{count} word of {lengths}: {words}",
        "{count} words of {lengths}: {words}",
        len(words),
        lengths=lengths,
        words=shown,
    )


def _more_in_file(count: int, viewer: Viewer) -> str | None:
    more = viewer.count("And {count} more, in the file below.", "And {count} more, in the file below.", count)
    return small(more) if count > 0 else None


def _keep_buttons(found: FoundWords, arguments: tuple[int, ...], viewer: Viewer) -> list[Button]:
    if not (found.usual and found.others):
        action = KEEP_PACK if found.usual else KEEP_EVERY_LENGTH
        return [Button(viewer.say("Keep"), action.on(*arguments), "primary")]
    every = viewer.say("Keep all {number}", number=len(found.words))
    some = viewer.say("Only {length} letters", length=found.usual_length)
    return [
        Button(every, KEEP_EVERY_LENGTH.on(*arguments), "primary"),
        Button(some, KEEP_PACK.on(*arguments)),
    ]


def _report(found: FoundWords, viewer: Viewer) -> File:
    notes = (viewer.label(note_text(note)) for note in found.file.notes[:MAX_PACK_WORDS])
    return File("notes.txt", lines(*notes, *found.others).encode())


def added(pack: Pack, usual_length: int) -> Notice:
    if usual_length in pack.sizes and len(pack.sizes) > 1:
        next_step = Text(
            "Play it with the `pack` option of `/wordle`. If you make it the default with `/settings pack`, "
            "games use its {length}-letter words unless a player picks another `length`.",
            length=usual_length,
        )
    else:
        next_step = Text(
            "Play it with the `pack` option of `/wordle`, or make it the default with `/settings pack`."
        )
    return Notice(
        Plural(
            "Added **{pack}**, with {count} word. {next_step}",
            "Added **{pack}**, with {count} words. {next_step}",
            len(pack.definitions),
            pack=pack.name,
            next_step=next_step,
        )
    )


def whole_pack(pack: Pack, viewer: Viewer) -> Message:
    # Uploaded again, the file must give the same spellings.
    spelled = str if pack.language is ENGLISH else pack.spelling
    rows = [(spelled(word), as_text(definition)) for word, definition in pack.definitions.items()]
    text = lines(_entry(pack, viewer), small(_sample(list(pack.definitions))))
    return Message(text, private=True, file=spreadsheet("guildle-pack.csv", ["word", "definition"], rows))


def listing(settings: ScopeSettings, packs: Sequence[Pack], default: str, viewer: Viewer) -> Message:
    # An operator's file can have any number of packs, so the server's own come first.
    shown = sorted(packs, key=lambda pack: pack.name not in settings.own_packs)[: MAX_PACKS + _MOST_LISTED]
    entries = [
        dotted(
            _entry(pack, viewer),
            viewer.say("this server's") if pack.name in settings.own_packs else None,
            viewer.say("default") if pack.name == default else None,
        )
        for pack in shown
    ]
    unlisted = len(packs) - len(shown)
    more = viewer.count("And {count} more.", "And {count} more.", unlisted)
    limits = viewer.say(
        "With `/packs add`, you can add {packs} packs of up to {words} words each.",
        packs=MAX_PACKS,
        words=MAX_PACK_WORDS,
    )
    return Message(lines(*entries, small(more) if unlisted else None, small(limits)), private=True)


def _entry(pack: Pack, viewer: Viewer) -> str:
    name, sizes, language = pack.name, pack.sizes, pack.language
    size = viewer.count("{count} word", "{count} words", sum(sizes.values()))
    return dotted(
        bold(plain(name)),
        size,
        viewer.show(lengths_text(sizes)),
        None if viewer.speaks(language) else viewer.show(language_name(language)),
    )


def _sample(words: Sequence[str]) -> Markup:
    return listed([*words[:_MOST_LISTED], "…"] if len(words) > _MOST_LISTED else words)
