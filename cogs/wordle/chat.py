"""Guesses in chat. All else that people say is dropped here, unstored and unlogged."""

import logging
import re

import discord

from bot.client import Guildle
from bot.cog import Cog
from bot.games.editor import Editor
from bot.games.guessing import Rejected, Shown
from bot.ui import actions
from bot.ui.notices import GAME_OVER, NOTHING_PLAYED, PLAY, Offer, Refused
from bot.ui.text.catalogue import Text
from bot.ui.text.viewer import Viewer
from cogs.wordle.chat_replies import ChatReplies, HelpWanted, Verdict
from cogs.wordle.heard import Heard, hear
from db.games import puzzles
from engine.ids import GameId, PuzzleId
from engine.routing import Candidate, offer_in_chat, route_addressed_word, route_chat_word
from engine.small_talk import is_chatter, is_likely_guess
from engine.spelling import is_in_capitals

log = logging.getLogger(__name__)


class Chat(Cog):
    def __init__(self, bot: Guildle, replies: ChatReplies) -> None:
        super().__init__(bot)
        self._replies = replies

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        heard = hear(self.bot, message, self._replies.offers)
        if heard is None or not self.bot.claim_event(message.id):
            return
        editor = Editor(self.bot.games, heard.caller)
        verdict = None
        try:
            async with editor:
                verdict = await self._judge(editor, heard)
                # Drawn under the player's lock, so that their answers keep their order.
                answer = await self._replies.draw(heard, verdict) if verdict else None
            if answer:
                await self._replies.send(heard, answer)
        except Exception as error:
            if isinstance(verdict, Shown):
                log.exception("Could not show a board")
                await self._replies.explain(heard, _counted_unseen(), is_expected=True)
                return
            # While the database is down, the chat of those who are not playing must draw no apology.
            is_player = bool(editor.seats) or self.bot.games.was_playing(heard.caller.user_id)
            await self._replies.explain(heard, error, is_expected=is_player or heard.is_addressed)

    async def _judge(self, editor: Editor, heard: Heard) -> Verdict | None:
        """Plays the message if it is a guess. None leaves it unanswered."""
        if heard.replied_game_id and (board := await self.bot.games.load(heard.replied_game_id)):
            mode = self.bot.games.mode_of(board.puzzle)
            if heard.caller.user_id in board.players and not mode.is_hidden_from(board.puzzle, heard.caller):
                return await self._judge_reply(editor, heard)
        if heard.is_addressed:
            return await self._judge_addressed(editor, heard)
        if heard.replied_game_id or heard.replied_puzzle_id:
            await self._tell_how_to_join(heard)
            return None
        return await self._judge_chat(editor, heard)

    async def _judge_chat(self, editor: Editor, heard: Heard) -> Verdict | None:
        """Judges a lone word in a server's chat."""
        if not editor.seats or not (await self.bot.preferences.get(heard.caller.user_id)).chat:
            return None
        route = route_chat_word(await self.bot.guessing.candidates(editor, heard.text), heard.text)
        return await self._play(editor, route.board.id, heard) if isinstance(route, Candidate) else route

    async def _judge_addressed(self, editor: Editor, heard: Heard) -> Verdict | None:
        """Judges a DM, or a message that mentions the bot."""
        games = await self.bot.guessing.candidates(editor, heard.text)
        if await self._asks_for_help(heard, games):
            return HelpWanted(offer_in_chat([game for game in games if game.knows_word]))
        if not heard.is_one_word:
            return None
        route = route_addressed_word(games, heard.text)
        if isinstance(route, Candidate):
            return await self._play(editor, route.board.id, heard)
        language = self.bot.packs.language(await self.bot.settings.get(heard.caller.scope))
        if route or not is_likely_guess(heard.text, language):
            return route
        if heard.caller.in_dm and games and games[0].is_here and not games[0].is_open:  # its time may be up
            return Shown(await editor.own_board(games[0].board.id), NOTHING_PLAYED)
        raise await self.bot.guessing.why_no_game(heard.caller, games)

    async def _judge_reply(self, editor: Editor, heard: Heard) -> Verdict | None:
        """Judges a lone word in reply to one of the player's own boards."""
        assert heard.replied_game_id
        board = await editor.own_board(heard.replied_game_id)
        language = board.game.rules.language
        if board.game.over and is_likely_guess(heard.text, language):
            raise Refused(GAME_OVER, PLAY)
        if board.game.over:
            return None
        if is_chatter(heard.text, language) and not await self.bot.guessing.knows_word(board, heard.text):
            return None
        return await self._play(editor, board.id, heard)

    async def _play(self, editor: Editor, game_id: GameId, heard: Heard) -> Shown | Rejected:
        board = await editor.own_board(game_id)
        if await self.bot.guessing.takes_any_letters(board):
            raise Refused(Text("That game has no dictionary, so please press Guess or use `/guess`."))
        return await self.bot.guessing.play(editor, board, heard.text)

    async def _tell_how_to_join(self, heard: Heard) -> None:
        """Answers a guess in reply to a co-op's board, or to the post of a race or challenge."""
        caller, puzzle_id = heard.caller, heard.replied_puzzle_id or PuzzleId(heard.replied_game_id or 0)
        puzzle = await puzzles.load(self.bot.database, puzzle_id)
        if puzzle is None or puzzle.is_closed(caller.now):
            return
        if not (puzzle.rules.read_word(heard.text) and is_likely_guess(heard.text, puzzle.rules.language)):
            return
        if heard.replied_puzzle_id:
            raise Refused(Text("That game is played in private. Press Join or Try it to get your board."))
        if invitation := await self.bot.games.mode_of(puzzle).invitation_for(caller):
            raise invitation

    async def _asks_for_help(self, heard: Heard, games: list[Candidate]) -> bool:
        """Whether it is a bare mention, or holds a word such as "help"."""
        is_insisted_guess = is_in_capitals(heard.text) and any(game.is_open and game.fits for game in games)
        viewers = await self.bot.viewers.public(heard.caller), self.bot.viewers.speaking()
        asks = any(_has_help_word(heard.text, viewer) for viewer in viewers)
        return not heard.text or (asks and not is_insisted_guess)


def _counted_unseen() -> Refused:
    my_board = Offer(Text("My board"), actions.MY_BOARD.on(), "primary")
    return Refused(Text("Your guess counted, but I could not show your board."), my_board)


def _has_help_word(text: str, viewer: Viewer) -> bool:
    # Translators: a message to the bot that holds one of these words gets the help.
    help_words = viewer.say("help how rules commands instructions stats daily hello hi").casefold().split()
    return any(word in help_words for word in re.findall(r"\w+", text.casefold()))
