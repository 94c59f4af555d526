"""/race and /challenge, and the buttons on their posts."""

import discord
from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import ServerCog, game_options, handles, in_servers, require_may_post, with_game_options
from bot.delivery.events import caller_of, form_values
from bot.delivery.permissions import chat_access_of, require_access, require_bot
from bot.delivery.replies import open_form, respond
from bot.ui import actions
from bot.ui.board import WORD_BOX
from bot.ui.message import Message
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text, translatable
from cogs.contests.challenge import messages as challenge_messages
from cogs.contests.challenge.mode import Challenges
from cogs.contests.contest import enter_contest, note_post
from cogs.contests.race.messages import OWN_BOARD_ONLY, REMATCH
from cogs.contests.race.mode import RaceEntry, Races
from engine.ids import ChannelId, MessageId, PuzzleId, UserId


class Contests(ServerCog):
    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self.races, self.challenges = Races(bot), Challenges(bot)

    async def cog_load(self) -> None:
        await super().cog_load()
        for mode in (self.races, self.challenges):
            self.until_unloaded(
                self.bot.games.add_mode(mode), self.bot.timers.handle(mode.name, mode.on_timer)
            )

    @app_commands.command(description=translatable("Race others to the same word"))
    @app_commands.describe(opponent=translatable("Someone to invite. Others can join too"))
    @with_game_options
    @in_servers
    async def race(
        self,
        interaction: Interaction,
        opponent: discord.Member | None = None,
        length: int | None = None,
        variant: str | None = None,
    ) -> None:
        if opponent and (opponent.bot or opponent == interaction.user):
            raise Refused(Text("Choose someone other than yourself or a bot."))
        _require_posting(interaction)
        entry = await self.races.start(
            caller_of(interaction), UserId(opponent.id) if opponent else None, game_options(length, variant)
        )
        await self._show_race(interaction, entry)

    @handles(REMATCH)
    async def rematch(self, interaction: Interaction, puzzle_id: PuzzleId) -> None:
        _require_posting(interaction)
        await self._show_race(interaction, await self.races.rematch(caller_of(interaction), puzzle_id))

    async def _show_race(self, interaction: Interaction, entry: RaceEntry) -> None:
        if entry.post:
            await self._post(interaction, entry.shown.board.puzzle.id, entry.post)
        await self.replies(interaction).answer(entry.shown)

    @app_commands.command(description=translatable("Pick a word for others to find"))
    @in_servers
    async def challenge(self, interaction: Interaction) -> None:
        _require_posting(interaction)
        settings = await self.bot.settings.require_game_channel(caller_of(interaction), private=False)
        await self.challenges.require_room(caller_of(interaction))
        language = self.bot.packs.language(settings)
        await open_form(interaction, challenge_messages.form(language, await self.viewer(interaction)))

    @handles(challenge_messages.SET_CHALLENGE)
    async def set_challenge(self, interaction: Interaction) -> None:
        _require_posting(interaction)
        typed = form_values(interaction)
        word, hint = typed[WORD_BOX], typed.get(challenge_messages.HINT_BOX, "")
        puzzle_id, post = await self.challenges.start(caller_of(interaction), word, hint)
        await self._post(interaction, puzzle_id, post)

    @handles(actions.ENTER)
    async def enter(self, interaction: Interaction, puzzle_id: PuzzleId, which: str = "") -> None:
        require_bot(interaction)
        shown = await enter_contest(
            self.bot, caller_of(interaction), puzzle_id, resume_only=which == OWN_BOARD_ONLY
        )
        await self.replies(interaction).answer(shown)
        if interaction.message:  # in case the bot died between posting it and noting so
            await note_post(self.bot, puzzle_id, MessageId(interaction.message.id))

    async def _post(self, interaction: Interaction, puzzle_id: PuzzleId, post: Message) -> None:
        if message_id := await respond(interaction, post):
            await note_post(self.bot, puzzle_id, message_id)


def _require_posting(interaction: Interaction) -> None:
    """Refuses unless both the member and the bot, which edits the post later, may post in the channel."""
    require_bot(interaction)
    require_may_post(interaction)
    require_access(ChannelId(interaction.channel_id or 0), chat_access_of(interaction).missing_permission)
