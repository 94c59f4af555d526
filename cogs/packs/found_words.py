"""The words that an uploaded file gives: those of the usual length, and the others if a pack has room."""

import io
import re
from contextlib import suppress

from engine.rules import Rules
from engine.settings import MAX_PACK_WORDS
from engine.word_file import (
    UPLOAD_ROOM,
    AmbiguousColumn,
    OutOfRoom,
    WordFile,
    WordFileError,
    read_word_file,
    text_of,
)

_LINE = re.compile(r"[^\r\n]+|[\r\n]+")
_TOP_CHARACTERS = 5_000  # these are always kept, since they show how the file is laid out


class FoundWords:
    def __init__(self, file: WordFile, usual_length: int, *, is_shortened: bool = False) -> None:
        self.file, self.usual_length = file, usual_length
        self.usual = [word for word in file.words if len(word) == usual_length]
        only_usual = self.usual and len(file.words) > MAX_PACK_WORDS
        self.words = {word: file.words[word] for word in self.usual} if only_usual else file.words
        self.others = [word for word in self.words if len(word) != usual_length]
        self.leaves_others_out = is_shortened or len(file.words) > len(self.words)


def find_words(data: bytes, rules: Rules, column: int | None) -> FoundWords:
    """Reads the file. One with too many rows, such as a dictionary, gives only words of the usual length.

    Raises WordFileError or OutOfRoom.
    """
    with suppress(OutOfRoom):
        file = read_word_file(data, rules, any_length=True, column=column, room=UPLOAD_ROOM)
        return FoundWords(file, rules.length)
    try:
        shortened = _without_other_lengths(text_of(data, rules.language), rules.length)
        file = read_word_file(shortened, rules, column=column, room=UPLOAD_ROOM)
    except AmbiguousColumn:
        raise
    except WordFileError:
        raise OutOfRoom from None  # what is left of the file is no guide to its faults
    return FoundWords(file, rules.length, is_shortened=True)


def _without_other_lengths(text: str, length: int) -> bytes:
    """Empties the lines that cannot hold a word of that length, unless they are within quotes."""
    may_matter = re.compile(rf"(?<![a-z])[a-z]{{{length}}}(?![a-z])|[^\t -~]", re.IGNORECASE | re.ASCII)
    kept, is_quoted = io.BytesIO(), False
    for line in _LINE.finditer(text):
        was_quoted = is_quoted
        is_quoted ^= line[0].count('"') % 2 == 1
        if line.start() < _TOP_CHARACTERS or was_quoted or is_quoted or may_matter.search(line[0]):
            kept.write(line[0].encode())
    return kept.getvalue()
