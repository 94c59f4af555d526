"""`FAILURES` has moved to outcome.py."""

from bot.delivery.outcome import FAILURES

__all__ = ["FAILURES"]
