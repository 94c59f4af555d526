"""Puzzles, games and their players, in every mode."""
