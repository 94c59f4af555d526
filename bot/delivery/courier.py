"""Gets one message into a channel, through Discord's failures and refusals."""

import asyncio
import logging
from hashlib import blake2s
from http import HTTPStatus
from typing import Any

import aiohttp
import discord
from discord.http import Route, handle_message_parameters

from bot.delivery.budget import Permit, Priority
from bot.delivery.lane import Parcel
from bot.delivery.layout import parts_of
from bot.delivery.letters import Delivery, Sent, Undelivered
from bot.delivery.requests import Requests, new_message_route
from bot.ui.busy import blocked_by_automod
from bot.ui.message import Message
from engine.ids import ChannelId, MessageId

log = logging.getLogger(__name__)

_RETRY_SECONDS = (1, 3)
_TOO_MANY_EDITS, _INVALID_FORM, _CANNOT_QUOTE, _AUTOMOD, _DMS_TOO_FAST = 30046, 50035, 160002, 200000, 40003


class Courier:
    def __init__(self, requests: Requests) -> None:
        self._requests, self._budget = requests, requests.budget

    async def send(self, channel_id: ChannelId, parcel: Parcel, permit: Permit) -> Delivery:
        """Each further try asks as an answer, since the channel's answers are waiting behind it."""
        message, first, route = parcel.message, parcel.letters[0], new_message_route(channel_id)
        quoted_id, is_blocked = first.quoted_id if message is first.message else None, False
        is_whole = message is first.message
        while True:
            options: dict[str, Any] = {"nonce": _nonce(channel_id, first.nonce)}
            if quoted_id:
                options["message_reference"] = {"message_id": quoted_id, "fail_if_not_exists": False}
            try:
                message_id = await self._with_retries(route, permit, Priority.ANSWER, message, {}, options)
                return (
                    Sent(message_id, is_whole and not is_blocked) if message_id else Undelivered.UNAVAILABLE
                )
            except discord.RateLimited as error:
                log.warning("Discord takes no message in channel %d for now: %s", channel_id, error)
                return Undelivered.UNAVAILABLE
            except discord.HTTPException as error:
                log.warning("Discord refused a message in channel %d: %s", channel_id, error)
                if error.code == _CANNOT_QUOTE and quoted_id:
                    quoted_id = None
                elif error.code == _AUTOMOD and first.line and not is_blocked:
                    message, is_blocked = blocked_by_automod(first.line().viewer), True
                elif in_words := message.without_picture():
                    message = in_words
                else:
                    return Undelivered.UNAVAILABLE if error.code == _DMS_TOO_FAST else Undelivered.REFUSED
            permit = await self._budget.ask(Priority.ANSWER)

    async def edit(
        self, channel_id: ChannelId, message_id: MessageId, message: Message, priority: Priority
    ) -> Delivery:
        route = Route(
            "PATCH",
            "/channels/{channel_id}/messages/{message_id}",
            channel_id=channel_id,
            message_id=message_id,
        )
        no_picture: dict[str, Any] = {} if message.file else {"attachments": []}  # or an old one would stay
        for was_a_card in (False, True):  # Discord refuses plain content in a message that was one
            permit, layout = await self._budget.ask(priority), {"is_edit": True, "was_a_card": was_a_card}
            try:
                is_edited = await self._with_retries(route, permit, priority, message, layout, no_picture)
                return Sent(message_id) if is_edited else Undelivered.UNAVAILABLE
            except discord.RateLimited:
                return Undelivered.CAPPED
            except discord.HTTPException as error:
                if error.code == _TOO_MANY_EDITS:
                    return Undelivered.CAPPED
                if error.status != HTTPStatus.NOT_FOUND and (in_words := message.without_picture()):
                    return await self.edit(channel_id, message_id, in_words, priority)
                if was_a_card or message.accent is not None or error.code != _INVALID_FORM:
                    log.warning("Discord refused an edit in channel %d: %s", channel_id, error)
                    break
        return Undelivered.REFUSED

    async def _with_retries(
        self,
        route: Route,
        permit: Permit,
        priority: Priority,
        message: Message,
        layout: dict[str, bool],
        options: dict[str, Any],
    ) -> MessageId | None:
        """discord.py retries 429, 500, 502 and 504 a few times, but not 503 or most broken connections."""
        for pause in (*_RETRY_SECONDS, None):
            try:
                with handle_message_parameters(**parts_of(message, **layout), **options) as params:
                    body = (
                        {"files": params.files, "form": params.multipart}
                        if params.files
                        else {"json": params.payload}
                    )
                    return MessageId(int((await self._requests.make(permit, route, **body))["id"]))
            except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                if not _may_pass(error):
                    raise
                log.warning("Discord failed to take a message: %s", error)
            if pause:
                await asyncio.sleep(pause)
                permit = await self._budget.ask(priority)
        return None


def _may_pass(error: Exception) -> bool:
    if not isinstance(error, discord.HTTPException) or isinstance(error, discord.DiscordServerError):
        return True
    return error.status == HTTPStatus.TOO_MANY_REQUESTS and error.code != _TOO_MANY_EDITS


def _nonce(channel_id: ChannelId, key: int | str) -> str:
    """Never a message's id, since Discord's apps tell copies of one message by their nonce."""
    return "n" + blake2s(f"{channel_id} {key}".encode(), digest_size=12).hexdigest()
