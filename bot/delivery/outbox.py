"""Sends every message that is not the answer to an interaction, at the pace that Discord allows."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from bot.caller import Caller
from bot.delivery.allowance import Pace
from bot.delivery.budget import Permit, Priority, current_priority
from bot.delivery.courier import Courier
from bot.delivery.lane import Lane
from bot.delivery.letters import Delivery, Letter, Undelivered
from bot.delivery.requests import Requests
from bot.delivery.tidier import Tidier
from bot.ui.busy import Line
from bot.ui.message import Message
from engine.ids import ChannelId, GameId, MessageId, UserId

_FEW_LANES, _SWEEP_SECONDS = 100, 3  # so few are not worth a timer


class Outbox:
    """Each channel with something to send has one place in the budget's queue, so channels take turns."""

    def __init__(self, requests: Requests, tidier: Tidier) -> None:
        self.delete = tidier.delete
        self._requests, self._budget = requests, requests.budget
        self._courier = Courier(requests)
        self._lanes: defaultdict[ChannelId, Lane] = defaultdict(Lane)
        self._senders: dict[ChannelId, asyncio.Task[None]] = {}
        self._sweep: asyncio.TimerHandle | None = None

    async def reply(
        self,
        to: Caller,
        message: Message,
        line: Callable[[], Line] | None = None,
        *,
        quote: bool,
    ) -> Delivery:
        """Answers a chat message. If its channel backs up, `line` may stand in for it."""
        quoted_id = MessageId(to.event_id) if quote else None
        letter = Letter(
            message, to.event_id, Priority.ANSWER, to.user_id, GameId(to.user_id), quoted_id, line
        )
        delivery = await self._deliver(to.channel_id, letter)
        if message.sequel and delivery is not Undelivered.OVERTAKEN:
            await self.post(to.channel_id, message.sequel, nonce=f"{to.event_id}+", for_player=to.user_id)
        return delivery

    async def post(
        self,
        channel_id: ChannelId,
        message: Message,
        *,
        nonce: int | str,
        for_player: UserId | None = None,
        can_wait: bool = False,
    ) -> Delivery:
        """One that `can_wait` lets every other go first."""
        priority = Priority.SPARE if can_wait else max(Priority.POST, current_priority.get())
        return await self._deliver(channel_id, Letter(message, nonce, priority, for_player))

    async def edit(self, channel_id: ChannelId, message_id: MessageId, message: Message) -> Delivery:
        return await self._courier.edit(channel_id, message_id, message, current_priority.get())

    def can_answer_in(self, channel_id: ChannelId) -> bool:
        return True

    def can_post_at_once(self, channel_id: ChannelId) -> bool:
        lane = self._lanes.get(channel_id)
        pause = self._requests.allowance_in(channel_id).pause(Pace.FEW, keeping=1)
        return not (pause or (lane and lane.waiting)) and self._budget.has_room_for(Priority.POST)

    @property
    def is_rationed(self) -> bool:
        """Whether answers are waiting for the budget, so that each had better share a message."""
        return not self._budget.has_room_for(Priority.ANSWER)

    def _deliver(self, channel_id: ChannelId, letter: Letter) -> asyncio.Future[Delivery]:
        self._plan_a_sweep()
        lane = self._lanes[channel_id]
        lane.add(letter)
        if channel_id not in self._senders:
            self._senders[channel_id] = asyncio.create_task(self._send_all(channel_id, lane))
        return letter.delivery

    async def _send_all(self, channel_id: ChannelId, lane: Lane) -> None:
        keeps_its_turn = False  # for one more message
        try:
            while lane.waiting:
                if pause := lane.pause(self._requests.allowance_in(channel_id), time.monotonic()):
                    await _wait_unless_stirred(lane, seconds=pause)
                    continue
                since = lane.waiting[0].written_at
                ticket = self._budget.ask(lane.priority, wanted_since=since, first=keeps_its_turn)
                if is_rationed := not ticket.done():
                    await _wait_unless_stirred(lane, ticket)
                if not ticket.cancel():  # as it can be if a more urgent letter has to queue anew
                    await self._send_next(channel_id, lane, ticket.result(), is_rationed=is_rationed)
                    keeps_its_turn = not keeps_its_turn and lane.has_left_out_a_guess
        finally:
            del self._senders[channel_id]

    async def _send_next(
        self, channel_id: ChannelId, lane: Lane, permit: Permit, *, is_rationed: bool
    ) -> None:
        letters = list(lane.waiting)
        try:
            allowance = self._requests.allowance_in(channel_id)
            if parcel := lane.take(allowance, time.monotonic(), is_rationed=is_rationed):
                letters = parcel.letters
                delivery = await self._courier.send(channel_id, parcel, permit)
                for letter in letters:
                    letter.settle(delivery)
        except Exception as error:  # a bug, which those who wait for these letters report
            lane.waiting = [letter for letter in lane.waiting if letter not in letters]
            for letter in letters:
                if not letter.delivery.done():
                    letter.delivery.set_exception(error)

    def _plan_a_sweep(self) -> None:
        if self._sweep is None and len(self._lanes) > _FEW_LANES:
            self._sweep = asyncio.get_running_loop().call_later(_SWEEP_SECONDS, self._forget_quiet_lanes)

    def _forget_quiet_lanes(self) -> None:
        now = time.monotonic()
        for channel_id, lane in list(self._lanes.items()):
            if channel_id not in self._senders and lane.is_forgettable(now):
                del self._lanes[channel_id]
        self._sweep = None
        self._plan_a_sweep()


async def _wait_unless_stirred(
    lane: Lane, *others: asyncio.Future[Any], seconds: float | None = None
) -> None:
    lane.stirred = asyncio.Future()
    try:
        await asyncio.wait([lane.stirred, *others], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    finally:
        lane.stirred = None
