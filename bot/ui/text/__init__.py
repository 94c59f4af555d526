"""Wording: texts as data, the catalogue that translates them, and who they are worded for."""
