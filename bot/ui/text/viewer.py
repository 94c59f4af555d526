"""Puts texts, numbers and dates into words for one reader. It is the last step before anything is shown."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from bot.ui.text.catalogue import ENGLISH, Catalogue, Text
from bot.ui.text.markup import Markup, plain
from bot.ui.text.tiles import TileSet
from engine.language import Language
from engine.preferences import Style


@dataclass(frozen=True, slots=True, eq=False)
class Viewer:
    """A placeholder takes a number, a date, a `Text`, `Markup`, or any other string, which is escaped."""

    catalogue: Catalogue = ENGLISH
    style: Style = Style.STANDARD
    escape: Callable[[str], str] = plain
    tile_sets: Mapping[Style, TileSet] = field(default_factory=dict)  # they come and go while the bot runs

    @property
    def tiles(self) -> TileSet | None:
        return self.tile_sets.get(self.style)

    def speaks(self, language: Language) -> bool:
        """Whether its text is in that language, which then goes without saying."""
        return self.catalogue.code == language.code

    def without_tiles(self) -> "Viewer":
        """For text that is copied, or that tiles would make too long."""
        return replace(self, tile_sets={})

    def say(self, key: str, /, **values: object) -> Markup:
        return self._fill(self.catalogue.translations.gettext(key), values)

    def count(self, one: str, many: str, count: int, /, **values: object) -> Markup:
        """The form that suits `count`, which fills {count}."""
        return self._fill(self.catalogue.translations.ngettext(one, many, count), {"count": count, **values})

    def show(self, text: Text) -> Markup:
        return self._fill(text.template(self.catalogue), text.values)

    def label(self, text: Text) -> str:
        """For a button, a form's title or a file, where Discord draws no formatting."""
        return replace(self, escape=str).show(text)

    def number(self, number: float, decimals: int = 0) -> Markup:
        digits = f"{number:,.{decimals}f}"
        if digits.isdigit():
            return Markup(digits)
        # Translators: write this number with your thousands separator and decimal mark.
        sample = self.say("1,000.5")
        return Markup(digits.translate(str.maketrans(",.", sample[1] + sample[-2])))

    def percent(self, share: float) -> Markup:
        """Only all is 100%, and only none is 0%."""
        rounded = round(100 * share)
        return self.say("{number}%", number=rounded if share in (0, 1) else min(max(rounded, 1), 99))

    def month(self, day: date) -> Markup:
        # Translators: twelve names, with spaces between them and none inside them.
        return Markup(self.say("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[day.month - 1])

    def short_date(self, day: date) -> Markup:
        # Translators: seven names, with spaces between them and none inside them.
        weekday = self.say("Mon Tue Wed Thu Fri Sat Sun").split()[day.weekday()]
        return self.say("{weekday} {day} {month}", weekday=weekday, day=day.day, month=self.month(day))

    def _fill(self, template: str, values: Mapping[str, object]) -> Markup:
        return Markup(template.format_map({name: self._word(value) for name, value in values.items()}))

    def _word(self, value: object) -> str:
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


# A terminal draws no formatting, so nothing is escaped there.
TERMINAL = Viewer(escape=str)
