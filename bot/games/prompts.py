"""The questions and hints that typed words draw. One stands at a time, rather than one for each word."""

from cachetools import LRUCache

from bot.caller import Caller
from bot.games.editor import Editor
from bot.games.roster import IDLE_SECONDS
from bot.games.routing import Candidate
from bot.games.sight import Sight
from engine.ids import ChannelId, MessageId, UserId, milliseconds_between

_PROMPTS_IN_MEMORY = 1000


class Prompts:
    def __init__(self, sight: Sight) -> None:
        self._sight = sight
        self._messages: LRUCache[tuple[UserId, ChannelId], MessageId] = LRUCache(_PROMPTS_IN_MEMORY)

    async def claim(self, editor: Editor, game: Candidate, *, insisted: bool = False) -> bool:
        """Whether a new one may be posted about that game.

        One stands until the player's next move or, once it is out of sight, until it is old or they insist.
        """
        caller, prompted_by = editor.caller, game.seat.prompted_by
        moves = [*(seat.chosen_by for seat in editor.seats), 0 if game.is_hidden else game.board.last_event]
        # One about another game, which a word of that game's length drew, has taken its place.
        prompts = [seat.prompted_by or 0 for seat in editor.seats if seat.channel_id == game.seat.channel_id]
        if prompted_by and prompted_by > max(moves) and prompted_by >= max(prompts):
            is_old = milliseconds_between(prompted_by, caller.event_id) >= 1000 * IDLE_SECONDS
            if self._is_in_sight(caller) or not (is_old or insisted):
                return False
        await editor.note_prompt(game.seat)
        return True

    def standing(self, user_id: UserId, channel_id: ChannelId) -> MessageId | None:
        return self._messages.get((user_id, channel_id))

    def note_posted(self, caller: Caller, message_id: MessageId) -> None:
        self._sight.watch(caller.channel_id, message_id)
        self._messages[caller.user_id, caller.channel_id] = message_id

    def note_gone(self, caller: Caller, message_id: MessageId) -> None:
        if self.standing(caller.user_id, caller.channel_id) == message_id:
            del self._messages[caller.user_id, caller.channel_id]

    def _is_in_sight(self, caller: Caller) -> bool:
        message_id = self.standing(caller.user_id, caller.channel_id)
        return message_id is not None and self._sight.shows(caller.channel_id, message_id)
