"""Puts boards and verdicts into messages, for the player that they answer."""

from collections import Counter
from collections.abc import Awaitable, Callable

from bot.caller import Caller
from bot.games.games import Games
from bot.games.verdicts import AlreadyOver, HeldBack, OutOfChatsReach, Question, Rejected, Shown
from bot.state.preferences import PreferenceStore
from bot.state.settings import SettingsStore
from bot.state.viewers import Viewers
from bot.ui import actions
from bot.ui.board import guess_button, guess_form
from bot.ui.board_picture import boards_chart, boards_picture
from bot.ui.fitting import PICTURED, Layout, has_room, suits_tiles, text_layouts
from bot.ui.message import Button, Form, Message
from bot.ui.pictures import draw_in_thread
from bot.ui.pictures.boards import draw_boards
from bot.ui.reader import ChatAccess, Reader
from bot.ui.rejections import reason
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import dotted, lines, small
from bot.ui.text.names import bold_name
from bot.ui.text.tiles import fit_tiles
from bot.ui.text.viewer import Viewer
from engine.board import Board
from engine.game import Game
from engine.rejections import AlreadyPlayed

_MOST_CHOICES = 10


class Presenter:
    def __init__(
        self,
        games: Games,
        settings: SettingsStore,
        preferences: PreferenceStore,
        viewers: Viewers,
        usual_pack: str,
    ) -> None:
        self._games, self._settings, self._preferences = games, settings, preferences
        self._viewers, self._usual_pack = viewers, usual_pack

    async def reader(self, caller: Caller, access: ChatAccess) -> Reader:
        chosen, settings = await self._preferences.get(caller.user_id), await self._settings.get(caller.scope)
        public, private = self._viewers.both(caller, chosen, settings)
        return Reader(caller, public, private, settings, access, chosen.chat, self._usual_pack)

    async def board(self, shown: Shown, reader: Reader) -> Message:
        board, mode = shown.board, self._games.mode_of(shown.board.puzzle)
        if mode.is_private(board.puzzle):
            reader = reader.in_private()

        def draw(viewer: Viewer, layout: Layout) -> Awaitable[Message]:
            is_as_usual = viewer is reader.viewer and layout is reader.layout  # and a copy takes time
            return mode.draw(board, reader if is_as_usual else reader._replace(viewer=viewer, layout=layout))

        message = await self.fitted(board.game, draw, reader.viewer, may_attach=reader.access.may_attach)
        return message.with_line(reader.viewer.show(shown.note)) if shown.note else message

    async def fitted(
        self,
        game: Game,
        draw: Callable[[Viewer, Layout], Awaitable[Message]],
        viewer: Viewer,
        *,
        may_attach: bool,
    ) -> Message:
        """A picture if tiles cannot hold the game, and else the fullest text that there is room for."""
        for shown_to, layout in text_layouts(game.rules, viewer):
            in_words = await draw(shown_to, layout)
            if has_room(in_words.text, card=in_words.accent is not None):
                break
        needs_picture = viewer.tiles and not suits_tiles(game.rules)
        if not (needs_picture and may_attach and fit_tiles(game.rules.language.alphabet)):
            return in_words
        png = await draw_in_thread(draw_boards, boards_chart(game, viewer))
        return (await draw(viewer, PICTURED))._replace(
            file=boards_picture(png, game, viewer), in_words=in_words
        )

    async def form(self, board: Board, viewer: Viewer) -> Form:
        return guess_form(board, await self._title(board), viewer)

    async def rejection(self, rejected: Rejected, reader: Reader) -> Message:
        """It has no buttons: a form opened from this private message would play a public game unseen."""
        if isinstance(rejected.rejection, AlreadyPlayed):  # the board that showed it may have been lost
            return (await self.board_with_rejection(rejected, reader))._replace(buttons=(), private=True)
        heading = await self._heading(rejected.board, reader)
        return Message(lines(heading, _no_turn_used(rejected, reader.viewer)), private=True)

    async def board_with_rejection(self, rejected: Rejected, reader: Reader) -> Message:
        message = await self.board(Shown(rejected.board), reader)
        return message.with_line(f"⚠️ {_no_turn_used(rejected, reader.viewer)}")

    async def board_with_held_word(self, held: HeldBack, reader: Reader) -> Message:
        message, viewer = await self.board(Shown(held.board), reader), reader.viewer
        message = message.with_line("💬 " + viewer.say("{word} used no turn.", word=held.word))
        play_it = _word_button(viewer.say("Guess {word}", word=held.word), held.board, held.word)
        return message._replace(buttons=(play_it, *message.buttons))

    async def already_over(self, verdict: AlreadyOver, reader: Reader) -> Message:
        message = await self.board(Shown(verdict.board), reader)
        note = reader.viewer.say("That game is over, so nothing was played.")
        sequel = await self.question(verdict.question, reader) if verdict.question else None
        return message.with_line(note)._replace(private=True, sequel=sequel)

    async def question(self, question: Question, reader: Reader) -> Message:
        viewer, (word, choices, is_secret, _) = reader.viewer, question
        if len(choices) == 1 and not is_secret:
            text = lines(
                await self._heading(choices[0], reader), viewer.say("Play {word} in this game?", word=word)
            )
            buttons = [_word_button(viewer.say("Guess {word}", word=word), choices[0], word)]
        else:
            if is_secret:
                asked = viewer.say("Which game is your last word for?")
            else:
                asked = viewer.say("Which game is {word} for?", word=word)
            text = lines(bold_name(reader.caller.name, viewer), asked)
            labels = _numbered([viewer.label(await self._title(board)) for board in choices[:_MOST_CHOICES]])
            buttons = [
                _word_button(label, board, word) for label, board in zip(labels, choices, strict=False)
            ]
        return Message(lines(text, small(viewer.say("No turn used."))), tuple(buttons), private=True)

    async def out_of_chats_reach(self, hint: OutOfChatsReach, reader: Reader) -> Message:
        """It is public, so it holds no letter of the word."""
        viewer = reader.viewer
        if self._games.mode_of(hint.board.puzzle).is_hidden_from(hint.board.puzzle, reader.caller):
            why = viewer.say("That game is private, so the chat does not reach it. Use Guess or `/guess`.")
        else:
            why = viewer.say(
                "That game takes any letters, so the chat does not reach it. Use Guess or `/guess`."
            )
        text = lines(await self._heading(hint.board, reader), why, small(viewer.say("No turn used.")))
        return Message(text, (guess_button(hint.board, viewer),))

    async def _heading(self, board: Board, reader: Reader) -> str:
        return dotted(
            bold_name(reader.caller.name, reader.viewer), reader.viewer.show(await self._title(board))
        )

    async def _title(self, board: Board) -> Text:
        return await self._games.mode_of(board.puzzle).title(board.puzzle)


def _no_turn_used(rejected: Rejected, viewer: Viewer) -> str:
    return lines(reason(rejected.rejection, viewer), small(viewer.say("No turn used.")))


def _word_button(label: str, board: Board, word: str) -> Button:
    return Button(label, actions.GUESS_WORD.on(board.id, word), "primary")


def _numbered(labels: list[str]) -> list[str]:
    """Games with the same title are told apart by a number. The latest has none."""
    seen: Counter[str] = Counter()
    numbered = []
    for label in labels:
        seen[label] += 1
        numbered.append(f"{label} ({seen[label]})" if seen[label] > 1 else label)
    return numbered
