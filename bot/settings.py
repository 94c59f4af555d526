"""The operator's settings, from the environment or a .env file."""

import io
import math
import os
import re
from dataclasses import dataclass, field
from os.path import expanduser, expandvars
from pathlib import Path
from typing import Self

from dotenv import set_key
from dotenv.parser import parse_stream
from platformdirs import user_data_path

from bot.delivery.budget import DISCORDS_LIMIT
from db.shards import Shards
from engine.text import decode

TOKEN = "DISCORD_TOKEN"
_DATABASE = "GUILDLE_DATABASE"
# Notepad adds .txt to the name unless it is told not to.
_ENV_FILES = (Path(".env"), Path(".env.txt"))
_SECRET = re.compile(
    r"""
    ://  |  postgres(ql)?:  |  password\s*=
    |  (^|=)[\w.+-]{2,}:.*@  # user:password@host, but no drive's letter
    |  [\w-]{23,}\.[\w-]{6,}\.[\w-]{27,}  # a bot's token
    """,
    re.VERBOSE | re.IGNORECASE,
)


class BadSetting(Exception):
    """A setting is wrong. The text is one sentence that tells the operator what to change."""


@dataclass(frozen=True, slots=True)
class Settings:
    token: str = field(repr=False)
    database: Path | str = field(repr=False)  # a string is a PostgreSQL URL, which may hold a password
    words: Path | None
    backups: int
    health_host: str
    health_port: int
    shards: Shards
    requests_per_second: float  # of the whole bot, over all of its processes

    @classmethod
    def load(cls) -> Self:
        values = _Values()
        url = values.text(_DATABASE)
        default = user_data_path("guildle", appauthor=False) / "guildle.db"
        settings = cls(
            clean_token(values.text(TOKEN)),
            url if is_postgres_url(url) else (values.path(_DATABASE) or default).resolve(),
            values.path("GUILDLE_WORDS"),
            values.number("GUILDLE_BACKUPS", range(366), default=7),
            values.text("GUILDLE_HEALTH_HOST") or "127.0.0.1",
            values.number("GUILDLE_HEALTH_PORT", range(65536), default=0),
            values.shards(),
            values.positive("GUILDLE_REQUESTS_PER_SECOND", default=DISCORDS_LIMIT),
        )
        if settings.shards.partial and isinstance(settings.database, Path):
            raise BadSetting(
                "SQLite serves one process, so the other shards could not run: "
                "remove GUILDLE_SHARD_IDS, or move to PostgreSQL with `guildle copy`."
            )
        return settings

    @property
    def database_name(self) -> str:
        return str(self.database) if isinstance(self.database, Path) else "PostgreSQL"


class _Values:
    """The variables' values. The environment wins over the file, and an empty value counts as none."""

    def __init__(self) -> None:
        self._file = _read_env_file()

    def text(self, name: str) -> str:
        return os.environ.get(name, "").strip() or (self._file.get(name) or "").strip()

    def path(self, name: str) -> Path | None:
        text = self.text(name)
        if may_hold_secret(text):
            other = " or a URL that starts with postgresql://" if name == _DATABASE else ""
            raise BadSetting(
                f"{name} holds an address that Guildle cannot use: set it to a file's path{other}."
            )
        if re.search(r"[\a\b\f\n\r\t\v]", text):
            raise BadSetting(f"{name} has backslashes inside double quotes: remove the quotes.")
        return Path(expanduser(expandvars(text))) if text else None  # noqa: PTH111

    def number(self, name: str, allowed: range, *, default: int) -> int:
        text = self.text(name) or str(default)
        if not re.fullmatch("[0-9]{1,9}", text) or int(text) not in allowed:
            raise BadSetting(f"{name} is not valid: set it to a number from {allowed[0]} to {allowed[-1]}.")
        return int(text)

    def positive(self, name: str, *, default: float) -> float:
        try:
            number = float(self.text(name) or default)
        except ValueError:
            number = math.nan
        if not 0 < number < math.inf:
            raise BadSetting(f"{name} is not valid: set it to a number above 0, such as {default}.")
        return number

    def shards(self) -> Shards:
        total = self.number("GUILDLE_SHARD_COUNT", range(1, 10_001), default=1)
        ids: set[int] = set()
        for part in (self.text("GUILDLE_SHARD_IDS") or f"0-{total - 1}").replace(" ", "").split(","):
            found = re.fullmatch("([0-9]{1,9})(?:-([0-9]{1,9}))?", part)
            if not found or not int(found[1]) <= (last := int(found[2] or found[1])) < total:
                raise BadSetting(
                    f"GUILDLE_SHARD_IDS is not valid: list numbers below GUILDLE_SHARD_COUNT ({total}), "
                    "such as 0,2 or 0-3."
                )
            ids.update(range(int(found[1]), last + 1))
        return Shards(total, tuple(sorted(ids)))


def is_postgres_url(text: str) -> bool:
    return text.startswith(("postgresql://", "postgres://"))


def may_hold_secret(text: str) -> bool:
    """Whether the text is like a URL, a database's login or a token, which no message may repeat."""
    return _SECRET.search(text) is not None


def clean_token(pasted: str) -> str:
    return pasted.strip().strip("\"'“”").removeprefix("Bot ").strip()


def looks_like_token(token: str) -> bool:
    return re.fullmatch(r"[\w-]+(\.[\w-]+){2}", token, re.ASCII) is not None


def save_token(token: str) -> Path:
    """Puts the token in the .env file, which keeps its other lines and becomes the owner's alone."""
    path, text = _env_file(), _env_text()
    path.touch(0o600)
    path.chmod(0o600)
    path.write_text("".join(f"{line}\n" for line in text.splitlines()), "utf-8")
    set_key(path, TOKEN, token, quote_mode="never")
    return path.resolve()


def _env_file() -> Path:
    """Returns the settings file that exists, or the one to make. A folder called .env is a virtualenv."""
    usable = [path for path in _ENV_FILES if not path.is_dir()] or _ENV_FILES
    return next(filter(Path.is_file, usable), usable[0])


def _read_env_file() -> dict[str | None, str | None]:
    bindings = list(parse_stream(io.StringIO(_env_text())))
    for binding in bindings:
        if binding.error or (binding.key and binding.value is None):
            text, line = binding.original
            line += text[: -len(text.lstrip())].count("\n")  # a binding starts at the blank lines above it
            raise BadSetting(
                f"Line {line} of {_env_file()} is not NAME=value: mend it, and check its quotes."
            )
    return {binding.key: binding.value for binding in bindings}


def _env_text() -> str:
    path = _env_file()
    try:
        text = decode(path.read_bytes()) if path.is_file() else ""
    except OSError as error:
        raise BadSetting(f"Cannot read {path} ({error.strerror}): let this user read it.") from None
    if text is None:
        raise BadSetting(f"{path} is not a text file: save it again as plain text.")
    return text
