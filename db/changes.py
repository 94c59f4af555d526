"""A write that several parts of the bot add to before it is made."""

from collections.abc import Callable

from db.database import Database, Statement


class Changes:
    def __init__(self, *statements: Statement) -> None:
        self.statements = list(statements)
        self._callbacks: list[Callable[[], object]] = []

    def add(self, *statements: Statement) -> None:
        self.statements += statements

    def after_commit(self, callback: Callable[[], object]) -> None:
        self._callbacks.append(callback)

    async def commit(self, database: Database) -> None:
        """Stores all of the statements, or none."""
        if self.statements:
            await database.write(*self.statements)
        for callback in self._callbacks:
            callback()
