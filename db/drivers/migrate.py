"""The numbered files in db/migrations/, which every database is brought through in order."""

from pathlib import Path

from db.database import UnusableDatabase

MIGRATIONS = sorted(Path(__file__).parent.with_name("migrations").glob("*.sql"))
VERSION_TABLE = "guildle_schema"
VERSION_QUERY = f"SELECT MAX(version) FROM {VERSION_TABLE}"


def scripts_after(version: int) -> list[str]:
    """Returns a script for each missing version, to run in a transaction."""
    return [
        f"""
        CREATE TABLE IF NOT EXISTS {VERSION_TABLE} (version INTEGER PRIMARY KEY);
        {migration.read_text("utf-8")}
        INSERT INTO {VERSION_TABLE} VALUES ({number});
        """
        for number, migration in enumerate(MIGRATIONS[version:], version + 1)
    ]


def known_version(version: int, name: object) -> int:
    if version > len(MIGRATIONS):
        raise UnusableDatabase(f"{name} was written by a newer Guildle: upgrade this one.")
    return version
