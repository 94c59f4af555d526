"""Opens the database that the settings name."""

from contextlib import AbstractAsyncContextManager
from importlib.util import find_spec
from pathlib import Path

from bot.settings import BadSetting, Settings
from db.database import Database
from db.drivers.sqlite import open_sqlite


def require_postgres_extra() -> None:
    if not find_spec("asyncpg"):
        raise BadSetting('PostgreSQL is an extra: run `pip install ".[postgres]"` in Guildle\'s folder.')


def open_database(settings: Settings) -> AbstractAsyncContextManager[Database]:
    if isinstance(settings.database, Path):
        return open_sqlite(settings.database, settings.shards)
    require_postgres_extra()
    from db.drivers.postgres import open_postgres

    return open_postgres(settings.database, settings.shards)
