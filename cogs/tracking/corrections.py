"""/moderate result corrects one result. A moderator's ruling outranks all other reports."""

from enum import StrEnum

import discord
from discord import app_commands

from bot import clock
from bot.client import Guildle, Interaction
from bot.cog import ModeratorCog, choices
from bot.delivery.events import caller_of
from bot.delivery.replies import defer
from bot.ui.notices import Notice, Refused
from bot.ui.text.catalogue import Text, translatable
from bot.ui.text.markup import user_mention
from cogs.tracking.messages import game_text
from cogs.tracking.posts import Person, chosen_person
from cogs.tracking.store import Edit, ReportStore
from db.tracking import tracked
from engine.ids import UserId
from engine.scope import Scope
from engine.tracking.numbers import day_of, newest_puzzle, outcome_of
from engine.tracking.reports import REMOVED, Report, Source

_PUZZLES_SUGGESTED = 25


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


class Corrections(ModeratorCog):
    group = "moderate"

    def __init__(self, bot: Guildle, store: ReportStore) -> None:
        super().__init__(bot)
        self._store = store

    @app_commands.command(description=translatable("Correct or remove an NYT Wordle result"))
    @app_commands.describe(
        player=translatable("The player. For someone who has left, paste their user ID"),
        puzzle=translatable("The puzzle's number"),
        score=translatable("The right score. You can also remove the result, or restore what was posted"),
        hard=translatable("Whether it was played in hard mode"),
    )
    @app_commands.choices(score=choices(Ruling))
    async def result(
        self,
        interaction: Interaction,
        player: discord.User,
        puzzle: int,
        score: str | None = None,
        hard: bool | None = None,
    ) -> None:
        """Sets a result's score or hard mode, if either is given, and shows the result."""
        scope, chosen = caller_of(interaction).scope, chosen_person(player)
        newest = newest_puzzle(clock.now())
        if not 0 <= puzzle <= newest:
            raise Refused(Text("There is no such puzzle. The newest is {puzzle}.", puzzle=newest))
        await defer(interaction)
        if score or hard is not None:
            async with self._store.editing(scope) as edit:
                await _rule(edit, chosen, puzzle, Ruling(score) if score else None, hard)
        await self.tell(interaction, Notice(await self._describe(scope, chosen.user_id, puzzle)))

    @result.autocomplete("puzzle")
    async def suggest_puzzles(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
        newest_first = range(newest_puzzle(clock.now()), -1, -1)
        matching = [puzzle for puzzle in newest_first if str(puzzle).startswith(str(typed))]
        return [
            app_commands.Choice(name=f"{puzzle} · {day_of(puzzle)}", value=puzzle)
            for puzzle in matching[:_PUZZLES_SUGGESTED]
        ]

    async def _describe(self, scope: Scope, user_id: UserId, puzzle: int) -> Text:
        database, player = self.bot.database, user_mention(user_id)
        result = await tracked.ranked_result(database, scope, user_id, puzzle)
        reports = await tracked.of_player(database, scope, user_id, puzzle, puzzle)
        is_ruled = any(report.source is Source.MODERATOR for report in reports)
        if result and is_ruled:
            return Text(
                "A moderator has set {player}'s result to {game}. "
                "To undo that, repeat this command with `score:restore`.",
                player=player,
                game=game_text(puzzle, result),
            )
        if result:
            return Text("{player}'s result is {game}.", player=player, game=game_text(puzzle, result))
        if is_ruled:
            return Text(
                "A moderator has removed {player}'s result on NYT Wordle {puzzle}. "
                "To undo that, repeat this command with `score:restore`.",
                player=player,
                puzzle=puzzle,
            )
        return Text("{player} has no result on NYT Wordle {puzzle}.", player=player, puzzle=puzzle)


async def _rule(edit: Edit, player: Person, puzzle: int, ruling: Ruling | None, hard: bool | None) -> None:
    reports = await edit.reports_of(player.user_id, puzzle, puzzle)
    for earlier_ruling in (report for report in reports if report.source is Source.MODERATOR):
        edit.remove(earlier_ruling)
    edit.people[player.user_id] = player
    if ruling is Ruling.RESTORE:
        return
    report = Report(puzzle, 0, player.user_id, "", Source.MODERATOR, REMOVED)
    if ruling is not Ruling.REMOVE:
        before = await tracked.ranked_result(edit.database, edit.scope, player.user_id, puzzle)
        outcome = outcome_of(ruling[0]) if ruling else before and before.outcome
        if outcome is None:
            raise Refused(Text("Choose a `score` too: they have no result on that puzzle."))
        squares = next((one.squares for one in sorted(reports) if one.squares and one.outcome == outcome), "")
        was_hard = before is not None and before.hard
        report = report._replace(
            score=outcome.score, hard=was_hard if hard is None else hard, squares=squares
        )
    if not await edit.add(report):
        raise Refused(Text("{player} has opted out of tracking.", player=user_mention(player.user_id)))
