"""A restore, a backup and a first start, each really killed at every step."""

import asyncio
import os
import shutil
import signal
import sqlite3
import sys
from asyncio.subprocess import PIPE
from contextlib import closing
from datetime import date
from itertools import count
from pathlib import Path

import pytest

from db.database import Statement, UnusableDatabase
from db.drivers import backups, restoring
from db.drivers.sqlite import open_sqlite
from db.tracking import exclusions

ROOT = Path(__file__).parents[2]


@pytest.fixture
def folder(tmp_path):
    """What each run starts from."""
    (tmp_path / "before").mkdir()
    return tmp_path / "before"


@pytest.fixture
async def killed_at_each_step(folder, tmp_path):
    runner = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tests.db.killed", cwd=ROOT, stdin=PIPE, stdout=PIPE
    )

    async def runs(act, *files):
        """The database that each run leaves, in a copy of the folder. The last is not killed."""
        for step in count(1):
            copy = shutil.copytree(folder, tmp_path / str(step))
            words = [step, act, *(copy / name for name in ("bot.db", *files))]
            runner.stdin.write("\t".join(map(str, words)).encode() + b"\n")
            code = int(await runner.stdout.readline())
            assert code in (0, -signal.SIGKILL)
            yield copy / "bot.db"
            if not code:
                return

    yield runs
    runner.stdin.close()
    await runner.wait()


@pytest.fixture
async def crashed(folder, tmp_path):
    """A database whose latest write is only in its log, and a backup from before that."""
    async with open_sqlite(tmp_path / "bot.db") as database:
        await database.write(Statement("CREATE TABLE notes AS SELECT 'backed up' AS text", {}))
        await backups.take(tmp_path / "bot.db", folder / "backup.db")
        await database.write(Statement("UPDATE notes SET text = 'latest'", {}), exclusions.opt_out(7, now=1))
        for name in ("bot.db", "bot.db-wal"):
            shutil.copy(tmp_path / name, folder)
    return folder / "bot.db"


async def note_after_start(path):
    try:
        async with open_sqlite(path) as database:
            return await database.read_value("SELECT text FROM notes")
    except UnusableDatabase:
        return "refused"


def litter(path):
    return [file.name for file in path.parent.rglob("*") if "partial" in file.name or "incoming" in file.name]


@pytest.mark.slow
async def test_a_restore_leaves_the_old_games_or_the_backup(crashed, killed_at_each_step):
    notes = []
    async for path in killed_at_each_step("restore", "backup.db"):
        notes.append(await note_after_start(path))
        assert litter(path) == []
        async with open_sqlite(path) as database:
            assert (await exclusions.load(database, 7)).opted_out
        if notes[-1] == "backed up":
            [kept] = path.parent.glob("bot.db.replaced-*[0-9]")
            assert await note_after_start(kept) == "latest"
    assert notes == ["latest"] * notes.index("backed up") + ["backed up"] * notes.count("backed up")
    assert notes.count("latest") > 10


@pytest.mark.slow
async def test_a_restore_over_a_damaged_file_ends_when_it_is_run_again(crashed, killed_at_each_step):
    crashed.write_bytes(b"junk" * 1000)
    Path(f"{crashed}-wal").write_bytes(b"more junk")  # noqa: ASYNC240
    async for path in killed_at_each_step("restore", "backup.db"):
        assert await note_after_start(path) in ("refused", "backed up")
        await restoring.restore(path, path.with_name("backup.db"))
        assert await note_after_start(path) == "backed up"
        assert min(path.parent.glob("bot.db.replaced-*[0-9]")).read_bytes() == b"junk" * 1000


@pytest.mark.parametrize("act", [("daily",), ("backup", "copy.db")])
@pytest.mark.slow
async def test_what_a_killed_backup_leaves_is_cleared(crashed, killed_at_each_step, act):
    left = set()
    async for path in killed_at_each_step(*act):
        left.update(litter(path))
        assert await note_after_start(path) == "latest"
        if act[0] == "backup":  # the next has another name, and comes hours later
            for draft in path.parent.glob("copy.db.*"):
                os.utime(draft, (0, 0))
            await backups.take(path, path.with_name("next.db"))
        assert litter(path) == []
        for backup in path.parent.rglob("*.db"):
            with closing(sqlite3.connect(backup)) as connection:
                assert connection.execute("SELECT COUNT(*) FROM notes").fetchall() == [(1,)]
    assert left


@pytest.mark.slow
async def test_a_backup_spares_one_that_is_under_way(crashed):
    draft = crashed.with_name("other.db.guildle.partial")
    draft.touch()
    await backups.take(crashed, crashed.with_name("next.db"))
    assert litter(crashed) == [draft.name]


@pytest.mark.slow
async def test_a_first_start_that_was_killed_starts(killed_at_each_step):
    players = []
    async for path in killed_at_each_step("start"):
        async with open_sqlite(path) as database:
            players.append(await database.read_value("SELECT COUNT(*) FROM players"))
    assert set(players) == {0}
    assert len(players) > 10


@pytest.mark.slow
async def test_a_start_that_was_killed_inside_sqlites_switch_to_wal_starts(folder, tmp_path):
    with closing(sqlite3.connect(tmp_path / "bot.db", isolation_level=None)) as connection:
        # With no cache, the file is written before the commit, and only the journal can undo that.
        connection.executescript("PRAGMA cache_size = 0; BEGIN; CREATE TABLE t AS SELECT zeroblob(1e5) AS b")
        for name in ("bot.db", "bot.db-journal"):
            shutil.copy(tmp_path / name, folder)
    async with open_sqlite(folder / "bot.db") as database:
        assert await database.read_value("SELECT COUNT(*) FROM players") == 0


@pytest.mark.parametrize(
    "found", ["bot.db-wal", "bot.db.backups", "bot.db.incoming", "bot.db.replaced-20270101-000000-000000"]
)
@pytest.mark.parametrize("state", ["missing", "damaged (it is empty)"])
@pytest.mark.slow
async def test_it_will_not_start_afresh_beside_a_used_databases_files(crashed, tmp_path, found, state):
    path = tmp_path / "[odd] folder" / "bot.db"
    path.parent.mkdir()
    if found == "bot.db.backups":
        await backups.daily(crashed, date(2027, 1, 1), keep=1)
        crashed.with_name(found).rename(path.with_name(found))
    else:
        shutil.copy(crashed.with_name("backup.db"), path.with_name(found))
    if state != "missing":
        path.touch()
    for _ in range(2):
        with pytest.raises(UnusableDatabase) as refusal:
            async with open_sqlite(path):
                pass
        assert str(refusal.value) == (
            f"{path} is {state}, and a used database's files are beside it ({found}): "
            "put a backup in its place with `guildle restore FILE`, or move those files away to start afresh."
        )

    afresh = shutil.copytree(path.parent, tmp_path / "afresh")
    (afresh / found).rename(tmp_path / "away")
    async with open_sqlite(afresh / "bot.db") as database:
        assert await database.read_value("SELECT COUNT(*) FROM players") == 0
    await restoring.restore(path, crashed.with_name("backup.db"))
    assert await note_after_start(path) == "backed up"


@pytest.mark.slow
async def test_an_empty_folder_for_backups_is_no_sign_of_use(folder):
    (folder / "bot.db.backups").mkdir()
    async with open_sqlite(folder / "bot.db") as database:
        assert await database.read_value("SELECT COUNT(*) FROM players") == 0
