"""Answers a message in the chat with as little noise as will do."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache, TTLCache

from bot import clock
from bot.background import Background
from bot.caller import Caller
from bot.delivery.budget import Priority, requests_at
from bot.delivery.errors import explain
from bot.delivery.letters import Delivery, Sent
from bot.delivery.outbox import Outbox
from bot.delivery.redraws import Redraws
from bot.delivery.tidier import Tidier
from bot.games.live_boards import LiveBoards
from bot.games.presenter import Presenter
from bot.games.prompts import Prompts
from bot.games.verdicts import ChatVerdict, HeldBack, OutOfChatsReach, Question, Rejected, Shown
from bot.locks import Locks
from bot.ui.busy import Line, board_line, notice_line
from bot.ui.message import Message
from bot.ui.notices import Refused
from bot.ui.reader import Reader
from bot.ui.rejections import reason
from bot.ui.text.viewer import Viewer
from engine.board import Board
from engine.ids import ChannelId, GameId, MessageId, UserId
from engine.rejections import AlreadyPlayed, Overtaken

_REJECTION_SECONDS, _OFFER_SECONDS = 45, 120  # before each is tidied away
_IN_MEMORY = 1000


class Heard(NamedTuple):
    """The message to answer."""

    caller: Caller
    may_quote: bool


class Addressee(NamedTuple):
    user_id: UserId
    game_id: GameId


class ChatReplies:
    def __init__(
        self,
        presenter: Presenter,
        live_boards: LiveBoards,
        prompts: Prompts,
        outbox: Outbox,
        redraws: Redraws,
        tidier: Tidier,
        background: Background,
    ) -> None:
        self._presenter, self._live_boards, self._prompts = presenter, live_boards, prompts
        self._outbox, self._redraws, self._tidier = outbox, redraws, tidier
        self._background = background
        self._drawing = Locks()  # so that a game's answers keep their order, however long each takes to draw
        self._addressees: LRUCache[MessageId, Addressee] = LRUCache(_IN_MEMORY)
        self._rows_at_last_offer: LRUCache[tuple[Addressee, bool], int] = LRUCache(_IN_MEMORY)
        self._standing_refusals: TTLCache[tuple[UserId, ChannelId], str, int] = TTLCache(
            _IN_MEMORY, _OFFER_SECONDS, clock.now
        )

    def addressee_of(self, message_id: MessageId) -> Addressee | None:
        """Whose word one of the bot's short replies was about, and in which game."""
        return self._addressees.get(message_id)

    async def show(self, heard: Heard, verdict: ChatVerdict, reader: Reader) -> None:
        match verdict:
            case Shown():
                await self._show_board(heard, verdict, reader)
            case Rejected():
                await self._show_rejection(heard, verdict, reader)
            case HeldBack():
                await self._show_held_word(heard, verdict, reader)
            case Question():
                await self._ask(heard, verdict, reader)
            case OutOfChatsReach():
                await self._prompt(heard, await self._presenter.out_of_chats_reach(verdict, reader))

    async def show_error(self, heard: Heard, error: Exception, viewer: Viewer) -> None:
        """A refusal is not given again while the last still stands."""
        caller, notice = heard.caller, explain(error)
        if notice is None:
            return
        if isinstance(error, Refused) and not caller.in_dm:
            if self._standing_refusals.get((caller.user_id, caller.channel_id)) == notice.text.key:
                return
            self._standing_refusals[caller.user_id, caller.channel_id] = notice.text.key
        message = notice.message(viewer)
        self._tidy_later(
            heard,
            await self.reply(heard, message, partial(notice_line, caller, message.text, viewer)),
            _OFFER_SECONDS,
        )

    async def reply(
        self,
        heard: Heard,
        message: Message,
        line: Callable[[], Line] | None = None,
        *,
        move_in: GameId | None = None,
    ) -> Delivery:
        """The chat has no private messages, so whatever is given here is public."""
        return await self._outbox.reply(heard.caller, message, line, quote=heard.may_quote, move_in=move_in)

    def tidy(self, caller: Caller, message_id: MessageId) -> None:
        """Deletes a message of the bot's that has served its purpose."""
        self._prompts.note_gone(caller, message_id)
        self._tidier.delete(caller.channel_id, message_id)

    def tidy_answered(self, caller: Caller, question_id: MessageId) -> None:
        """A question that a crewmate has pressed still stands for the one whom it asked."""
        addressee = self.addressee_of(question_id)
        is_standing = question_id == self._prompts.standing(caller.user_id, caller.channel_id)
        if is_standing or (addressee and addressee.user_id == caller.user_id):
            self.tidy(caller, question_id)

    async def _show_board(self, heard: Heard, shown: Shown, reader: Reader) -> None:
        board, caller = shown.board, heard.caller
        async with self._drawing.of(board.id):
            message = await self._presenter.board(shown, reader)
        assert not message.private, "a private board must never reach the chat"
        stored = caller.event_id in board.events
        crew_needs_it_whole = stored and len(board.players) > 1
        line = None if crew_needs_it_whole else partial(board_line, caller, board, reader.viewer)
        delivery = await self.reply(heard, message, line, move_in=board.id if stored else None)
        self._live_boards.note(board, caller.channel_id, delivery)
        if board.game.over and isinstance(delivery, Sent) and not delivery.whole:
            self._background.start(self._follow_with_whole_board(caller, board, message))

    async def _follow_with_whole_board(self, caller: Caller, board: Board, message: Message) -> None:
        """A line has no definition and no buttons, so a finished board follows when the channel has room."""
        delivery = await self._outbox.post(
            caller.channel_id, message, nonce=f"{caller.event_id}w", for_player=caller.user_id, can_wait=True
        )
        self._live_boards.note(board, caller.channel_id, delivery)

    async def _show_rejection(self, heard: Heard, rejected: Rejected, reader: Reader) -> None:
        (board, rejection), caller = rejected, heard.caller
        live = self._live_boards.editable(board, caller.channel_id)
        belongs_on_board = not (caller.in_dm or isinstance(rejection, Overtaken))
        if live and belongs_on_board and self._live_boards.is_in_sight(live) and not self._outbox.is_rationed:
            annotated = await self._presenter.board_with_rejection(rejected, reader)
            with requests_at(Priority.ANSWER):
                if await self._live_boards.redraw(board, live, annotated):
                    return
        line = partial(notice_line, caller, reason(rejection, reader.viewer), reader.viewer)
        if isinstance(rejection, AlreadyPlayed):  # the board that showed it may have been lost
            annotated = await self._presenter.board_with_rejection(rejected, reader)
            self._live_boards.note(board, caller.channel_id, await self.reply(heard, annotated, line))
            return
        async with self._drawing.of(board.id):
            message = await self._presenter.rejection(rejected, reader)
        delivery = await self.reply(heard, message, line)
        self._note_addressee(heard, delivery, board)
        self._tidy_later(heard, delivery, _REJECTION_SECONDS)

    async def _show_held_word(self, heard: Heard, held: HeldBack, reader: Reader) -> None:
        (board, word), caller = held, heard.caller
        live = self._live_boards.editable(board, caller.channel_id)
        is_buried = not (live and self._live_boards.is_in_sight(live))
        is_offered = is_buried and board.game.could_be_an_answer(word)
        if is_buried:  # there is one offer, and one edit that nobody may see, for each row
            key, rows = (Addressee(caller.user_id, board.id), is_offered), len(board.game.guesses)
            if self._rows_at_last_offer.get(key) == rows:
                return
            self._rows_at_last_offer[key] = rows
        if is_offered:
            delivery = await self.reply(
                heard, await self._presenter.question(Question(word, [board]), reader)
            )
            self._note_addressee(heard, delivery, board)
            self._tidy_later(heard, delivery, _OFFER_SECONDS)
        elif live:
            await self._live_boards.redraw(
                board, live, await self._presenter.board_with_held_word(held, reader)
            )

    async def _ask(self, heard: Heard, question: Question, reader: Reader) -> None:
        caller, message = heard.caller, await self._presenter.question(question, reader)
        if not question.is_standing:
            delivery = await self._prompt(heard, message)
            if len(question.choices) == 1:
                self._note_addressee(heard, delivery, question.choices[0])
        elif standing := self._prompts.standing(caller.user_id, caller.channel_id):
            await self._redraws.request(
                standing, partial(self._outbox.edit, caller.channel_id, standing, message)
            )

    async def _prompt(self, heard: Heard, message: Message) -> Delivery:
        """Posts a question or a hint, in the place of the player's last."""
        caller, delivery = heard.caller, await self.reply(heard, message)
        if isinstance(delivery, Sent):
            if earlier := self._prompts.standing(caller.user_id, caller.channel_id):
                self.tidy(caller, earlier)
            self._prompts.note_posted(caller, delivery.message_id)
        return delivery

    def _note_addressee(self, heard: Heard, delivery: Delivery, board: Board) -> None:
        if isinstance(delivery, Sent) and delivery.whole:
            self._addressees[delivery.message_id] = Addressee(heard.caller.user_id, board.id)

    def _tidy_later(self, heard: Heard, delivery: Delivery, seconds: int) -> None:
        if isinstance(delivery, Sent) and delivery.whole and not heard.caller.in_dm:
            asyncio.get_running_loop().call_later(seconds, self.tidy, heard.caller, delivery.message_id)
