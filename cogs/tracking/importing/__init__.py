"""Reads a channel's history into the results that are tracked."""
