"""What an upload's preview offers: the words of the usual length, and the others if they fit."""

from contextlib import suppress
from typing import Self

from cogs.packs.thinning import thinned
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


class Offer:
    def __init__(self, found: WordFile, usual_length: int, *, is_thinned: bool = False) -> None:
        self.found, self.usual_length = found, usual_length
        every = found.words
        self.usual = [word for word in every if len(word) == usual_length]
        only_usual = self.usual and len(every) > MAX_PACK_WORDS
        self.words = {word: every[word] for word in self.usual} if only_usual else every
        self.others = [word for word in self.words if len(word) != usual_length]
        self.leaves_others_out = is_thinned or len(every) > len(self.words)

    @classmethod
    def read(cls, data: bytes, rules: Rules, column: int | None) -> Self:
        """Raises WordFileError or OutOfRoom."""
        with suppress(OutOfRoom):
            found = read_word_file(data, rules, any_length=True, column=column, room=UPLOAD_ROOM)
            return cls(found, rules.length)
        try:
            found = read_word_file(
                thinned(text_of(data, rules.language), rules.length), rules, column=column, room=UPLOAD_ROOM
            )
        except AmbiguousColumn:
            raise
        except WordFileError:
            raise OutOfRoom from None  # what is left of the file is no guide to its faults
        return cls(found, rules.length, is_thinned=True)
