"""Which servers belong to this process."""

from typing import NamedTuple

from engine.ids import SERIAL_BITS


class Shards(NamedTuple):
    total: int = 1
    ids: tuple[int, ...] = (0,)

    @property
    def partial(self) -> bool:
        return len(self.ids) < self.total

    @property
    def share(self) -> float:
        return len(self.ids) / self.total

    def only(self, shard_id: int) -> "Shards":
        return Shards(self.total, (shard_id,))

    def own(self, column: str) -> str:
        """Returns the SQL condition that a scope is this process's. A person's belongs to shard 0."""
        shard = f"CASE WHEN {column} < 0 THEN 0 ELSE ({column} >> {SERIAL_BITS}) % {self.total} END"
        return f"{shard} IN ({', '.join(map(str, self.ids))})" if self.partial else "TRUE"
