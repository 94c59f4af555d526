"""Two words at once, in seven guesses."""

from engine.variant import Variant

DOUBLE = Variant(
    "double",
    turns=7,
    par=5.9,
    answer_count=2,
    other_pars={3: 7.4, 4: 6.7, 6: 5.3, 7: 4.9, 8: 4.4, 9: 4.0, 10: 3.7, 11: 3.4, 12: 3.3},
)
