"""A moderator's word on one result. It is a report that comes before all others, so no import undoes it."""

from enum import StrEnum

from bot.caller import Caller
from bot.client import Guildle
from bot.ui.notices import Notice, Refused
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import user_mention
from cogs.tracking.book import Book
from cogs.tracking.messages import game_text
from cogs.tracking.sheet import Sheet
from cogs.tracking.sightings import Person
from db.tracking import tracked
from db.tracking.tracked import BEFORE_ANY_MESSAGE, REMOVED, Report, Source
from engine.ids import UserId
from engine.scope import Scope
from engine.tracking.numbers import outcome_of, puzzle_on


class Ruling(StrEnum):
    ONE = "1/6"
    TWO = "2/6"
    THREE = "3/6"
    FOUR = "4/6"
    FIVE = "5/6"
    SIX = "6/6"
    LOST = "X/6"
    REMOVE = "remove"
    RESTORE = "restore"


class Corrections:
    def __init__(self, bot: Guildle, book: Book) -> None:
        self._settings, self._book = bot.settings, book

    async def newest_puzzle(self, scope: Scope, now: int) -> int:
        """Tomorrow's, which players to the east may have already."""
        return puzzle_on((await self._settings.get(scope)).calendar.today(now)) + 1

    async def correct(
        self, caller: Caller, player: Person, puzzle: int, ruling: Ruling | None, hard: bool | None
    ) -> Notice:
        """What is not given stays as it was, so with neither it only tells the result."""
        if not 0 <= puzzle <= (newest := await self.newest_puzzle(caller.scope, caller.now)):
            raise Refused(Text("There is no such puzzle. Today's is {puzzle}.", puzzle=newest - 1))
        async with self._book.editing(caller.scope, caller.now) as sheet:
            await sheet.load_puzzles(puzzle, puzzle)
            if ruling or hard is not None:
                await _rule(sheet, player, puzzle, ruling, hard)
            return _describe(await sheet.own(player.user_id, puzzle), player.user_id, puzzle)


async def _rule(sheet: Sheet, player: Person, puzzle: int, ruling: Ruling | None, hard: bool | None) -> None:
    own = await sheet.own(player.user_id, puzzle)
    before = tracked.standing(own).get((player.user_id, puzzle))
    for report in own:
        if report.source is Source.MODERATOR:
            sheet.remove(report)
    sheet.names_to_show[player.user_id] = player.name, player.is_current
    if ruling is Ruling.RESTORE:
        return
    report = Report(puzzle, BEFORE_ANY_MESSAGE, player.user_id, "", Source.MODERATOR, REMOVED)
    if ruling is not Ruling.REMOVE:
        report = _scored(report, before, ruling, hard)
    if await sheet.is_barred(report):
        mention = user_mention(player.user_id)
        raise Refused(
            Text("{player} has opted out, or their results were erased or removed.", player=mention)
        )
    sheet.add(report)


def _scored(report: Report, before: Report | None, ruling: Ruling | None, hard: bool | None) -> Report:
    if ruling is None and before is None:
        raise Refused(Text("Choose a `score` too: they have no result on that puzzle."))
    before = before or report
    score = outcome_of(ruling[0]).score if ruling else before.score
    squares = before.squares if score == before.score else ""
    return report._replace(score=score, hard=before.hard if hard is None else hard, squares=squares)


def _describe(own: list[Report], user_id: UserId, puzzle: int) -> Notice:
    player, report = user_mention(user_id), tracked.standing(own).get((user_id, puzzle))
    is_ruled = any(one.source is Source.MODERATOR for one in own)
    if report and is_ruled:
        text = Text(
            "{player}: {game}, set by a moderator. `restore` goes back to what was posted.",
            player=player,
            game=game_text(report),
        )
    elif report:
        text = Text("{player}: {game}, as posted.", player=player, game=game_text(report))
    elif is_ruled:
        text = Text(
            "{player} has no result on Wordle {puzzle}: a moderator removed it. `restore` brings it back.",
            player=player,
            puzzle=puzzle,
        )
    else:
        text = Text("{player} has no result on Wordle {puzzle}.", player=player, puzzle=puzzle)
    return Notice(text)
