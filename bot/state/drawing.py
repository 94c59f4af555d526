"""Draws one puzzle's answers from a pack, or says why the pack cannot give them."""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from bot.ui.notices import Refused
from bot.ui.rule_names import language_name
from bot.ui.text.catalogue import Text
from bot.ui.word_files import lengths_text
from engine.packs import Pack, candidates


class Drawing(NamedTuple):
    pack: Pack
    length: int | None  # None is any: the first answer settles it
    answer_count: int
    blocked: Container[str] = ()

    def answers(
        self,
        pick: Callable[[Sequence[str]], str],
        earlier: Sequence[str] = (),
        *,
        competitive: bool = False,
    ) -> tuple[str, ...]:
        words, answers = self._playable(), list[str]()
        while len(answers) < self.answer_count:
            answer = pick(candidates(words, earlier, competitive=competitive))
            words = [word for word in words if len(word) == len(answer) and word != answer]
            answers.append(answer)
        return tuple(answers)

    def _playable(self) -> list[str]:
        words = self.pack.definitions if self.length is None else self.pack.of_length(self.length)
        allowed = [word for word in words if word not in self.blocked]
        if playable := self._with_enough_alike(allowed):
            return playable
        raise Refused(self._shortage(all_blocked=not allowed))

    def _with_enough_alike(self, words: list[str]) -> list[str]:
        """Keeps the words whose length has enough of them to give each board its own."""
        sizes = Counter(map(len, words))
        return [word for word in words if sizes[len(word)] >= self.answer_count]

    def _shortage(self, *, all_blocked: bool) -> Text:
        name, sizes = self.pack.name, self.pack.sizes
        if self.length is not None and self.length not in sizes:
            return lacks_length(self.pack, self.length)
        if all_blocked and (self.length is None or len(sizes) == 1):
            return Text(
                "Every word of the pack {pack} is blocked here. A moderator can unblock some.", pack=name
            )
        if all_blocked:
            return Text(
                "Every {length}-letter word of the pack {pack} is blocked here. "
                "A moderator can unblock some.",
                pack=name,
                length=self.length,
            )
        return Text(
            "This game needs {needed} words of the same length, and the pack {pack} has too few. "
            "Its words have {lengths}.",
            needed=self.answer_count,
            pack=name,
            lengths=lengths_text(sizes),
        )


def lacks_length(pack: Pack, length: int) -> Text:
    return Text(
        "The pack {pack} has no {length}-letter words. Its words have {lengths}.",
        pack=pack.name,
        length=length,
        lengths=lengths_text(pack.sizes),
    )


def is_in(pack: Pack) -> Text:
    return Text(
        "The pack {pack} is in another language: {language}.",
        pack=pack.name,
        language=language_name(pack.language),
    )
