"""Which numbers each plural form serves."""

from collections import defaultdict
from functools import cache
from gettext import c2py

from babel.messages.plurals import get_plural

_NUMBERS = range(1000)


@cache
def numbers_by_form(rule: str) -> dict[int, list[int]]:
    """Raises ValueError for a rule that gettext would not take."""
    form_of = c2py(rule)
    numbers = defaultdict(list)
    for number in _NUMBERS:
        numbers[form_of(number)].append(number)
    return dict(numbers)


def plural_forms(code: str) -> str:
    """The language's Plural-Forms header."""
    count, rule = _usual_rule(code)
    return f"nplurals={count}; plural={rule};"


def suits(code: str, count: int, rule: str) -> bool:
    """Zero is left out, since it is singular in Brazil and plural in Portugal."""
    _, usual_rule = _usual_rule(code)
    has_every_form = all(form < count for form in numbers_by_form(rule))
    has_no_spare_form = count <= get_plural(code).num_plurals
    return has_every_form and has_no_spare_form and _groups(rule) == _groups(usual_rule)


def _groups(rule: str) -> set[frozenset[int]]:
    return {frozenset(numbers) - {0} for numbers in numbers_by_form(rule).values()} - {frozenset()}


def _usual_rule(code: str) -> tuple[int, str]:
    """Babel's, but without the form that Romance languages keep for round millions."""
    plural = get_plural(code)
    groups = list(numbers_by_form(plural.plural_expr).values())
    if plural.num_plurals == 3 and len(groups) == 2:
        return 2, "(n > 1)" if [0, 1] in groups else "(n != 1)"
    return plural.num_plurals, plural.plural_expr
