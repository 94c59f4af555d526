"""Turns an upload's files into a draft, or into the reason why not. It runs on the uploads' own thread."""

from dataclasses import replace
from typing import NamedTuple

from bot.ui.text.catalogue import Plural, Text
from bot.ui.word_files import fault_text, lengths_text
from cogs.packs.draft import Draft, draft_of
from cogs.packs.offer import Offer
from engine.language import Language
from engine.other_language import MOST_LETTERS, UNKNOWN, UNKNOWN_TURKIC, ScriptFault, is_turkic, script_fault
from engine.packs import Pack
from engine.rules import Rules
from engine.settings import MAX_PACK_WORDS
from engine.word_file import (
    UPLOAD_ROOM,
    AmbiguousColumn,
    Column,
    OutOfRoom,
    WordFileError,
    faults,
    notes,
    text_of,
)

_SCRIPT_FAULTS = {
    ScriptFault.RIGHT_TO_LEFT: Text(
        "The file has words that run right to left. Discord would draw their letters against the wrong "
        "marks, so they cannot be played."
    ),
    ScriptFault.JOINED_SIGNS: Text(
        "The file has words whose vowels or tones are signs on other letters. Those do not fit one to a "
        "tile, so they cannot be played."
    ),
    ScriptFault.TOO_MANY_LETTERS: Text(
        "The words have too many different letters for a keyboard. The limit is {most}.", most=MOST_LETTERS
    ),
}


class Files(NamedTuple):
    words: bytes
    guesses: bytes | None
    language: Language  # which may be UNKNOWN


class Found(NamedTuple):
    offer: Offer
    draft: Draft


def read_files(name: str, files: Files, usual: Rules, column: int | None) -> Found | list[Column] | Text:
    """The columns to choose from, if that is in doubt.

    A refusal is returned, since an exception would keep all the cells in memory until it is sent.
    """
    try:
        language, offer = _read_words(files, usual, column)
    except AmbiguousColumn as doubt:
        return doubt.columns
    except WordFileError as error:
        return _fault_with_advice(error)
    except OutOfRoom:
        return Text(
            "The file has over {rows} rows or {cells} cells: remove some rows or columns.",
            rows=UPLOAD_ROOM.rows,
            cells=UPLOAD_ROOM.cells,
        )
    if len(offer.words) > MAX_PACK_WORDS:
        return Plural(
            "That file has {count} word, and a pack holds at most {most}.",
            "That file has {count} words, and a pack holds at most {most}.",
            len(offer.words),
            most=MAX_PACK_WORDS,
        )
    spellings = {word: spelling for word, spelling in offer.found.spellings.items() if word in offer.words}
    draft = _with_guesses(draft_of(Pack(name, offer.words, language, spellings)), files.guesses)
    if isinstance(draft, Text):
        return draft
    return _why_unplayable(draft.pack) or Found(offer, draft)


def _read_words(files: Files, usual: Rules, column: int | None) -> tuple[Language, Offer]:
    """Only the words themselves tell whether an i is a Turkish one."""
    offer = Offer.read(files.words, replace(usual, language=files.language), column)
    if files.language is UNKNOWN and any(map(is_turkic, [*offer.words, *offer.found.spellings.values()])):
        return _read_words(files._replace(language=UNKNOWN_TURKIC), usual, column)
    return files.language, offer


def _fault_with_advice(error: WordFileError) -> Text:
    match error.fault:
        case faults.NoWords(_, notes.WrongLetters(_, cell, alphabet)) if alphabet and cell.isalpha():
            return Text(
                "{cause} If they are in another language, name it with `language`.", cause=fault_text(error)
            )
    return fault_text(error)


def _why_unplayable(pack: Pack) -> Text | None:
    fault = script_fault(pack.language.alphabet)
    if fault is None:
        return None
    example = next((word for word in pack.definitions if script_fault(word) is fault), None)
    cause = _SCRIPT_FAULTS[fault]
    return Text("{cause} One is {word}.", cause=cause, word=example) if example else cause


def _with_guesses(draft: Draft, data: bytes | None) -> Draft | Text:
    if data is None or script_fault(draft.pack.language.alphabet):
        return draft
    try:
        draft = draft.with_guesses_in(text_of(data, draft.pack.language))
    except WordFileError as error:
        return about_guesses(fault_text(error))
    if not draft.guesses:
        lengths = lengths_text(draft.pack.sizes)
        return about_guesses(
            Text("The file has no words of {lengths} in the pack's letters.", lengths=lengths)
        )
    return draft


def about_guesses(cause: Text) -> Text:
    return Text("`guesses`: {cause}", cause=cause)
