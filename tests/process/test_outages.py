"""Whenever PostgreSQL goes away, the driver takes it for an outage and the other tests allow its error."""

import asyncio
import re
import traceback
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import asyncpg
import pytest

from db.database import Statement
from db.drivers.postgres import open_postgres
from db.drivers.postgres_setup import OUTAGES, connect_unchecked
from tests.process.outages import LOST_SERVER

WRITE = Statement("DELETE FROM heartbeats", {})
END_SESSION = "SELECT pg_terminate_backend($1)"


def is_allowed(error):
    return bool(re.search(LOST_SERVER, traceback.format_exception_only(error)[0].splitlines()[0]))


@pytest.mark.parametrize(
    "error",
    [
        ConnectionError("unexpected connection_lost() call"),
        ConnectionRefusedError(111, "Connection refused"),
        ConnectionResetError(104, "Connection reset by peer"),
        BrokenPipeError(32, "Broken pipe"),
        TimeoutError(),
        asyncpg.AdminShutdownError("terminating connection due to administrator command"),
        asyncpg.CrashShutdownError("terminating connection because of crash of another server process"),
        asyncpg.CannotConnectNowError("the database system is starting up"),
        asyncpg.ConnectionDoesNotExistError("connection was closed in the middle of operation"),
        asyncpg.InterfaceError("cannot call Transaction.__aexit__(): the underlying connection is closed"),
        asyncpg.InterfaceError(
            "cannot call Connection.fetch(): connection has been released back to the pool"
        ),
    ],
    ids=lambda error: type(error).__name__,
)
def test_the_errors_of_a_lost_server_are_outages(error):
    assert isinstance(error, OUTAGES)
    assert is_allowed(error)


@pytest.mark.parametrize(
    "error",
    [
        KeyError("ConnectionError"),
        FileNotFoundError(2, "No such file or directory"),
        asyncpg.UndefinedTableError('relation "game" does not exist'),
        asyncpg.InterfaceError("the server expects 2 arguments for this query, 1 was passed"),
        asyncpg.InternalClientError("no decoder for OID 1"),
    ],
    ids=lambda error: type(error).__name__,
)
def test_a_bug_is_not_allowed_as_a_lost_server(error):
    assert not is_allowed(error)


@asynccontextmanager
async def slow_to_hang_up(url):
    """A relay that passes on the server's goodbye but not its hanging up. Gives its URL, and that event."""
    server, hung_up = urlsplit(url), asyncio.Event()

    async def copy(reader, writer):
        while data := await reader.read(1 << 16):
            writer.write(data)

    async def relay(from_client, to_client):
        from_server, to_server = await asyncio.open_connection(server.hostname, server.port)
        answering = asyncio.create_task(copy(from_server, to_client))
        answering.add_done_callback(lambda task: task.cancelled() or hung_up.set())
        try:
            await copy(from_client, to_server)
        finally:
            answering.cancel()
            to_server.close()
            to_client.close()

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as listener:
        port = listener.sockets[0].getsockname()[1]
        yield url.replace(f"@{server.hostname}:{server.port}/", f"@127.0.0.1:{port}/"), hung_up


async def test_a_write_between_the_servers_goodbye_and_its_hanging_up_meets_an_outage(
    postgres_url, monkeypatch
):
    # With more, the write may be given another connection than the one that is ended.
    monkeypatch.setattr("db.drivers.postgres._POOL_SIZE", 1)
    async with slow_to_hang_up(postgres_url) as (url, hung_up), open_postgres(url) as database:
        for _ in range(5):  # more than the pool has connections, so none may be lost for good
            session = await database.read_value("SELECT pg_backend_pid()")
            hung_up.clear()
            async with connect_unchecked(postgres_url) as admin:
                await admin.execute(END_SESSION, session)
            await asyncio.wait_for(hung_up.wait(), 30)
            await asyncio.sleep(0.01)  # a turn of the loop, in which the driver reads the goodbye
            with pytest.raises(asyncpg.InternalClientError) as raised:
                await database.write(WRITE)
            assert database.failing
            assert is_allowed(raised.value)
        await database.write(WRITE)
        assert not database.failing
