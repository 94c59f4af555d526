"""Brings the model up to date with a step, from what the player did and was shown."""

from tests.promises.model import DAY, HOUR, IDLE, MINUTE, TURNS, Game, Prompt, Puzzle
from tests.promises.rule import Answer, Play
from tests.promises.screen import CHALLENGE, COOP, DAILY, RACE, WORDLE, modes_named_in

_OPENING_COMMANDS = {"wordle": WORDLE, "daily": DAILY, "coop": COOP, "race": RACE}
_OPENING_BUTTONS = {"play", "again", "daily", "coop", "enter", "rematch", "another", "anothercoop"}
_SECONDS_TO_PLAY = {RACE: 10 * MINUTE, COOP: IDLE}


def learn(model, step):
    _learn_contests(model, step)
    if step.command in _OPENING_COMMANDS or step.action in _OPENING_BUTTONS:
        _learn_opening(model, step)
    elif step.action in ("join", "leave", "hard", "resign"):
        _learn_control(model.games[step.button.subject], model, step)
    elif step.word:
        _learn_word(model, step)
    for post in step.changed:
        if post.board_of:
            game = model.games[post.board_of]
            game.is_hard = "hard mode" in post.heading
            if not (game.words or post.shows_an_ending):
                game.is_evasive = f"{TURNS['evasive']} guesses left" in post.text


def _learn_contests(model, step):
    for post in step.changed:
        for button in post.buttons_for("enter"):
            if button.subject not in model.contests:
                _add_contest(model, step, button.subject)
        if post.is_public and not post.buttons_for("enter"):
            for button in post.buttons_for("boards"):
                model.contests[button.subject].takes_entries = False


def _add_contest(model, step, puzzle_id):
    puzzle = model.contests[puzzle_id] = Puzzle(step.drawn, takes_entries=True)
    if step.action == "rematch":
        _last_rematch(model.contests[step.button.subject]).rematch = puzzle


def _last_rematch(puzzle):
    return _last_rematch(puzzle.rematch) if puzzle.rematch else puzzle


def _learn_opening(model, step):
    """The player has started, joined or resumed the game whose board they are given."""
    boards = [post for post in step.answers if post.board_of]
    assert boards or not step.command, "the command showed no board"
    for board in boards:
        if step.drawn and board.board_of in model.games:
            _change_options(model.games[board.board_of], step)
        game = model.games.get(board.board_of) or _add_game(model, step, board)
        assert game.mode == _OPENING_COMMANDS.get(step.command, game.mode)
        step.player.turn_to(game, step.channel_id, step.at)


def _change_options(game, step):
    assert not game.words, "a game got other words after its first guess"
    game.puzzle.answers = step.drawn


def _add_game(model, step, board):
    modes = modes_named_in(board.heading)
    assert len(modes) == 1, "a new board does not name its game"
    game = Game(board.board_of, modes[0], _puzzle_for(model, step, modes[0]), step.channel_id)
    if game.mode in _SECONDS_TO_PLAY:
        game.closes_at = step.at + _SECONDS_TO_PLAY[game.mode]
    if game.mode == CHALLENGE:
        game.puzzle.closes_at = step.at + DAY
    model.games[game.id] = game
    return game


def _puzzle_for(model, step, mode):
    if mode == DAILY:
        day = step.at // DAY
        return model.dailies.setdefault(day, Puzzle(step.drawn, True, closes_at=(day + 1) * DAY + HOUR))
    if mode in (WORDLE, COOP):
        return Puzzle(step.drawn)
    if step.drawn:
        puzzle = next(reversed(model.contests.values()))
    else:
        puzzle = model.contests[step.button.subject]
        puzzle = _last_rematch(puzzle) if step.action == "rematch" else puzzle
    assert puzzle.takes_entries, "a game began on a puzzle whose word is out"
    return puzzle


def _learn_control(game, model, step):
    player = step.player
    if not game.can_be_played_in(step.channel_id) or (game not in player.games and step.action != "join"):
        return
    if step.action == "leave":
        player.leave(game)
        return
    if step.action == "resign":
        if sum(game in one.games for one in model.players) > 1:
            return
        game.is_over = True
    player.turn_to(game, step.channel_id, step.at)


def _learn_word(model, step):
    player, game = step.player, step.due.game
    if step.is_chat:
        model.said_in_chat.add(step.word)
    if step.rows:
        player.turn_to(game, step.channel_id, step.at)
        game.add_row(step.word, step.at)
    elif step.is_refused and step.due.play is not Play.NEVER:
        # Trying a word is guessing in that game, but its board stays where it was.
        player.turn_to(game, player.seat_at(game).channel_id, step.at)
        model.refusals.update({post.id: game for post in step.answers if post.is_public})
    elif step.is_chat:
        _learn_prompts(model, step)


def _learn_prompts(model, step):
    player, is_fresh = step.player, step.due.answer in (Answer.ONCE, Answer.AT_MOST_ONCE)
    for post in step.prompts:
        game = model.games[post.buttons[0].subject]
        player.prompts.append(Prompt(post.id, post.channel_id, game, len(game.words), step.at, is_fresh))
    if step.answers and not step.prompts:
        player.told_why_at[step.channel_id] = step.at
