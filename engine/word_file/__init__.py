"""Reads packs of answers from a file as people save it. docs/word-files.md gives the rules."""

from engine.word_file.answers import WordFile
from engine.word_file.columns import EVERY_CELL
from engine.word_file.faults import AmbiguousColumn, Fault, WordFileError
from engine.word_file.guesses import read_guesses
from engine.word_file.notes import Column, Note
from engine.word_file.reader import MAX_BYTES, check_size, read_word_file, text_of
from engine.word_file.room import UPLOAD_ROOM, OutOfRoom

__all__ = [
    "EVERY_CELL",
    "MAX_BYTES",
    "UPLOAD_ROOM",
    "AmbiguousColumn",
    "Column",
    "Fault",
    "Note",
    "OutOfRoom",
    "WordFile",
    "WordFileError",
    "check_size",
    "read_guesses",
    "read_word_file",
    "text_of",
]
