"""Two words at once, in seven guesses."""

from engine.variant import Variant

DOUBLE = Variant("double", turns=7, par=0, answer_count=2)
