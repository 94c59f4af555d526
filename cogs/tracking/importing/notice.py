"""Posts and redraws an import's one public message, in the imported channel."""

from bot.client import Guildle
from bot.delivery.outcome import Delivery, Sent, Undelivered
from bot.ui.message import Message
from cogs.tracking.importing import messages
from cogs.tracking.importing.effects import effects_of
from db.tracking import imports
from db.tracking.imports import Import, State


async def post_notice(bot: Guildle, job: Import) -> Delivery:
    nonce = f"import:{job.id}:{job.state}:{job.messages}"
    return await bot.outbox.post(job.channel_id, await _draw(bot, job), nonce=nonce)


async def redraw_notice(bot: Guildle, job: Import) -> bool:
    """Brings the notice up to date, and returns False if Discord was out of reach.

    A deleted notice shows no more progress, and the summary is then posted afresh.
    """
    if job.notice_id:
        edited = await bot.outbox.edit(job.channel_id, job.notice_id, await _draw(bot, job))
        if edited is not Undelivered.REFUSED:
            return edited is not Undelivered.UNAVAILABLE
        await bot.database.write(imports.set_notice(job.id, None))
    if job.state in (State.READING, State.UNDOING):
        return True
    posted = await post_notice(bot, job)
    if isinstance(posted, Sent):
        await bot.database.write(imports.set_notice(job.id, posted.message_id))
    return posted is not Undelivered.UNAVAILABLE


async def _draw(bot: Guildle, job: Import) -> Message:
    viewer = await bot.viewers.of_server(job.scope)
    if job.state is State.READING:
        return messages.progress(job, viewer)
    if job.state is State.UNDOING:
        return messages.undone(viewer)
    return messages.summary(
        job, await effects_of(bot.database, job), await bot.settings.get(job.scope), viewer
    )
