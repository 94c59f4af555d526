"""The ways to guess by an interaction: `/guess`, the form, and an offer's buttons."""

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import Cog, handles
from bot.delivery import events
from bot.delivery.events import caller_of, form_values
from bot.delivery.replies import open_form, respond
from bot.games.editor import Editor
from bot.games.guessing import Rejected, Shown
from bot.ui import actions
from bot.ui.board import WORD_BOX, guess_form
from bot.ui.message import Message
from bot.ui.notices import NOTHING_PLAYED, OUTDATED, Refused
from bot.ui.rejections import reason
from bot.ui.text.catalogue import Text, translatable
from bot.ui.text.markup import dotted, lines, small
from bot.ui.text.names import bold_name
from cogs.wordle.offers import TAKE_OFFER, Offers, game_buttons
from engine.board import Board
from engine.ids import EventId, GameId, UserId
from engine.rejections import AlreadyPlayed, GameOver
from engine.routing import WordOffer, route_command


class Guess(Cog):
    def __init__(self, bot: Guildle, offers: Offers) -> None:
        super().__init__(bot)
        self._offers = offers

    @app_commands.command(description=translatable("Guess in your latest game"))
    @app_commands.describe(word=translatable("Your guess"))
    async def guess(self, interaction: Interaction, word: str) -> None:
        caller = caller_of(interaction)
        async with Editor(self.bot.games, caller) as editor:
            games = await self.bot.guessing.candidates(editor, word)
            route = route_command(games)
            if route is None:
                raise await self.bot.guessing.why_no_game(caller, games)
            latest = await editor.own_board(games[0].board.id)
            has_no_game = not (any(game.is_playable for game in games) or _ended_with(latest, word))
            if has_no_game and (invitation := await self.bot.guessing.invitation(caller)):
                raise invitation
            verdict = route if isinstance(route, WordOffer) else await self._play(editor, latest, word)
        if isinstance(verdict, WordOffer):
            await self._ask(interaction, word, verdict, latest)
        elif isinstance(verdict, Rejected):
            await self._show_rejection(interaction, verdict)
        else:
            await self.replies(interaction).answer(verdict)

    @handles(actions.OPEN_GUESS_FORM)
    async def open_guess_form(self, interaction: Interaction, game_id: GameId) -> None:
        """Opens the form. It changes nothing, since the form may be dismissed."""
        caller = caller_of(interaction)
        async with Editor(self.bot.games, caller) as editor:
            board = await editor.own_board(game_id)
        if board.game.over:
            await self._show_rejection(interaction, Rejected(board, GameOver()))
            return
        await self.bot.guessing.require_playable(caller, board)
        title = await self.bot.games.mode_of(board.puzzle).title(board.puzzle)
        await open_form(interaction, guess_form(board, title, await self.viewer(interaction)))

    @handles(actions.SUBMIT_GUESS)
    async def submit_guess(self, interaction: Interaction, game_id: GameId, rows_seen: int) -> None:
        await self._play_in(interaction, game_id, form_values(interaction)[WORD_BOX], rows_seen)

    @handles(actions.GUESS_WORD)
    async def answer_question(self, interaction: Interaction, game_id: GameId, word: str) -> None:
        """Plays the word of a private question, which nobody but its author can see or press."""
        if not (interaction.message and interaction.message.flags.ephemeral):
            raise Refused(OUTDATED)
        await self._play_in(interaction, game_id, word)

    @handles(TAKE_OFFER)
    async def take_offer(
        self, interaction: Interaction, author_id: UserId, typed_by: EventId, game_id: GameId
    ) -> None:
        caller, word = caller_of(interaction), self._offers.words.get(typed_by)
        if caller.user_id != author_id:
            raise Refused(Text("Only the person who typed that word can play it."))
        if word is None:
            raise Refused(Text("I have forgotten that word. Please type it again."))
        await self._play_in(interaction, game_id, word)
        self._offers.remove_reply(caller)

    async def _play_in(
        self, interaction: Interaction, game_id: GameId, word: str, rows_seen: int | None = None
    ) -> None:
        """Plays a word in the game that a button or form names."""
        async with Editor(self.bot.games, caller_of(interaction)) as editor:
            verdict = await self._play(editor, await editor.own_board(game_id), word, rows_seen)
        if isinstance(verdict, Rejected):
            await self._show_rejection(interaction, verdict)
            return
        board, source = verdict.board, interaction.message
        is_on_its_board = source is not None and events.game_shown_in(source) == board.id
        is_news = self.bot.games.mode_of(board.puzzle).shared or not is_on_its_board
        done = Text("You guessed {word}.", word=board.game.words[-1])
        await self.replies(interaction).show_change(board, done=done, is_news=is_news)

    async def _play(
        self, editor: Editor, board: Board, word: str, rows_seen: int | None = None
    ) -> Shown | Rejected:
        if board.game.over:
            return Rejected(board, GameOver())
        return await self.bot.guessing.play(editor, board, word, rows_seen)

    async def _show_rejection(self, interaction: Interaction, rejected: Rejected) -> None:
        """Says in private why a word used no turn, with the board if the last answer may have been lost."""
        (board, rejection), viewer = rejected, await self.viewer(interaction)
        if isinstance(rejection, GameOver):
            await respond(interaction, await self._finished_board(interaction, board))
        elif isinstance(rejection, AlreadyPlayed):
            message = await self.replies(interaction).draw_in_private(Shown(board))
            await respond(interaction, message.with_line(reason(rejection, viewer)))
        else:
            title = viewer.show(await self.bot.games.mode_of(board.puzzle).title(board.puzzle))
            heading = dotted(bold_name(caller_of(interaction).name, viewer), title)
            text = lines(heading, reason(rejection, viewer), small(viewer.say("No turn used.")))
            await respond(interaction, Message(text, private=True))

    async def _ask(self, interaction: Interaction, text: str, offer: WordOffer, latest: Board) -> None:
        """Asks in private which game a word is for, under the latest game's board if that has ended."""
        viewer = await self.viewer(interaction)

        def word_in(board: Board) -> str:
            return board.game.rules.word_in(text)

        buttons = await game_buttons(
            self.bot.games,
            offer.boards,
            lambda board: actions.GUESS_WORD.on(board.id, word_in(board)),
            viewer,
        )
        word = word_in(offer.boards[0])
        if latest.game.over:
            finished = await self._finished_board(interaction, latest)
            question = finished.with_line(viewer.say("Play {word} in another game?", word=word))
            await respond(interaction, question._replace(buttons=buttons, menus=()))
        else:
            asked = lines(
                viewer.say("Which game is {word} for?", word=word), small(viewer.say("No turn used."))
            )
            await respond(interaction, Message(asked, buttons, private=True))

    async def _finished_board(self, interaction: Interaction, board: Board) -> Message:
        shown = Shown(board, NOTHING_PLAYED)
        return (await self.replies(interaction).draw_in_private(shown))._replace(sequel=None)


def _ended_with(board: Board, text: str) -> bool:
    """Whether the word that ended a game is sent again, as when the answer to it was lost."""
    return board.game.over and board.game.rules.read_word(text) in board.game.words[-1:]
