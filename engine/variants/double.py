"""Two words at once, in seven guesses."""

from engine.variant import Variant

DOUBLE = Variant(
    "double",
    turns=7,
    par=6.3,
    answer_count=2,
    other_pars={3: 7.5, 4: 7.1, 6: 5.6, 7: 5.1, 8: 4.5, 9: 4.1, 10: 3.8, 11: 3.5, 12: 3.3},
)
