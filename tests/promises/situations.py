"""What every walk has to come across, so that it cannot pass by testing nothing."""

from tests.promises.model import TURNS
from tests.promises.promises import moved_game
from tests.promises.rule import Answer
from tests.promises.screen import COOP, DAILY, MODES, WORDLE
from tests.promises.vocabulary import SMALL_TALK

REQUIRED = {
    "typed: no doubt",
    "typed: a private game is more recent",
    "typed: the board is idle",
    "typed: the newest board is their other game",
    "typed: only a private game",
    "typed: no game in this channel",
    "typed: with chat off",
    "small talk: in a game",
    "/guess: a public game",
    "/guess: a private game",
    "/guess: real doubt",
    "/guess: after a private game",
    "/guess: the last word again",
    "mention: no doubt",
    "mention: real doubt",
    "reply: an earlier game",
    "reply: someone else's game",
    "reply: someone else's refusal",
    "button: an earlier game",
    "button: someone else's game",
    "button: cancel",
    "button: leave",
    "button: resign",
    "form: an earlier game",
    "a late form",
    "a restart",
    "a deleted board",
    "a refusal",
    "a review",
    "a hint is standing",
    "four games at once",
    *(f"a row in {mode}" for mode in MODES),
    *(f"the end of {mode}" for mode in (WORDLE, DAILY, COOP)),
}
REQUIRED_WITH_OPTIONS = {
    "typed: no doubt",
    "typed: the board is idle",
    "typed: only a private game",
    "small talk: in a game",
    "/guess: only an earlier game fits",
    "mention: only an earlier game fits",
    "reply: a word of another length",
    "a typed word beside another length",
    "three lengths at once",
    "a game from the menu",
    "a restart",
    *(f"a row of {length} letters" for length in SMALL_TALK),
    *(f"a row of {variant}" for variant in TURNS),
}


def situations_of(step, model):
    yield step.due.situation
    game = moved_game(step, model)
    if step.rows:
        yield from (f"a row in {game.mode}", f"a row of {game.length} letters", f"a row of {game.variant}")
    if step.rows and step.due.situation == "typed: no doubt" and _has_other_length_here(step, game):
        yield "a typed word beside another length"
    if step.drawn and step.action in ("another", "anothercoop"):
        yield "a game from the menu"
    if len({seat.game.length for seat in step.player.open_seats}) >= 3:
        yield "three lengths at once"
    if game and game.is_over:
        yield f"the end of {game.mode}"
    if step.rows and step.due.situation.startswith("late form"):
        yield "a late form"
    if step.due.answer is Answer.ONCE and step.standing and not step.answers:
        yield "a hint is standing"
    if any(post.board_of for post in step.deleted):
        yield "a deleted board"
    if step.is_refused:
        yield "a refusal"
    if any(post.is_review for post in step.new):
        yield "a review"
    if len(step.player.open_seats) >= 4:
        yield "four games at once"


def _has_other_length_here(step, game):
    here = [seat.game for seat in step.player.open_seats if seat.channel_id == step.channel_id]
    return any(other.length != game.length for other in here)
