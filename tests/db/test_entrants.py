import random
from types import SimpleNamespace

from db.database import Statement
from db.games import entrants, players
from engine.game import Ending
from tests.db.recount import SERVER

PUZZLE = SimpleNamespace(id=1, rules=SimpleNamespace(turns=6))
ADD_PUZZLE = """
    INSERT INTO puzzles (id, scope, mode, language, length, variant, pack, answers, definitions, ranked)
    VALUES (1, 1, 'challenge', 'en', 5, 'classic', '', 'CRANE', '', FALSE)
"""
ADD_GAME = """
    INSERT INTO games (id, puzzle_id, hard, season, started_at, finished_at, ending, guesses, counted)
    VALUES (:id, 1, FALSE, 1, 0, :at, :ending, :guesses, :counted)
"""
ADD_SEAT = "INSERT INTO seats (game_id, user_id, scope, chosen_by, chosen_at) VALUES (:id, :id, 1, 0, 0)"


async def test_every_page_of_finishers_and_the_tally_equal_a_recount(database):
    chance = random.Random(1)
    games = [
        {
            "id": number,
            "at": chance.randint(1, 4),
            "ending": chance.choice([None, "won", "won", *(ending.value for ending in Ending)]),
            "guesses": chance.randint(1, 3),
            "counted": chance.random() < 0.9,
        }
        for number in range(1, 31)
    ]
    await database.write(
        Statement(ADD_PUZZLE, {}),
        *(Statement(sql, game) for sql in (ADD_GAME, ADD_SEAT) for game in games),
        *(players.add_nameless(SERVER, game["id"]) for game in games),
    )
    entered = [game for game in games if game["counted"]]
    finished = [game for game in entered if game["ending"]]
    finished.sort(key=lambda game: (game["guesses"] if game["ending"] == "won" else 7, game["at"]))
    won = sum(game["ending"] == "won" for game in finished)
    assert 4 < won < len(finished) - 4
    assert await entrants.tally(database, PUZZLE) == (len(entered), len(finished), won)
    for skip in range(len(finished) + 2):
        page = await entrants.finishers(database, PUZZLE, 4, skip)
        assert [one.game_id for one in page] == [game["id"] for game in finished[skip : skip + 4]]
