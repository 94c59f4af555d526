"""What a reading reports: where the words came from, and what was skipped, changed or doubtful."""

from dataclasses import dataclass
from typing import NamedTuple


class Column(NamedTuple):
    # A column's place matters more here than tuple.index, which this hides.
    index: int  # type: ignore[assignment]
    heading: str  # may be empty
    sample: tuple[str, ...]  # its first few words


@dataclass(frozen=True, slots=True)
class CellNote:
    row: int
    cell: str  # as the file has it


@dataclass(frozen=True, slots=True)
class WrongLength(CellNote):
    letters: int
    wanted: range


@dataclass(frozen=True, slots=True)
class WrongLetters(CellNote):
    alphabet: str


@dataclass(frozen=True, slots=True)
class AboveHeader(CellNote):
    """A word that was taken as a title."""


@dataclass(frozen=True, slots=True)
class SkippedColumn(CellNote):
    """Another column's heading is a word, so the header may be a row of answers."""


@dataclass(frozen=True, slots=True)
class TakenAsHeading(CellNote):
    """The heading above the words, which may have been meant as one of them."""


@dataclass(frozen=True, slots=True)
class TakenAsAnswer(CellNote):
    """An answer, such as WORDS, which may have been meant as a heading."""

    word: str


@dataclass(frozen=True, slots=True)
class Respelled(CellNote):
    """A word with letters that the alphabet writes another way."""

    word: str


@dataclass(frozen=True, slots=True)
class Merged(CellNote):
    """A second spelling that became the same answer as an earlier one."""

    word: str
    earlier: str


@dataclass(frozen=True, slots=True)
class DefinitionCut:
    row: int
    word: str
    limit: int


@dataclass(frozen=True, slots=True)
class Guessed:
    """The file does not say where its words are, and nobody could be asked."""

    column: Column | None


Note = (
    WrongLength
    | WrongLetters
    | AboveHeader
    | SkippedColumn
    | TakenAsHeading
    | TakenAsAnswer
    | Respelled
    | Merged
    | DefinitionCut
    | Guessed
)
