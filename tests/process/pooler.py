"""PgBouncer, in front of one test database."""

import asyncio
import os
import shutil
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from bench.postgres import free_port

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


@asynccontextmanager
async def pooler(url, **settings):
    """Gives the URL that leads through it."""
    if not PGBOUNCER:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PgBouncer is not installed")
    server, port = urlsplit(url), free_port()
    settings |= {"listen_addr": "127.0.0.1", "listen_port": port, "unix_socket_dir": ""}
    settings |= {"auth_type": "scram-sha-256", "auth_file": "users.txt"}
    lines = ["[databases]", f"{server.path[1:]} = host={server.hostname} port={server.port}", "[pgbouncer]"]
    lines += [f"{name} = {value}" for name, value in settings.items()]
    with tempfile.TemporaryDirectory() as name:
        folder, user = Path(name), "postgres" if os.geteuid() == 0 else None  # it will not run as root
        (folder / "pooler.ini").write_text("\n".join(lines))
        (folder / "users.txt").write_text(f'"{server.username}" "{server.password}"\n')
        if user:
            shutil.chown(folder, user)
        process = await asyncio.create_subprocess_exec(
            PGBOUNCER, "pooler.ini", cwd=folder, user=user, stderr=asyncio.subprocess.PIPE
        )
        try:
            await process.stderr.readuntil(b"process up")
            yield url.replace(f"@{server.hostname}:{server.port}/", f"@127.0.0.1:{port}/")
        finally:
            process.kill()
            await process.communicate()
