"""The reasons why a word does not count as a turn."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class GameOver:
    pass


@dataclass(frozen=True, slots=True)
class NotLetters:
    alphabet: str


@dataclass(frozen=True, slots=True)
class WrongLength:
    given: int
    wanted: int


@dataclass(frozen=True, slots=True)
class UnknownWord:
    word: str


@dataclass(frozen=True, slots=True)
class AlreadyPlayed:
    word: str


@dataclass(frozen=True, slots=True)
class MustPlace:
    letter: str
    position: int  # from 1, as players count


@dataclass(frozen=True, slots=True)
class MustContain:
    letter: str
    times: int


@dataclass(frozen=True, slots=True)
class Overtaken:
    """Another row reached a shared board before this word's author could see it."""

    word: str


Rejection = (
    Overtaken | GameOver | NotLetters | WrongLength | UnknownWord | AlreadyPlayed | MustPlace | MustContain
)
