"""What must hold after every step."""

import re

from tests.promises.model import IDLE, MINUTE
from tests.promises.rule import Answer, Play
from tests.promises.screen import COOP, DAILY, modes_named_in
from tests.promises.step import Row
from tests.promises.vocabulary import SMALL_TALK

_SHARE_TITLE = r"Guildle .+ (\d+|X)/\d+"
_RULES = r"\n(Double|Quad|Evasive|\d letters)( · \d letters)?(\n[\dX]( · [\dX])+)?"
_SHARE_TEXT = re.compile(rf"(\*\*\w+\*\*\n)?{_SHARE_TITLE}(\\?\*)?({_RULES})?(\n[^A-Za-z\n]*)*")


# These see the model as it was before the step.


def small_talk_is_let_be(step):
    if step.due.answer is Answer.SILENCE:
        assert not step.rows, "talk cost a turn"
        assert not step.is_answered, "talk was answered"
    if step.due.answer is Answer.AT_MOST_AN_OFFER:
        assert not step.rows, "small talk cost a turn"
        assert not step.is_refused, "small talk drew an error"
        assert all(post.is_question for post in step.answers), "small talk drew a message"


def word_goes_where_it_was_meant(step, dictionary):
    due = step.due
    if step.rows:
        assert due.play is not Play.NEVER, "a word was played that should not have been"
        assert step.rows == [Row(due.game.id, step.player.id, step.word)], f"the word was for {due.game}"
    elif due.play is Play.MUST:
        assert step.is_refused, f"there was no doubt, yet the word was not played in {due.game}"
        assert _may_be_refused(step, dictionary), "a good word was refused"


def _may_be_refused(step, dictionary):
    game = step.due.game
    is_overtaken = game.mode == COOP and step.rows_in_form not in (None, len(game.words))
    return step.word not in dictionary or step.word in game.words or game.is_hard or is_overtaken


def length_draws_no_complaint_from_another_game(step):
    """A button is let off, since it may be older than its game's options."""
    if step.word and not step.button and step.player.has_open_game_of(len(step.word)):
        assert not any("A guess has" in post.text for post in step.changed), "another game refused its length"


def guess_is_answered(step):
    answer, game = step.due.answer, step.due.game
    if answer is Answer.OWED:
        assert step.is_answered, "a guess got silence"
    elif answer is Answer.REASON:
        was_just_told = step.at - step.player.told_why_at.get(step.channel_id, 0) <= 5 * MINUTE
        assert step.is_answered or was_just_told, "a guess got silence, with no reason standing"
    elif answer is Answer.ONCE:
        assert step.is_answered or step.standing, "a guess got silence, with no hint standing"
    elif answer is Answer.QUESTION:
        offered = [button.subject for post in step.prompts for button in post.buttons_for("word")]
        assert game.id in offered, f"the bot did not offer to play the word in {game}"
    elif answer is Answer.INVITATION:
        offered = [button.subject for post in step.answers for button in post.buttons_for("join")]
        assert offered == [game.id], "a newcomer was not offered the co-op"
    elif answer is Answer.FINISHED_BOARD:
        assert game.id in [post.board_of for post in step.answers], "the finished board was not shown"


def hint_comes_once(step):
    """It may come again after a move or a long pause, or for small talk that the player insists on."""
    if step.due.answer in (Answer.ONCE, Answer.AT_MOST_ONCE) and step.word not in SMALL_TALK[len(step.word)]:
        hinted = {
            prompt.game.id for prompt in step.standing if prompt.is_fresh and step.at - prompt.at < IDLE
        }
        assert not any(post.buttons[0].subject in hinted for post in step.prompts), "a hint came twice"


def dialog_changes_nothing(step):
    """The model ignores dialogs too, so a change that is hidden shows when a later word goes astray."""
    if step.action in ("guess", "giveup", "cancel") or step.command == "giveup":
        assert not any(post.is_public for post in step.answers), "a dialog posted in public"


# These see the model as it is after the step.


def private_games_stay_private(step, model):
    secrets = model.secrets() | ({step.word} if step.due.is_secret and not step.rows else set())
    secrets -= model.public_words()
    for post in step.changed:
        if post.is_public:
            assert not post.words & secrets, "a private game's word was shown in public"
            assert not (post.board_of and model.games[post.board_of].is_private), "a private board was shown"


def share_text_comes_alone(step, model):
    shares = [post for post in step.changed if re.search(_SHARE_TITLE, post.text)]
    assert all(_SHARE_TEXT.fullmatch(post.text) for post in shares), "share text came with other text"
    game = moved_game(step, model)
    if game and game.mode == DAILY and game.is_over:
        assert shares, "a daily ended without its share text"


def newest_board_is_current(step, model, screen):
    """In the move's channel. Of a private game, it is the one that answers the move."""
    game = moved_game(step, model)
    if game is None:
        return
    boards = step.changed if game.is_private else screen.public_boards(step.channel_id)
    newest = next((post for post in boards if post.board_of == game.id), None)
    assert newest, "a move showed no board"
    assert (newest.rows, newest.shows_an_ending) == (game.words, game.is_over), "the newest board is stale"


def only_what_is_outdated_is_deleted(step, screen, messages_said):
    assert len(screen.players_messages) == messages_said, "a player's message was deleted"
    for post in step.deleted:
        assert not post.shows_an_ending, "a finished board was deleted"
        if post.board_of:
            newer = [one.board_of for one in screen.posts.values() if one.is_public and one.id > post.id]
            assert post.board_of in newer, "a board was deleted with no newer one in public"


def moved_game(step, model):
    if step.rows:
        return step.due.game
    if step.action == "resign" and any(post.shows_an_ending for post in step.changed):
        return model.games[step.button.subject]
    return None


def boards_are_true(step, model):
    for post in step.changed:
        if game := model.games.get(post.board_of):
            assert game.is_over or not post.shows_an_ending, f"{game} ended for no reason"
            assert post.is_public or post.addressee_id in _players_of(game, model), "someone else's board"


def _players_of(game, model):
    return [player.id for player in model.players if game in player.games]


def everything_names_its_game(step, model):
    def assert_names(text, game_id, what):
        assert modes_named_in(text) == [model.games[game_id].mode], f"{what} does not name its game"

    for post in step.changed:
        if post.board_of:
            assert_names(post.heading, post.board_of, "a board")
        elif post.is_question and len(post.buttons) > 1:
            for button in post.buttons:
                assert_names(button.label, button.subject, "a question's button")
        elif post.is_question or post.is_hint or post.buttons_for("resign"):
            assert_names(post.heading, post.buttons_for("word", "guess", "resign")[0].subject, "a question")
        elif post.is_review and step.button:
            assert_names(post.heading, step.button.subject, "a review")
        elif post.is_review:
            finished = {game.mode for game in step.player.games if game.is_over}
            assert finished.intersection(modes_named_in(post.heading)), "a review does not name its game"
    if step.form and step.action == "guess":
        assert_names(step.form["title"], step.button.subject, "a form")
