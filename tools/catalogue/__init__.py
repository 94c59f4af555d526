"""Keeps bot/locales up to date with the texts in the source, and checks the translations."""
