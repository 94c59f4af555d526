"""These names have moved to outcome.py."""

from bot.delivery.outcome import Delivery, Sent, Undelivered

__all__ = ["Delivery", "Sent", "Undelivered"]
