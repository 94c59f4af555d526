"""Draws a board for the player whom it answers."""

from collections.abc import Awaitable, Callable

from bot.caller import Caller
from bot.client import Guildle
from bot.games.guessing import Shown
from bot.ui import actions
from bot.ui.board_picture import boards_chart, boards_picture
from bot.ui.fitting import PICTURED, Layout, has_room, suits_tiles, text_layouts
from bot.ui.message import Message
from bot.ui.pictures import draw_in_thread
from bot.ui.pictures.boards import draw_boards
from bot.ui.reader import ChatAccess, Reader
from bot.ui.text.tiles import fit_tiles
from bot.ui.text.viewer import Viewer
from db.games import games
from engine.board import Board
from engine.game import Game


async def reader_for(bot: Guildle, caller: Caller, access: ChatAccess) -> Reader:
    """Gathers all that the caller's boards depend on, other than the boards themselves."""
    chosen, settings = await bot.preferences.get(caller.user_id), await bot.settings.get(caller.scope)
    public, private = bot.viewers.both(caller, chosen, settings)
    return Reader(
        caller,
        public,
        private,
        settings,
        access,
        chosen.chat,
        bot.words.default_pack,
        offers_dm=0 in bot.database.shards.ids,
    )


def server_to_name(bot: Guildle, board: Board, caller: Caller) -> str | None:
    """Names the server of a game that is shown in a DM, where several servers' games may be open."""
    scope = board.puzzle.scope
    server = bot.get_guild(scope.owner_id) if scope != caller.scope else None
    return server.name if server else None


async def draw_board(bot: Guildle, shown: Shown, reader: Reader) -> Message:
    board, mode = shown.board, bot.games.mode_of(shown.board.puzzle)
    bot.tile_uploads.want(board.game.rules.language.alphabet)
    if (scope := board.puzzle.scope) != reader.caller.scope:
        server_name = server_to_name(bot, board, reader.caller)
        reader = reader._replace(settings=await bot.settings.get(scope), server_name=server_name)
    if mode.is_private(board.puzzle):
        reader = reader.in_private()
    if await bot.packs.guesses.are_any_letters(reader.settings, board.puzzle):
        reader = reader._replace(takes_any_letters=True)

    def draw(viewer: Viewer, layout: Layout) -> Awaitable[Message]:
        return mode.draw(board, reader._replace(viewer=viewer, layout=layout))

    message = await fitted(board.game, draw, reader.viewer, may_attach=reader.access.may_attach)
    if (
        board.game.over
        and mode.is_private(board.puzzle)
        and await games.are_squares_posted(bot.database, board.id)
    ):
        message = message.with_disabled(actions.SHARE.on(board.id))
    return message.with_line(reader.viewer.show(shown.note)) if shown.note else message


async def fitted(
    game: Game, draw: Callable[[Viewer, Layout], Awaitable[Message]], viewer: Viewer, *, may_attach: bool
) -> Message:
    """Draws a picture if tiles cannot hold the game, and else the fullest text that there is room for."""
    for shown_to, layout in text_layouts(game.rules, viewer):
        in_words = await draw(shown_to, layout)
        if has_room(in_words.text, card=in_words.accent is not None):
            break
    needs_picture = viewer.tiles and not suits_tiles(game.rules)
    if not (needs_picture and may_attach and fit_tiles(game.rules.language.alphabet)):
        return in_words
    png = await draw_in_thread(draw_boards, boards_chart(game, viewer))
    return (await draw(viewer, PICTURED))._replace(file=boards_picture(png, game, viewer), in_words=in_words)
