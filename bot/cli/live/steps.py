"""The self-test's steps. Each returns what it found, or raises `StepFailed` with the cure."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import aiohttp
import discord

from bot.application import PORTAL, connector
from bot.background import Background
from bot.cli.discord_failures import failure_of
from bot.cli.live import samples
from bot.cli.live.report import Report, say
from bot.delivery import events, permissions
from bot.delivery.budget import Budget
from bot.delivery.outbox import Outbox
from bot.delivery.outcome import FAILURES, Delivery, Sent
from bot.delivery.rate_limits import EDIT_SECONDS, RateLimits
from bot.delivery.replies import open_form, update
from bot.settings import Settings
from bot.ui.board import WORD_BOX
from bot.ui.message import Message
from bot.ui.pictures.design import Look, Tile
from bot.ui.pictures.tiles import draw_tile
from bot.ui.text.viewer import TERMINAL
from engine.ids import ChannelId, MessageId
from engine.tracking.activity import ACTIVITY_ID, Recap, read_recap, read_share

PROBE_NAME = "guildle_probe"

_HOST_SECONDS = 90  # for each thing that the host must do
_HISTORY_READ = 300
_REPORT_IT = "Please send these lines in a bug report."
# For each request: the fewest that the code expects a window to allow, and the most seconds for each.
_ASSUMED_LIMITS = {"post": (5, EDIT_SECONDS), "edit": (5, EDIT_SECONDS), "emoji": (1, 20)}


class StepFailed(Exception):
    """Says what went wrong in a step, and how to mend it."""


class Steps:
    """Runs the bot's delivery code on a client that has no database and no commands."""

    def __init__(
        self, settings: Settings, channel_id: int, posted: list[int], *, may_read_chat: bool
    ) -> None:
        """The id of each message that is posted goes into `posted`."""
        budget = Budget(settings.requests_per_second)
        limits = RateLimits(budget)
        limits.trace.on_request_end.append(self._note_headers)
        self.client = discord.AutoShardedClient(
            intents=discord.Intents(guilds=True, messages=True, message_content=may_read_chat),
            shard_count=settings.shards.total,
            connector=connector(),
            http_trace=limits.trace,
        )
        self.questions: dict[str, str] = {}  # about what only the host can see, by step
        self._outbox = Outbox(self.client, budget, limits, Background(), lambda caller: TERMINAL)
        self._channel_id, self._posted = ChannelId(channel_id), posted
        self._headers: dict[str, Mapping[str, str]] = {}
        self._tile = "🟩"  # until the probe is uploaded

    async def run(self, report: Report) -> None:
        async def run_step(name: str, step: Callable[[], Awaitable[str]]) -> None:
            try:
                report.add(name, True, await step())
            except StepFailed as failure:
                report.add(name, False, str(failure))
            except FAILURES as error:
                report.add(name, False, failure_of(error).sentence)

        await self.client.wait_until_ready()
        await run_step("Channel", self._check_channel)
        if report.has_failed:
            return
        await run_step("Board", self._post_and_edit_board)
        await run_step("Emoji", self._upload_probe)
        await run_step("Limits", self._compare_limits)
        await run_step("History", self._read_history)
        await run_step("Button and form", self._take_guess_by_form)
        await run_step("Typed word", self._take_typed_word)
        await run_step("Merged answer", self._post_merged_answer)

    async def _check_channel(self) -> str:
        channel = self.client.get_channel(self._channel_id)
        if not isinstance(channel, discord.TextChannel):
            raise StepFailed("no server of the bot's has a text channel with that id. Copy the id again.")
        if lacking := permissions.lacking(channel.permissions_for(channel.guild.me)):
            raise StepFailed(f"give the bot {', '.join(map(TERMINAL.show, lacking))} there.")
        return "the bot has every permission that it needs."

    async def _post_and_edit_board(self) -> str:
        forms = samples.largest_board()
        message_id = await self._post(forms["text"], "the largest board")
        for name, message in forms.items():
            _require_sent(
                await self._outbox.edit(self._channel_id, message_id, message), f"the edit to {name}"
            )
        return "the largest board was posted, and edited to a card, a picture and text."

    async def _upload_probe(self) -> str:
        image = draw_tile(Tile("A", Look.PLACED))
        try:
            self._tile = str(await self.client.create_application_emoji(name=PROBE_NAME, image=image))
        except discord.HTTPException as error:
            refusal = f"Discord refused it (HTTP {error.status}, error {error.code})"
            raise StepFailed(
                f"{refusal}, so boards may have plain squares. See Emojis at {PORTAL}."
            ) from None
        return "a tile was uploaded."

    async def _note_headers(self, _: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        kinds = {("POST", "messages"): "post", ("POST", "emojis"): "emoji"}
        kind = "edit" if request.method == "PATCH" else kinds.get((request.method, request.url.name))
        if kind and "X-RateLimit-Limit" in request.response.headers:
            self._headers.setdefault(kind, request.response.headers)

    async def _compare_limits(self) -> str:
        is_as_assumed = True
        for kind, (fewest, most_seconds) in _ASSUMED_LIMITS.items():
            headers = self._headers.get(kind, {})
            limit = int(headers.get("X-RateLimit-Limit", 0))
            seconds = float(headers.get("X-RateLimit-Reset-After", 0))
            assumed_seconds = fewest * most_seconds
            told = f"{limit} in {seconds:.0f} s" if headers else "no headers"
            say(f"{kind.capitalize()}s: {told}. Assumed: {fewest} in {assumed_seconds:g} s, or better.")
            is_as_assumed &= limit >= fewest and seconds <= limit * most_seconds
        if not is_as_assumed:
            raise StepFailed(f"Discord's are not as assumed, so answers or tiles may be slow. {_REPORT_IT}")
        return "Discord allows as many requests as the bot assumes."

    async def _read_history(self) -> str:
        history = self.client.get_partial_messageable(self._channel_id).history(limit=_HISTORY_READ)
        messages = [message async for message in history]
        if not messages:
            raise StepFailed("not even the test's board is there. Give the bot Read Message History.")
        from_activity = [message for message in messages if message.author.id == ACTIVITY_ID]
        unknown = sum(not _is_understood(message) for message in from_activity)
        if not from_activity:
            return "it can be read. The Wordle activity has not posted here lately, so that is untested."
        counts = f"found {len(from_activity)} of the Wordle activity's messages, {unknown} not understood."
        if unknown:
            raise StepFailed(f"{counts} Switch on Message Content. If it is on, please report their wording.")
        return counts

    async def _take_guess_by_form(self) -> str:
        card, form = samples.board_of_tiles(self._tile)
        message_id = await self._post(Message("Here comes a board."), "a plain message")
        _require_sent(await self._outbox.edit(self._channel_id, message_id, card), "a board of tiles")
        self.questions["Tiles"] = "Is the board with the Guess button made of green tiles with an A on them?"
        press = await self._await_interaction(card.buttons[0].custom_id, "Press Guess in the channel.")
        await open_form(press, form)
        filled = await self._await_interaction(form.custom_id, "Type any word in the form, and submit it.")
        await update(filled, card.with_line("Thank you. Now type any word in this channel."))
        if not events.form_values(filled).get(WORD_BOX):
            raise StepFailed(f"the form came without its word. {_REPORT_IT}")
        return "both arrived, and were answered."

    async def _await_interaction(self, custom_id: str, request: str) -> discord.Interaction[Any]:
        def is_awaited(interaction: discord.Interaction[Any]) -> bool:
            return events.custom_id(interaction) == custom_id

        say(request)
        try:
            arrived: discord.Interaction[Any] = await self.client.wait_for(
                "interaction", check=is_awaited, timeout=_HOST_SECONDS
            )
        except TimeoutError:
            raise StepFailed("nothing arrived. Stop the bot, and mend what `guildle doctor` finds.") from None
        return arrived

    async def _take_typed_word(self) -> str:
        def is_typed_here(message: discord.Message) -> bool:
            return message.channel.id == self._channel_id and not message.author.bot

        say("Type any word in the channel.")
        try:
            typed = await self.client.wait_for("message", check=is_typed_here, timeout=_HOST_SECONDS)
        except TimeoutError:
            raise StepFailed("nothing arrived. Try again, and type in the channel that you named.") from None
        if not typed.content:
            raise StepFailed(f"it came without its text. Switch on Message Content under Bot at {PORTAL}.")
        thanks = Message("Thank you. Now go back to the terminal.")
        self._posted.append(
            _require_sent(await self._outbox.reply(events.author_of(typed), thanks, quote=True), "the reply")
        )
        return "it arrived, and was answered."

    async def _post_merged_answer(self) -> str:
        message, last_name = samples.full_merged_answer()
        await self._post(message, "a full merged answer")
        self.questions["Last line"] = f"Does the last message end in a whole line for {last_name}?"
        return "a full one was posted."

    async def _post(self, message: Message, what: str) -> MessageId:
        nonce = f"{discord.utils.utcnow()} {what}"
        message_id = _require_sent(await self._outbox.post(self._channel_id, message, nonce=nonce), what)
        self._posted.append(message_id)
        return message_id


def _require_sent(delivery: Delivery, what: str) -> MessageId:
    if not isinstance(delivery, Sent):
        raise StepFailed(f"Discord did not take {what}. Check the server's AutoMod rules. {_REPORT_IT}")
    return delivery.message_id


def _is_understood(message: discord.Message) -> bool:
    """Whether tracking can read a message of the Wordle activity's, or knows that it holds no result."""
    parts = discord.ui.LayoutView.from_message(message).walk_children()
    displays = (part.content for part in parts if isinstance(part, discord.ui.TextDisplay))
    text = message.content or next(displays, "")
    if recap := read_recap(text):
        return not isinstance(recap, Recap) or bool(recap.mentioned or recap.named)
    has_player = message.interaction_metadata is not None
    return text.endswith(" playing") or (has_player and read_share(text) is not None)
