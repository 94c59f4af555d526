"""Draws a finished daily's streaks, the next word's time and the share text."""

from bot.ui.message import Message
from bot.ui.reader import Reader
from bot.ui.share_text import share_text
from bot.ui.streaks import daily_streaks
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import lines, local_time, small
from engine.board import Board
from engine.stats import DailyRecord


def finished(message: Message, board: Board, title: Text, record: DailyRecord, reader: Reader) -> Message:
    """Adds the streaks to a finished board. The share text follows alone, as a phone copies it whole."""
    viewer, is_todays = reader.viewer, board.puzzle.day == record.today
    text = lines(
        message.text,
        daily_streaks(record, viewer),
        _next_word(reader) if is_todays else small(viewer.say("Use `/daily` for today's word.")),
    )
    *others, share = message.buttons
    sequel = Message(share_text(board, title, viewer), private=message.private)
    return message._replace(text=text, buttons=(share._replace(style="primary"), *others), sequel=sequel)


def _next_word(reader: Reader) -> str:
    calendar = reader.settings.calendar
    starts_at = calendar.ends(calendar.today(reader.caller.now))
    return small(reader.viewer.say("Next word at {time}", time=local_time(starts_at)))
