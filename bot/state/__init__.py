"""Stored things that many features use: settings, preferences, packs, streaks and timers."""
