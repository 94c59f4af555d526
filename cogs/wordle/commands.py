"""/wordle, and the buttons that start another game."""

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import HARD, Choices, Cog, game_options, handles, language_choices, suggest, with_game_options
from bot.delivery.events import caller_of, chosen_values
from bot.games.options import Options
from bot.games.other_games import options_chosen
from bot.ui import actions
from bot.ui.text.catalogue import translatable
from cogs.wordle.mode import PLAY_AGAIN, PLAY_ANOTHER, FreePlay
from engine.ids import GameId
from engine.languages import LANGUAGES


class Wordle(Cog):
    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self._mode = FreePlay(bot)

    async def cog_load(self) -> None:
        await super().cog_load()
        self.until_unloaded(self.bot.games.add_mode(self._mode))

    @app_commands.command(description=translatable("Start or resume a game"))
    @app_commands.describe(
        hard=HARD,
        pack=translatable("Which pack of words to play"),
        private=translatable("Play on a board that only you can see"),
        language=translatable("The language of the word. Only games in this server's language are ranked"),
    )
    @app_commands.choices(language=language_choices())
    @with_game_options
    async def wordle(
        self,
        interaction: Interaction,
        length: int | None = None,
        variant: str | None = None,
        hard: bool | None = None,
        pack: str | None = None,
        private: bool | None = None,
        language: str | None = None,
    ) -> None:
        options = game_options(length, variant, hard)._replace(language=LANGUAGES.get(language or ""))
        shown = await self._mode.start(caller_of(interaction), options, pack_name=pack, private=private)
        await self.replies(interaction).answer(shown)

    @wordle.autocomplete("pack")
    async def suggest_packs(self, interaction: Interaction, typed: str) -> Choices:
        return suggest(self.bot.packs.names(await self.settings_of(interaction)), typed)

    @handles(actions.PLAY)
    async def play(self, interaction: Interaction) -> None:
        shown = await self._mode.start(caller_of(interaction), Options())
        await self.replies(interaction).answer(shown)

    @handles(PLAY_ANOTHER)
    async def play_another(self, interaction: Interaction, private: bool) -> None:
        """Starts a game for whoever chooses from a finished board's menu."""
        options = options_chosen(chosen_values(interaction))
        shown = await self._mode.start_another(caller_of(interaction), options, private=private)
        await self.replies(interaction).answer(shown)

    @handles(PLAY_AGAIN)
    async def play_again(self, interaction: Interaction, game_id: GameId) -> None:
        if caller_of(interaction).in_dm:  # where Discord may have to be asked about the game's server
            await interaction.response.defer()
        shown = await self._mode.play_again(caller_of(interaction), game_id)
        await self.replies(interaction).answer(shown)
