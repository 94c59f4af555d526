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
    """Names a language, in that language if it is a shipped one."""
    return Text("{name}", name=language.name) if language.is_shipped else Text("own alphabet")


def letters_of(alphabet: str) -> Text:
    """Describes an alphabet, such as "A to Z, Ñ". One with gaps is given in full."""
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
    """Names a game's rules, such as "6 letters", "Double" or "Quad · 7 letters"."""
    letters = Plural("{count} letter", "{count} letters", rules.length)
    if rules.variant is STANDARD_RULES.variant:
        return letters
    if rules.length == STANDARD_RULES.length:
        return _variant_name(rules.variant)
    return Text("{game} · {detail}", game=_variant_name(rules.variant), detail=letters)


def unusual_rules_name(rules: Rules) -> Text | None:
    """Names a game's rules, unless they are the usual five letters and one word."""
    is_usual = rules.length == STANDARD_RULES.length and rules.variant is STANDARD_RULES.variant
    return None if is_usual else rules_name(rules)
