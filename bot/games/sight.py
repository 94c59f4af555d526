"""Whether chat has pushed a message of the bot's out of sight."""

from cachetools import LRUCache

from engine.ids import ChannelId, MessageId

_CHANNELS_IN_MEMORY = 2000
_BURIED_BY = 4  # later messages, counting the word that was just typed


class Sight:
    """It follows only the channels that the bot has posted in since it started. In others, all is buried."""

    def __init__(self) -> None:
        self._last_messages: LRUCache[int, tuple[int, ...]] = LRUCache(_CHANNELS_IN_MEMORY)

    def watch(self, channel_id: ChannelId, message_id: MessageId) -> None:
        """Whatever came before that message stays buried."""
        if channel_id not in self._last_messages:
            self._last_messages[channel_id] = (message_id,) * _BURIED_BY

    def note_message(self, channel_id: int, message_id: int) -> None:
        """Told of every message, by anyone."""
        earlier = self._last_messages.get(channel_id)
        if earlier is not None:
            self._last_messages[channel_id] = (message_id, *earlier[:-1])

    def shows(self, channel_id: ChannelId, message_id: MessageId) -> bool:
        last_messages = self._last_messages.get(channel_id)
        return last_messages is not None and any(other <= message_id for other in last_messages)
