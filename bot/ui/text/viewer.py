"""Writes texts, numbers and dates in one reader's language."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

from bot.ui.text.catalogue import ENGLISH, Catalogue, Text
from bot.ui.text.markup import Markup, plain
from bot.ui.text.tiles import TileSet
from engine.language import Language
from engine.preferences import Style


@dataclass(frozen=True, slots=True, eq=False)
class Viewer:
    """The language and style in which a message is written.

    A placeholder takes a whole number, a date, a `Text`, `Markup`, or any other string, which is escaped.
    """

    catalogue: Catalogue = ENGLISH
    style: Style = Style.STANDARD
    escape: Callable[[str], str] = plain
    tile_sets: Mapping[Style, TileSet] = field(default_factory=dict)  # they come and go while the bot runs

    @property
    def tiles(self) -> TileSet | None:
        return self.tile_sets.get(self.style)

    def speaks(self, language: Language) -> bool:
        """Tell whether this viewer's texts are in that language."""
        return self.catalogue.code == language.code

    def without_tiles(self) -> "Viewer":
        """Give a viewer that draws plain squares, for text that is copied or that tiles make too long."""
        return replace(self, tile_sets={})

    def say(self, key: str, /, **values: object) -> Markup:
        """Translate an English text, and fill its placeholders."""
        return self._fill(self.catalogue.translations.gettext(key), values)

    def count(self, one: str, many: str, count: int, /, **values: object) -> Markup:
        """Translate a text in the plural form that suits `count`, which fills {count}."""
        return self._fill(self.catalogue.translations.ngettext(one, many, count), {"count": count, **values})

    def show(self, text: Text) -> Markup:
        """Translate a `Text`, and fill its placeholders."""
        return self._fill(text.template(self.catalogue), text.values)

    def label(self, text: Text) -> str:
        """Show a text unescaped, for a button, a form's title or a file, which have no formatting."""
        return replace(self, escape=str).show(text)

    def number(self, number: float, decimals: int = 0) -> Markup:
        """Write a number with the language's separators."""
        digits = f"{_rounded(number, decimals):,f}"
        if digits.isdigit():
            return Markup(digits)
        # Translators: write this number with your thousands separator and decimal mark.
        sample = self.say("1,000.5")
        return Markup(digits.translate(str.maketrans(",.", sample[1] + sample[-2])))

    def percent(self, share: float) -> Markup:
        """Write a share as a whole percentage. Only all is 100%, and only none is 0%."""
        rounded = int(100 * _rounded(share, 2))
        return self.say("{number}%", number=rounded if share in (0, 1) else min(max(rounded, 1), 99))

    def month(self, day: date) -> Markup:
        # Translators: twelve names, with spaces between them and none inside them.
        return Markup(self.say("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[day.month - 1])

    def short_date(self, day: date) -> Markup:
        # Translators: seven names, with spaces between them and none inside them.
        weekday = self.say("Mon Tue Wed Thu Fri Sat Sun").split()[day.weekday()]
        return self.say("{weekday} {day} {month}", weekday=weekday, day=day.day, month=self.month(day))

    def _fill(self, template: str, values: Mapping[str, object]) -> Markup:
        return Markup(template.format_map({name: self._write(value) for name, value in values.items()}))

    def _write(self, value: object) -> str:
        match value:
            case Markup():
                return value
            case int():
                return self.number(value)
            case str():
                return self.escape(value)
            case Text():
                return self.show(value)
            case date():
                return self.short_date(value)
        raise TypeError(f"A text cannot hold a {type(value).__name__}.")


def _rounded(number: float, decimals: int) -> Decimal:
    """Round as people do, with halves going up. Python's own rounding makes 3.62 of 3.625."""
    return Decimal(str(number)).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)


# A terminal draws no formatting, so nothing is escaped there.
TERMINAL = Viewer(escape=str)
