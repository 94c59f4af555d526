from datetime import date

import pytest

from db import games, players, results
from db.leaderboard import Leaderboard
from engine.outcome import Outcome
from engine.ranking import Ladder, Result, Table, Totals
from engine.scope import Scope
from tests.db.stored import all_rows

ALICE, BOB, TODAY = 11, 12, date(2027, 1, 14)


@pytest.mark.parametrize("name", ["alice", ""], ids=["known player", "never played here"])
@pytest.mark.parametrize(
    ("scope", "label"), [(Scope.of_server(1), "1"), (Scope.of_person(ALICE), "personal")]
)
async def test_a_result_with_no_game_is_recorded_ranked_exported_and_erased(database, scope, label, name):
    await database.write(
        *results.record(Result(scope, BOB, Ladder.FREE, 1, TODAY, Outcome(True, 6, 6)), TODAY)
    )
    before = await all_rows(database)
    if name:
        await database.write(players.save(scope, ALICE, players.Player(name, None)))
    won = Result(scope, ALICE, Ladder.DAILY, 1, TODAY, Outcome(True, 2, 6), hard=True)
    lost = Result(scope, ALICE, Ladder.FREE, 1, TODAY, Outcome(False, 6, 6))
    await database.write(*results.record(won, TODAY, day_streak=1), *results.record(lost, TODAY))
    assert await results.of_player(database, scope, ALICE) == [won, lost]
    assert await games.count_results(database, scope, ALICE, ["free", "daily"]) == 2

    _, standings = await Leaderboard(database, scope, 1, TODAY, Table(), 4.5).page(1)
    assert [(one.rank, one.user_id, one.name, one.totals) for one in standings] == [
        (1, ALICE, name, Totals(games=2, wins=1, score=9, points=5)),
        (2, BOB, "", Totals(games=1, wins=1, score=6, points=1)),
    ]

    both = {"server": label, "season": 1, "day": "2027-01-14", "turns": 6, "ranked": True, "game_id": None}
    assert await results.export_player(database, ALICE) == [
        both | {"position": 1, "ladder": "daily", "won": True, "guesses": 2, "hard": True},
        both | {"position": 2, "ladder": "free", "won": False, "guesses": 6, "hard": False},
    ]
    assert [row async for batch in results.export_scope(database, scope) for row in batch] == [
        (ALICE, 1, name, 1, "2027-01-14", "daily", "", True, True, True, 2),
        (ALICE, 2, name, 1, "2027-01-14", "free", "", False, True, False, 6),
        (BOB, 1, "", 1, "2027-01-14", "free", "", False, True, True, 6),
    ]

    assert await players.scopes_of(database, ALICE) == [scope]
    await database.write(*await results.remove(database, scope, ALICE), *players.erase_player(ALICE))
    assert await all_rows(database) == before
