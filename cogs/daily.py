"""/daily, and the Play button that opens it."""

from datetime import date

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.delivery.events import caller_of
from bot.delivery.permissions import is_moderator
from bot.features.daily import messages
from bot.render import actions
from bot.text.catalogue import translatable
from cogs.base import HARD, Cog, handles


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


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Daily(bot))
