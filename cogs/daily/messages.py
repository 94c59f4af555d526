"""Draws a finished daily's streaks, the next word's time and the share text."""

from bot.ui.actions import PLAY_DAILY_IN_DM
from bot.ui.message import Button, Message
from bot.ui.reader import Reader
from bot.ui.share_text import share_text
from bot.ui.streaks import daily_streaks
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import lines, local_time, small
from engine.board import Board
from engine.stats import DailyRecord


def finished(message: Message, board: Board, title: Text, record: DailyRecord, reader: Reader) -> Message:
    """Adds the streaks to a finished board. The share text follows alone, as a phone copies it whole."""
    viewer, scope = reader.viewer, board.puzzle.scope
    *others, share = message.buttons
    buttons = [share._replace(style="primary"), *others]
    if board.puzzle.day == record.today:
        what_next = _next_word(reader)
    elif scope == reader.caller.scope:
        what_next = small(viewer.say("Use `/daily` for today's word."))
    else:  # in a DM, where `/daily` would start one of the player's own
        what_next = small(viewer.say("Press **Play**, and type your guesses here."))
        buttons.insert(0, Button(viewer.say("Play"), PLAY_DAILY_IN_DM.on(scope.owner_id), "primary"))
    text = lines(message.text, daily_streaks(record, viewer), what_next)
    sequel = Message(share_text(board, title, viewer), private=message.private)
    return message._replace(text=text, buttons=tuple(buttons), sequel=sequel)


def _next_word(reader: Reader) -> str:
    calendar = reader.settings.calendar
    starts_at = calendar.ends(calendar.today(reader.caller.now))
    return small(reader.viewer.say("Next word at {time}", time=local_time(starts_at)))
