"""Reviews games that were played elsewhere. Their words are never stored: each button carries them."""

from bot.client import Guildle, Interaction
from bot.cog import Cog, handles
from bot.delivery.events import caller_of, form_values
from bot.delivery.replies import defer, open_form, respond, update
from bot.ui.actions import Action
from bot.ui.board import hard_mode_tag
from bot.ui.message import Form, Message, TextBox
from bot.ui.notices import Offer, Refused
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import dotted
from bot.ui.text.names import bold_name
from bot.ui.text.viewer import Viewer
from cogs.coach import cards
from cogs.coach.reviewer import Reviewer
from cogs.coach.sharing import require_may_share, with_buttons
from cogs.coach.typed_games import (
    LONGEST_TYPED,
    Typed,
    game_from_arguments,
    game_to_arguments,
    read_game,
    words_in,
)
from db.games import unfinished
from engine.coach.review import Review
from engine.game import Game

# With names this short, seven words of twelve letters just fit a custom id.
EXPLAIN, PUBLISH, RETYPE, SUBMIT = Action("explain"), Action("publish"), Action("retype"), Action("retyped")
_LONGEST_CUSTOM_ID = 100


class GamesFromElsewhere(Cog):
    def __init__(self, bot: Guildle, reviewer: Reviewer) -> None:
        super().__init__(bot)
        self._reviewer = reviewer

    async def review(self, interaction: Interaction, typed: Typed) -> None:
        await self._require_no_open_contest(interaction)
        viewer = await self.viewer(interaction)
        game = read_game(typed, viewer)
        if isinstance(game, Text):
            raise Refused(game, _offer_to_retype(typed))
        await defer(interaction)
        await respond(interaction, _own_summary(await self._review(interaction, game), game, viewer))

    @handles(RETYPE)
    async def retype(self, interaction: Interaction, code: str, hard: bool, answer: str, words: str) -> None:
        viewer = await self.viewer(interaction)
        boxes = (
            TextBox("words", viewer.say("Your guesses, in order"), LONGEST_TYPED, default=words),
            TextBox("answer", viewer.say("The answer, if you lost"), LONGEST_TYPED, False, default=answer),
        )
        await open_form(interaction, Form(SUBMIT.on(code, hard), viewer.say("Review a game"), "", boxes))

    @handles(SUBMIT)
    async def submit(self, interaction: Interaction, code: str, hard: bool) -> None:
        boxes = form_values(interaction)
        guesses, answer = words_in(boxes["words"]), words_in(boxes.get("answer", ""))
        await self.review(interaction, Typed(guesses, answer, self.bot.words.language(code), hard))

    @handles(EXPLAIN)
    async def explain(
        self, interaction: Interaction, code: str, hard: bool, length: int, letters: str
    ) -> None:
        await self._require_no_open_contest(interaction)
        game = game_from_arguments(self.bot.words.language(code), hard, length, letters)
        await defer(interaction)
        review = await self._review(interaction, game)
        await respond(interaction, cards.details(review, game, await self.viewer(interaction)))

    @handles(PUBLISH)
    async def publish(
        self, interaction: Interaction, code: str, hard: bool, length: int, letters: str
    ) -> None:
        """Posts only the squares, skill and luck, since the word may be today's."""
        await self._require_no_open_contest(interaction)
        game = game_from_arguments(self.bot.words.language(code), hard, length, letters)
        await require_may_share(interaction)
        await interaction.response.defer()
        review = await self._review(interaction, game)
        own = _own_summary(review, game, await self.viewer(interaction))
        await update(interaction, own.with_disabled(PUBLISH.on(*game_to_arguments(game))))
        viewer = await self.public_viewer(interaction)
        player = bold_name(caller_of(interaction).name, viewer)
        post = cards.without_words(review, game, _game_name(game, viewer), viewer, player)
        await self.replies(interaction).announce(post)

    async def _require_no_open_contest(self, interaction: Interaction) -> None:
        caller = caller_of(interaction)
        contests = [name for name, mode in self.bot.games.modes.items() if mode.is_competitive]
        if await unfinished.has_any(self.bot.database, caller.user_id, contests, caller.now):
            raise Refused(
                Text(
                    "Finish your daily word, race or challenge first, since a review could give its answer "
                    "away. That game may be in another server, or in our DM."
                )
            )

    async def _review(self, interaction: Interaction, game: Game) -> Review:
        """Reviews the game against our own answers or, if its answer is not one, against everyday words."""
        pack = self.bot.words.stand_in_for(game.rules.language)
        answers = pack.of_length(game.rules.length) if pack else {}
        pack_words = answers if game.answers[0] in answers else None
        blocked = (await self.settings_of(interaction)).blocked
        return await self._reviewer.review(caller_of(interaction).user_id, game, pack_words, blocked)


def _own_summary(review: Review, game: Game, viewer: Viewer) -> Message:
    summary = cards.summary(review, game, _game_name(game, viewer), viewer)
    arguments = game_to_arguments(game)
    return with_buttons(summary, EXPLAIN.on(*arguments), PUBLISH.on(*arguments), viewer)


def _game_name(game: Game, viewer: Viewer) -> str:
    return dotted(viewer.say("A game from elsewhere"), hard_mode_tag(game, viewer))


def _offer_to_retype(typed: Typed) -> Offer:
    """Offers a button that opens a form with the words in it, so that only the wrong one needs typing."""
    answer = " ".join(typed.answer)[: _LONGEST_CUSTOM_ID // 4]
    custom_id = RETYPE.on(typed.language.code, typed.hard, answer, " ".join(typed.guesses))
    return Offer(Text("Edit the words"), custom_id[:_LONGEST_CUSTOM_ID], "primary")
