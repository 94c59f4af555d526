"""Tracked results of the third format open whole, and keep their scores under today's rules."""

import shutil
import sqlite3
from contextlib import closing

import discord
import pytest

from db.tracking import marks, tracked
from engine.scope import Scope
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
