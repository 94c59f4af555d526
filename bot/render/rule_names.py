"""Names a game's length and variant."""

from bot.text.catalogue import Plural, Text
from engine.rules import STANDARD_RULES, Rules
from engine.variant import Variant

_VARIANT_NAMES = {
    "double": Text("Double"),
    "quad": Text("Quad"),
    "evasive": Text("Evasive"),
}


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
