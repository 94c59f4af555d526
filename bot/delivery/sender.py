"""Makes the request that posts, edits or deletes one message, and tries again where that can help."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from hashlib import blake2s
from typing import TypeVar

import discord

from bot.delivery.budget import Budget, Priority
from bot.delivery.layout import edit_arguments, send_arguments
from bot.delivery.outcome import FAILURES, Delivery, Sent, is_final, is_hiccup, undelivered
from bot.delivery.rate_limits import RateLimits
from bot.locks import Locks
from bot.ui.message import Message
from engine.ids import ChannelId, MessageId

log = logging.getLogger(__name__)

Result = TypeVar("Result")

_RETRY_SECONDS = (1, 3)
_PATIENCE_SECONDS = 20  # a dead connection would otherwise hold its channel for five minutes
_INVALID_FORM, _CANNOT_QUOTE, _AUTOMOD = 50035, 160002, 200000


class Sender:
    """Sends one message at a time in each channel. The caller has taken the token for the first try.

    A channel has one request in flight, since discord.py counts its posts and edits in one bucket, and
    holds both for seconds if they overlap when few are left.
    """

    def __init__(self, client: discord.Client, budget: Budget, limits: RateLimits) -> None:
        self._client, self._budget, self._limits = client, budget, limits
        self._in_flight = Locks()

    async def send(
        self,
        channel_id: ChannelId,
        message: Message,
        nonce: int | str,
        *,
        quoted_id: int | None = None,
        if_blocked: Callable[[], Message] | None = None,
    ) -> Delivery:
        """Posts a message, or as much of it as Discord takes. `if_blocked` stands in if AutoMod blocks it."""
        channel, whole = self._client.get_partial_messageable(channel_id), True

        def post() -> Awaitable[discord.Message]:
            arguments = send_arguments(message)
            if quoted_id:
                arguments["reference"] = discord.MessageReference(
                    message_id=quoted_id, channel_id=channel_id, fail_if_not_exists=False
                )
            return channel.send(**arguments, nonce=_hashed(channel_id, nonce))

        while True:
            try:
                return Sent(MessageId((await self._with_retries(channel_id, post)).id), whole)
            except FAILURES as error:
                log.warning("Could not post in channel %d: %r", channel_id, error)
                if _code_of(error) == _CANNOT_QUOTE and quoted_id:
                    quoted_id = None
                elif _code_of(error) == _AUTOMOD and if_blocked and whole:
                    message, whole = if_blocked(), False
                elif in_words := _without_picture(message, error):
                    message = in_words
                else:
                    return undelivered(error)
            await self._budget.take(Priority.ANSWER)

    async def edit(self, channel_id: ChannelId, message_id: MessageId, message: Message) -> Delivery:
        old, was_layout = self._partial_message(channel_id, message_id), False

        def replace() -> Awaitable[discord.Message]:
            return old.edit(**edit_arguments(message, was_layout=was_layout))

        while True:
            try:
                await self._with_retries(channel_id, replace)
                return Sent(message_id)
            except FAILURES as error:
                if in_words := _without_picture(message, error):
                    message = in_words
                elif _code_of(error) == _INVALID_FORM and message.accent is None and not was_layout:
                    was_layout = True  # Discord refuses plain content in a message that was a layout
                else:
                    log.warning("Could not edit a message in channel %d: %r", channel_id, error)
                    return undelivered(error)
            await self._budget.take()

    async def delete(self, channel_id: ChannelId, message_id: MessageId) -> None:
        with suppress(*FAILURES):  # it only tidies
            await self._attempt(channel_id, self._partial_message(channel_id, message_id).delete)

    def _partial_message(self, channel_id: ChannelId, message_id: MessageId) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

    async def _with_retries(self, channel_id: ChannelId, request: Callable[[], Awaitable[Result]]) -> Result:
        """Retries what discord.py does not, such as a 503 and most broken connections."""
        for pause in _RETRY_SECONDS:
            try:
                return await self._attempt(channel_id, request)
            except FAILURES as error:
                if not is_hiccup(error):
                    raise
            await asyncio.sleep(pause)
            await self._budget.take(Priority.ANSWER)  # the channel's answers may be waiting behind it
        return await self._attempt(channel_id, request)

    async def _attempt(self, channel_id: ChannelId, request: Callable[[], Awaitable[Result]]) -> Result:
        """Gives up on a request that stalls, but not on one that Discord has told to wait.

        Cancelling one that sleeps on a global 429 would also leave discord.py's global lock held for good.
        """
        loop = asyncio.get_running_loop()
        check: asyncio.TimerHandle

        def give_up_unless_told_to_wait() -> None:
            nonlocal check
            if self._budget.paused_seconds or self._limits.seconds_until_next("POST", channel_id):
                check = loop.call_later(_PATIENCE_SECONDS, give_up_unless_told_to_wait)
            else:
                timeout.reschedule(loop.time())

        async with self._in_flight.of(channel_id), asyncio.timeout(None) as timeout:
            check = loop.call_later(_PATIENCE_SECONDS, give_up_unless_told_to_wait)
            try:
                return await request()
            finally:
                check.cancel()


def _code_of(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def _without_picture(message: Message, error: Exception) -> Message | None:
    """Returns the message without its picture, if that may be what Discord refused."""
    return message.without_picture() if is_final(error) and not isinstance(error, discord.NotFound) else None


def _hashed(channel_id: ChannelId, nonce: int | str) -> str:
    """Makes the nonce by which a retry is safe. Discord's apps would take a message's id for a copy."""
    return "n" + blake2s(f"{channel_id} {nonce}".encode(), digest_size=12).hexdigest()
