"""Sends every message that is not the answer to an interaction, at the pace that its channel allows."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import aiohttp
import discord
from discord.http import handle_message_parameters

from bot.caller import Caller
from bot.delivery.lane import Delivery, Lane, Letter, Sent, Undelivered
from bot.delivery.layout import parts_of
from bot.delivery.tidier import Tidier
from bot.render.busy import Line, blocked_by_automod, merged
from bot.render.message import Message
from bot.text.viewer import Viewer
from engine.ids import ChannelId, MessageId, UserId

log = logging.getLogger(__name__)

_FEW_LANES, _SWEEP_SECONDS = 100, 3  # so few are not worth a timer
_RETRY_SECONDS = (1, 3)
_INVALID_FORM, _CANNOT_QUOTE, _AUTOMOD = 50035, 160002, 200000


class Outbox:
    def __init__(self, client: discord.Client, tidier: Tidier, public_viewer: Viewer) -> None:
        self._client, self._tidier, self._viewer = client, tidier, public_viewer
        self._lanes: defaultdict[ChannelId, Lane] = defaultdict(Lane)
        self._sweep: asyncio.TimerHandle | None = None

    async def reply(
        self, to: Caller, message: Message, line: Callable[[], Line] | None, *, quote: bool, stored: bool
    ) -> Delivery:
        """Answers a chat message. If its channel backs up, `line` may stand in for it."""
        quoted_id = MessageId(to.event_id) if quote else None
        letter = Letter(message, to.event_id, to.user_id, is_noise=not stored, quoted_id=quoted_id, line=line)
        delivery = await self._deliver(to.channel_id, letter)
        if message.sequel:
            await self._deliver(to.channel_id, Letter(message.sequel, f"{to.event_id}+", to.user_id))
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
        letter = Letter(message, nonce, for_player, is_noise=for_player is None, can_wait=can_wait)
        return await self._deliver(channel_id, letter)

    async def edit(self, channel_id: ChannelId, message_id: MessageId, message: Message) -> Delivery:
        edit = partial(self._client.http.edit_message, channel_id, message_id)
        for was_a_card in (False, True):  # Discord refuses plain content in a message that was one
            try:
                return await self._with_retries(
                    edit, partial(parts_of, message, is_edit=True, was_a_card=was_a_card)
                )
            except discord.HTTPException as error:
                if was_a_card or message.accent is not None or error.code != _INVALID_FORM:
                    log.warning("Discord refused an edit in channel %d: %s", channel_id, error)
                    break
        return Undelivered.REFUSED

    async def _deliver(self, channel_id: ChannelId, letter: Letter) -> Delivery:
        self._plan_a_sweep()
        lane = self._lanes[channel_id]
        lane.waiting.append(letter)
        async with lane.sending:
            while letter.delivery is None:  # it may have gone with an earlier letter
                if (pause := lane.pause(time.monotonic())) > 0:
                    await asyncio.sleep(pause)
                batch = lane.take_batch(time.monotonic(), self._viewer)
                delivery: Delivery = Undelivered.UNAVAILABLE
                try:
                    delivery = await self._send(channel_id, batch)
                finally:
                    for one in batch:
                        one.delivery = delivery
        return letter.delivery

    def _plan_a_sweep(self) -> None:
        if self._sweep is None and len(self._lanes) > _FEW_LANES:
            self._sweep = asyncio.get_running_loop().call_later(_SWEEP_SECONDS, self._forget_quiet_lanes)

    def _forget_quiet_lanes(self) -> None:
        now = time.monotonic()
        for channel_id in [channel_id for channel_id, lane in self._lanes.items() if lane.is_quiet(now)]:
            del self._lanes[channel_id]
        self._sweep = None
        self._plan_a_sweep()

    async def _send(self, channel_id: ChannelId, batch: list[Letter]) -> Delivery:
        first, send = batch[0], partial(self._client.http.send_message, channel_id)
        message, quoted_id, blocked = first.message, first.quoted_id, False
        if len(batch) > 1:
            message, quoted_id = merged((one.line() for one in batch if one.line), self._viewer), None
        while True:
            options: dict[str, Any] = {"nonce": first.nonce}
            if quoted_id:
                options["message_reference"] = {"message_id": quoted_id, "fail_if_not_exists": False}
            try:
                return await self._with_retries(
                    send, partial(parts_of, message), whole=message is first.message, **options
                )
            except discord.HTTPException as error:
                log.warning("Discord refused a message in channel %d: %s", channel_id, error)
                if error.code == _CANNOT_QUOTE and quoted_id:
                    quoted_id = None
                elif error.code == _AUTOMOD and first.line and not blocked:
                    message, blocked = blocked_by_automod(self._viewer), True
                else:
                    return Undelivered.REFUSED

    async def _with_retries(
        self,
        request: Callable[..., Awaitable[Any]],
        parts: Callable[[], dict[str, Any]],
        *,
        whole: bool = True,
        **options: Any,
    ) -> Delivery:
        """discord.py retries 429, 500, 502 and 504 itself, but neither 503 nor most broken connections.

        It uses discord.py's HTTP client, since only the id is wanted and parsing the rest is slow.
        """
        for pause in (*_RETRY_SECONDS, 0):
            self._tidier.note_request()
            try:
                with handle_message_parameters(**parts(), **options) as params:
                    return Sent(MessageId(int((await request(params=params))["id"])), whole)
            except (discord.DiscordServerError, aiohttp.ClientError, OSError) as error:
                log.warning("Discord failed to take a message: %s", error)
                await asyncio.sleep(pause)
        return Undelivered.UNAVAILABLE
