"""The commands that look after a bot: backup, restore, copy, doctor and health."""

import asyncio
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import click

from bot.cli.doctor import examine
from bot.cli.failures import fail
from bot.cli.live import run_live_test
from bot.settings import BadSetting, Settings, is_postgres_url
from bot.storage import require_postgres_extra
from db.drivers import backups, restoring

file_argument = click.argument("file", type=click.Path(readable=False, path_type=Path))


def _sqlite_path(otherwise: str) -> Path:
    database = Settings.load().database
    if not isinstance(database, Path):
        raise BadSetting(f"GUILDLE_DATABASE is PostgreSQL: {otherwise}.")
    return database


@click.command()
@file_argument
def backup(file: Path) -> None:
    """Copy the database to FILE. The bot may be running."""
    asyncio.run(backups.take(_sqlite_path("back it up with pg_dump, or your host's backups"), file))
    click.echo(f"Backed up to {file}.")


@click.command()
@file_argument
def restore(file: Path) -> None:
    """Check the backup FILE and put it in place, keeping what it replaces."""
    database = _sqlite_path("restore it with pg_restore, or your host's backups")
    kept, carried_over = asyncio.run(restoring.restore(database, file))
    click.echo(f"Restored {database}." + (f" What it replaced is kept as {kept}." if kept else ""))
    if carried_over is None:
        click.echo(
            "The database that it replaced could not tell who has erased their data or opted out since the "
            "backup, so their data is back. Ask your players to use /privacy again."
        )
    elif carried_over:
        click.echo(
            f"The later erasures and opt-outs of {carried_over} player(s) apply again at the next start."
        )


@contextmanager
def _progress_bar(steps: int) -> Iterator[Callable[[int], None]]:
    with click.progressbar(length=steps, label="Copying and verifying", file=sys.stderr) as bar:
        yield bar.update


@click.command()
@click.argument("url")
def copy(url: str) -> None:
    """Copy the SQLite database into the empty PostgreSQL database at URL."""
    database = _sqlite_path("set it to the SQLite file to copy from")
    if not is_postgres_url(url):
        raise BadSetting("The URL must start with postgresql://.")
    require_postgres_extra()
    from db.drivers.transfer import transfer

    rows = asyncio.run(transfer(database, url, _progress_bar))
    click.echo(f"Copied and verified {rows:,} rows. Now set GUILDLE_DATABASE to that URL.")


@click.command()
@click.option(
    "--live",
    "channel_id",
    type=click.IntRange(1),
    metavar="CHANNEL",
    help="Test on Discord itself, in the channel with this id. Stop the bot first.",
)
def doctor(channel_id: int | None) -> None:
    """Check the token, intent, database and words, and say how to mend each."""
    if channel_id:
        run_live_test(Settings.load(), channel_id)
    else:
        asyncio.run(examine(Settings.load()))


@click.command()
def health() -> None:
    """Ask a running bot whether it is well. Exits with 1 if not."""
    settings = Settings.load()
    if not settings.health_port:
        raise BadSetting("The health check is off: set GUILDLE_HEALTH_PORT and restart the bot.")
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.health_host, settings.health_host)
    try:
        connection = HTTPConnection(host, settings.health_port, timeout=5)
        connection.request("GET", "/health")
        response = connection.getresponse()
    except (OSError, HTTPException) as error:
        fail(f"The bot does not answer ({error}).", 1)
    click.echo(response.read().decode().strip())
    sys.exit(response.status != 200)


COMMANDS = (backup, restore, copy, doctor, health)
