"""Names a game's language, length and variant."""

from string import ascii_uppercase

from bot.ui.text.catalogue import Plural, Text
from engine.language import Language
from engine.rules import STANDARD_RULES, Rules
from engine.variant import Variant

_VARIANT_NAMES = {
    "double": Text("Double"),
    "quad": Text("Quad"),
    "evasive": Text("Evasive"),
}


def language_name(language: Language) -> Text:
    """One that ships is named in itself."""
    return Text("{name}", name=language.name) if language.is_shipped else Text("own alphabet")


def letters_of(alphabet: str) -> Text:
    """Such as "A to Z, Ñ". An alphabet with gaps, as a small pack's has, is given in full."""
    if set(alphabet) >= set(ascii_uppercase):
        others = [letter for letter in alphabet if letter not in ascii_uppercase]
        return _from_to("A", ", ".join(["Z", *others]))
    run = map(chr, range(ord(min(alphabet)), ord(max(alphabet)) + 1))
    # Unicode leaves a hole among the Greek capitals.
    if len(alphabet) > 1 and all(letter in alphabet for letter in run if letter.isalpha()):
        return _from_to(min(alphabet), max(alphabet))
    return Text("{name}", name=" ".join(alphabet))


def _from_to(first: str, last: str) -> Text:
    return Text("{first_letter} to {last_letter}", first_letter=first, last_letter=last)


def _variant_name(variant: Variant) -> Text:
    return _VARIANT_NAMES.get(variant.name) or Text("{name}", name=variant.name.capitalize())


def rules_name(rules: Rules) -> Text:
    """Such as "6 letters", "Double" or "Quad · 7 letters"."""
    letters = Plural("{count} letter", "{count} letters", rules.length)
    if rules.variant is STANDARD_RULES.variant:
        return letters
    if rules.length == STANDARD_RULES.length:
        return _variant_name(rules.variant)
    return Text("{game} · {detail}", game=_variant_name(rules.variant), detail=letters)


def unusual_rules_name(rules: Rules) -> Text | None:
    """Five letters and one word go without saying."""
    is_usual = rules.length == STANDARD_RULES.length and rules.variant is STANDARD_RULES.variant
    return None if is_usual else rules_name(rules)
