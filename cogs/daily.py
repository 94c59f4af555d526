"""/daily, and the buttons on a finished daily."""

from datetime import date

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.delivery.events import caller_of
from bot.delivery.permissions import is_moderator, user_may_post
from bot.delivery.replies import update
from bot.features.daily import messages
from bot.play.verdicts import Shown
from bot.render import actions
from bot.render.notices import Refused
from bot.text.catalogue import Text, translatable
from cogs.base import HARD, Cog, handles
from engine.ids import GameId


class Daily(Cog):
    @app_commands.command(
        description=translatable("Play today's word, the same for everyone here, on a private board")
    )
    @app_commands.describe(hard=HARD)
    async def daily(self, interaction: Interaction, hard: bool | None = None) -> None:
        await self._start(interaction, hard)

    @handles(actions.PLAY_DAILY)
    async def play(self, interaction: Interaction, recapped_day: date | None = None) -> None:
        """A recap's button carries its day, but opens today's word like any other."""
        await self._start(interaction, None)

    async def _start(self, interaction: Interaction, hard: bool | None) -> None:
        shown = await self.features.daily.start(caller_of(interaction), hard)
        if (
            not shown.note
            and is_moderator(interaction)
            and not (await self.settings_of(interaction)).zone_chosen
        ):
            shown = shown._replace(note=messages.ZONE_TIP)
        await self.replies(interaction).answer(shown)

    @handles(messages.SHARE)
    async def share(self, interaction: Interaction, game_id: GameId) -> None:
        if not user_may_post(interaction):
            raise Refused(
                Text("You cannot post in this channel. Use `/daily` in another, and share from there.")
            )
        caller, boards = caller_of(interaction), self.replies(interaction)
        board = await self.features.daily.claim_share(caller, game_id)
        try:
            await update(interaction, (await boards.draw(Shown(board)))._replace(sequel=None))
        finally:  # the one share is used up by now
            await boards.announce(messages.shared(board, caller.name, await self.viewer(interaction)))


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Daily(bot))
