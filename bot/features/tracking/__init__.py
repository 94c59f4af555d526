"""Counts the Times' puzzle, from pasted results and from what Discord's activity posts."""
