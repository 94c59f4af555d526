"""The message command Count my result, which needs no Message Content intent and says why it refuses."""

import discord
from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import Cog, in_servers
from bot.delivery.replies import defer
from bot.ui.notices import Notice, Refused
from bot.ui.text.catalogue import Text
from cogs.tracking.messages import COUNT_MY_RESULT, game_text
from cogs.tracking.posts import ResultPost, person, read_post
from cogs.tracking.recording import Recorder
from cogs.tracking.store import Edit, ReportStore
from db.tracking import tracked
from engine.tracking.reports import Source, standing
from engine.tracking.skips import Skip

_NOT_YOURS = Text("You can count only your own result. Use this on a message in which you pasted one.")
_NO_RESULT = Text(
    "I found no NYT Wordle result in that message. Paste the whole text from Wordle's Share button."
)
_OPTED_OUT = Text("You have opted out of tracking. Use `/privacy tracking` to opt in again.")
_WHY_NOT = {
    Skip.ARCHIVE: Text("Games from the archive do not count."),
    Skip.QUOTED: Text("A quoted or forwarded result does not count. Paste it as a message of its own."),
    Skip.OTHER_GAME: Text(
        "That looks like another game. An NYT Wordle result starts like `Wordle 1,835 3/6`."
    ),
    Skip.NO_GRID: Text("That result has no squares. Paste the whole text from Wordle's Share button."),
    Skip.WRONG_GRID: Text("The squares in that result do not match its score."),
    Skip.SEVERAL: Text("That message holds several results. Paste each as a message of its own."),
    Skip.EARLY: Text("That result was posted before its puzzle came out."),
    Skip.LATE: Text("That result was posted or edited too late. It must be in by the end of the next day."),
    Skip.EXCLUDED: Text("Your results were deleted after that puzzle came out, so only newer puzzles count."),
}


class OwnPaste(Cog):
    def __init__(self, bot: Guildle, store: ReportStore) -> None:
        super().__init__(bot)
        self._store = store

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.tree.add_command(
            in_servers(app_commands.ContextMenu(name=COUNT_MY_RESULT, callback=self.count))
        )

    async def cog_unload(self) -> None:
        self.bot.tree.remove_command(COUNT_MY_RESULT, type=discord.AppCommandType.message)
        await super().cog_unload()

    async def count(self, interaction: Interaction, message: discord.Message) -> None:
        settings = await self.settings_of(interaction)
        if not (interaction.guild and settings.tracked_channels):
            raise Refused(
                Text("This server does not track NYT Wordle. A moderator can start with `/settings track`.")
            )
        post = _own_result(message, interaction.user)
        await defer(interaction)
        async with self._store.editing(settings.scope) as edit:
            user_id, puzzle = post.player.user_id, post.result.puzzle
            if (await edit.exclusion_of(user_id)).opted_out:
                raise Refused(_OPTED_OUT)
            # An older paste, from a channel that is not tracked, must not displace the one that was counted.
            if all(one.source is not post.source for one in await edit.reports_of(user_id, puzzle, puzzle)):
                recorder = Recorder(edit, interaction.guild, settings.calendar.zone)
                await recorder.record(post)
                if recorder.skipped:
                    raise Refused(_WHY_NOT[next(iter(recorder.skipped))])
        await self.tell(interaction, Notice(await _outcome(edit, post)))


def _own_result(message: discord.Message, user: discord.abc.User) -> ResultPost:
    post = read_post(message)
    if isinstance(post, ResultPost) and post.player.user_id == user.id:
        return post._replace(player=person(user))
    if message.author.id != user.id:
        raise Refused(_NOT_YOURS)
    raise Refused(_WHY_NOT[post] if isinstance(post, Skip) else _NO_RESULT)


async def _outcome(edit: Edit, post: ResultPost) -> Text:
    """Says that the post is the player's result, or what counts instead."""
    user_id, puzzle = post.player.user_id, post.result.puzzle
    report = standing(await edit.reports_of(user_id, puzzle, puzzle)).get((user_id, puzzle))
    result = await tracked.ranked_result(edit.database, edit.scope, user_id, puzzle)
    if report is None or result is None:
        return Text("A moderator has removed your result on that puzzle.")
    game = game_text(puzzle, result)
    if report.source is Source.MODERATOR:
        return Text("A moderator has set your result on that puzzle: {game}.", game=game)
    if report.posted == post.posted:
        return Text(
            "I have counted {game}. For the coach's tips, give your guesses to `/review words:` too.",
            game=game,
        )
    if report.source is not Source.PASTE and report.score > post.result.outcome.score:
        return Text("The Wordle activity gave you a worse score, and that one counts: {game}.", game=game)
    return Text("Only your first result for a puzzle counts, and yours is {game}.", game=game)
