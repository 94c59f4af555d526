"""Answers a word in the chat: with its board, or with one small reply."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.client import Guildle
from bot.delivery import errors
from bot.delivery.outcome import Delivery, Sent
from bot.games.guessing import Rejected, Shown
from bot.games.live_boards import LiveBoard
from bot.games.presenter import draw_board, reader_for
from bot.ui.busy import Line, board_line, notice_line
from bot.ui.message import Button, Message
from bot.ui.notices import Refused
from bot.ui.reader import Reader
from bot.ui.rejections import reason
from bot.ui.text.markup import dotted, lines, small
from bot.ui.text.names import bold_name
from bot.ui.text.viewer import Viewer
from cogs.wordle.heard import Heard
from cogs.wordle.offers import TAKE_OFFER, Offers, game_buttons
from engine.board import Board
from engine.rejections import AlreadyPlayed
from engine.routing import WordOffer


class HelpWanted(NamedTuple):
    offer: WordOffer  # in case the word that asked for it was meant as a guess


Verdict = Shown | Rejected | WordOffer | HelpWanted


class Answer(NamedTuple):
    message: Message
    line: Callable[[], Line] | None = None  # what stands in for it if a busy channel's answers are merged
    board: Board | None = None  # without one, it is a small reply


class ChatReplies:
    def __init__(self, bot: Guildle, offers: Offers) -> None:
        self._bot, self.offers = bot, offers

    async def draw(self, heard: Heard, verdict: Verdict) -> Answer | None:
        """Draws the answer to a word. The help is another feature's, which is asked to send it."""
        caller, reader = heard.caller, await reader_for(self._bot, heard.caller, heard.access)
        viewer = reader.viewer
        match verdict:
            case Shown():
                return await self._draw_board(verdict, reader)
            case Rejected(board, AlreadyPlayed() as rejection):  # the board that showed it may have been lost
                answer = await self._draw_board(Shown(board), reader)
                return answer._replace(message=answer.message.with_line(reason(rejection, viewer)))
            case Rejected(_, rejection):
                why = reason(rejection, viewer)
                return Answer(_small_reply(why, (), reader), partial(notice_line, caller, why, viewer))
            case WordOffer():
                buttons = await self._offer_buttons(heard, verdict, viewer)
                return Answer(_small_reply(_question(heard, verdict, viewer), buttons, reader))
            case HelpWanted(offer):
                buttons = await self._offer_buttons(heard, offer, viewer)
                self._bot.dispatch("help_wanted", reader, buttons, heard.may_quote)
                return None

    async def send(self, heard: Heard, answer: Answer) -> None:
        caller, (message, line, board) = heard.caller, answer
        delivery = await self._bot.outbox.reply(caller, message, line, quote=heard.may_quote)
        if board:
            self.offers.remove_reply(caller)
            await self._note_board(heard, board, message, delivery)
        elif isinstance(delivery, Sent) and delivery.whole and not caller.in_dm:
            self.offers.note_reply(caller, delivery.message_id)

    async def explain(self, heard: Heard, error: Exception, *, is_expected: bool) -> None:
        """Gives a refusal its small reply. A fault gets an apology only if an answer `is_expected`."""
        caller, notice = heard.caller, errors.explain(error)
        if notice and (is_expected or isinstance(error, Refused)):
            viewer = self._bot.viewers.for_errors(caller)
            message = notice.message(viewer)._replace(private=False)
            await self.send(heard, Answer(message, partial(notice_line, caller, message.text, viewer)))

    async def _draw_board(self, shown: Shown, reader: Reader) -> Answer:
        board, message = shown.board, await draw_board(self._bot, shown, reader)
        assert not message.private, "a private board must never reach the chat"
        crew_needs_it_whole = len(board.players) > 1
        line = None if crew_needs_it_whole else partial(board_line, reader.caller, board, reader.viewer)
        return Answer(message, line, board)

    async def _note_board(self, heard: Heard, board: Board, message: Message, delivery: Delivery) -> None:
        caller = heard.caller
        message_id = delivery.message_id if isinstance(delivery, Sent) else None
        self._bot.games.mode_of(board.puzzle).after_showing(board, message_id)
        if board.game.over and isinstance(delivery, Sent) and not delivery.whole:
            # A merged line has no definition and no buttons, so the board follows when there is room.
            nonce = f"{caller.event_id} whole"
            delivery = await self._bot.outbox.post(caller.channel_id, message, nonce=nonce, can_wait=True)
        if isinstance(delivery, Sent) and delivery.whole:
            shown = LiveBoard(len(board.game.guesses), delivery.message_id, caller.channel_id)
            self._bot.live_boards.note(board.id, shown)

    async def _offer_buttons(self, heard: Heard, offer: WordOffer, viewer: Viewer) -> tuple[Button, ...]:
        caller = heard.caller
        self.offers.words[caller.event_id] = heard.text

        def custom_id(board: Board) -> str:
            return TAKE_OFFER.on(caller.user_id, caller.event_id, board.id)

        if len(offer.boards) == 1 and not offer.may_be_secret:
            label = viewer.say("Guess {word}", word=_word(heard, offer))
            return (Button(label, custom_id(offer.boards[0]), "primary"),)
        return await game_buttons(self._bot.games, offer.boards, custom_id, viewer)


def _word(heard: Heard, offer: WordOffer) -> str:
    return offer.boards[0].game.rules.word_in(heard.text)


def _question(heard: Heard, offer: WordOffer, viewer: Viewer) -> str:
    if len(offer.boards) == 1:
        return viewer.say("Was that a guess?")
    if offer.may_be_secret:
        return viewer.say("Which game is that word for?")
    return viewer.say("Which game is {word} for?", word=_word(heard, offer))


def _small_reply(text: str, buttons: tuple[Button, ...], reader: Reader) -> Message:
    name = bold_name(reader.caller.name, reader.viewer)
    return Message(lines(text, small(dotted(name, reader.viewer.say("No turn used.")))), buttons)
