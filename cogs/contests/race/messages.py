"""Draws a race's public post. Until the race is over, it holds no letter of a guess."""

from collections.abc import Container, Mapping, Sequence

from bot.ui import actions, styles
from bot.ui import board as draw
from bot.ui.actions import Action
from bot.ui.answers import announce_answers, is_blocked, the_word_was
from bot.ui.cards import DONE, LOST, UNDER_WAY, card
from bot.ui.message import Button, Message, Pings
from bot.ui.reader import Reader
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import (
    Markup,
    bold,
    code,
    countdown,
    divided,
    dotted,
    fits,
    lines,
    listed,
    small,
    user_mention,
)
from bot.ui.text.names import BRIEF, shortened
from bot.ui.text.viewer import Viewer
from cogs.contests.race.field import Entrant, Field
from engine.board import Board, Puzzle
from engine.ids import GameId, UserId
from engine.race import MAX_RACERS

REMATCH = Action("rematch")
TITLE = Text("Race")
_MOST_IN_TILES = 12  # racers; more would not fit a message
_LONGEST_IN_SQUARES = 5  # letters; more would leave a name no room on a phone
OWN_BOARD_ONLY = "own"  # the second argument of My board's action


def own_clock(board: Board, reader: Reader) -> str | None:
    if not board.game.over and board.closes_at:
        return small(reader.viewer.say("Your time runs out {when}.", when=countdown(board.closes_at)))
    if board.puzzle.is_closed(reader.caller.now):
        return None
    return small(reader.viewer.say("I will post the results when the race ends."))


def with_invitations(post: Message, invited: frozenset[UserId]) -> Message:
    return post._replace(pings=Pings(users=tuple(sorted(invited)))) if invited else post


def under_way(
    puzzle: Puzzle, field: Field, racers_viewers: Sequence[Viewer], usual_pack: str, now: int, viewer: Viewer
) -> Message:
    """Draws an open race, with each racer's squares in their own style."""
    race, entrants = field
    names, takes_entries = _names(entrants, viewer), now < race.entries_close_at
    awaited = listed(map(user_mention, sorted(race.awaited))) if takes_entries else None
    if takes_entries:
        deadline = viewer.say(
            "Joining closes {when}, or sooner if all the racers finish.",
            when=countdown(race.entries_close_at),
        )
    else:
        deadline = viewer.say("It ends {when} at the latest.", when=countdown(race.closes_at))
    title = lines(
        draw.titled("🏁", TITLE, viewer, draw.pack_tag(puzzle, usual_pack, viewer)),
        draw.rules_line(puzzle, viewer),
    )
    if len(entrants) > _MOST_IN_TILES:
        racers_viewers = [own.without_tiles() for own in racers_viewers]
    progress = [
        _progress(one, names[one.name], own) for one, own in zip(entrants, racers_viewers, strict=True)
    ]
    footer = lines(
        awaited and viewer.say("{players}, you are invited!", players=awaited),
        None if race.is_contested or awaited else small(viewer.say("Waiting for a second racer.")),
        small(viewer.say("Find the word in the fewest guesses. Time breaks a tie.")),
        small(deadline),
    )
    join = Button(viewer.say("Join"), actions.ENTER.on(puzzle.id), "primary", disabled=not takes_entries)
    my_board = Button(viewer.say("My board"), actions.ENTER.on(puzzle.id, OWN_BOARD_ONLY))
    return card(Message(divided(lines(title, *progress), footer), (join, my_board)), viewer, UNDER_WAY)


def _progress(entrant: Entrant, name: str, viewer: Viewer) -> str:
    game = entrant.board.game
    turn = styles.score_text(game.outcome) if game.over else f"{len(game.guesses)}/{game.rules.turns}"
    if game.guesses and len(game.answers) > 1:
        return f"{code(turn)} {dotted(name, draw.words_found(game, viewer))}"
    if game.guesses:
        show = styles.squares if game.rules.length <= _LONGEST_IN_SQUARES else styles.tally
        return f"{code(turn)} {show(game.guesses[-1].marks[0], viewer)} {name}"
    return f"{code(turn)} {dotted(name, None if game.over else viewer.say('thinking'))}"


def results(
    puzzle: Puzzle,
    entrants: list[Entrant],
    places: Mapping[GameId, int | None],
    blocked: Container[str],
    viewer: Viewer,
    *,
    in_full: bool,
) -> Message:
    """Draws a finished race. In full, it also has the definition and the words that were played."""
    names = _names(entrants, viewer)
    ranked = sorted(entrants, key=lambda entrant: places.get(entrant.board.id) or MAX_RACERS + 1)
    winners = [names[entrant.name] for entrant in ranked if places.get(entrant.board.id) == 1]
    is_secret = is_blocked(puzzle, blocked) or any(
        is_blocked(one.board.revealed, blocked) for one in entrants
    )
    top = lines(
        draw.titled(
            "🏁", TITLE, viewer, _verdict(winners, viewer) if places else viewer.say("Too few racers")
        ),
        draw.rules_line(puzzle, viewer),
        _answers(puzzle, blocked, viewer, in_full=in_full),
    )

    def text_with_words_of(best: int) -> str:
        entries = (
            _result(one, names[one.name], places.get(one.board.id), viewer, with_words=index < best)
            for index, one in enumerate(ranked)
        )
        return divided(top, lines(*entries))

    # Where space runs out, the last places lose their words, which All boards still shows.
    most = len(ranked) if in_full and not is_secret else 0
    text = next(filter(fits, map(text_with_words_of, range(most, -1, -1))), None)
    if text is None and in_full:  # several long definitions have taken the room
        return results(puzzle, entrants, places, blocked, viewer, in_full=False)
    rematch = Button(viewer.say("Rematch"), REMATCH.on(puzzle.id), "primary")
    buttons = rematch, draw.all_boards_button(puzzle, viewer)
    return card(Message(text or top, buttons), viewer, DONE if winners else LOST)


def _answers(puzzle: Puzzle, blocked: Container[str], viewer: Viewer, *, in_full: bool) -> str:
    if puzzle.cover:
        return viewer.say("The word dodged each racer in its own way.")
    if in_full or is_blocked(puzzle, blocked):
        return announce_answers(puzzle, blocked, viewer)
    return the_word_was(puzzle, viewer)


def _verdict(winners: list[Markup], viewer: Viewer) -> str:
    if len(winners) == 1:
        return viewer.say("{name} wins!", name=bold(winners[0]))
    return viewer.say("A tie!") if winners else viewer.say("Nobody found it")


def _result(entrant: Entrant, name: str, place: int | None, viewer: Viewer, *, with_words: bool) -> str:
    game = entrant.board.game
    minutes, tenths = divmod(entrant.racer.milliseconds // 100, 600)
    time = f"{minutes}:{viewer.number(tenths / 10, 1):0>4}" if game.won else None
    summary = dotted(name, styles.score_text(game.outcome), time)
    played = small(" ".join(game.words)) if with_words and game.guesses else None
    return lines(f"{code(f'#{place}' if place else '--')} {summary}", played)


def _names(entrants: list[Entrant], viewer: Viewer) -> dict[str, Markup]:
    return shortened((entrant.name for entrant in entrants), viewer, BRIEF)
