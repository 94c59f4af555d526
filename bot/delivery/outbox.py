"""Queues every message that is not the answer to an interaction, and sends it when Discord's limits allow."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import discord
from cachetools import LRUCache

from bot.background import Background
from bot.caller import Caller
from bot.delivery.budget import Budget, Priority
from bot.delivery.outcome import Delivery, Sent, Undelivered
from bot.delivery.rate_limits import RateLimits
from bot.delivery.sender import Sender
from bot.locks import Locks
from bot.ui import busy
from bot.ui.message import Message
from bot.ui.text.viewer import Viewer
from engine.ids import ChannelId, MessageId

_POST_SECONDS, _SPARE_POST_SECONDS = 5, 60  # for which a post lets a busy channel's answers go first
_LONG_PAUSE_SECONDS = 10
_NOTICE_RETRY_SECONDS = (2, 4, 8, 10, 10, 10)
_MOST_DELETIONS = 2000  # waiting at once. Past that, old messages stay
_MOST_SILENT_CHANNELS = 10_000


@dataclass(eq=False)
class _Answer:
    caller: Caller
    message: Message
    line: Callable[[], busy.Line] | None
    quote: bool
    delivery: asyncio.Future[Delivery] = field(default_factory=asyncio.Future)


class Outbox:
    """Keeps a queue each for a channel's answers, posts, edits and deletions."""

    def __init__(
        self,
        client: discord.Client,
        budget: Budget,
        limits: RateLimits,
        background: Background,
        viewer_of: Callable[[Caller], Viewer],
    ) -> None:
        self._budget, self._limits, self._background, self._viewer_of = budget, limits, background, viewer_of
        self._sender = Sender(client, budget, limits)
        self._answers: dict[ChannelId, list[_Answer]] = {}
        self._posting, self._editing, self._deleting = Locks(), Locks(), Locks()
        self._edits: dict[MessageId, asyncio.Task[Delivery]] = {}  # that have not been made yet
        self._edited_to: dict[MessageId, Message] = {}
        self._deletions = Background()  # which the bot does not wait for when it stops
        # The channels where an answer was lost and nothing has got through since, with whom it was for.
        self._silent: LRUCache[ChannelId, Caller] = LRUCache(_MOST_SILENT_CHANNELS)
        self._notices: dict[ChannelId, asyncio.Task[None]] = {}  # that are being tried in those

    async def reply(
        self, caller: Caller, message: Message, line: Callable[[], busy.Line] | None = None, *, quote: bool
    ) -> Delivery:
        """Answers a chat message. If other answers are waiting too, `line` stands for it in a merged one."""
        answer, channel_id = _Answer(caller, message, line, quote), caller.channel_id
        if channel_id not in self._answers:
            self._answers[channel_id] = []
            self._background.start(self._answer_all(channel_id))
        _enqueue(answer, self._answers[channel_id])
        delivery = await asyncio.shield(answer.delivery)
        if message.sequel and isinstance(delivery, Sent):
            nonce, can_wait = f"{caller.event_id}+", not delivery.whole
            self._background.start(self.post(channel_id, message.sequel, nonce=nonce, can_wait=can_wait))
        return delivery

    async def post(
        self, channel_id: ChannelId, message: Message, *, nonce: int | str, can_wait: bool = False
    ) -> Delivery:
        """Posts a message. One that `can_wait` goes last, and is unavailable while its channel stays busy."""
        deadline = time.monotonic() + (_SPARE_POST_SECONDS if can_wait else _POST_SECONDS)
        async with self._posting.of((channel_id, can_wait)):
            if not await self._wait_for_a_lull(channel_id, deadline) and can_wait:
                return Undelivered.UNAVAILABLE
            await self._wait_for_turn("POST", channel_id, Priority.SPARE if can_wait else Priority.NORMAL)
            delivery = await self._sender.send(channel_id, message, nonce)
        if isinstance(delivery, Sent):
            self._silent.pop(channel_id, None)
        return delivery

    async def edit(self, channel_id: ChannelId, message_id: MessageId, message: Message) -> Delivery:
        """Replaces a message. Of the edits that are waiting for one message, only the last is made."""
        self._edited_to[message_id] = message
        if message_id not in self._edits:
            self._edits[message_id] = self._background.start(self._edit_in_turn(channel_id, message_id))
        return await asyncio.shield(self._edits[message_id])

    def delete(self, channel_id: ChannelId, message_id: MessageId) -> None:
        """Deletes a message of the bot's some time soon, with a request that nothing else needs."""
        if len(self._deletions.tasks) < _MOST_DELETIONS:
            self._deletions.start(self._delete_in_turn(channel_id, message_id))

    def stop(self) -> None:
        for task in (*self._deletions.tasks, *self._notices.values()):
            task.cancel()

    def can_post_at_once(self, channel_id: ChannelId) -> bool:
        """Whether a post would neither wait nor hold up an answer."""
        is_in_use = channel_id in self._answers or self._posting.of((channel_id, False)).locked()
        return not (is_in_use or self._limits.seconds_until_spare_post(channel_id) or self._budget.is_spent)

    def can_answer_in(self, channel_id: ChannelId) -> bool:
        """Whether a typed word would get its answer soon.

        Once an answer is lost, none would until a message gets through. So asking also tries a notice there.
        """
        pause = max(self._budget.paused_seconds, self._limits.seconds_until_next("POST", channel_id))
        if pause > _LONG_PAUSE_SECONDS:
            return False
        if channel_id in self._silent:
            self._start_notice(channel_id)
        return channel_id not in self._silent

    def _start_notice(self, channel_id: ChannelId) -> None:
        if channel_id not in self._notices:
            self._notices[channel_id] = asyncio.create_task(self._tell_of_lost_answer(channel_id))

    async def _tell_of_lost_answer(self, channel_id: ChannelId) -> None:
        """Tries a notice for up to a minute, so that a channel recovers from a hiccup by itself."""
        try:
            for pause in _NOTICE_RETRY_SECONDS:
                if caller := self._silent.get(channel_id):
                    notice = busy.answers_were_lost(self._viewer_of(caller))
                    await self.post(channel_id, notice, nonce=f"{caller.event_id} lost")
                if channel_id not in self._silent:
                    return
                await asyncio.sleep(pause)
        finally:
            del self._notices[channel_id]

    async def _wait_for_a_lull(self, channel_id: ChannelId, deadline: float) -> bool:
        """Waits until a post would hold up no answer, and says whether that came by the deadline."""
        while wait := self._limits.seconds_until_spare_post(channel_id):
            if time.monotonic() >= deadline:
                return False
            await asyncio.sleep(min(wait, deadline - time.monotonic()))
        return True

    async def _wait_for_turn(self, method: str, channel_id: ChannelId, priority: Priority) -> None:
        if wait := self._limits.seconds_until_next(method, channel_id):
            await asyncio.sleep(wait)
        await self._budget.take(priority)

    async def _answer_all(self, channel_id: ChannelId) -> None:
        """Sends a channel's answers. Each message is put together last, so that it holds all that waited."""
        queue = self._answers[channel_id]
        try:
            while queue:
                await self._wait_for_turn("POST", channel_id, Priority.ANSWER)
                await self._answer_next(channel_id, queue)
        finally:
            for answer in self._answers.pop(channel_id):  # after a bug, or as the bot stops
                answer.delivery.set_result(Undelivered.UNAVAILABLE)

    async def _answer_next(self, channel_id: ChannelId, queue: list[_Answer]) -> None:
        message, answers = _next_message(queue)
        first, is_merged = answers[0], len(answers) > 1
        queue[:] = [answer for answer in queue if answer not in answers]
        delivery: Delivery = Undelivered.UNAVAILABLE
        try:
            delivery = await self._sender.send(
                channel_id,
                message,
                first.caller.event_id,
                quoted_id=first.caller.event_id if first.quote and not is_merged else None,
                if_blocked=partial(self._automod_notice, first.caller),
            )
        finally:
            if isinstance(delivery, Sent):
                self._silent.pop(channel_id, None)
                delivery = Sent(delivery.message_id, delivery.whole and not is_merged)
            else:
                self._silent[channel_id] = first.caller
                self._start_notice(channel_id)
            for answer in answers:
                answer.delivery.set_result(delivery)
        if first.line is None:  # rows go next, however many other answers are waiting
            queue.sort(key=lambda answer: answer.line is None)

    def _automod_notice(self, caller: Caller) -> Message:
        return busy.blocked_by_automod(self._viewer_of(caller))

    async def _edit_in_turn(self, channel_id: ChannelId, message_id: MessageId) -> Delivery:
        async with self._editing.of(channel_id):
            await self._wait_for_turn("PATCH", channel_id, Priority.NORMAL)
            del self._edits[message_id]
            return await self._sender.edit(channel_id, message_id, self._edited_to.pop(message_id))

    async def _delete_in_turn(self, channel_id: ChannelId, message_id: MessageId) -> None:
        async with self._deleting.of(channel_id):
            await self._wait_for_turn("DELETE", channel_id, Priority.TIDYING)
            await self._sender.delete(channel_id, message_id)


def _enqueue(answer: _Answer, queue: list[_Answer]) -> None:
    """Adds an answer. One that cannot be merged replaces a waiting copy, so nobody can flood a channel."""
    for older in queue:
        is_copy = older.caller.user_id == answer.caller.user_id and older.message.text == answer.message.text
        if is_copy and not older.line:
            queue.remove(older)
            older.delivery.set_result(Undelivered.OVERTAKEN)
            break
    queue.append(answer)


def _next_message(queue: list[_Answer]) -> tuple[Message, list[_Answer]]:
    """Returns the message to send next, and the answers that it delivers."""
    mergeable = [answer for answer in queue if answer.line]
    if queue[0].line and len(mergeable) > 1:
        message, count = busy.merge_what_fits([answer.line() for answer in mergeable if answer.line])
        if count > 1:
            return message, mergeable[:count]
    return queue[0].message, queue[:1]
