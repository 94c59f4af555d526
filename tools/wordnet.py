"""Reads which words WordNet 3.0 labels as offensive."""

from collections.abc import Iterator
from pathlib import Path

_PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")
# Each is the first word of a sense that other senses point to as their kind of usage.
_OFFENSIVE_USAGES = {"obscenity", "ethnic_slur", "disparagement"}


def read_offensive(folder: Path) -> set[str]:
    """The words, in capitals, that are obscene, disparaging or a slur in every sense that WordNet has."""
    senses = list(_read_senses(folder))
    labels = [f" ;u {offset} n " for offset, words, _ in senses if words[0] in _OFFENSIVE_USAGES]
    offensive: set[str] = set()
    innocent: set[str] = set()
    for _, words, record in senses:
        is_labelled = any(label in record for label in labels)
        (offensive if is_labelled else innocent).update(word.upper() for word in words)
    return offensive - innocent


def _read_senses(folder: Path) -> Iterator[tuple[str, list[str], str]]:
    """Each sense's offset, its words and its whole record."""
    for part in _PARTS_OF_SPEECH:
        for record in (folder / f"data.{part}").read_text("utf-8").splitlines():
            if record.startswith(" "):  # the licence
                continue
            offset, _, _, count, *fields = record.split()
            yield offset, [word.partition("(")[0] for word in fields[: 2 * int(count, 16) : 2]], record
