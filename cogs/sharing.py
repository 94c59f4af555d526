"""The Share button: it posts a private game's squares once, and gives any other game's as text to copy."""

import discord

from bot.caller import Caller
from bot.client import Guildle, Interaction
from bot.cog import Cog, handles
from bot.delivery.events import caller_of, name_of
from bot.delivery.outcome import Sent
from bot.delivery.permissions import needed_to_post, user_may_post
from bot.delivery.replies import respond, update
from bot.games.editor import Editor
from bot.games.guessing import Shown
from bot.games.members import find_member
from bot.ui import actions
from bot.ui.message import Message
from bot.ui.notices import PLAY, PLAY_DAILY, Notice, Refused
from bot.ui.share_text import share_text
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import channel_link, lines
from bot.ui.text.names import bold_name
from bot.ui.text.viewer import Viewer
from db.games import games, seats
from db.settings import reminders
from engine.board import Board
from engine.ids import ChannelId, GameId, UserId
from engine.settings import ScopeSettings

_NEW_WORDLE = PLAY._replace(label=Text("New Wordle"))  # Play would seem to open the game that was shared


class Sharing(Cog):
    @handles(actions.SHARE)
    async def share(self, interaction: Interaction, game_id: GameId) -> None:
        caller = caller_of(interaction)
        async with Editor(self.bot.games, caller) as editor:
            board = await editor.own_board(game_id)
        mode = self.bot.games.mode_of(board.puzzle)
        if mode.is_private(board.puzzle) and board.puzzle.scope != caller.scope:
            await self._share_from_dm(interaction, board)
        elif not mode.is_hidden_from(board.puzzle, caller):
            await respond(interaction, await self._to_copy(board, await self.viewer(interaction)))
        elif user_may_post(interaction):
            await self._share_here(interaction, board)
        else:
            await self._give_instead(interaction, board)

    async def _share_here(self, interaction: Interaction, board: Board) -> None:
        caller = caller_of(interaction)
        await self.bot.settings.require_game_channel(caller, private=True)
        await self._use_up_share(caller, board)
        try:
            await self._disable_button(interaction, board)
        finally:
            await self.replies(interaction).announce(await self._post(caller, board))

    async def _share_from_dm(self, interaction: Interaction, board: Board) -> None:
        """Posts a server's game in that server, from its player's DM."""
        bot, caller, scope = self.bot, caller_of(interaction), board.puzzle.scope
        await interaction.response.defer()
        member = await find_member(bot, scope, caller)
        channel_id = await self._channel_for(member, board) if member else None
        if not (member and channel_id):
            await self._give_instead(interaction, board)
            return
        await self._use_up_share(caller, board)
        post = await self._post(caller._replace(scope=scope, name=name_of(member)), board)
        delivery = await bot.outbox.post(channel_id, post, nonce=caller.event_id)
        await self._disable_button(interaction, board)
        if isinstance(delivery, Sent):
            await self.tell(
                interaction, Notice(Text("Shared in {channel}.", channel=channel_link(channel_id)))
            )
        else:
            await self._give_instead(interaction, board)

    async def _channel_for(self, member: discord.Member, board: Board) -> ChannelId | None:
        """Picks the first channel that a member could share the game in themselves."""
        database, scope, user_id = self.bot.database, board.puzzle.scope, UserId(member.id)
        settings, reminder = (
            await self.bot.settings.get(scope),
            await reminders.load(database, scope, user_id),
        )
        last_shown_in = await seats.channel_of(database, board.id, user_id)
        choices = last_shown_in, settings.today_channel_id, reminder.channel_id if reminder else None
        return next((one for one in choices if one and _may_share_in(one, member, settings)), None)

    async def _give_instead(self, interaction: Interaction, board: Board) -> None:
        viewer = await self.viewer(interaction)
        why = viewer.say("I cannot post this for you, so here it is to copy.")
        await respond(interaction, Message(why, private=True, sequel=await self._to_copy(board, viewer)))

    async def _use_up_share(self, caller: Caller, board: Board) -> None:
        async with self.bot.games.player_locks.of(caller.user_id):
            if await games.are_squares_posted(self.bot.database, board.id):
                raise Refused(Text("You have shared this game already."))
            await self.bot.database.write(games.mark_squares_posted(board.id))

    async def _disable_button(self, interaction: Interaction, board: Board) -> None:
        redrawn = await self.replies(interaction).draw(Shown(board))
        await update(interaction, redrawn._replace(sequel=None))

    async def _to_copy(self, board: Board, viewer: Viewer) -> Message:
        title = await self.bot.games.mode_of(board.puzzle).title(board.puzzle)
        return Message(share_text(board, title, viewer), private=True)

    async def _post(self, caller: Caller, board: Board) -> Message:
        viewer = await self.bot.viewers.public(caller)
        squares = (await self._to_copy(board, viewer)).text.replace("*", r"\*")
        invitation = PLAY_DAILY if board.puzzle.day else _NEW_WORDLE
        return Message(lines(bold_name(caller.name, viewer), squares), (invitation.button(viewer),))


def _may_share_in(channel_id: ChannelId, member: discord.Member, settings: ScopeSettings) -> bool:
    """Whether a channel allows private games, and both the member and the bot may post in it."""
    channel = member.guild.get_channel_or_thread(channel_id)
    if not isinstance(channel, discord.abc.Messageable):
        return False
    parent_id = ChannelId(channel.parent_id) if isinstance(channel, discord.Thread) else None
    return settings.allows_game_in((channel_id, parent_id), private=True) and not any(
        needed_to_post(channel, channel.permissions_for(poster)) for poster in (member, member.guild.me)
    )


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Sharing(bot))
