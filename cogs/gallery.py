"""Shows the finished boards on a puzzle, to those who know its answer."""

from bot.caller import Caller
from bot.client import Guildle, Interaction
from bot.cog import Cog, handles
from bot.delivery.events import caller_of
from bot.delivery.replies import respond, update
from bot.ui import actions, clues
from bot.ui.board import hard_mode_tag, rules_line
from bot.ui.cards import card
from bot.ui.fitting import has_room, text_layouts
from bot.ui.message import Message, page_buttons
from bot.ui.notices import NO_GAME, PLAY, Refused
from bot.ui.styles import score_text
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import bold, divided, dotted, lines, small
from bot.ui.text.names import shortened
from bot.ui.text.viewer import Viewer
from db.games import entrants, games, puzzles
from engine.board import Puzzle
from engine.ids import PuzzleId
from engine.paging import Page
from engine.preferences import Style

# How many letters' marks fit in one message: five boards of five letters, or three in tiles or sentences.
_SQUARES_ON_A_PAGE, _LONGER_MARKS_ON_A_PAGE = 150, 90


class Gallery(Cog):
    @handles(actions.SHOW_BOARDS)
    async def show_boards(
        self, interaction: Interaction, puzzle_id: PuzzleId, page: int | None = None
    ) -> None:
        viewer = await self.viewer(interaction)
        message = await self._page(caller_of(interaction), puzzle_id, page or 1, viewer)
        await (update if page else respond)(interaction, message)

    async def _page(self, caller: Caller, puzzle_id: PuzzleId, number: int, viewer: Viewer) -> Message:
        puzzle = await puzzles.load(self.bot.database, puzzle_id)
        if puzzle is None or not (caller.in_dm or puzzle.scope == caller.scope):
            raise Refused(NO_GAME, PLAY)
        if not await self._knows_answer(caller, puzzle):
            raise Refused(
                Text("Finish your own game first, since the other boards would give the word away.")
            )
        finished = (await entrants.tally(self.bot.database, puzzle)).finished
        size = _boards_per_page(puzzle, viewer)
        page = Page.of(number, finished, size)
        finishers = await entrants.finishers(self.bot.database, puzzle, size, page.start)
        names = shortened((finisher.name for finisher in finishers), viewer)
        title = bold(viewer.show(await self.bot.games.mode_of(puzzle).title(puzzle)))
        count = viewer.count("{count} finished board", "{count} finished boards", finished)
        top = lines(title, rules_line(puzzle, viewer), small(count))
        games_shown = []
        for finisher in finishers:
            if board := await self.bot.games.load(finisher.game_id):
                heading = dotted(
                    bold(names[finisher.name]),
                    score_text(finisher.outcome),
                    hard_mode_tag(board.game, viewer),
                )
                games_shown.append((heading, board.game))
        for shown_to, layout in text_layouts(puzzle.rules, viewer):
            blocks = [
                lines(heading, *clues.rows(game, shown_to, most_rows=layout.most_rows))
                for heading, game in games_shown
            ]
            text = divided(top, *blocks) if shown_to.tiles else "\n\n".join([top, *blocks])
            if has_room(text, card=shown_to.tiles is not None):
                break
        buttons = page_buttons(page, lambda other: actions.SHOW_BOARDS.on(puzzle.id, other), viewer)
        return card(Message(text, buttons, private=True), shown_to)

    async def _knows_answer(self, caller: Caller, puzzle: Puzzle) -> bool:
        mode = self.bot.games.mode_of(puzzle)
        if puzzle.is_closed(caller.now) or await mode.is_setter(puzzle, caller.user_id):
            return True
        game_id = await games.of_player_on(self.bot.database, puzzle.id, caller.user_id)
        board = await self.bot.games.load(game_id) if game_id else None
        return board is not None and board.game.over


def _boards_per_page(puzzle: Puzzle, viewer: Viewer) -> int:
    rules = puzzle.rules
    room = _LONGER_MARKS_ON_A_PAGE if viewer.tiles or viewer.style is Style.SENTENCES else _SQUARES_ON_A_PAGE
    return max(1, room // (rules.length * rules.turns * rules.variant.answer_count))


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Gallery(bot))
