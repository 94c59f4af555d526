"""What a daily's board has beyond any other: its time, streaks and share text."""

from bot.ui.message import Message
from bot.ui.reader import Reader
from bot.ui.share_text import share_text
from bot.ui.streaks import daily_streaks
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import channel_link, countdown, lines, local_time, small
from engine.board import Board, Puzzle
from engine.stats import DailyRecord

ZONE_TIP = Text("-# Days follow UTC. You can change that with `/settings timezone`.")


def time_left(puzzle: Puzzle, reader: Reader) -> str:
    if puzzle.day == reader.settings.calendar.today(reader.caller.now) or puzzle.closes_at is None:
        return _next_word(reader)
    return small(reader.viewer.say("Yesterday's word closes {when}.", when=countdown(puzzle.closes_at)))


def where_it_shows(reader: Reader) -> str | None:
    channel_id = reader.settings.today_channel_id
    if channel_id is None:
        return None
    return small(
        reader.viewer.say(
            "Your score and squares, without letters, may be shown in {channel}.",
            channel=channel_link(channel_id),
        )
    )


def finished(message: Message, board: Board, title: Text, record: DailyRecord, reader: Reader) -> Message:
    """The share text follows by itself, since a phone copies a whole message, answer and all."""
    viewer, is_todays = reader.viewer, board.puzzle.day == record.today
    text = lines(
        message.text,
        daily_streaks(record, viewer),
        _next_word(reader) if is_todays else small(viewer.say("A new word is ready: `/daily`.")),
    )
    *others, share = message.buttons
    sequel = Message(share_text(board, title, viewer), private=message.private)
    return message._replace(text=text, buttons=(share._replace(style="primary"), *others), sequel=sequel)


def _next_word(reader: Reader) -> str:
    calendar = reader.settings.calendar
    starts_at = calendar.ends(calendar.today(reader.caller.now))
    return small(reader.viewer.say("Next word at {time}", time=local_time(starts_at)))
