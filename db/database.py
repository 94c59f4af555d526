"""What the queries ask of a database, and the part of it that both drivers share."""

import asyncio
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from db.shards import Shards
from engine.ids import UserId

Row = tuple[Any, ...]
NamedRow = TypeVar("NamedRow")

# The keys, as table_column, that hold the id of a Discord event.
EVENT_KEYS = ("puzzles_id", "games_id", "guesses_event_id")
_DELETED_AT_ONCE = 500  # rows, which take the writer a few milliseconds


class Statement(NamedTuple):
    sql: str  # the same for every database, with :name for each value
    values: Mapping[str, object]


class UnusableDatabase(Exception):
    """The database cannot be opened. The text is one sentence for the operator."""


class UnavailableDatabase(UnusableDatabase):
    """The database cannot be used now, but trying again later may help."""


class RepeatedEvent(Exception):
    """Discord has delivered an event twice, and what it asks for is stored already."""


class _Write(NamedTuple):
    statements: Sequence[Statement]
    done: asyncio.Future[None]


class Database(ABC):
    """A database with one writer, which commits together whatever has queued up."""

    def __init__(self, shards: Shards) -> None:
        self.shards = shards
        self.failing = False  # whether the latest commit met an outage
        # Told of a player whom another process has changed, or None if such news may have been missed.
        self.on_player_changed: Callable[[UserId | None], None] = lambda user_id: None
        # Fails if another process claims these shards while the database is out of reach.
        self.taken_over: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting: list[_Write] = []
        self._committer: asyncio.Task[None] | None = None
        self._writing = asyncio.Lock()
        self._writing_a_batch = asyncio.Lock()

    @abstractmethod
    async def read(self, sql: str, **values: object) -> list[Row]:
        """Returns the rows of a query, which sees every write that has returned."""

    @abstractmethod
    async def read_dicts(self, sql: str, **values: object) -> list[dict[str, Any]]:
        """Returns the rows of a long query, each by the names of its columns."""

    @abstractmethod
    async def scrub(self) -> None:
        """Removes what is left on disk of deleted rows, now or as soon as the database allows."""

    @abstractmethod
    def announce_player(self, user_id: UserId) -> list[Statement]:
        """Returns statements that make other processes forget what they remember of a player."""

    @abstractmethod
    async def _commit(self, statements: list[Statement]) -> None:
        """Runs statements in one transaction. Raises RepeatedEvent if one of EVENT_KEYS is taken."""

    @abstractmethod
    def _is_outage(self, error: Exception) -> bool:
        """Whether any other write would have failed too, as on a full disk."""

    async def read_bulk(self, sql: str, **values: object) -> list[Row]:
        """Returns the rows of a long query, without holding up other reads."""
        return await self.read(sql, **values)

    async def read_as(self, row_type: Callable[..., NamedRow], sql: str, **values: object) -> list[NamedRow]:
        return [row_type(*row) for row in await self.read(sql, **values)]

    async def read_column(self, sql: str, **values: object) -> list[Any]:
        return [value for (value,) in await self.read(sql, **values)]

    async def read_value(self, sql: str, **values: object) -> Any:
        """Returns the one value of a query, or None if it has no row."""
        return next(iter(await self.read_column(sql, **values)), None)

    async def write(self, *statements: Statement) -> None:
        """Runs all of the statements or none, and returns once they are on disk.

        Writes that are waiting at the same time may be applied in any order.
        """
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(statements, done))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        await done

    async def write_batch(self, *statements: Statement) -> None:
        """Writes one step of long work. Steps take turns, so a guess never shares its commit with two."""
        async with self._writing_a_batch:
            await self.write(*statements)

    async def delete_in_batches(
        self, table: str, key: str, condition: str, *, at_once: int = _DELETED_AT_ONCE, **values: object
    ) -> None:
        """Deletes the rows that meet a condition, a few at a time, so that other writes get their turn.

        `key` lists the primary key's columns. An index should lead straight to the condition's rows.
        """
        # Without the 0, SQLite takes every column for the type of the first, and uses only part of the key.
        matching = f"SELECT 0, {key} FROM {table} WHERE {condition}"
        batch = Statement(f"DELETE FROM {table} WHERE (0, {key}) IN ({matching} LIMIT {at_once})", values)
        while await self.read_bulk(f"{matching} LIMIT 1", **values):
            await self.write_batch(batch)

    async def flush(self) -> None:
        if self._committer is not None:
            await asyncio.wait([self._committer])

    async def _commit_waiting(self) -> None:
        """Commits the waiting writes in groups: what queues up during one disk sync shares the next."""
        while self._waiting:
            async with self._writing:
                group, self._waiting = self._waiting, []
                await self._settle(group)

    async def _settle(self, group: list[_Write]) -> None:
        failure: Exception | None = None
        try:
            await self._commit(list(_side_by_side(group)))
        except Exception as error:
            failure = error
        self.failing = failure is not None and self._is_outage(failure)
        for write in group:
            if failure and not self.failing and len(group) > 1:
                await self._settle([write])  # to find out whose fault it is
            elif write.done.cancelled():
                continue
            elif failure:
                write.done.set_exception(failure)
            else:
                write.done.set_result(None)


def _side_by_side(group: list[_Write]) -> Iterator[Statement]:
    """Brings a group's equal SQL together, keeping each write's statements in their order."""
    alike: dict[tuple[str, ...], list[Sequence[Statement]]] = defaultdict(list)
    for write in group:
        alike[tuple([statement.sql for statement in write.statements])].append(write.statements)
    for writes in alike.values():
        yield from chain.from_iterable(zip(*writes, strict=True))
