"""Reads whole databases, and opens the saved ones of tests/cases/schemas with either driver."""

import os
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path

from bench.postgres import scratch_database
from db.drivers import migrate
from db.drivers.postgres import open_postgres
from db.drivers.postgres_setup import connect
from db.drivers.sqlite import SQLite, open_sqlite

SCHEMAS = Path(__file__).parents[1] / "cases" / "schemas"
POSTGRES = os.environ.get("TEST_POSTGRES")
DRIVERS = ["sqlite", "postgres"] if POSTGRES else ["sqlite"]

_SQLITE_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid"
_POSTGRES_TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"


async def all_rows(database):
    """Every table that the schema has, with its rows as dicts, in a fixed order."""
    tables = await database.read_column(_SQLITE_TABLES if isinstance(database, SQLite) else _POSTGRES_TABLES)
    return {table: sorted(await database.read_dicts(f"SELECT * FROM {table}"), key=repr) for table in tables}


def file_rows(path):
    """Likewise for an SQLite file of any schema, which is left as it is. Parent tables come first."""
    uri = f"{path.as_uri()}?immutable=1"
    with closing(sqlite3.connect(uri, uri=True, detect_types=sqlite3.PARSE_DECLTYPES)) as connection:
        connection.row_factory = sqlite3.Row
        tables = [name for (name,) in connection.execute(_SQLITE_TABLES)]
        return {
            table: sorted(map(dict, connection.execute(f"SELECT * FROM {table}")), key=repr)
            for table in tables
        }


@asynccontextmanager
async def open_saved(path, driver, folder):
    """A copy of a saved database. PostgreSQL gets the rows in their own schema, so it too must migrate."""
    if driver == "sqlite":
        async with open_sqlite(Path(shutil.copy(path, folder / "opened.db"))) as database:
            yield database
        return
    tables = file_rows(path)
    version = len(tables.pop(migrate.VERSION_TABLE))
    async with scratch_database(POSTGRES) as url:
        async with connect(url) as connection:
            for script in migrate.scripts_after(0)[:version]:
                await connection.execute(script.replace(" WITHOUT ROWID", ""))
            for table, rows in tables.items():
                if rows:
                    records = [tuple(row.values()) for row in rows]
                    await connection.copy_records_to_table(table, records=records, columns=list(rows[0]))
        async with open_postgres(url) as database:
            yield database
