"""What a daily's board has beyond any other: its time, streaks and share text."""

from bot.render import styles
from bot.render.actions import Action
from bot.render.message import Button, Message
from bot.render.notices import PLAY_DAILY
from bot.render.reader import Reader
from bot.render.streaks import daily_streaks
from bot.text.catalogue import Text
from bot.text.markup import countdown, lines, local_time, small
from bot.text.names import bold_name
from bot.text.viewer import Viewer
from engine.board import Board, Puzzle
from engine.stats import DailyRecord

SHARE = Action("share")
ZONE_TIP = Text("-# Days follow UTC. You can change that with `/settings timezone`.")


def time_left(puzzle: Puzzle, reader: Reader) -> str:
    if puzzle.day == reader.settings.calendar.today(reader.caller.now) or puzzle.closes_at is None:
        return _next_word(reader)
    return small(reader.viewer.say("Yesterday's word closes {when}.", when=countdown(puzzle.closes_at)))


def finished(
    message: Message, board: Board, record: DailyRecord, reader: Reader, *, is_posted: bool
) -> Message:
    """The share text follows by itself, since a phone copies a whole message, answer and all."""
    viewer, is_todays = reader.viewer, board.puzzle.day == record.today
    text = lines(
        message.text,
        daily_streaks(record, viewer),
        _next_word(reader) if is_todays else small(viewer.say("A new word is ready: `/daily`.")),
    )
    share = Button(viewer.say("Share"), SHARE.on(board.id), "primary", disabled=is_posted)
    sequel = Message(_share_text(board, viewer), private=message.private)
    return message._replace(text=text, buttons=(share, *message.buttons), sequel=sequel)


def shared(board: Board, name: str, viewer: Viewer) -> Message:
    text = lines(bold_name(name, viewer), _share_text(board, viewer).replace("*", r"\*"))
    return Message(text, (PLAY_DAILY.button(viewer),))


def _next_word(reader: Reader) -> str:
    calendar = reader.settings.calendar
    starts_at = calendar.ends(calendar.today(reader.caller.now))
    return small(reader.viewer.say("Next word at {time}", time=local_time(starts_at)))


def _share_text(board: Board, viewer: Viewer) -> str:
    """It holds no letters. A star stands for hard mode."""
    game, viewer = board.game, viewer.without_tiles()
    title = f"Guildle {board.puzzle.day} {styles.score_text(game.outcome)}{'*' if game.hard else ''}"
    return lines(title, *(styles.guess_squares(guess, viewer) for guess in game.guesses))
