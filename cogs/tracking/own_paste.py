"""Counts a paste at its author's request, which needs no Message Content intent."""

import discord

from bot.caller import Caller
from bot.client import Guildle
from bot.ui.notices import Notice, Refused
from bot.ui.text.catalogue import Text
from cogs.tracking.intake import Intake
from cogs.tracking.messages import game_text
from cogs.tracking.sightings import Person, sighting_in
from cogs.tracking.tally import Refusal
from db.tracking import tracked
from engine.tracking.pastes import SharedResult
from engine.tracking.skips import Skip

_NOT_YOURS = Text("You can count only your own result. Use this on a message in which you pasted one.")
_WHY_NOT: dict[Skip | Refusal, Text] = {
    Skip.ARCHIVE: Text("Games from the archive do not count."),
    Skip.QUOTED: Text("A quoted or forwarded result does not count. Paste it as a message of its own."),
    Skip.OTHER_GAME: Text("That is not the Times' daily Wordle."),
    Skip.NO_GRID: Text("That result has no squares. Paste all that the Times' Share button gives."),
    Skip.WRONG_GRID: Text("Those squares do not agree with that score."),
    Skip.SEVERAL: Text("That message holds several results. Paste each as a message of its own."),
    Refusal.LATE: Text("A result counts only if it was posted, and last edited, within a day of its puzzle."),
    Refusal.BARRED: Text(
        "You have opted out with `/privacy tracking`, or your results were erased or removed after that one."
    ),
}


class OwnPastes:
    def __init__(self, bot: Guildle, intake: Intake) -> None:
        self._bot, self._intake = bot, intake

    async def count(self, caller: Caller, message: discord.Message) -> Notice:
        if not (await self._bot.settings.get(caller.scope)).tracked_channels:
            raise Refused(Text("This server does not track results. A moderator can use `/settings track`."))
        sighting = sighting_in(message)
        if sighting and isinstance(sighting.found, Skip):
            raise Refused(_WHY_NOT.get(sighting.found, _NOT_YOURS))
        if not (sighting and isinstance(result := sighting.found, SharedResult)):
            raise Refused(_NOT_YOURS)
        if sighting.people[0].user_id != caller.user_id:
            raise Refused(_NOT_YOURS)
        own = sighting._replace(people=(Person(caller.user_id, caller.name, is_current=True),))
        async with self._intake.taking(caller.scope, [own], caller.now) as tally:
            if tally.skipped:
                raise Refused(_WHY_NOT[next(iter(tally.skipped))])
        reports = await tracked.on_puzzles(self._bot.database, caller.scope, result.puzzle, result.puzzle)
        report = tracked.standing(reports).get((caller.user_id, result.puzzle))
        if report is None:
            raise Refused(Text("A moderator has removed your result on that puzzle."))
        if tally.counted:
            return Notice(Text("Counted: {game}.", game=game_text(report)))
        return Notice(Text("You have a result on that puzzle already: {game}.", game=game_text(report)))
