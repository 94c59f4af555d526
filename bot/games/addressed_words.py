"""Messages that are meant for the bot: a mention, a DM, or a reply to a board or a post."""

import re

from bot.caller import Caller
from bot.games.access import GAME_OVER, Access
from bot.games.editor import Editor
from bot.games.games import Games
from bot.games.guessing import Guessing, is_last_word
from bot.games.routing import (
    Candidate,
    Route,
    likely_meant,
    route_command,
    route_sent_word,
    route_typed_word,
    that_fit,
)
from bot.games.typed_words import has_just_ended_with
from bot.games.verdicts import ChatVerdict, HelpWanted, OutOfChatsReach, Question, Shown, word_for
from bot.state.viewers import Viewers
from bot.ui.notices import PLAY, Refused
from bot.ui.text.catalogue import Text
from bot.ui.text.viewer import Viewer
from engine.board import Board
from engine.ids import GameId, PuzzleId
from engine.rules import Rules
from engine.small_talk import is_likely_guess, is_small_talk
from engine.spelling import lone_word


class AddressedWords:
    """Any word of the right length is a guess here, even SORRY. Other small talk is still let be."""

    def __init__(self, games: Games, access: Access, guessing: Guessing, viewers: Viewers) -> None:
        self._games, self._access, self._guessing, self._viewers = games, access, guessing, viewers

    async def reply_to_board(
        self, caller: Caller, game_id: GameId, text: str, *, mentions_bot: bool
    ) -> ChatVerdict | HelpWanted | None:
        """About someone else's board it is just talk, unless it also mentions the bot."""
        async with self._games.edit(caller) as editor:
            board = await self._games.look(game_id)
            if board is None:
                return None
            mode = self._games.mode_of(board.puzzle)
            is_hint = mode.is_hidden_from(board.puzzle, caller)  # that the chat does not reach this game
            if caller.user_id in board.players and not is_hint:
                return await self._reply_to_own_board(
                    editor, await self._access.own_board(editor, game_id), text
                )
            if mentions_bot:
                return await self._to_the_bot(editor, text)
            if mode.shared and _is_likely_guess(text, board.game.rules):
                await self._invite(caller)
            return None

    async def reply_to_post(self, caller: Caller, puzzle_id: PuzzleId, text: str) -> OutOfChatsReach | None:
        """The post of a puzzle that is played on private boards."""
        puzzle = await self._games.look_at_puzzle(puzzle_id)
        if puzzle is None or not _is_likely_guess(text, puzzle.rules):
            return None
        async with self._games.edit(caller) as editor:
            for game in await self._guessing.candidates(editor):
                if game.board.puzzle.id == puzzle_id:
                    return OutOfChatsReach(game.board) if game.is_open else None
        raise Refused(Text("That game is played in private. Press its first button to get your board."))

    async def mention_or_dm(self, caller: Caller, text: str) -> ChatVerdict | HelpWanted | None:
        """`text` is without the mention. With nothing else, it asks for the board."""
        async with self._games.edit(caller) as editor:
            return await self._to_the_bot(editor, text)

    async def _reply_to_own_board(self, editor: Editor, board: Board, text: str) -> ChatVerdict | None:
        rules = board.game.rules
        word = lone_word(text, rules.language)
        if word is None:
            return None
        if board.game.over:
            return await self._reply_to_finished_board(editor, board, word)
        if len(word) == rules.length:
            return await self._play_unless_talk(editor, board, word)
        fitting = [game for game in that_fit(await self._guessing.candidates(editor), word) if game.is_open]
        if fitting:  # so it is no slip in this game
            route = route_typed_word(fitting, editor.caller) or route_command(fitting)
            return (
                _offer(route, word) if route and _is_likely_guess(word, route.game.board.game.rules) else None
            )
        is_a_slip = abs(len(word) - rules.length) == 1
        return await self._play_unless_talk(editor, board, word) if is_a_slip else None

    async def _reply_to_finished_board(self, editor: Editor, board: Board, word: str) -> ChatVerdict | None:
        if is_last_word(board, word):
            return Shown(board)
        route = route_typed_word(that_fit(await self._guessing.candidates(editor), word), editor.caller)
        if not _is_likely_guess(word, (route.game.board if route else board).game.rules):
            return None
        if route is None:
            raise Refused(GAME_OVER, PLAY)
        return _offer(route, word)

    async def _to_the_bot(self, editor: Editor, text: str) -> ChatVerdict | HelpWanted | None:
        caller, candidates = editor.caller, await self._guessing.candidates(editor)
        if not text:
            return await self._show_board(editor, candidates)
        meant = likely_meant(candidates, text)
        route = route_typed_word(meant, caller) or route_sent_word(candidates, text)
        languages = (
            [route.game.board.game.rules.language] if route else self._games.played.languages_in(caller.scope)
        )
        word = next(filter(None, (lone_word(text, language) for language in languages)), None)
        could_be_played = bool(route and word and route.game.board.game.rules.fits(word))
        viewers = await self._viewers.public(caller), self._viewers.speaking()
        if any(_asks_for_help(text, viewer, could_be_played=could_be_played) for viewer in viewers):
            return HelpWanted()
        if word is None:
            return None
        if candidates and has_just_ended_with(candidates[0], text):
            return Shown(candidates[0].board)
        if route is None:
            return await self._without_a_game(caller, meant, text)
        game = route.game
        if await self._is_talk(game.board, word) or _is_talk_in_current_game(text, candidates, caller):
            return None
        if game.is_hidden or game.board.puzzle.any_letters:
            return OutOfChatsReach(game.board)
        is_only_idle = game is candidates[0] and game.is_idle and not route.others  # a mention is no accident
        if route.is_doubtful and not is_only_idle:
            return (
                Question(word_for(text, route.choices), route.choices, route.may_be_secret)
                if could_be_played
                else None
            )
        return await self._guessing.play(editor, await self._access.own_board(editor, game.board.id), word)

    async def _show_board(self, editor: Editor, candidates: list[Candidate]) -> ChatVerdict | HelpWanted:
        route = route_command(candidates)
        if route is None:
            return HelpWanted()
        if route.game.is_hidden:
            return OutOfChatsReach(route.game.board)
        board = await self._access.own_board(editor, route.game.board.id)
        await self._access.require_playable(editor.caller, board)
        return Shown(await editor.turn_to(board))

    async def _without_a_game(
        self, caller: Caller, candidates: list[Candidate], text: str
    ) -> HelpWanted | None:
        played = self._games.played
        words = {language: lone_word(text, language) or "" for language in played.languages_in(caller.scope)}
        if any(
            played.by_anyone(one, len(word)) and is_likely_guess(word, one) for one, word in words.items()
        ):
            await self._invite(caller)
            raise self._access.why_no_game(caller, [game.board for game in candidates])
        return None if candidates else HelpWanted()  # a newcomer's hello

    async def _invite(self, caller: Caller) -> None:
        if invitation := await self._access.invitation(caller):
            raise invitation

    async def _play_unless_talk(self, editor: Editor, board: Board, word: str) -> ChatVerdict | None:
        if await self._is_talk(board, word):
            return None
        if board.puzzle.any_letters:
            return OutOfChatsReach(board) if board.game.rules.fits(word) else None
        return await self._guessing.play(editor, board, word)

    async def _is_talk(self, board: Board, word: str) -> bool:
        is_known = await self._guessing.is_known(board, word)
        return not is_known and is_small_talk(word, board.game.rules.language, is_a_word=False)


def _asks_for_help(text: str, viewer: Viewer, *, could_be_played: bool) -> bool:
    words = re.findall(r"\w+", text.casefold())
    if could_be_played:
        # Translators: sent to the bot alone, this word gets the help even in a game that could play it.
        return words == [viewer.say("help").casefold()] and not text.isupper()
    # Translators: a message to the bot that holds one of these words gets the help.
    return not set(words).isdisjoint(viewer.say("help how rules commands instructions").casefold().split())


def _offer(route: Route, word: str) -> Question | OutOfChatsReach:
    if route.game.is_hidden:
        return OutOfChatsReach(route.game.board)
    return Question(word, route.choices, route._replace(is_doubtful=True).may_be_secret)


def _is_talk_in_current_game(text: str, candidates: list[Candidate], caller: Caller) -> bool:
    """THANKS, said in a game of five letters, is no guess in an earlier game of six."""
    route = route_typed_word(candidates, caller) or route_command(candidates)
    if route is None or text.isupper():
        return False
    rules = route.game.board.game.rules
    return not rules.read_word(text) and lone_word(text, rules.language) in rules.language.small_talk


def _is_likely_guess(text: str, rules: Rules) -> bool:
    word = rules.read_word(text)
    return word is not None and is_likely_guess(word, rules.language)
