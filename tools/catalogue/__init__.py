"""Keeps bot/locales up to date with the texts in the source, and checks the translations."""

from tools.catalogue.pot import TEMPLATE, template
from tools.catalogue.source import BadText, gather, uses_in

__all__ = ["TEMPLATE", "BadText", "gather", "template", "uses_in"]
