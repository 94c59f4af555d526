"""One word in six guesses."""

from engine.variant import Variant

CLASSIC = Variant("classic", turns=6, par=4.5)
