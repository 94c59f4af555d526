import asyncio
import gc
import logging
import os
import shutil
from contextlib import AsyncExitStack

import pytest
import simcord
from hypothesis import settings
from simcord.http import router

from bench.postgres import scratch_database
from bench.wire.payloads import undrawn_texts
from bench.wire.standin import Standin
from bot.client import Guildle
from bot.delivery import commands
from bot.words import WordBank
from db.drivers.postgres import open_postgres
from db.drivers.sqlite import open_sqlite
from engine.packs import Pack
from tests import openapi
from tests.world import WordPicker, World, refuse_tiles, send_locales

POSTGRES = os.environ.get("TEST_POSTGRES")
SLOW_FOLDERS = ("process", "promises")

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=200)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # each test builds a bot, and by default collecting takes a third of the time


def pytest_itemcollected(item):
    if item.path.parent.name in SLOW_FOLDERS:
        item.add_marker("slow")


@pytest.fixture(autouse=True)
def own_settings(monkeypatch, tmp_path):
    """No test sees the developer's token, .env or database."""
    for name in [name for name in os.environ if name.startswith(("GUILDLE_", "DISCORD_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def no_logged_errors(caplog):
    """The bot logs a bug and carries on, so a test that expects one clears the log."""
    yield
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture(autouse=True)
def request_faults(monkeypatch):
    """A request that breaks Discord's OpenAPI description fails the test, unless it clears this list."""
    faults = openapi.watch(monkeypatch) if openapi.FILE else []
    yield faults
    assert not faults, "\n".join(dict.fromkeys(faults))


@pytest.fixture(autouse=True)
def drawn_in_full(monkeypatch, request_faults):
    """A text with more elements than Discord's apps draw fails the test. simcord has no such limit."""
    dispatch = router.dispatch

    def checked_dispatch(backend, method, path, **request):
        if isinstance(body := request.get("json"), dict):
            request_faults.extend(undrawn_texts(body))
        return dispatch(backend, method, path, **request)

    monkeypatch.setattr(router, "dispatch", checked_dispatch)


@pytest.fixture(autouse=True)
def brisk_settling(monkeypatch):
    """simcord naps for 50 ms at a time until the bot is quiet, and its actions have no option for that."""
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.001)
    # A restart has five seconds, which drawing the tiles on a busy machine can overrun.
    patient = staticmethod(lambda seconds, name: 30 if name == "timeout" else seconds)
    monkeypatch.setattr(simcord.Env, "_validate_timeout", patient)


@pytest.fixture(scope="session")
def shipped():
    return WordBank.load()


@pytest.fixture
def words(shipped):
    """The real dictionary, with packs whose answers a test can know."""
    packs = {
        "classic": Pack("classic", {"ABIDE": "to put up with"}),
        "campus": Pack("campus", {"SNELL": "a library"}),
        "full": Pack("full", shipped.packs["classic"].definitions),
    }
    return WordBank(shipped.rules, packs, "classic", shipped.definitions, [], WordPicker())


@pytest.fixture
async def postgres_url():
    """An empty database on the server that TEST_POSTGRES names."""
    if not POSTGRES:
        pytest.skip("TEST_POSTGRES names no server")
    async with scratch_database(POSTGRES) as url:
        yield url


@pytest.fixture(scope="session")
def empty_sqlite_file(tmp_path_factory):
    """Each test gets a copy, since migrating takes as long as most tests."""
    path = tmp_path_factory.mktemp("empty") / "test.db"

    async def migrate():
        async with open_sqlite(path):
            pass

    asyncio.run(migrate())
    return path


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES else ["sqlite"])
async def database(request, tmp_path, empty_sqlite_file):
    async with AsyncExitStack() as stack:
        if request.param == "sqlite":
            path = shutil.copy(empty_sqlite_file, tmp_path / "test.db")
            yield await stack.enter_async_context(open_sqlite(path))
        else:
            url = await stack.enter_async_context(scratch_database(POSTGRES))
            yield await stack.enter_async_context(open_postgres(url))


@pytest.fixture
def with_tiles():
    """Discord refuses the tiles, unless a module overrides this."""
    return False


@pytest.fixture
async def world(database, words, with_tiles, monkeypatch, request):
    if not request.node.get_closest_marker("slow"):  # translating the commands takes as long as most tests
        monkeypatch.setattr(commands, "register", lambda tree, catalogues: tree.sync())
    env = simcord.Env(Guildle(database, words), settle_timeout=30)
    send_locales(monkeypatch, env.backend)
    if not with_tiles:
        refuse_tiles(env)
    await env.start()
    world = World(env, database, words)
    await env.settle()
    yield world
    await env.shutdown()


@pytest.fixture
async def standin():
    """It fails the test if a bot logs an error, unless the test calls `expect_error`."""
    async with Standin() as discord:
        yield discord
    assert not [fault for fault in discord.violations if "markdown elements" in fault]
