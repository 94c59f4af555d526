"""Opting out of tracking, and the clearing of results that must not come back."""

from bot.client import Guildle
from bot.ui.actions import Action
from bot.ui.notices import Notice, Offer, confirmation
from bot.ui.text.catalogue import Text
from cogs.tracking.book import Book
from db.tracking import tracked, tracked_bars
from engine.ids import UserId
from engine.scope import Scope

OPT_OUT, OPT_IN = Action("optout"), Action("optin")

_TRACKED = confirmation(
    Text(
        "Servers that track the Times' Wordle count what you paste, or play in Discord's activity. "
        "Opt out in **every** server, and delete those results? Your games with this bot stay."
    ),
    Text("Opt out"),
    OPT_OUT.on(),
)
OPTED_OUT = Notice(
    Text("You have opted out: no server keeps or counts your results from the Times or the activity."),
    (Offer(Text("Opt in"), OPT_IN.on()),),
)
_OPTED_IN = Notice(
    Text("Your results from the Times and the activity count again, in servers that track them.")
)


class Consent:
    """The bar is stored before anything is deleted, so that nothing arrives behind it."""

    def __init__(self, bot: Guildle, book: Book) -> None:
        self._database, self._book = bot.database, book

    async def choice(self, user_id: UserId) -> Notice:
        if (await tracked_bars.load(self._database, user_id)).opted_out:
            return await self.opt_out(user_id)  # in case the bot stopped before all was deleted
        return _TRACKED

    async def opt_out(self, user_id: UserId) -> Notice:
        """What moderators ruled on stays struck out, or opting out and in would undo their work."""
        await self._database.write(tracked_bars.opt_out(user_id))
        for scope in await tracked.scopes_of(self._database, user_id):
            await self._book.clear(scope, user_id, keep_removals=True)
        await self._database.scrub()
        return OPTED_OUT

    async def opt_in(self, user_id: UserId) -> Notice:
        await self._database.write(*tracked_bars.opt_in(user_id))
        return _OPTED_IN

    async def erase(self, user_id: UserId, now: int) -> None:
        await self._database.write(*tracked_bars.note_cleared(user_id, None, now))
        for scope in await tracked.scopes_of(self._database, user_id):
            await self._book.clear(scope, user_id)

    async def remove(self, scope: Scope, user_id: UserId, now: int) -> None:
        await self._database.write(*tracked_bars.note_cleared(user_id, scope, now))
        if scope in await tracked.scopes_of(self._database, user_id):
            await self._book.clear(scope, user_id)
