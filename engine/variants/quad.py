"""Four words at once, in nine guesses."""

from engine.variant import Variant

QUAD = Variant(
    "quad",
    turns=9,
    par=8.3,
    answer_count=4,
    other_pars={3: 9.8, 4: 9.3, 6: 7.4, 7: 6.9, 8: 6.2, 9: 5.7, 10: 5.4, 11: 5.2, 12: 5.1},
)
