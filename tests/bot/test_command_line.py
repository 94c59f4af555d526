"""What holds for every command."""

import asyncio
from asyncio.subprocess import PIPE, STDOUT
from pathlib import Path

import pytest
from click.testing import CliRunner

from bench.wire.rest import TOKEN
from bench.wire.standin import GUILDLE
from bot.cli.app import app
from db.drivers.sqlite import open_sqlite

SECRETS = [
    "postgresql://me:hunter2@localhost/db",
    "POSTGRES:me:hunter2@localhost/db",
    "me:hunter2@localhost/db",
    "host=localhost password=hunter2",
    "GUILDLE_DATABASE=postgres://me:hunter2@localhost/db",
    "--postgresql://me:hunter2@localhost/db",
    "--pack=postgresql://me:hunter2@localhost/db",
    TOKEN.replace("standin", "hunter2"),
]
PLACES = [
    "_",
    "-- _",
    "demo --port _",
    "play --pack _",
    "copy _ more",
    "copy more _",
    "copy _ _",
    "_ copy",
    *(f"{command} _" for command in app.commands),
    *(f"{command} file _" for command in app.commands),
]


@pytest.mark.parametrize("secret", SECRETS)
def test_no_message_repeats_a_secret(secret):
    for place in PLACES:
        result = CliRunner().invoke(app, [secret if word == "_" else word for word in place.split()])
        assert result.exit_code in (2, 78), place
        assert "hunter2" not in result.output, place
    assert list(Path().iterdir()) == []


def test_a_url_in_place_of_a_command_is_told_where_it_goes():
    assert CliRunner().invoke(app, [SECRETS[0]]).stderr.splitlines()[-1] == (
        "Error: An argument looks like a URL or a secret, and only `guildle copy URL` takes one, by itself. "
        "To run the bot, put GUILDLE_DATABASE and DISCORD_TOKEN in .env."
    )


@pytest.mark.parametrize("name", [r"C:\Users\me@work\words.csv", "words-10:30.csv", "postgres.csv"])
def test_a_files_name_is_no_secret(name):
    Path(name).write_text("abide")
    assert CliRunner().invoke(app, ["words", name]).output == "ABIDE\n"


@pytest.mark.slow
async def test_a_pipe_in_cp1252_carries_every_command(standin, tmp_path):
    folder = tmp_path / "词"
    async with open_sqlite(folder / "bot.db"):
        (folder / "words.csv").write_text("word,definition\nabide,to stay 住\n住住住住住,", "utf-8")
    escaped = str(folder).replace("词", r"\u8bcd")
    for arguments, typed, shown in [
        (["play", "--no-hard"], b"\x81\nabide\n", r"abide: to stay \u4f4f"),
        (["words", folder / "words.csv"], b"", "ABIDE"),
        (["backup", folder / "copy.db"], b"", f"Backed up to {escaped}/copy.db."),
        (["restore", folder / "copy.db"], b"", f"Restored {escaped}/bot.db."),
        (["doctor"], b"", f"Database: {escaped}/bot.db is sound"),
    ]:
        variables = {"GUILDLE_DATABASE": f"{folder}/bot.db", "GUILDLE_WORDS": f"{folder}/words.csv"}
        environment = standin.environment(PYTHONIOENCODING="cp1252", **variables)
        process = await asyncio.create_subprocess_exec(
            *GUILDLE, *arguments, env=environment, stdin=PIPE, stdout=PIPE, stderr=STDOUT
        )
        output = (await process.communicate(typed))[0].decode("cp1252")
        assert process.returncode == 0, output
        assert shown in output
