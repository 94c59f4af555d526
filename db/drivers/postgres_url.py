"""Turns a URL as hosts hand it out into one that asyncpg takes, and that is no less safe."""

import os
import ssl
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import certifi

from db.database import UnusableDatabase


def for_asyncpg(url: str) -> str:
    """Rewrites the options that asyncpg does not know: `channel_binding` and `sslrootcert=system`.

    Channel binding keeps out a man in the middle, so where it is required, the server's certificate and
    name are verified in its place.
    """
    _disown_unreadable_home()
    address, _, query = url.partition("?")
    options = dict(parse_qsl(query, strict_parsing=True))
    binding = options.pop("channel_binding", os.environ.get("PGCHANNELBINDING") or "prefer")
    if binding not in ("disable", "prefer", "require"):
        raise UnusableDatabase("The URL's channel_binding is not valid: write require, prefer or disable.")
    roots = options.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    if binding == "require" or roots == "system":
        options["sslmode"] = "verify-full"
        if roots == "system" or not (roots or _users_roots().exists()):
            options["sslrootcert"] = ssl.get_default_verify_paths().cafile or certifi.where()
    return f"{address}?{urlencode(options)}"


def _users_roots() -> Path:
    return Path(os.path.expanduser("~/.postgresql/root.crt"))  # noqa: PTH111  # Path's raises without a home


def _disown_unreadable_home() -> None:
    """Hides a home folder that cannot be read, as under systemd, where asyncpg fails on optional files.

    A URL that needs one of them is still refused, because the file is then missing.
    """
    try:
        _users_roots().parent.stat()
    except PermissionError:
        os.environ["HOME"] = os.devnull
    except OSError:
        pass  # most users have no such folder
