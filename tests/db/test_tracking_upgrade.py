"""Tracked results of the third format open whole, and keep their scores under today's rules."""

import shutil
import sqlite3
from contextlib import closing

import discord
import pytest

from db.tracking import exclusions, marks, tracked
from engine.scope import Scope
from engine.tracking.numbers import newest_puzzle
from tests.db.stored import DRIVERS, SCHEMAS, all_rows, file_rows, open_saved


@pytest.mark.parametrize("driver", DRIVERS)
async def test_reports_and_scores_stay_and_each_tracked_channel_gets_a_mark(driver, tmp_path):
    saved = shutil.copy(SCHEMAS / "v3.sqlite", tmp_path / "saved.db")
    with closing(sqlite3.connect(saved)) as connection, connection:
        ((server_id, seen_at),) = connection.execute("SELECT scope, seen_at FROM tracked_watches")
        connection.execute(
            "UPDATE servers SET tracked_channels = '[7, 1456074443980800020]' WHERE id = ?", [server_id]
        )
        # The activity's X/6 came after a pasted 3/6, and so did not count at the time.
        connection.execute(
            "INSERT INTO tracked_reports "
            "SELECT scope, puzzle, posted + 1, user_id, '', 'recap', 7, 0, '', 1, 0, NULL "
            "FROM tracked_reports WHERE source = 'paste'"
        )
    before = file_rows(saved)
    (paste,) = [row for row in before["tracked_reports"] if row["source"] == "paste"]
    async with open_saved(saved, driver, tmp_path) as database:
        assert (await all_rows(database))["tracked_reports"] == before["tracked_reports"]
        result = await tracked.ranked_result(
            database, Scope.of_server(server_id), paste["user_id"], paste["puzzle"]
        )
        assert result.outcome.score == 3
        stored = sorted(await marks.of_this_process(database))
    assert [mark.channel_id for mark in stored] == [7, 1456074443980800020]
    assert {discord.utils.snowflake_time(mark.read_to).timestamp() for mark in stored} == {seen_at}


@pytest.mark.parametrize("driver", DRIVERS)
async def test_results_that_an_opt_out_deleted_stay_out_after_opting_in(driver, tmp_path):
    saved, user_id = shutil.copy(SCHEMAS / "v3.sqlite", tmp_path / "saved.db"), 7
    with closing(sqlite3.connect(saved)) as connection, connection:
        connection.execute("INSERT INTO tracked_bars VALUES (?, 0, TRUE, 0)", [user_id])
        ((last_run,),) = connection.execute("SELECT beat_at FROM heartbeats WHERE shard = 0")
    async with open_saved(saved, driver, tmp_path) as database:
        await database.write(exclusions.opt_in(user_id))
        exclusion = await exclusions.load(database, user_id)
    last_puzzle = newest_puzzle(last_run)
    assert (exclusion.covers(last_puzzle), exclusion.covers(last_puzzle + 1)) == (True, False)
