"""Reaching a PostgreSQL server, and bringing its schema up to date."""

import os
import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import asyncpg

from db.database import UnavailableDatabase, UnusableDatabase
from db.drivers import migrate

CONNECT_SECONDS = 5
_MIGRATION_LOCK = 1_736_000_001  # any number that other programs are unlikely to lock
_NO_TLS = "TLS to PostgreSQL failed: check the URL's sslmode and sslrootcert."
OUTAGES = (
    asyncpg.exceptions.TargetServerAttributeNotMatched,
    OSError,
    asyncpg.InterfaceError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
)


@contextmanager
def plain_errors() -> Iterator[None]:
    """No sentence repeats the URL, nor an error that may quote part of it."""
    try:
        yield
    except (asyncpg.ClientConfigurationError, ValueError):
        raise UnusableDatabase(
            "The PostgreSQL URL is malformed: write postgresql://user:password@host/name, "
            "with the password's symbols percent-encoded."
        ) from None
    except (ssl.SSLError, FileNotFoundError):
        raise UnusableDatabase(_NO_TLS) from None
    except OUTAGES as error:
        if "SSL" in str(error):
            raise UnusableDatabase(_NO_TLS) from None
        cause = (
            os.strerror(error.errno)
            if isinstance(error, ConnectionError) and error.errno
            else type(error).__name__
        )
        raise UnavailableDatabase(
            f"Cannot reach PostgreSQL ({cause}): check that it runs, and its URL."
        ) from None
    except asyncpg.UndefinedObjectError as error:
        raise UnusableDatabase(
            f"The URL has an option that Guildle cannot use ({error}): remove it."
        ) from None
    except asyncpg.InvalidCatalogNameError:
        raise UnusableDatabase("PostgreSQL has no database with the URL's name: create it first.") from None
    except asyncpg.InvalidAuthorizationSpecificationError:
        raise UnusableDatabase("PostgreSQL refused the URL's user or password: check them.") from None
    except asyncpg.PostgresError as error:
        raise UnusableDatabase(
            f"PostgreSQL refused ({error.args[0]}): give Guildle a database of its own."
        ) from None


@asynccontextmanager
async def connect(url: str) -> AsyncIterator[asyncpg.Connection]:
    # With keep-alives, the server frees the locks of a machine that has vanished within a minute.
    connection = await asyncpg.connect(url, timeout=CONNECT_SECONDS)
    try:
        await connection.execute("SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 4")
        yield connection
    finally:
        connection.terminate()


async def stored_version(connection: asyncpg.Connection) -> int:
    tables = "SELECT COUNT(*) FROM pg_tables WHERE tablename = $1 AND schemaname = current_schema()"
    if not await connection.fetchval(tables, migrate.VERSION_TABLE):
        return 0
    return migrate.known_version(await connection.fetchval(migrate.VERSION_QUERY), "The PostgreSQL database")


async def check_rights(connection: asyncpg.Connection) -> None:
    able = """
        SELECT has_schema_privilege(current_schema(), 'CREATE')
           AND current_setting('transaction_read_only') = 'off'
    """
    if not await connection.fetchval(able):
        raise UnusableDatabase("The URL's user cannot make tables there: make it the database's owner.")


async def bring_up_to_date(connection: asyncpg.Connection) -> None:
    """Of processes that start together, one migrates while the others wait."""
    async with connection.transaction():
        await connection.execute("SELECT pg_advisory_xact_lock($1, 0)", _MIGRATION_LOCK)
        for script in migrate.scripts_after(await stored_version(connection)):
            await connection.execute(script.replace(" WITHOUT ROWID", ""))
