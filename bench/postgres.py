"""Throwaway PostgreSQL servers and databases, for benchmarks and tests."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Self

from db.drivers.postgres_setup import connect_unchecked

PASSWORD = "throwaway-secret"


def programs() -> Path | None:
    """The folder with the server's programs, which Debian keeps off the PATH."""
    found = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
    return Path(found).parent if found else None


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Server:
    """A server on loopback, in a temporary folder."""

    def __enter__(self) -> Self:
        self._folder = Path(tempfile.mkdtemp(prefix="postgres-"))
        self._user = "postgres" if os.geteuid() == 0 else None  # the server will not run as root
        self._port = free_port()
        self.url = f"postgresql://guildle:{PASSWORD}@127.0.0.1:{self._port}/postgres"
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-U", "guildle", "-A", "scram-sha-256", "--pwfile=password", "-E", "UTF8", "-N")
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self.pid:
            self.stop()
        shutil.rmtree(self._folder)

    @property
    def pid(self) -> int | None:
        record = self._folder / "data" / "postmaster.pid"
        return int(record.read_text().split()[0]) if record.exists() else None

    def use_tls(self, certificate: Path, key: Path) -> None:
        """Starts it again, with these."""
        self.stop()
        for source, name in ((certificate, "server.crt"), (key, "server.key")):
            copy = shutil.copy(source, self._folder / "data" / name)
            if self._user:
                shutil.chown(copy, self._user)
        (self._folder / "data" / "postgresql.auto.conf").write_text("ssl = on")
        self.start()

    def start(self) -> None:
        self._run("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {self._port} -k {self._folder}")

    def stop(self) -> None:
        """As in a crash: the next start has to recover from the log."""
        self._run("pg_ctl", "stop", "-m", "immediate")

    def _run(self, program: str, *arguments: str) -> None:
        folder = programs()
        assert folder, "PostgreSQL is not installed"
        command = [str(folder / program), "-D", "data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)


@asynccontextmanager
async def scratch_database(server_url: str) -> AsyncIterator[str]:
    name = f"guildle_{secrets.token_hex(6)}"
    async with connect_unchecked(server_url) as connection:
        await connection.execute(f"CREATE DATABASE {name}")
        try:
            yield f"{server_url.rpartition('/')[0]}/{name}"
        finally:
            await connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


if __name__ == "__main__":  # runs a command with TEST_POSTGRES set
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # or the server would outlive this
    with Server() as server:
        sys.exit(
            subprocess.run(
                sys.argv[1:], env=os.environ | {"TEST_POSTGRES": server.url}, check=False
            ).returncode
        )
