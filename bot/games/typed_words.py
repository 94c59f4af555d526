"""Decides what a lone word in a server's chat is: a guess, small talk, or something to ask about."""

from typing import NamedTuple

from cachetools import LRUCache

from bot import clock
from bot.caller import Caller
from bot.games.access import Access
from bot.games.editor import Editor
from bot.games.games import Games
from bot.games.guessing import Guessing, is_last_word
from bot.games.prompts import Prompts
from bot.games.routing import Candidate, Route, route_typed_word, that_fit
from bot.games.verdicts import ChatVerdict, HeldBack, OutOfChatsReach, Question, Shown, word_for
from bot.state.preferences import PreferenceStore
from engine.board import Board
from engine.ids import ChannelId, UserId
from engine.language import Language
from engine.scope import Scope
from engine.small_talk import is_likely_guess, is_small_talk
from engine.spelling import is_in_capitals, strip_formatting

_SAID_AGAIN_SECONDS = 5 * 60
_SPEAKERS_IN_MEMORY = 1000


class _LastWord(NamedTuple):
    """A player's last message in a channel, if it used no turn or ended their game."""

    word: str
    language: Language
    at: int


class TypedWords:
    def __init__(
        self,
        games: Games,
        access: Access,
        guessing: Guessing,
        prompts: Prompts,
        preferences: PreferenceStore,
    ) -> None:
        self._games, self._access, self._guessing = games, access, guessing
        self._prompts, self._preferences = prompts, preferences
        self._last_words: LRUCache[tuple[int, int], _LastWord] = LRUCache(_SPEAKERS_IN_MEMORY)
        guessing.on_guess(self._note_final_word)

    def is_worth_a_look(self, text: str, scope: Scope, user_id: UserId, channel_id: ChannelId) -> bool:
        """The test that every one-word message gets. It costs no query."""
        for language in self._games.played.languages_in(scope):
            if self._may_be_a_guess(text, language, scope, user_id, channel_id):
                return True
        return False

    def _may_be_a_guess(
        self, text: str, language: Language, scope: Scope, user_id: UserId, channel_id: ChannelId
    ) -> bool:
        word = strip_formatting(text, language)
        if not self._games.played.by(scope, user_id, language, len(word)):
            return False
        if self._games.is_active(user_id, channel_id):
            return True
        if is_likely_guess(word, language, insisted=is_in_capitals(text)):
            return not self._games.is_known_to_have_no_game(scope, user_id)
        if self._is_said_again(word, user_id, channel_id, clock.now()):
            return True
        is_a_guess_if_repeated = word in language.small_talk and word in language.dictionary(len(word))
        if is_a_guess_if_repeated:
            self._last_words[user_id, channel_id] = _LastWord(word, language, clock.now())
        return False

    def note_message(self, user_id: int, channel_id: int, text: str) -> None:
        """Any other message parts a word from its repeat."""
        last = self._last_words.get((user_id, channel_id))
        if last and last.word != strip_formatting(text, last.language):
            del self._last_words[user_id, channel_id]

    async def overhear(self, caller: Caller, text: str) -> ChatVerdict | None:
        """None if it gets no answer."""
        async with self._games.edit(caller) as editor:
            if not editor.seats or not (await self._preferences.get(caller.user_id)).chat:
                return None
            candidates = that_fit(await self._guessing.candidates(editor), text)
            if candidates and has_just_ended_with(candidates[0], text):
                return (
                    Shown(candidates[0].board) if await self._prompts.claim(editor, candidates[0]) else None
                )
            route = route_typed_word(candidates, caller)
            meant = (
                route.game
                if route
                else next((one for one in candidates if one.is_open and one.is_here), None)
            )
            if meant is None:
                return None
            return await self._judge(editor, meant, text, route)

    async def _judge(
        self, editor: Editor, game: Candidate, text: str, route: Route | None
    ) -> ChatVerdict | None:
        """Without a route, the game is one that the chat does not reach."""
        caller, board, language = editor.caller, game.board, game.board.game.rules.language
        word = strip_formatting(text, language)
        insisted = is_in_capitals(text) or self._is_said_again(
            word, caller.user_id, caller.channel_id, caller.now
        )
        is_known = await self._guessing.is_known(board, word)
        is_talk = is_small_talk(word, language, is_a_word=is_known) and not (is_known and insisted)
        if route and not (is_talk or route.is_doubtful) and await self._access.allows_public_games(caller):
            self._last_words.pop((caller.user_id, caller.channel_id), None)
            return await self._guessing.play(editor, await self._access.own_board(editor, board.id), word)
        self._last_words[caller.user_id, caller.channel_id] = _LastWord(word, language, caller.now)
        if is_talk:
            return await self._hold_back(caller, route, word) if route and is_known else None
        if game.is_idle and not is_known:
            return None
        is_new = await self._prompts.claim(editor, game, insisted=insisted)
        if route is None:
            return OutOfChatsReach(board) if is_new else None
        if await self._access.allows_public_games(caller):
            return Question(
                word_for(text, route.choices), route.choices, route.may_be_secret, is_standing=not is_new
            )
        if is_new:
            await self._access.require_playable(caller, board)  # which says where games are played
        return None

    async def _hold_back(self, caller: Caller, route: Route, word: str) -> HeldBack | None:
        """Small talk is offered on the board only if it could be played there at once."""
        game = route.game
        if game.is_idle or route.may_be_secret or game.board.game.objection_to(word, {word}):
            return None
        return HeldBack(game.board, word) if await self._access.allows_public_games(caller) else None

    def _is_said_again(self, word: str, user_id: UserId, channel_id: ChannelId, now: int) -> bool:
        last = self._last_words.get((user_id, channel_id))
        return last is not None and last.word == word and now - last.at < _SAID_AGAIN_SECONDS

    def _note_final_word(self, caller: Caller, board: Board) -> None:
        """If the answer to it is lost, the player sends it again."""
        if board.game.over:
            self._last_words[caller.user_id, caller.channel_id] = _LastWord(
                board.game.words[-1], board.game.rules.language, caller.now
            )


def has_just_ended_with(game: Candidate, text: str) -> bool:
    """Whether a public game's last word is sent again, as when the answer to it was lost."""
    just_ended_here = game.board.game.over and game.is_here and not (game.is_hidden or game.is_idle)
    return just_ended_here and is_last_word(game.board, text)
