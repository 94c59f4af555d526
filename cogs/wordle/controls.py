"""What a player can do to any game other than guess: see it, switch hard mode, or give it up."""

from discord import app_commands

from bot.client import Interaction
from bot.cog import Cog, handles
from bot.delivery.events import caller_of
from bot.delivery.replies import respond
from bot.games.editor import Editor
from bot.games.guessing import Shown
from bot.games.options import resume
from bot.games.presenter import server_to_name
from bot.ui import actions
from bot.ui.notices import GAME_OVER, NO_GAME, PLAY, Notice, Offer, Refused, confirmation
from bot.ui.text.catalogue import Text, translatable
from bot.ui.text.markup import dotted, plain
from db.changes import Changes
from engine.board import Board
from engine.game import Ending
from engine.ids import GameId


class Controls(Cog):
    @handles(actions.SET_HARD_MODE)
    async def set_hard_mode(self, interaction: Interaction, game_id: GameId, hard: bool) -> None:
        async with Editor(self.bot.games, caller_of(interaction)) as editor:
            board = await editor.own_board(game_id)
            await self.bot.guessing.require_playable(editor.caller, board)
            board, note = await resume(editor, await self.bot.settings.get(board.puzzle.scope), board, hard)
        if note:
            await self.tell(interaction, Notice(note))
        else:
            await self.replies(interaction).show_change(board)

    @handles(actions.MY_BOARD)
    async def show_own_board(self, interaction: Interaction) -> None:
        """Shows the caller's latest public game in this channel or, failing that, their latest anywhere."""
        async with Editor(self.bot.games, caller_of(interaction)) as editor:
            games = await self.bot.guessing.candidates(editor, "")
            if not games:
                raise Refused(NO_GAME, PLAY)
            here = [game for game in games if game.is_here and not game.is_private]
            board = await editor.own_board((here or games)[0].board.id)
        await respond(interaction, await self.replies(interaction).draw_in_private(Shown(board)))

    @app_commands.command(description=translatable("Give up and see the word"))
    async def giveup(self, interaction: Interaction) -> None:
        async with Editor(self.bot.games, caller_of(interaction)) as editor:
            games = await self.bot.guessing.candidates(editor, "")
        if playable := [game for game in games if game.is_playable]:
            await self.ask_to_give_up(interaction, playable[0].board.id)
        elif games and not any(game.is_open for game in games):
            raise Refused(GAME_OVER, PLAY)
        else:
            raise await self.bot.guessing.why_no_game(editor.caller, games)

    @handles(actions.ASK_TO_GIVE_UP)
    async def ask_to_give_up(self, interaction: Interaction, game_id: GameId) -> None:
        async with Editor(self.bot.games, caller_of(interaction)) as editor:
            board = await self._board_to_give_up(editor, game_id)
        mode = self.bot.games.mode_of(board.puzzle)
        title = (await self.viewer(interaction)).show(await mode.title(board.puzzle))
        if server := server_to_name(self.bot, board, editor.caller):
            title = dotted(title, plain(server))
        if mode.ladder:
            question = Text("**{game}**\nGive up this game? It counts as a loss.", game=title)
        else:
            question = Text("**{game}**\nGive up this game?", game=title)
        keep_playing = Offer(Text("Keep playing"), actions.CANCEL.on())
        await self.tell(
            interaction, confirmation(question, Text("Give up"), actions.GIVE_UP.on(board.id), keep_playing)
        )

    @handles(actions.GIVE_UP)
    async def give_up(self, interaction: Interaction, game_id: GameId) -> None:
        async with Editor(self.bot.games, caller_of(interaction)) as editor:
            board = await self._board_to_give_up(editor, game_id)
            board = board._replace(game=board.game.ended(Ending.GAVE_UP))
            board = await self.bot.games.store(board, Changes(), editor.caller.now)
        await self.replies(interaction).show_change(board, done=Text("You gave up."))

    @handles(actions.CANCEL)
    async def cancel(self, interaction: Interaction) -> None:
        await self.tell_in_place(interaction, Notice(Text("Nothing changed.")))

    async def _board_to_give_up(self, editor: Editor, game_id: GameId) -> Board:
        board = await editor.own_board(game_id)
        await self.bot.guessing.require_playable(editor.caller, board)
        self.bot.games.mode_of(board.puzzle).require_may_give_up(board)
        return board
