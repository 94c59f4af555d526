"""Reads results that were played elsewhere: pasted from the Times, or posted by Discord's Wordle activity."""
