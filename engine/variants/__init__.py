"""The variants that can be played, a file each."""

from engine.variants.classic import CLASSIC
from engine.variants.double import DOUBLE
from engine.variants.evasive import EVASIVE
from engine.variants.quad import QUAD

VARIANTS = {variant.name: variant for variant in [CLASSIC, DOUBLE, QUAD, EVASIVE]}
