"""/coop, and the buttons on its board."""

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import HARD, ServerCog, game_options, handles, in_servers, require_may_post, with_game_options
from bot.delivery.events import caller_of, chosen_values
from bot.games.other_games import options_chosen
from bot.ui.text.catalogue import Text, translatable
from cogs.coop.messages import JOIN, LEAVE, PLAY_AGAIN
from cogs.coop.mode import PLAY_ANOTHER, Coop
from engine.ids import GameId


class CoopCommands(ServerCog):
    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self.mode = Coop(bot)

    async def cog_load(self) -> None:
        await super().cog_load()
        self.until_unloaded(
            self.bot.games.add_mode(self.mode), self.bot.timers.handle(self.mode.name, self.mode.on_timer)
        )

    @app_commands.command(description=translatable("Play one board together"))
    @app_commands.describe(hard=HARD)
    @with_game_options
    @in_servers
    async def coop(
        self,
        interaction: Interaction,
        length: int | None = None,
        variant: str | None = None,
        hard: bool | None = None,
    ) -> None:
        require_may_post(interaction)
        shown = await self.mode.start(caller_of(interaction), game_options(length, variant, hard))
        await self.replies(interaction).answer(shown)

    @handles(PLAY_AGAIN)
    async def play_again(self, interaction: Interaction, hard: bool, game_id: GameId | None = None) -> None:
        require_may_post(interaction)
        shown = await self.mode.play_again(caller_of(interaction), hard, game_id)
        await self.replies(interaction).answer(shown)

    @handles(PLAY_ANOTHER)
    async def play_another(self, interaction: Interaction) -> None:
        require_may_post(interaction)
        options = options_chosen(chosen_values(interaction))
        await self.replies(interaction).answer(await self.mode.start_another(caller_of(interaction), options))

    @handles(JOIN)
    async def join(self, interaction: Interaction, game_id: GameId) -> None:
        require_may_post(interaction)
        board = await self.mode.join(caller_of(interaction), game_id)
        await self.replies(interaction).show_change(board, done=Text("You have joined. Now send your guess."))

    @handles(LEAVE)
    async def leave(self, interaction: Interaction, game_id: GameId) -> None:
        await self.replies(interaction).show_change(await self.mode.leave(caller_of(interaction), game_id))
