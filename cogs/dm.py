"""The Play in DM button, which sends a private board to where its player can type their guesses."""

from bot.caller import Caller
from bot.client import Guildle, Interaction
from bot.cog import Cog, handles
from bot.delivery.events import caller_of
from bot.delivery.outcome import FAILURES, Sent, Undelivered, is_final
from bot.delivery.replies import defer
from bot.games.editor import Editor
from bot.games.guessing import Shown
from bot.games.live_boards import LiveBoard
from bot.games.presenter import draw_board, reader_for
from bot.ui import actions
from bot.ui.notices import Notice, Refused
from bot.ui.reader import ChatAccess
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import Markup
from engine.ids import ChannelId, GameId
from engine.scope import Scope

_CLOSED = Text("I cannot send you a DM. Allow DMs in this server's privacy settings, or keep playing here.")
_FAILED = Text("I could not send you a DM just now. Try again, or keep playing here.")


class PlayInDm(Cog):
    @handles(actions.PLAY_IN_DM)
    async def play_in_dm(self, interaction: Interaction, game_id: GameId) -> None:
        bot, caller = self.bot, caller_of(interaction)
        async with Editor(bot.games, caller) as editor:
            board = await editor.own_board(game_id)
        await bot.guessing.require_playable(caller, board)
        await defer(interaction)
        await bot.viewers.remember_language(caller)

        in_dm = await self._caller_in_dm(interaction)
        message = await draw_board(bot, Shown(board), await reader_for(bot, in_dm, ChatAccess()))
        delivery = await bot.outbox.post(in_dm.channel_id, message, nonce=caller.event_id)
        if not isinstance(delivery, Sent):
            raise Refused(_CLOSED if delivery is Undelivered.REFUSED else _FAILED)

        async with Editor(bot.games, in_dm) as editor:
            board = await editor.own_board(game_id)
            if not board.game.over:
                await editor.make_latest(board)
        bot.live_boards.note(
            game_id, LiveBoard(len(board.game.guesses), delivery.message_id, in_dm.channel_id)
        )
        sent = bot.get_partial_messageable(in_dm.channel_id).get_partial_message(delivery.message_id)
        text = Text("[Your board is in our DM]({link}). Type your guesses there.", link=Markup(sent.jump_url))
        await self.tell(interaction, Notice(text))

    async def _caller_in_dm(self, interaction: Interaction) -> Caller:
        """Opens the DM, and gives the caller as they would be in it."""
        caller = caller_of(interaction)
        await self.bot.budget.take()
        try:
            channel = await interaction.user.create_dm()
        except FAILURES as error:
            raise Refused(_CLOSED if is_final(error) else _FAILED) from None
        return caller._replace(
            scope=Scope.of_person(caller.user_id),
            name=interaction.user.global_name or interaction.user.name,
            channel_id=ChannelId(channel.id),
            parent_id=None,
            in_dm=True,
        )


async def setup(bot: Guildle) -> None:
    await bot.add_cog(PlayInDm(bot))
