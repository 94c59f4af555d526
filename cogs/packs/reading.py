"""Reads an upload's files into a draft of a pack, or refuses them with the reason."""

from dataclasses import replace
from typing import NamedTuple

from bot.ui.notices import Refused
from bot.ui.text.catalogue import Plural, Text
from bot.ui.word_files import fault_text, lengths_text
from cogs.packs.draft import Draft, draft_of
from cogs.packs.found_words import FoundWords, find_words
from engine.language import Language
from engine.other_language import (
    MOST_LETTERS,
    UNKNOWN,
    UNKNOWN_TURKIC,
    ScriptFault,
    is_turkic,
    is_turkic_list,
    script_fault,
)
from engine.packs import Pack
from engine.rules import Rules
from engine.settings import MAX_PACK_WORDS
from engine.text import decode
from engine.word_file import (
    UPLOAD_ROOM,
    AmbiguousColumn,
    OutOfRoom,
    WordFileError,
    check_size,
    faults,
    notes,
    text_of,
)

_TOO_MANY_CELLS = Text(
    "The file has over {rows} rows or {cells} cells. Remove some rows or columns.",
    rows=UPLOAD_ROOM.rows,
    cells=UPLOAD_ROOM.cells,
)
_SCRIPT_FAULTS = {
    ScriptFault.RIGHT_TO_LEFT: Text(
        "I cannot play words that are written right to left, since Discord would show their colours "
        "in the wrong order."
    ),
    ScriptFault.JOINED_SIGNS: Text(
        "I cannot play words whose vowels or tones are signs on other letters, since each letter needs "
        "a tile of its own."
    ),
    ScriptFault.TOO_MANY_LETTERS: Text(
        "The words have too many different letters for a keyboard. The limit is {most}.", most=MOST_LETTERS
    ),
}


class Files(NamedTuple):
    words: bytes
    guesses: bytes | None
    language: Language  # which may be UNKNOWN


def check_sizes(words_size: int, guesses_size: int) -> None:
    """Refuses files that are too large, before they are downloaded."""
    try:
        check_size(words_size)
    except WordFileError as error:
        raise Refused(fault_text(error)) from None
    try:
        check_size(guesses_size)
    except WordFileError as error:
        raise _bad_guesses(fault_text(error)) from None


def read_files(name: str, files: Files, usual: Rules, column: int | None) -> tuple[FoundWords, Draft]:
    """Reads both files. Raises AmbiguousColumn if the moderator has to say which column has the words."""
    try:
        language, found = _read_words(files, usual, column)
    except AmbiguousColumn:
        raise
    except WordFileError as error:
        raise Refused(_fault_with_advice(error)) from None
    except OutOfRoom:
        raise Refused(_TOO_MANY_CELLS) from None
    if len(found.words) > MAX_PACK_WORDS:
        raise Refused(
            Plural(
                "That file has {count} word, and a pack holds at most {most}.",
                "That file has {count} words, and a pack holds at most {most}.",
                len(found.words),
                most=MAX_PACK_WORDS,
            )
        )
    spellings = {word: spelling for word, spelling in found.file.spellings.items() if word in found.words}
    draft = draft_of(Pack(name, found.words, language, spellings))
    _check_script(draft.pack)
    if files.guesses is not None:
        draft = _with_guesses(draft, files.guesses)
        _check_script(draft.pack)  # the guesses may have added letters
    return found, draft


def _read_words(files: Files, usual: Rules, column: int | None) -> tuple[Language, FoundWords]:
    """Finds the words. In an unknown language, they are read again if their i turns out to be Turkish."""
    found = find_words(files.words, replace(usual, language=files.language), column)
    if files.language is UNKNOWN and _is_turkic_pack(found, files.guesses):
        return _read_words(files._replace(language=UNKNOWN_TURKIC), usual, column)
    return files.language, found


def _is_turkic_pack(found: FoundWords, guesses: bytes | None) -> bool:
    if any(map(is_turkic, [*found.words, *found.file.spellings.values()])):
        return True
    return guesses is not None and is_turkic_list(decode(guesses, None) or "")


def _fault_with_advice(error: WordFileError) -> Text:
    match error.fault:
        case faults.NoWords(_, notes.WrongLetters(_, cell, alphabet)) if alphabet and cell.isalpha():
            return Text(
                "{cause} If the words are in another language, choose it with `language`.",
                cause=fault_text(error),
            )
    return fault_text(error)


def _check_script(pack: Pack) -> None:
    """Refuses a pack whose letters cannot be drawn on a board."""
    if fault := script_fault(pack.language.alphabet):
        example = next((word for word in pack.definitions if script_fault(word) is fault), None)
        cause = _SCRIPT_FAULTS[fault]
        raise Refused(
            Text("{cause} One such word is {word}.", cause=cause, word=example) if example else cause
        )


def _with_guesses(draft: Draft, data: bytes) -> Draft:
    try:
        draft = draft.with_guesses_in(text_of(data, draft.pack.language))
    except WordFileError as error:
        raise _bad_guesses(fault_text(error)) from None
    if not draft.guesses:
        lengths = lengths_text(draft.pack.sizes)
        raise _bad_guesses(Text("The file has no words of {lengths} in the pack's letters.", lengths=lengths))
    return draft


def _bad_guesses(cause: Text) -> Refused:
    return Refused(Text("I cannot use the `guesses` file. {cause}", cause=cause))
