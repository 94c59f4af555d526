"""Words with their definitions, in a third of the memory of a dict."""

from array import array
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import accumulate, chain, pairwise

from engine.word_list import WordList


class Glossary(Mapping[str, str]):
    """Words of one length. Their definitions stand in the same order in one string."""

    def __init__(self, definitions: Mapping[str, str], length: int) -> None:
        self._words = WordList(definitions, length)
        texts = [definitions[word] for word in self._words]
        self._text, self._starts = "".join(texts), array("I", accumulate(map(len, texts), initial=0))

    def __getitem__(self, word: str) -> str:
        if word not in self._words:
            raise KeyError(word)
        place = self._words.place_of(word)
        return self._text[self._starts[place] : self._starts[place + 1]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._words)

    def in_order(self) -> Iterator[tuple[str, str]]:
        """Yields each word with its definition, faster than `items`, which searches for each."""
        texts = (self._text[start:end] for start, end in pairwise(self._starts))
        return zip(self._words, texts, strict=True)


class LazyGlossary(Mapping[str, str]):
    """Words of several lengths. Those of each length are read when they are first needed."""

    def __init__(self, sizes: Mapping[int, int], read: Callable[[int], Mapping[str, str]]) -> None:
        self.sizes = sizes  # by length
        self._load = cache(lambda length: Glossary(read(length), length))

    def of_length(self, length: int) -> Mapping[str, str]:
        return self._load(length) if length in self.sizes else {}

    def __getitem__(self, word: str) -> str:
        return self.of_length(len(word))[word]

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(map(self.of_length, self.sizes))

    def __len__(self) -> int:
        return sum(self.sizes.values())
