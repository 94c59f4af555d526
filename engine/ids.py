"""The kinds of id, so that one cannot be passed for another."""

from typing import NewType

UserId = NewType("UserId", int)
ServerId = NewType("ServerId", int)
ChannelId = NewType("ChannelId", int)
RoleId = NewType("RoleId", int)
MessageId = NewType("MessageId", int)
EventId = NewType("EventId", int)  # a chat message or an interaction
# These two take the number of the event that made them, so a repeated event cannot make another.
PuzzleId = NewType("PuzzleId", int)
GameId = NewType("GameId", int)

# Discord's ids are a time in milliseconds, followed by this many bits that tell equal times apart.
SERIAL_BITS = 22


def milliseconds_between(earlier_id: int, later_id: int) -> int:
    """Measures the time between two events by Discord's clock, so the bot's own lag does not count."""
    return (later_id >> SERIAL_BITS) - (earlier_id >> SERIAL_BITS)
