"""Reaches a PostgreSQL server, and brings its schema up to date."""

import asyncio
import os
import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import asyncpg

from db.database import UnavailableDatabase, UnusableDatabase
from db.drivers import migrate
from db.drivers.postgres_url import for_asyncpg

CONNECT_SECONDS = 5
_MIGRATION_LOCK = 1_736_000_001  # any number that other programs are unlikely to lock
_POOLER_PROBES = 5
_NO_TLS = "TLS to PostgreSQL failed: check the URL's sslmode and sslrootcert."
_BAD_LOGIN = "PostgreSQL refused the URL's user or password: check them."
OUTAGES = (
    OSError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,  # as for a query between the server's goodbye and its hanging up
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turns a failure into one sentence, which never quotes any part of the URL."""
    try:
        yield
    except ssl.SSLCertVerificationError as error:  # which is also a ValueError
        raise UnusableDatabase(
            f"PostgreSQL's certificate is not trusted ({error.verify_message.partition(',')[0]}): "
            "check the URL's host, and add sslrootcert=FILE with your host's CA certificate. "
            "Guildle verifies it for channel_binding=require too."
        ) from None
    except PermissionError:
        raise UnusableDatabase(
            "This user may not read a file that the connection to PostgreSQL needs: "
            "check those that the URL names, and ~/.postgresql."
        ) from None
    except (asyncpg.ClientConfigurationError, ValueError) as error:
        if str(error).startswith("root certificate file"):
            raise UnusableDatabase(
                "The URL's sslmode needs a CA certificate: add sslrootcert=FILE, "
                "or sslrootcert=system for a public authority."
            ) from None
        raise UnusableDatabase(
            "The PostgreSQL URL is malformed: write postgresql://user:password@host/name, "
            "with the password's symbols percent-encoded."
        ) from None
    except (ssl.SSLError, FileNotFoundError):
        raise UnusableDatabase(_NO_TLS) from None
    except asyncpg.ProtocolViolationError as error:  # PgBouncer's code for whatever it refuses
        raise _refused_by_pooler(error.args[0]) from None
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
        raise UnusableDatabase(_BAD_LOGIN) from None
    except asyncpg.PostgresError as error:
        raise UnusableDatabase(
            f"PostgreSQL refused ({error.args[0]}): give Guildle a database of its own."
        ) from None


def _refused_by_pooler(cause: str) -> UnusableDatabase:
    if "authentication failed" in cause:
        return UnusableDatabase(_BAD_LOGIN)
    if cause.startswith(("unsupported startup parameter", "no such database")):
        return UnusableDatabase(f"PostgreSQL's pooler refused the URL ({cause}): check it.")
    if "SSL" in cause:
        return UnusableDatabase(_NO_TLS)
    return UnavailableDatabase(f"Cannot reach PostgreSQL ({cause}): check that it runs, and its URL.")


@asynccontextmanager
async def connect(url: str) -> AsyncIterator[asyncpg.Connection]:
    """Opens a command's first connection, once it is known that connections keep their sessions."""
    async with _bare_connection(url) as connection:
        await _require_own_sessions(connection, url)
        await _keep_alive(connection)
        yield connection


@asynccontextmanager
async def connect_unchecked(url: str) -> AsyncIterator[asyncpg.Connection]:
    async with _bare_connection(url) as connection:
        await _keep_alive(connection)
        yield connection


@asynccontextmanager
async def _bare_connection(url: str) -> AsyncIterator[asyncpg.Connection]:
    """Opens a connection that keeps no prepared statement, which a pooler would pass to the next client."""
    connection = await asyncpg.connect(for_asyncpg(url), timeout=CONNECT_SECONDS, statement_cache_size=0)
    try:
        yield connection
    finally:
        connection.terminate()


async def _keep_alive(connection: asyncpg.Connection) -> None:
    """Has the server free this connection's locks within a minute if the machine vanishes."""
    await connection.execute("SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 4")


async def _require_own_sessions(first: asyncpg.Connection, url: str) -> None:
    """Refuses a pooler in transaction mode, where locks and LISTEN would land in other clients' sessions.

    Two connections ask in turn which server process they have. A pooler that lends the same idle one
    again gives both the same, and one that lends them in rotation gives each of them several.
    """
    async with _bare_connection(url) as second:
        try:
            async with asyncio.timeout(2 * CONNECT_SECONDS):
                turns = (first, first, second, second) * _POOLER_PROBES
                seen = {(turn is first, await turn.fetchval("SELECT pg_backend_pid()")) for turn in turns}
        except TimeoutError:
            raise UnavailableDatabase(
                "PostgreSQL took two connections but does not answer both: "
                "if it is behind a pooler, give Guildle a pool of five or more."
            ) from None
    if not len(seen) == len({process for _, process in seen}) == 2:
        raise UnusableDatabase(
            "The PostgreSQL URL leads to a pooler in transaction mode, where Guildle cannot hold its locks: "
            "use your host's direct URL, or a pooler in session mode."
        )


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
    """Migrates the schema. Of processes that start together, one does so while the others wait."""
    async with connection.transaction():
        await connection.execute("SELECT pg_advisory_xact_lock($1, 0)", _MIGRATION_LOCK)
        for script in migrate.scripts_after(await stored_version(connection)):
            await connection.execute(script.replace(" WITHOUT ROWID", ""))
