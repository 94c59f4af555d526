"""Deleting in batches."""

from db.database import Statement
from db.drivers.sqlite import open_sqlite

TABLE = "CREATE TABLE notes (scope BIGINT, kind TEXT, number INTEGER, PRIMARY KEY (scope, kind, number))"
NOTE = "INSERT INTO notes VALUES (:scope, 'any', :number)"


async def fill(database, notes_by_scope):
    await database.write(Statement(TABLE, {}))
    for scope, notes in notes_by_scope.items():
        await database.write(*(Statement(NOTE, {"scope": scope, "number": n}) for n in range(notes)))


async def delete(database, scope):
    await database.delete_in_batches(
        "notes", "scope, kind, number", "scope = :scope", at_once=10, scope=scope
    )


async def test_it_takes_all_that_match_and_no_other(database):
    await fill(database, {1: 2, 2: 25, 3: 1})
    await delete(database, 2)
    assert await database.read_column("SELECT scope FROM notes ORDER BY scope") == [1, 1, 3]


async def test_a_batch_costs_sqlite_the_same_however_many_rows_remain(tmp_path):
    async with open_sqlite(tmp_path / "test.db") as database:
        await fill(database, {1: 100, 2: 1000})
        steps = {1: [], 2: []}
        for scope, taken in steps.items():
            await database._writer.set_progress_handler(lambda taken=taken: taken.append(1), 10)
            await delete(database, scope)
    assert len(steps[2]) < 12 * len(steps[1])
