"""Expands a Hunspell dictionary into its short words."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

# A suffix may cut the stem that it is given, so a form on the way can be longer than the word.
_SLACK = 2


class Hunspell:
    def __init__(self, package: Path) -> None:
        """`package` is an unpacked npm package, with index.aff and index.dic."""
        from spylls.hunspell import Dictionary  # not a dependency, so the tests must not need it

        self._dictionary = Dictionary.from_files(str(package / "index"))
        self._rules = self._dictionary.aff
        for affixes in (*self._rules.SFX.values(), *self._rules.PFX.values()):
            affixes.sort(key=_growth)

    def accepts(self, word: str) -> bool:
        return bool(self._dictionary.lookup(word))

    def expand(self, longest: int, wanted: Callable[[str], bool]) -> dict[str, set[str]]:
        """The wanted forms of at most `longest` characters, each with the entries that it comes from."""
        stems: dict[str, set[str]] = {}
        for entry in self._dictionary.dic.words:
            # Names and acronyms have capitals; symbols and abbreviations must keep their case.
            if entry.stem.islower() and self._rules.KEEPCASE not in entry.flags:
                for form in self._forms(entry.stem, entry.flags, longest + _SLACK):
                    if len(form) <= longest and wanted(form):
                        stems.setdefault(form, set()).add(entry.stem)
        # The checker knows which affixes go together, and which entries are forbidden or cannot stand alone.
        return {form: entries for form, entries in stems.items() if self.accepts(form)}

    def _forms(self, stem: str, flags: set[str], longest: int) -> Iterator[str]:
        once = list(self._suffixed(stem, flags, longest))
        twice = [form for word, more in once for form in self._suffixed(word, more, longest)]
        for word, more in ((stem, set()), *once, *twice):
            yield word
            if len(word) < longest:
                for prefix in _fitting(self._rules.PFX, flags | more, longest - len(word)):
                    if word.startswith(prefix.strip) and prefix.cond_regexp.search(word):
                        yield prefix.add + word.removeprefix(prefix.strip)

    def _suffixed(self, word: str, flags: set[str], longest: int) -> Iterator[tuple[str, set[str]]]:
        for suffix in _fitting(self._rules.SFX, flags, longest - len(word)):
            if word.endswith(suffix.strip) and suffix.cond_regexp.search(word):
                yield word.removesuffix(suffix.strip) + suffix.add, suffix.flags


def _growth(affix: Any) -> int:
    return len(affix.add) - len(affix.strip)


def _fitting(affixes: dict[str, list[Any]], flags: Iterable[str], room: int) -> Iterator[Any]:
    for flag in flags:
        for affix in affixes.get(flag, ()):
            if _growth(affix) > room:
                break
            yield affix
