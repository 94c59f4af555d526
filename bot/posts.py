"""Sees that a post which the bot makes by itself appears once, even if the bot dies just after sending it."""

from bot.client import Guildle
from bot.delivery.events import button_ids
from bot.delivery.outcome import FAILURES, Delivery, Sent, Undelivered, is_final
from bot.ui.message import Message
from engine.ids import ChannelId, MessageId

_HISTORY_SEARCHED = 500


async def post_once(
    bot: Guildle, channel_id: ChannelId, message: Message, nonce: str, *, may_be_posted: bool = True
) -> Delivery:
    """Posts the message unless it is there already. Its last button's id must be one that no other has."""
    try:
        if may_be_posted and (found := await _find(bot, channel_id, message.buttons[-1].custom_id)):
            return Sent(found)
    except FAILURES as error:
        if not is_final(error):  # where the bot may not read the history, it posts anyway
            return Undelivered.UNAVAILABLE
    return await bot.outbox.post(channel_id, message, nonce=nonce)


async def _find(bot: Guildle, channel_id: ChannelId, custom_id: str) -> MessageId | None:
    await bot.budget.take()
    async for message in bot.get_partial_messageable(channel_id).history(limit=_HISTORY_SEARCHED):
        if message.author == bot.user and custom_id in button_ids(message):
            return MessageId(message.id)
    return None
