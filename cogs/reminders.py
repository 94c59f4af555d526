"""A reminder's Stop button. `/preferences` is where one is asked for."""

from bot.client import Guildle, Interaction
from bot.features.reminders import messages
from cogs.base import Cog, handles
from engine.ids import UserId
from engine.scope import Scope


class Reminders(Cog):
    @handles(messages.STOP)
    async def stop(self, interaction: Interaction, owner_id: int, personal: bool) -> None:
        """It is pressed in a DM, so it carries the scope that it is about."""
        scope = Scope(owner_id, personal)
        await self.features.reminders.stop(scope, UserId(interaction.user.id))
        await self.tell_in_place(interaction, messages.stopped(scope))


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Reminders(bot))
