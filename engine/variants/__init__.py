"""The variants that can be played, a file each."""

from engine.variants.classic import CLASSIC

VARIANTS = {variant.name: variant for variant in [CLASSIC]}
