"""The messages that the self-test sends. They are drawn as real ones are, from made-up games."""

from collections import defaultdict
from string import ascii_uppercase

from bot.ui import busy, clues
from bot.ui.board import guess_button, guess_form
from bot.ui.board_picture import boards_chart, boards_picture
from bot.ui.fitting import TILES_IN_A_LINE
from bot.ui.message import Form, Message
from bot.ui.pictures.boards import draw_boards
from bot.ui.pictures.design import FILLS, Look
from bot.ui.styles import row
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import lines
from bot.ui.text.tiles import TileSet
from bot.ui.text.viewer import Viewer
from engine.board import Board, Puzzle
from engine.game import Game
from engine.ids import GameId, PuzzleId, UserId
from engine.languages import ENGLISH
from engine.packs import LENGTHS
from engine.preferences import Style
from engine.rules import STANDARD_RULES, Rules
from engine.scope import Scope
from engine.variants.classic import CLASSIC
from engine.variants.quad import QUAD

_ACCENT = FILLS[Look.MISPLACED]
_MORE_PLAYERS_THAN_FIT = 200


def largest_board() -> dict[str, Message]:
    """Returns a quad of the longest words in each of a board's forms."""
    game, viewer = _last_turn(Rules(ENGLISH, LENGTHS[-1], QUAD)), Viewer()
    text, png = _text_of(game, viewer), draw_boards(boards_chart(game, viewer))
    return {
        "card": Message(text, accent=_ACCENT),
        "picture": Message("A board as a picture", accent=_ACCENT, file=boards_picture(png, game, viewer)),
        "text": Message(text),
    }


def board_of_tiles(emoji: str) -> tuple[Message, Form]:
    """Returns a full card in which every tile is that emoji, and the form that its button opens."""
    viewer = Viewer(tile_sets={Style.STANDARD: TileSet(ascii_uppercase, defaultdict(lambda: emoji))})
    game = _last_turn(Rules(ENGLISH, TILES_IN_A_LINE, CLASSIC))
    puzzle = Puzzle(PuzzleId(0), Scope.of_person(UserId(0)), "", game.rules, "", game.answers, ("",))
    board = Board(GameId(0), puzzle, game, players=(), season=0)
    card = Message(_text_of(game, viewer), (guess_button(board, viewer),), accent=_ACCENT)
    return card, guess_form(board, Text("Wordle"), viewer)


def full_merged_answer() -> tuple[Message, str]:
    """Returns a busy channel's answer with as many lines as fit, and the name on its last."""
    viewer = Viewer()
    squares = row(_last_turn(STANDARD_RULES).grids[0][0], viewer)
    numbers = range(1, _MORE_PLAYERS_THAN_FIT)
    players = [busy.Line(UserId(number), f"Player {number}", squares, "5 left", viewer) for number in numbers]
    message, count = busy.merge_what_fits(players)
    return message, players[count - 1].name


def _last_turn(rules: Rules) -> Game:
    """Makes a game with one turn left. Its words are stretches of the alphabet."""
    words = [ascii_uppercase[start : start + rules.length] for start in range(len(ascii_uppercase))]
    count = rules.variant.answer_count
    return Game.replay(rules, tuple(words[:count]), words[count : count + rules.turns - 1], hard=False)


def _text_of(game: Game, viewer: Viewer) -> str:
    return lines(*clues.grid(game, viewer), clues.known_letters(game, viewer))
