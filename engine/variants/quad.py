"""Four words at once, in nine guesses."""

from engine.variant import Variant

QUAD = Variant("quad", turns=9, par=0, answer_count=4)
