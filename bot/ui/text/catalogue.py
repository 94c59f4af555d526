"""Texts that are translated later, and the catalogues that translate them.

A text's key is its English wording. `make catalogue` gathers the keys from calls of `Text`, `Plural`,
`translatable`, `Viewer.say` and `Viewer.count`, so each must be a literal there.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

LOCALES = Path(__file__).parents[2] / "locales"


@dataclass(frozen=True, slots=True)
class Catalogue:
    """The translations into one language."""

    code: str
    translations: NullTranslations


ENGLISH = Catalogue("en", NullTranslations())


class Catalogues(Mapping[str, Catalogue]):
    """The catalogues in bot/locales, by language code. Each is read when it is asked for."""

    def __init__(self) -> None:
        self._codes = [ENGLISH.code, *sorted(path.stem for path in LOCALES.glob("*.mo"))]

    def __getitem__(self, code: str) -> Catalogue:
        if code == ENGLISH.code:
            return ENGLISH
        if code not in self._codes:
            raise KeyError(code)
        with (LOCALES / f"{code}.mo").open("rb") as file:
            return Catalogue(code, GNUTranslations(file))

    def __iter__(self) -> Iterator[str]:
        return iter(self._codes)

    def __len__(self) -> int:
        return len(self._codes)


def code_of(locale: str) -> str:
    """Give the language code of one of Discord's locales: es, for both es-ES and es-419."""
    return locale.partition("-")[0]


class Text:
    """An English text and the values for its {placeholders}, which a `Viewer` translates later."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key, self.values = key, values

    def template(self, catalogue: Catalogue) -> str:
        return catalogue.translations.gettext(self.key)


class Plural(Text):
    """A text whose form depends on a number, which fills {count}."""

    def __init__(self, one: str, many: str, count: int, /, **values: object) -> None:
        super().__init__(one, count=count, **values)
        self._many, self._count = many, count

    def template(self, catalogue: Catalogue) -> str:
        return catalogue.translations.ngettext(self.key, self._many, self._count)


def translatable(key: str) -> str:
    """Mark a command's description, which is translated when the commands are registered."""
    return key
