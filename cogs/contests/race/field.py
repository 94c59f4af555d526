"""Reads a stored race: its rules, and the people and boards in it."""

from typing import NamedTuple

from bot.client import Guildle
from db.games import games, players, posts, races
from engine.board import Board, Puzzle
from engine.ids import milliseconds_between
from engine.race import Race, Racer


class Entrant(NamedTuple):
    racer: Racer
    name: str
    board: Board


class Field(NamedTuple):
    race: Race
    entrants: list[Entrant]  # in the order that they joined


async def load_field(bot: Guildle, puzzle: Puzzle) -> Field:
    database = bot.database
    row = await races.load(database, puzzle.id)
    assert row
    boards = [await bot.games.load(game_id) for game_id in await games.all_on(database, puzzle.id)]
    names = await players.names_on(database, puzzle.id)
    entrants = [
        Entrant(_racer(board), names.get(board.players[0], ""), board)
        for board in boards
        if board and board.counted and board.players
    ]
    withdrawn = len(boards) - len(entrants) + len(await posts.marked_players(database, puzzle.id))
    # Someone who has entered is no longer awaited, even if a moderator has removed their board.
    invited = await races.invited(database, puzzle.id) - (
        names.keys() - {entrant.racer.user_id for entrant in entrants}
    )
    return Field(
        Race(row.entries_close_at, invited, tuple(entrant.racer for entrant in entrants), withdrawn), entrants
    )


def _racer(board: Board) -> Racer:
    assert board.closes_at
    outcome = board.game.outcome if board.game.over else None
    return Racer(board.players[0], board.closes_at, outcome, milliseconds_between(board.id, board.last_event))
