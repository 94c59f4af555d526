"""One word in six guesses."""

from engine.variant import Variant

CLASSIC = Variant(
    "classic",
    turns=6,
    par=4.5,
    other_pars={3: 5.7, 4: 5.1, 6: 4.0, 7: 3.6, 8: 3.3, 9: 3.0, 10: 2.8, 11: 2.6, 12: 2.4},
)
