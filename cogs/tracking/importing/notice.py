"""Keeps an import's one public message up to date.

It stands in the imported channel, so its counts are seen only by those who could read that channel.
"""

from bot import clock
from bot.client import Guildle
from bot.delivery.letters import Delivery, Sent, Undelivered
from bot.ui.message import Message
from cogs.tracking.importing import messages
from cogs.tracking.intake import Intake
from db.tracking import imports
from db.tracking.imports import Import, State
from engine.ids import MessageId


class ImportNotice:
    def __init__(self, bot: Guildle, intake: Intake) -> None:
        self._bot, self._intake = bot, intake

    async def draw(self, job: Import) -> Message:
        bot, viewer = self._bot, await self._bot.viewers.of_server(job.scope)
        if job.state is State.READING:
            return messages.progress(job, viewer)
        if job.state in (State.UNDOING, State.UNDONE):
            return messages.taken_back(viewer)
        added = await self._intake.added_by(job.scope, job.id, clock.now())
        return messages.summary(job, added, await bot.settings.get(job.scope), viewer)

    async def post(self, job: Import) -> Delivery:
        nonce = f"import:{job.id}:{job.state}:{job.messages}"
        return await self._bot.outbox.post(job.channel_id, await self.draw(job), nonce=nonce)

    async def redraw(self, job: Import) -> bool:
        """Returns False if Discord was out of reach, so that trying again may help.

        A notice that was deleted, or is too old to edit, shows no more progress. The summary replaces it.
        """
        if job.notice_id:
            edited = await self._bot.outbox.edit(job.channel_id, job.notice_id, await self.draw(job))
            if edited not in (Undelivered.REFUSED, Undelivered.CAPPED):
                return edited is not Undelivered.UNAVAILABLE
            await self._remember(job, None)
        if job.state not in (State.DONE, *messages.CUT_SHORT):
            return True
        posted = await self.post(job)
        if posted is Undelivered.REFUSED and job.state is not State.DONE:
            await self._tell_where_asked(job)
        if isinstance(posted, Sent):
            await self._remember(job, posted.message_id)
        return posted is not Undelivered.UNAVAILABLE

    async def _tell_where_asked(self, job: Import) -> None:
        """It names no channel and gives no count, since others may read here."""
        if job.asked_in != job.channel_id:
            message = Message((await self._bot.viewers.of_server(job.scope)).show(messages.LOST_SIGHT))
            await self._bot.outbox.post(job.asked_in, message, nonce=f"import:{job.id}:lost")

    async def _remember(self, job: Import, notice_id: MessageId | None) -> None:
        await self._bot.database.write(imports.set_notice(job.id, notice_id))
