"""/wordle, /guess and /giveup, and the buttons on a board."""

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import HARD, Choices, Cog, game_options, handles, language_choices, suggest, with_game_options
from bot.delivery.events import caller_of, chosen_values, form_values
from bot.delivery.replies import open_form, respond
from bot.games.options import Options
from bot.games.other_games import options_chosen
from bot.games.verdicts import AlreadyOver, Shown, Verdict
from bot.ui import actions
from bot.ui.board import WORD_BOX
from bot.ui.notices import Notice
from bot.ui.text.catalogue import Text, translatable
from cogs.wordle.mode import PLAY_AGAIN, PLAY_ANOTHER, FreePlay
from engine.ids import GameId
from engine.languages import LANGUAGES


class Play(Cog):
    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self.free_play = FreePlay(bot)

    async def cog_load(self) -> None:
        await super().cog_load()
        self.until_unloaded(self.bot.games.add_mode(self.free_play))

    @app_commands.command(description=translatable("Start a game, or show the one you have open"))
    @app_commands.describe(
        hard=HARD,
        pack=translatable("The list the word comes from"),
        private=translatable("Play on a board that only you can see"),
        language=translatable("The language of the word. Only this server's is ranked"),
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
        shown = await self.free_play.start(caller_of(interaction), options, pack_name=pack, private=private)
        await self.replies(interaction).answer(shown)

    @wordle.autocomplete("pack")
    async def suggest_packs(self, interaction: Interaction, typed: str) -> Choices:
        return suggest(self.bot.shelf.names(await self.settings_of(interaction)), typed)

    @handles(actions.PLAY)
    async def play(self, interaction: Interaction) -> None:
        shown = await self.free_play.start(caller_of(interaction), Options())
        await self.replies(interaction).answer(shown)

    @handles(PLAY_ANOTHER)
    async def play_another(self, interaction: Interaction, private: bool) -> None:
        """Whoever chooses from the menu gets a game of their own."""
        options = options_chosen(chosen_values(interaction))
        shown = await self.free_play.start(caller_of(interaction), options, private=private or None)
        await self.replies(interaction).answer(shown)

    @handles(PLAY_AGAIN)
    async def play_again(self, interaction: Interaction, game_id: GameId) -> None:
        shown = await self.free_play.play_again(caller_of(interaction), game_id)
        await self.replies(interaction).answer(shown)

    @app_commands.command(description=translatable("Guess a word in the game that you last played"))
    @app_commands.describe(word=translatable("Your guess"))
    async def guess(self, interaction: Interaction, word: str) -> None:
        await self.replies(interaction).answer(
            await self.bot.guessing.from_command(caller_of(interaction), word)
        )

    @handles(actions.OPEN_GUESS_FORM)
    async def open_guess_form(self, interaction: Interaction, game_id: GameId) -> None:
        caller = caller_of(interaction)
        board = await self.bot.controls.own_board(caller, game_id)
        if board.game.over:
            await self.replies(interaction).answer(AlreadyOver(board))
            return
        await self.bot.access.require_playable(caller, board)
        await open_form(interaction, await self.bot.presenter.form(board, await self.viewer(interaction)))

    @handles(actions.SUBMIT_GUESS)
    async def submit_guess(self, interaction: Interaction, game_id: GameId, rows_seen: int) -> None:
        word = form_values(interaction)[WORD_BOX]
        verdict = await self.bot.guessing.in_game(caller_of(interaction), game_id, word, rows_seen)
        await self._show_in_place(interaction, verdict)

    @handles(actions.GUESS_WORD)
    async def guess_word(self, interaction: Interaction, game_id: GameId, word: str) -> None:
        await self._show_in_place(
            interaction, await self.bot.guessing.in_game(caller_of(interaction), game_id, word)
        )

    async def _show_in_place(self, interaction: Interaction, verdict: Verdict) -> None:
        if not isinstance(verdict, Shown):
            await self.replies(interaction).answer(verdict)
            return
        board = verdict.board
        is_news = self.bot.games.mode_of(board.puzzle).shared
        done = Text("{word} is played.", word=board.game.words[-1])
        await self.replies(interaction).show_change(board, done=done, is_news=is_news)

    @handles(actions.SET_HARD_MODE)
    async def set_hard_mode(self, interaction: Interaction, game_id: GameId, hard: bool) -> None:
        board, note = await self.bot.controls.set_hard(caller_of(interaction), game_id, hard)
        if note:
            await self.tell(interaction, Notice(note))
        else:
            await self.replies(interaction).show_change(board)

    @handles(actions.MY_BOARD)
    async def show_own_board(self, interaction: Interaction) -> None:
        board = await self.bot.controls.board_here(caller_of(interaction))
        await respond(interaction, await self.replies(interaction).draw_in_private(Shown(board)))

    @app_commands.command(
        description=translatable("End the game that you last played as a loss, and see the word")
    )
    async def giveup(self, interaction: Interaction) -> None:
        await self.tell(interaction, await self.bot.controls.ask_to_give_up(caller_of(interaction)))

    @handles(actions.ASK_TO_GIVE_UP)
    async def ask_to_give_up(self, interaction: Interaction, game_id: GameId) -> None:
        await self.tell(interaction, await self.bot.controls.ask_to_give_up(caller_of(interaction), game_id))

    @handles(actions.GIVE_UP)
    async def give_up(self, interaction: Interaction, game_id: GameId) -> None:
        board = await self.bot.controls.give_up(caller_of(interaction), game_id)
        await self.replies(interaction).show_change(board, done=Text("You gave up."))

    @handles(actions.CANCEL)
    async def cancel(self, interaction: Interaction) -> None:
        await self.tell_in_place(interaction, Notice(Text("Nothing changed.")))
