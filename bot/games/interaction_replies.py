"""Answers a command, a button or a form with a board, where it belongs and with no newer one left stale."""

import discord

from bot.client import Guildle
from bot.delivery import events, permissions
from bot.delivery.outcome import Sent
from bot.delivery.replies import respond, update
from bot.games.guessing import Shown
from bot.games.live_boards import LiveBoard
from bot.games.presenter import draw_board, reader_for
from bot.ui.message import Message
from bot.ui.reader import Reader
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import small
from engine.board import Board
from engine.ids import MessageId


class InteractionReplies:
    def __init__(self, interaction: discord.Interaction[Guildle]) -> None:
        self._interaction, self._bot = interaction, interaction.client
        self._caller, self._access = events.caller_of(interaction), permissions.chat_access_of(interaction)

    async def draw(self, shown: Shown) -> Message:
        return await draw_board(self._bot, shown, await self._reader())

    async def draw_in_private(self, shown: Shown) -> Message:
        """Draws a copy for the caller alone, even of a public board."""
        message = await draw_board(self._bot, shown, (await self._reader()).in_private())
        return message._replace(private=True)

    async def answer(self, shown: Shown) -> None:
        """Shows the board in a new message."""
        message, reader = await self.draw(shown), await self._reader()
        if not shown.board.game.guesses and (missing_bot := permissions.missing_bot(self._interaction)):
            viewer = reader.private_viewer if message.private else reader.viewer
            message = message.with_line(small(viewer.show(missing_bot)))
        await self._respond(shown.board, message)

    async def show_change(self, board: Board, *, done: Text | None = None, is_news: bool = False) -> None:
        """Shows what a button or form has done to a board, in the place of its own message if it can.

        A private question about a public game turns into `done`. A board that `is_news` is posted anew,
        since those who should see it would miss an edit further up the channel.
        """
        source, message = self._interaction.message, await self.draw(Shown(board))
        assert source
        is_its_board = events.game_shown_in(source) == board.id
        if source.flags.ephemeral and message.private:
            await update(self._interaction, message)
        elif source.flags.ephemeral:
            if done and not is_its_board:
                await update(self._interaction, Message((await self._reader()).private_viewer.show(done)))
            else:
                await update(self._interaction, await self.draw_in_private(Shown(board)))
            await self._show_the_channel(board, message, anew=is_news or board.game.over)
        elif is_its_board and not (is_news or message.private) and self._is_newest(source, board):
            await self._update_public_board(board, message, MessageId(source.id))
        else:
            await self._respond(board, message)

    async def announce(self, message: Message) -> MessageId | None:
        """Posts in public from a private message, which a follow-up would quote unseen by others."""
        interaction, caller, outbox = self._interaction, self._caller, self._bot.outbox
        if not permissions.user_may_post(interaction):
            await respond(interaction, message._replace(private=True))
            return None
        if not self._access.missing_permission and outbox.can_post_at_once(caller.channel_id):
            delivery = await outbox.post(caller.channel_id, message, nonce=caller.event_id)
            if isinstance(delivery, Sent):
                return delivery.message_id
        return await respond(interaction, message)

    async def _reader(self) -> Reader:
        if self._caller.in_dm:  # for the words that they may type next
            await self._bot.viewers.remember_language(self._caller)
        return await reader_for(self._bot, self._caller, self._access)

    async def _respond(self, board: Board, message: Message) -> None:
        if not permissions.user_may_post(self._interaction):
            message = message._replace(private=True)
        message_id = await respond(self._interaction, message)
        if not message.private:
            self._note_posted(board, message_id)

    async def _show_the_channel(self, board: Board, message: Message, *, anew: bool) -> None:
        """Shows a move that was made in private on the public board too."""
        if not anew and await self._bot.live_boards.redraw(board, self._caller.channel_id, message):
            return
        if permissions.user_may_post(self._interaction):
            self._note_posted(board, await self.announce(message))

    def _is_newest(self, source: discord.Message, board: Board) -> bool:
        """Whether a public board is its game's newest, and was drawn after every earlier guess."""
        if self._access.missing_permission:  # then the bot could delete no other
            return True
        live = self._bot.live_boards.newest(board.id)
        drawn_by = (
            discord.utils.time_snowflake(source.edited_at, high=True) if source.edited_at else source.id
        )
        has_missed_a_guess = any(event and drawn_by < event < self._caller.event_id for event in board.events)
        return (live is None or live.message_id == source.id) and not has_missed_a_guess

    async def _update_public_board(self, board: Board, message: Message, source_id: MessageId) -> None:
        try:
            await update(self._interaction, message)
        except discord.NotFound:  # it was deleted while the form was open
            self._note_posted(board, await self.announce(message))
        else:
            self._note_posted(board, source_id)

    def _note_posted(self, board: Board, message_id: MessageId | None) -> None:
        self._bot.games.mode_of(board.puzzle).after_showing(board, message_id)
        if message_id and not self._access.missing_permission:
            shown = LiveBoard(len(board.game.guesses), message_id, self._caller.channel_id)
            self._bot.live_boards.note(board.id, shown)
