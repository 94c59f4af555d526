from datetime import date

import pytest

from db.games import games, players
from db.results import results
from engine.outcome import Outcome
from engine.ranking import Ladder, Result
from engine.scope import Scope
from tests.db.recount import Server
from tests.db.stored import all_rows

ALICE, BOB, TODAY = 11, 12, date(2027, 1, 14)


@pytest.mark.parametrize(
    ("scope", "label"), [(Scope.of_server(1), "1"), (Scope.of_person(ALICE), "personal")]
)
async def test_results_are_recorded_exported_and_erased(database, scope, label):
    server = Server(database, scope)
    await database.write(players.save(scope, BOB, "bob", None))
    await server.add(Result(scope, BOB, Ladder.FREE, 1, TODAY, Outcome(True, 6, 6)))
    before = await all_rows(database)
    await database.write(players.save(scope, ALICE, name := "alice", None))
    await server.add(Result(scope, ALICE, Ladder.DAILY, 1, TODAY, Outcome(True, 2, 6), hard=True))
    await server.add(Result(scope, ALICE, Ladder.FREE, 1, TODAY, Outcome(False, 6, 6)))
    assert await games.count_results(database, scope, ALICE, ["free", "daily"]) == 2

    both = {"server": label, "season": 1, "day": "2027-01-14", "turns": 6, "ranked": True, "game_id": None}
    both["skill"] = None
    assert [row async for batch in results.export_player(database, ALICE) for row in batch] == [
        both | {"position": 1, "ladder": "daily", "won": True, "guesses": 2, "hard": True},
        both | {"position": 2, "ladder": "free", "won": False, "guesses": 6, "hard": False},
    ]
    assert [row async for batch in results.export_scope(database, scope, 0) for row in batch] == [
        (ALICE, 1, name, 1, "2027-01-14", "daily", "", True, True, True, 2, ""),
        (ALICE, 2, name, 1, "2027-01-14", "free", "", False, True, False, 6, ""),
        (BOB, 1, "bob", 1, "2027-01-14", "free", "", False, True, True, 6, ""),
    ]

    assert await players.scopes_of(database, ALICE) == [scope]
    await server.clear(ALICE)
    await database.write(*players.erase_player(ALICE))
    assert await all_rows(database) == before
