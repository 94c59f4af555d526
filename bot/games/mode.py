"""What a mode decides. The defaults are those of a public board with one player."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from bot.caller import Caller
from bot.state.keeper import DataKeeper
from bot.ui import board as draw
from bot.ui import clues
from bot.ui.message import Button, Message
from bot.ui.notices import PLAY, Refused
from bot.ui.reader import Reader
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import divided, dotted, lines, plain, small
from bot.ui.text.names import bold_name
from db.changes import Changes
from engine.board import Board, Puzzle
from engine.ids import MessageId, UserId
from engine.ranking import Ladder
from engine.rejections import Rejection


class GameFinished(NamedTuple):
    """A game has ended, however it ended. It comes before the commit, so `changes` can be added to."""

    board: Board
    changes: Changes
    now: int


class Mode(DataKeeper, ABC):
    name: str  # stored with each puzzle, so it never changes
    is_competitive = False  # others play the same word, so each board is private
    shared = False  # many play one board, in its puzzle's channel
    is_raced = False  # finding the word is not yet winning
    ladder: Ladder | None = None  # where its results go

    @abstractmethod
    async def title(self, puzzle: Puzzle) -> Text:
        """Names the game on its boards, forms and questions."""

    # Who may play and see

    def is_private(self, puzzle: Puzzle) -> bool:
        return self.is_competitive or puzzle.private

    def is_hidden_from(self, puzzle: Puzzle, caller: Caller) -> bool:
        """Whether its boards must be kept out of the chat that the caller is in."""
        return self.is_private(puzzle) and not caller.in_dm

    def require_seat(self, caller: Caller, board: Board) -> None:
        if caller.user_id not in board.players:
            raise Refused(Text("That is someone else's game. Start your own with `/wordle`."), PLAY)

    def wrong_place(self, caller: Caller, board: Board) -> Refused | None:
        """Says why the board cannot be played in the caller's channel, if it cannot."""
        if caller.in_dm and not (board.puzzle.scope.personal or self.is_private(board.puzzle)):
            return Refused(Text("Your open game in that server is public, so please play it there."))
        return None

    def require_may_give_up(self, board: Board) -> None:
        """Raises Refused if one player may not end this game."""

    async def invitation_for(self, caller: Caller) -> Refused | None:
        """Invites someone who guesses here with no game of their own."""
        return None

    async def is_setter(self, puzzle: Puzzle, user_id: UserId) -> bool:
        """Whether they chose the answer themselves."""
        return False

    # What follows a move

    def objection_to(
        self, caller: Caller, board: Board, word: str, rows_seen: int | None
    ) -> Rejection | None:
        """Says why a word that the rules allow is handed back all the same, if it is."""
        return None

    def after_guess(self, board: Board, changes: Changes) -> Board:
        """Gives the board to store, with its new guess. What is added to `changes` is stored with it."""
        return board

    def after_showing(self, board: Board, message_id: MessageId | None) -> None:
        """Notes that the board has been posted in its channel or, with no id, could not be."""

    async def counts(self, board: Board, now: int) -> bool:
        """Whether a game that is ending gives a result."""
        return board.counted

    async def on_finish(self, event: GameFinished) -> None:
        """Adds to the write that ends one of this mode's games."""

    # How it looks

    async def draw(self, board: Board, reader: Reader) -> Message:
        game, viewer = board.game, reader.viewer
        hidden = self.is_hidden_from(board.puzzle, reader.caller)
        server = plain(reader.server_name) if reader.server_name else None
        heading = lines(
            dotted(bold_name(reader.caller.name, viewer), server, draw.hard_mode_tag(game, viewer)),
            small(await self._subtitle(board, reader)),
        )
        if game.over:
            footer, buttons = (
                draw.ending(board, viewer, alone=not self.is_raced),
                self.buttons_after(board, reader),
            )
        else:
            help_line = await self.help_line(board, reader)
            footer = lines(draw.progress(game, viewer, reader.layout), help_line and small(help_line))
            buttons = draw.solo_buttons(board, reader, private=hidden)
        text = divided(lines(heading, *clues.grid(game, viewer, layout=reader.layout)), footer)
        return draw.board_card(Message(text, buttons, hidden), game, viewer)

    async def help_line(self, board: Board, reader: Reader) -> str | None:
        """Gives an open board's one line of help."""
        return draw.help_line(board, reader, private=self.is_hidden_from(board.puzzle, reader.caller))

    async def _subtitle(self, board: Board, reader: Reader) -> str:
        viewer, ranks = reader.viewer, board.puzzle.ranked and board.counted
        unranked = viewer.say("unranked") if self.ladder and not ranks else None
        pack = draw.pack_tag(board.puzzle, reader.usual_pack, viewer)
        return dotted(
            viewer.show(await self.title(board.puzzle)),
            draw.rules_tag(board.puzzle, viewer),
            pack,
            unranked,
        )

    def buttons_after(self, board: Board, reader: Reader) -> tuple[Button, ...]:
        """Draws the buttons of a finished board."""
        has_others = self.is_competitive and not board.puzzle.scope.personal
        others = (draw.all_boards_button(board.puzzle, reader.viewer),) if has_others else ()
        return *others, *draw.review_buttons(board, reader.viewer), draw.share_button(board, reader.viewer)
