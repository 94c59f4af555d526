"""Texts that are not in words yet, and the catalogue that words them.

A text's key is its English wording. `make catalogue` gathers the keys from calls of `Text`, `Plural`,
`translatable`, `Viewer.say` and `Viewer.count`, so each must be a literal there.
"""

from dataclasses import dataclass
from gettext import NullTranslations


@dataclass(frozen=True, slots=True)
class Catalogue:
    locale: str  # as Discord names it
    translations: NullTranslations


ENGLISH = Catalogue("en-US", NullTranslations())


class Text:
    """A key, and the values for its {placeholders}."""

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
    """Marks a command's description, which is translated when the commands are registered."""
    return key
