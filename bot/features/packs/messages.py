"""Draws packs and uploads for moderators."""

from collections.abc import Mapping, Sequence

from bot.render.actions import Action
from bot.render.files import Spreadsheet, as_text
from bot.render.message import Button, File, Message
from bot.render.notices import CANCEL, Notice
from bot.render.word_files import column_text, note_text
from bot.text.catalogue import Plural, Text
from bot.text.markup import Markup, bold, dotted, lines, listed, plain, small
from bot.text.viewer import Viewer
from engine.ids import EventId
from engine.packs import Pack
from engine.settings import MAX_PACK_WORDS, MAX_PACKS, ScopeSettings
from engine.word_file import EVERY_CELL, Column, WordFile

CHOOSE_COLUMN, KEEP_PACK, REMOVE_PACK = Action("column"), Action("keep"), Action("unpack")

_MOST_LISTED = 8


def column_question(upload_id: EventId, columns: Sequence[Column], viewer: Viewer) -> Message:
    offered = columns[:_MOST_LISTED]
    text = lines(
        viewer.say("Which column holds the words?"),
        *(f"• {viewer.show(column_text(column))}: {_sample(column.sample)}" for column in offered),
        small(viewer.say('For another, head it "word" and upload the file again.'))
        if offered != columns
        else None,
    )
    buttons = [
        Button(viewer.label(column_text(one)), CHOOSE_COLUMN.on(upload_id, one.index)) for one in offered
    ]
    every_cell = Button(viewer.label(column_text(None)), CHOOSE_COLUMN.on(upload_id, EVERY_CELL))
    return Message(text, (*buttons, every_cell, CANCEL.button(viewer)), private=True)


def preview(upload_id: EventId, name: str, found: WordFile, column: int | None, viewer: Viewer) -> Message:
    words, unlisted = found.words, len(found.notes) - _MOST_LISTED
    text = lines(
        viewer.count(
            "**{pack}**: {count} word, from {column}",
            "**{pack}**: {count} words, from {column}",
            len(words),
            pack=name,
            column=column_text(found.column),
        ),
        small(_sample(list(words))),
        viewer.count(
            "{count} has a definition.", "{count} have a definition.", sum(map(bool, words.values()))
        ),
        viewer.say("The file's packs are joined into one.") if len(found.packs) > 1 else None,
        *(f"⚠️ {viewer.show(note_text(note))}" for note in found.notes[:_MOST_LISTED]),
        small(
            viewer.count(
                "And {count} more, in the file below.", "And {count} more, in the file below.", unlisted
            )
        )
        if unlisted > 0
        else None,
        viewer.say("Keep this pack?"),
    )
    arguments = (upload_id,) if column is None else (upload_id, column)
    keep = Button(viewer.say("Keep"), KEEP_PACK.on(*arguments), "primary")
    return Message(
        text,
        (keep, CANCEL.button(viewer)),
        private=True,
        file=_report(found, viewer) if unlisted > 0 else None,
    )


def _report(found: WordFile, viewer: Viewer) -> File:
    notes = (viewer.label(note_text(note)) for note in found.notes[:MAX_PACK_WORDS])
    return File("notes.txt", lines(*notes).encode())


def added(pack: Pack) -> Notice:
    return Notice(
        Plural(
            "Added **{pack}**, with {count} word. {next_step}",
            "Added **{pack}**, with {count} words. {next_step}",
            len(pack.definitions),
            pack=pack.name,
            next_step=Text(
                "Play it with the `pack` option of `/wordle`, or make it the default with `/settings pack`."
            ),
        )
    )


def whole_pack(pack: Pack, viewer: Viewer) -> Message:
    sheet = Spreadsheet("word", "definition")
    sheet.add((word, as_text(definition)) for word, definition in pack.definitions.items())
    text = lines(_entry(pack.name, len(pack.definitions), viewer), small(_sample(list(pack.definitions))))
    return Message(text, private=True, file=sheet.file("guildle-pack.csv"))


def listing(settings: ScopeSettings, sizes: Mapping[str, int], default: str, viewer: Viewer) -> Message:
    # An operator's file can have any number of packs, so the server's own come first.
    names = sorted(sizes, key=lambda name: name not in settings.own_packs)
    shown = names[: MAX_PACKS + _MOST_LISTED]
    entries = [
        dotted(
            _entry(name, sizes[name], viewer),
            viewer.say("this server's") if name in settings.own_packs else None,
            viewer.say("default") if name == default else None,
        )
        for name in shown
    ]
    more = viewer.count("And {count} more.", "And {count} more.", len(names) - len(shown))
    limits = viewer.say(
        "Up to {packs} packs of your own, each a CSV of up to 1 MB and {words} words.",
        packs=MAX_PACKS,
        words=MAX_PACK_WORDS,
    )
    return Message(lines(*entries, small(more) if names != shown else None, small(limits)), private=True)


def _entry(name: str, size: int, viewer: Viewer) -> str:
    return dotted(bold(plain(name)), viewer.count("{count} word", "{count} words", size))


def _sample(words: Sequence[str]) -> Markup:
    return listed([*words[:_MOST_LISTED], "…"] if len(words) > _MOST_LISTED else words)
