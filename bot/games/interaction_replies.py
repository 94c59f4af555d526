"""Answers a command, a button or a form with a board, where it belongs and with no newer one left stale."""

from typing import Any

import discord

from bot.client import Guildle
from bot.delivery import events, permissions
from bot.delivery.letters import Sent, Undelivered
from bot.delivery.replies import respond, update
from bot.games.verdicts import AlreadyOver, Question, Rejected, Shown, Verdict
from bot.ui.message import Message
from bot.ui.reader import Reader
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import small
from db.games.live_boards import LiveBoard
from engine.board import Board
from engine.ids import MessageId
from engine.rejections import AlreadyPlayed


class InteractionReplies:
    def __init__(self, bot: Guildle, interaction: discord.Interaction[Any]) -> None:
        self._bot, self._live_boards, self._interaction = bot, bot.live_boards, interaction
        self._caller, self._access = events.caller_of(interaction), permissions.chat_access_of(interaction)

    async def reader(self) -> Reader:
        if self._caller.in_dm:  # for the words that they may type next
            await self._bot.viewers.remember_language(self._caller)
        return await self._bot.presenter.reader(self._caller, self._access)

    async def draw(self, shown: Shown) -> Message:
        return await self._bot.presenter.board(shown, await self.reader())

    async def draw_in_private(self, shown: Shown) -> Message:
        """A copy for the caller alone, even of a public board."""
        message = await self._bot.presenter.board(shown, (await self.reader()).in_private())
        return message._replace(private=True)

    async def answer(self, verdict: Verdict) -> None:
        """With a new message."""
        presenter, reader = self._bot.presenter, await self.reader()
        alone = reader.in_private()
        match verdict:
            case Shown():
                message = await presenter.board(verdict, reader)
                await self._post(
                    verdict.board,
                    message.with_line(self._word_of_missing_bot(alone if message.private else reader)),
                )
            case Rejected(board, AlreadyPlayed()) if self._comes_from_private_board(board):
                await update(self._interaction, await presenter.board_with_rejection(verdict, alone))
            case Rejected():
                await respond(self._interaction, await presenter.rejection(verdict, alone))
            case Question():
                await respond(self._interaction, await presenter.question(verdict, alone))
            case AlreadyOver():
                await respond(self._interaction, await presenter.already_over(verdict, alone))

    async def show_change(self, board: Board, *, done: Text | None = None, is_news: bool = False) -> None:
        """Shows what a button or form has done to a board, in the place of its own message if it can.

        A private question about a public game turns into `done`. A board that `is_news` is posted anew,
        since those who should see it would miss an edit further up the channel.
        """
        source, message = self._interaction.message, await self.draw(Shown(board))
        assert source
        is_its_board = events.game_shown_in(source) == board.id
        if source.flags.ephemeral:
            if message.private:
                await update(self._interaction, message)
            elif done and not is_its_board:
                await update(self._interaction, Message((await self.reader()).private_viewer.show(done)))
            else:
                await update(self._interaction, await self.draw_in_private(Shown(board)))
            if not (message.private or (is_its_board and self._is_kept_private())):
                await self._show_the_channel(board, message, anew=is_news or board.game.over)
        elif self._live_boards.game_of_deleted(MessageId(source.id)):
            await self._post(board, message)
        elif is_its_board and not (is_news or message.private):
            await self._update_public_board(board, message, source)
        else:
            await self._post(board, message)
            if events.is_question(source) and not self._access.is_absent:
                self._bot.chat_replies.tidy_answered(self._caller, MessageId(source.id))

    async def announce(self, message: Message) -> Sent | None:
        """Posts in public from a private message, which a follow-up would quote unseen by others."""
        interaction, caller = self._interaction, self._caller
        if not permissions.user_may_post(interaction):
            await respond(interaction, message._replace(private=True))
            return None
        if not self._access.missing_permission and self._bot.outbox.can_post_at_once(caller.channel_id):
            delivery = await self._bot.outbox.post(
                caller.channel_id, message, nonce=caller.event_id, for_player=caller.user_id
            )
            if isinstance(delivery, Sent):
                return delivery
        message_id = await respond(interaction, message)
        return Sent(message_id) if message_id else None

    def _word_of_missing_bot(self, reader: Reader) -> str | None:
        text = permissions.missing_bot(self._interaction)
        if text and self._bot.access.claim_word_of_missing_bot(self._caller):
            return small(reader.viewer.show(text))
        return None

    def _is_kept_private(self) -> bool:
        """Whether Discord shows even a public board to its player alone."""
        return self._access.is_absent and not permissions.user_may_post(self._interaction)

    def _newest(self, board: Board) -> LiveBoard | None:
        """Where the bot is no member it can neither edit nor delete a board, so it keeps track of none."""
        return None if self._access.is_absent else self._live_boards.newest(board.id)

    def _comes_from_private_board(self, board: Board) -> bool:
        source = self._interaction.message
        return source is not None and source.flags.ephemeral and events.game_shown_in(source) == board.id

    async def _post(self, board: Board, message: Message) -> None:
        message_id = await respond(self._interaction, message)
        if not message.private:
            self._note(board, Sent(message_id) if message_id else None)

    async def _show_the_channel(self, board: Board, message: Message, *, anew: bool) -> None:
        """After a move that was made in private."""
        live = self._newest(board)
        if live and not anew and live.channel_id == self._caller.channel_id:
            if live.rows is None:  # the channel is busy, and a whole board would be noise
                return
            if await self._live_boards.redraw(board, live, message):
                return
        self._note(board, await self.announce(message))

    async def _update_public_board(self, board: Board, message: Message, source: discord.Message) -> None:
        source_id, live = MessageId(source.id), self._newest(board)
        try:
            await update(self._interaction, message)
        except discord.NotFound:  # it was deleted while the form was open
            self._note(board, await self.announce(message))
            return
        self._live_boards.keep_drawn(self._caller.channel_id, source_id, message)
        # After a crash the newest board may not be known, but a guess since the source tells of one.
        earlier_guesses = [event for event in board.events if event and event != self._caller.event_id]
        is_known_well = live is not None and live.rows in (None, len(earlier_guesses), len(board.events))
        comes_back = live is not None and live.channel_id != self._caller.channel_id
        if comes_back or (
            earlier_guesses and not is_known_well and earlier_guesses[-1] > _last_drawn(source)
        ):
            self._note(board, await self.announce(message))
            return
        if live and live.message_id != source_id and live.rows is not None:
            await self._live_boards.redraw(board, live, message)
        self._note(board, Sent(source_id))

    def _note(self, board: Board, sent: Sent | None) -> None:
        if self._access.is_absent:
            self._bot.games.mode_of(board.puzzle).after_showing(board, sent.message_id if sent else None)
            return
        self._live_boards.note(
            board,
            self._caller.channel_id,
            sent or Undelivered.REFUSED,
            may_tidy=not self._access.missing_permission,
        )


def _last_drawn(message: discord.Message) -> int:
    """When the message was posted or last edited, as an id."""
    return discord.utils.time_snowflake(message.edited_at, high=True) if message.edited_at else message.id
