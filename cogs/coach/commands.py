"""/review, and the buttons that show and share the review of a game played here."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from discord import app_commands

from bot.caller import Caller
from bot.client import Guildle, Interaction
from bot.cog import Cog, handles, language_choices
from bot.delivery.events import caller_of
from bot.delivery.replies import defer, respond, update
from bot.ui import actions
from bot.ui.actions import Action
from bot.ui.answers import in_capitals
from bot.ui.board import hard_mode_tag, pack_tag, rules_tag
from bot.ui.message import Message
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text, translatable
from bot.ui.text.markup import dotted
from bot.ui.text.names import bold_name
from bot.ui.text.viewer import Viewer
from cogs.coach import cards
from cogs.coach.elsewhere import GamesFromElsewhere
from cogs.coach.reviewer import Reviewer
from cogs.coach.sharing import require_may_share, with_buttons
from cogs.coach.typed_games import LONGEST_TYPED, Typed, words_in
from db.games import games
from db.results import skills
from db.results.skills import GameSkill
from engine.board import Board
from engine.coach.review import Review
from engine.ids import GameId, UserId

SHOW_DETAILS, SHARE_REVIEW = Action("reviewdetails"), Action("sharereview")
GAMES_SCORED_AT_ONCE = 10


class Reviews(Cog):
    def __init__(self, bot: Guildle, reviewer: Reviewer, elsewhere: GamesFromElsewhere) -> None:
        super().__init__(bot)
        self.reviewer, self._elsewhere = reviewer, elsewhere

    @app_commands.command(description=translatable("Get tips on your last game"))
    @app_commands.describe(
        words=translatable("To review another game, such as NYT Wordle, type your guesses in order"),
        answer=translatable("The answer, if you did not find it"),
        hard=translatable("Whether you played it in hard mode"),
        language=translatable("The language of its words (default: this server's)"),
    )
    @app_commands.choices(language=language_choices())
    async def review(
        self,
        interaction: Interaction,
        words: app_commands.Range[str, 1, LONGEST_TYPED] | None = None,
        answer: app_commands.Range[str, 1, LONGEST_TYPED] | None = None,
        hard: bool | None = None,
        language: str | None = None,
    ) -> None:
        if all(option is None for option in (words, answer, hard, language)):
            await self.review_game(interaction)
            return
        chosen = self.bot.words.language(language or (await self.settings_of(interaction)).language)
        typed = Typed(words_in(words or ""), words_in(answer or ""), chosen, bool(hard))
        await self._elsewhere.review(interaction, typed)

    @handles(actions.REVIEW)
    async def review_game(self, interaction: Interaction, game_id: GameId | None = None) -> None:
        caller = caller_of(interaction)
        board = await self._finished_game(caller, game_id)
        await defer(interaction)
        review = await self._review(caller, board)
        await respond(interaction, await self._own_summary(review, board, await self.viewer(interaction)))

    @handles(SHOW_DETAILS)
    async def show_details(self, interaction: Interaction, game_id: GameId) -> None:
        caller = caller_of(interaction)
        board = await self._finished_game(caller, game_id)
        await defer(interaction)
        review = await self._review(caller, board)
        await respond(interaction, cards.details(review, board.game, await self.viewer(interaction)))

    @handles(SHARE_REVIEW)
    async def share(self, interaction: Interaction, game_id: GameId) -> None:
        """Posts the review, once for each game."""
        caller, database = caller_of(interaction), self.bot.database
        board = await self._finished_game(caller, game_id)
        await require_may_share(interaction)
        await interaction.response.defer()
        review = await self._review(caller, board)
        async with self.bot.games.player_locks.of(caller.user_id):
            if await games.is_review_posted(database, game_id):
                raise Refused(Text("This review has been shared already."))
            await database.write(games.mark_review_posted(game_id))
        try:
            await update(interaction, await self._own_summary(review, board, await self.viewer(interaction)))
        finally:  # the one share is used up by now
            await self.replies(interaction).announce(await self._public_summary(review, board, caller))

    @Cog.listener()
    async def on_unscored_games(
        self, caller: Caller, user_id: UserId, show_scores: Callable[[], Awaitable[None]]
    ) -> None:
        """Scores the latest games of a player whose `/stats` lacked them."""
        database, scored = self.bot.database, []
        latest = await skills.latest(database, caller.scope, user_id, caller.now)
        unscored = [game.game_id for game in latest if game.skill is None]
        with suppress(Refused):  # the coach is busy for this caller, so the rest wait for another /stats
            for game_id in unscored[-GAMES_SCORED_AT_ONCE:]:
                if board := await games.load(database, game_id):  # it may have been erased meanwhile
                    scored.append(GameSkill(game_id, (await self._review(caller, board)).skill))
        if scored:
            await database.write(*map(skills.save, scored))
            await show_scores()

    async def _finished_game(self, caller: Caller, game_id: GameId | None) -> Board:
        """Finds that game of the caller's, or else the last that they finished here."""
        game_id = game_id or await games.last_finished(self.bot.database, caller.scope, caller.user_id)
        board = await self.bot.games.load(game_id) if game_id else None
        if board:
            self.bot.games.mode_of(board.puzzle).require_seat(caller, board)
        if board is None or not board.game.over:
            raise Refused(
                Text("Finish a game here first. To review one from elsewhere, type its guesses in `words`.")
            )
        if board.game.rules.variant.dodges:
            raise Refused(
                Text("An evasive word dodges every guess, so the coach cannot tell skill from luck there.")
            )
        if not board.game.rules.variant.can_be_reviewed:
            raise Refused(Text("The coach cannot review this kind of game."))
        return board

    async def _review(self, caller: Caller, board: Board) -> Review:
        settings = await self.bot.settings.get(board.puzzle.scope)
        words = await self.bot.packs.words_behind(settings, board.puzzle)
        review = await self.reviewer.review(caller.user_id, board.game, words, settings.blocked)
        with_accents = tuple(in_capitals(board.revealed))
        return replace(review, answers=with_accents) if review.answers else review

    async def _own_summary(self, review: Review, board: Board, viewer: Viewer) -> Message:
        summary = cards.summary(review, board.game, await self._game_name(board, viewer), viewer)
        share = SHARE_REVIEW.on(board.id)
        message = with_buttons(summary, SHOW_DETAILS.on(board.id), share, viewer)
        is_shared = await games.is_review_posted(self.bot.database, board.id)
        return message.with_disabled(share) if is_shared else message

    async def _public_summary(self, review: Review, board: Board, caller: Caller) -> Message:
        puzzle, viewer = board.puzzle, await self.bot.viewers.public(caller)
        blocked = (await self.bot.settings.get(puzzle.scope)).blocked
        is_open_to_others = self.bot.games.mode_of(puzzle).is_competitive and not puzzle.is_closed(caller.now)
        has_blocked_word = any(word in blocked for word in (*puzzle.answers, *board.game.words))
        draw = cards.without_words if is_open_to_others or has_blocked_word else cards.summary
        name = await self._game_name(board, viewer)
        return draw(review, board.game, name, viewer, bold_name(caller.name, viewer))

    async def _game_name(self, board: Board, viewer: Viewer) -> str:
        """Names the game, with its pack if that is unusual, since the words left are counted in it."""
        puzzle = board.puzzle
        return dotted(
            viewer.show(await self.bot.games.mode_of(puzzle).title(puzzle)),
            rules_tag(puzzle, viewer),
            pack_tag(puzzle, self.bot.words.default_pack, viewer),
            hard_mode_tag(board.game, viewer),
        )
