"""What a bot may log when its PostgreSQL server is taken away."""

import re

import asyncpg

from db.drivers.postgres_setup import OUTAGES


def _family(kind):
    """A pattern for the last line of the traceback of that exception, or of any subclass."""
    name = f"{kind.__module__}.{kind.__qualname__}".removeprefix("builtins.")
    return "|".join([rf"{re.escape(name)}(:|$)", *map(_family, kind.__subclasses__())])


# Bugs raise these too, such as for a missing file or a wrong number of arguments.
_NARROWED = {
    OSError: f"{_family(ConnectionError)}|{_family(TimeoutError)}",
    asyncpg.InterfaceError: r"asyncpg\.\S+\.InterfaceError: .*(is closed|is closing|back to the pool)",
    asyncpg.InternalClientError: (
        r"asyncpg\.\S+\.InternalClientError: cannot switch to state|"
        + _family(asyncpg.exceptions.TargetServerAttributeNotMatched)
    ),
}
LOST_SERVER = f"^({'|'.join(_NARROWED.get(kind) or _family(kind) for kind in OUTAGES)})"
