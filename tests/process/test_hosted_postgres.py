"""PostgreSQL as hosts hand it out: behind a pooler, and with TLS."""

import asyncio
import os
import signal
import subprocess
from contextlib import AsyncExitStack

import pytest

from bench.postgres import PASSWORD, Server
from bench.wire.standin import GUILDLE
from db.database import UnusableDatabase
from db.drivers import postgres_setup
from db.drivers.postgres import open_postgres
from db.drivers.postgres_setup import connect_unchecked
from db.drivers.sqlite import open_sqlite
from tests.conftest import POSTGRES
from tests.process.pooler import pooler

POOLED = (
    "The PostgreSQL URL leads to a pooler in transaction mode, where Guildle cannot hold its locks: "
    "use your host's direct URL, or a pooler in session mode."
)
NO_TLS = "TLS to PostgreSQL failed: check the URL's sslmode and sslrootcert."
NO_ROOTS = (
    "The URL's sslmode needs a CA certificate: add sslrootcert=FILE, "
    "or sslrootcert=system for a public authority."
)
IS_ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
# Root reads any folder, unless it gives that up.
AS_A_USER = ("setpriv", "--bounding-set=-dac_override,-dac_read_search") if os.geteuid() == 0 else ()


async def refusal(url):
    with pytest.raises(UnusableDatabase) as refused:
        async with open_postgres(url):
            pass
    return str(refused.value)


async def fill_pool(url, idle):
    async with AsyncExitStack() as stack:
        for _ in range(idle):
            connection = await stack.enter_async_context(connect_unchecked(url))
            await stack.enter_async_context(connection.transaction())


@pytest.mark.parametrize(
    ("mode", "size", "idle", "in_rotation"),
    [
        ("transaction", 1, 1, 0),
        ("transaction", 20, 0, 0),
        ("transaction", 20, 1, 0),
        ("transaction", 20, 3, 0),
        ("transaction", 20, 2, 1),
        ("transaction", 20, 4, 1),
        ("statement", 20, 0, 0),
    ],
)
async def test_a_pooler_that_shares_sessions_is_refused_and_left_clean(
    postgres_url, mode, size, idle, in_rotation
):
    settings = {"pool_mode": mode, "default_pool_size": size, "server_round_robin": in_rotation}
    async with pooler(postgres_url, **settings) as url:
        await fill_pool(url, idle)
        assert await refusal(url) == POOLED
        async with connect_unchecked(url) as connection:
            left = """
                SELECT (SELECT COUNT(*) FROM pg_locks JOIN pg_database ON database = oid
                        WHERE locktype = 'advisory' AND datname = current_database()),
                       (SELECT COUNT(*) FROM pg_prepared_statements),
                       (SELECT COUNT(*) FROM pg_tables WHERE schemaname = 'public')
            """
            assert tuple(await connection.fetchrow(left)) == (0, 0, 0)


async def test_the_start_doctor_and_copy_all_give_the_cause(standin, guildle, postgres_url):
    async with open_sqlite(standin.database):
        pass
    async with pooler(postgres_url, pool_mode="transaction") as url:
        assert await guildle(GUILDLE_DATABASE=url) == (78, f"{POOLED}\n")
        assert await guildle("copy", url) == (78, f"{POOLED}\n")
        code, output = await guildle("doctor", GUILDLE_DATABASE=url)
    assert code == 78
    assert f"FAULT   Database: {POOLED}" in output.splitlines()


async def test_session_mode_carries_a_game_through_a_copy_and_a_crash(standin, alice, guildle, postgres_url):
    bot = await standin.launch()
    await alice.slash("wordle")
    await standin.stop(bot)
    async with pooler(postgres_url, pool_mode="session", default_pool_size=5) as url:
        assert (await guildle("copy", url))[0] == 0
        for turn, word in enumerate(("birds", "lamps"), 1):
            bot = await standin.launch(GUILDLE_DATABASE=url)
            assert len((await alice.say(word)).rows) == turn
            await standin.stop(bot, signal.SIGKILL)


async def test_a_poolers_own_refusals_are_told_apart(postgres_url, monkeypatch):
    async with pooler(postgres_url, pool_mode="session", default_pool_size=1) as url:
        assert await refusal(url.replace(PASSWORD, "wrong")) == (
            "PostgreSQL refused the URL's user or password: check them."
        )
        assert await refusal(f"{url}?pgbouncer=true") == (
            "PostgreSQL's pooler refused the URL (unsupported startup parameter: pgbouncer): check it."
        )
        monkeypatch.setattr(postgres_setup, "CONNECT_SECONDS", 3)  # the refusal takes twice that
        assert await refusal(url) == (
            "PostgreSQL took two connections but does not answer both: "
            "if it is behind a pooler, give Guildle a pool of five or more."
        )


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    """The server's, for localhost, and a stranger's."""
    folder = tmp_path_factory.mktemp("certificates")
    for name in ("server", "stranger"):
        make = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost"
        make += f" -addext subjectAltName=DNS:localhost -keyout {name}.key -out {name}.crt"
        subprocess.run(make.split(), cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture(scope="module")
def tls_url(certificates):
    if not POSTGRES:
        pytest.skip("TEST_POSTGRES is not set")
    with Server() as server:
        server.use_tls(certificates / "server.crt", certificates / "server.key")
        yield server.url.replace("127.0.0.1", "localhost")


def untrusted(why):
    return (
        f"PostgreSQL's certificate is not trusted ({why}): check the URL's host, and add sslrootcert=FILE "
        "with your host's CA certificate. Guildle verifies it for channel_binding=require too."
    )


@pytest.mark.parametrize(
    ("options", "public_authority", "refused"),
    [
        ("sslmode=require&channel_binding=require", "server", None),
        ("sslmode=require&channel_binding=require", "stranger", untrusted("self-signed certificate")),
        ("sslmode=disable&channel_binding=require", "stranger", untrusted("self-signed certificate")),
        ("channel_binding=require&sslrootcert=server.crt", "stranger", None),
        ("channel_binding=require&sslrootcert=stranger.crt", "server", untrusted("self-signed certificate")),
        ("sslmode=require&channel_binding=prefer", "stranger", None),
        ("sslrootcert=system", "server", None),
        ("sslrootcert=system", "stranger", untrusted("self-signed certificate")),
        ("sslmode=verify-full", "server", NO_ROOTS),
        (
            "channel_binding=required",
            "server",
            "The URL's channel_binding is not valid: write require, prefer or disable.",
        ),
    ],
)
async def test_a_url_gets_the_safety_that_it_asks_for(
    tls_url, certificates, monkeypatch, options, public_authority, refused
):
    monkeypatch.chdir(certificates)
    monkeypatch.setenv("HOME", str(certificates))
    monkeypatch.setenv("SSL_CERT_FILE", f"{public_authority}.crt")
    if refused:
        assert await refusal(f"{tls_url}?{options}") == refused
    else:
        async with open_postgres(f"{tls_url}?{options}") as database:
            assert await database.read_value(IS_ENCRYPTED) is True


async def test_channel_binding_takes_neither_another_name_nor_plain_text(tls_url, postgres_url, certificates):
    options = f"?channel_binding=require&sslrootcert={certificates / 'server.crt'}"
    by_address = tls_url.replace("localhost", "127.0.0.1")
    assert await refusal(by_address + options) == untrusted("IP address mismatch")
    assert await refusal(postgres_url + options) == NO_TLS


@pytest.mark.parametrize(
    ("mode", "finding"),
    [("require", "ok      Database: PostgreSQL "), ("verify-full", f"FAULT   Database: {NO_ROOTS}")],
)
async def test_an_unreadable_home_stops_only_a_url_that_needs_it(standin, tls_url, tmp_path, mode, finding):
    (tmp_path / "home").mkdir(0)
    variables = {"HOME": str(tmp_path / "home"), "PGPASSWORD": PASSWORD}
    url = f"{tls_url}?sslmode={mode}".replace(f":{PASSWORD}", "")
    doctor = await standin.spawn((*AS_A_USER, *GUILDLE, "doctor"), GUILDLE_DATABASE=url, **variables)
    await asyncio.wait_for(doctor.wait(), 30)
    [line] = [line for line in standin.log.read_text().splitlines() if "Database:" in line]
    assert line.startswith(finding)
