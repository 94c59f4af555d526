"""One word in six guesses."""

from engine.variant import Variant

CLASSIC = Variant(
    "classic",
    turns=6,
    par=4.5,
    other_pars={3: 5.6, 4: 5.1, 6: 3.9, 7: 3.7, 8: 3.2, 9: 3.0, 10: 2.7, 11: 2.5, 12: 2.3},
)
