"""Why a word file cannot be used."""

from dataclasses import dataclass

from engine.word_file.notes import Column, Note


@dataclass(frozen=True, slots=True)
class Workbook:
    pass


@dataclass(frozen=True, slots=True)
class NotText:
    pass


@dataclass(frozen=True, slots=True)
class TooLarge:
    megabytes: int


@dataclass(frozen=True, slots=True)
class BrokenCell:
    row: int


@dataclass(frozen=True, slots=True)
class LongPackName:
    row: int
    limit: int


@dataclass(frozen=True, slots=True)
class NoWords:
    lengths: range
    example: Note | None


@dataclass(frozen=True, slots=True)
class SeveralColumns:
    columns: tuple[Column, ...]


Fault = Workbook | NotText | TooLarge | BrokenCell | LongPackName | NoWords | SeveralColumns


class WordFileError(ValueError):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault


class AmbiguousColumn(WordFileError):
    """Any of `columns` could hold the words. Read the file again with one of them, or with EVERY_CELL."""

    def __init__(self, columns: list[Column]) -> None:
        super().__init__(SeveralColumns(tuple(columns)))
        self.columns = columns
