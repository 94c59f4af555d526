"""The words among which evasive puzzles hide. Puzzles from the same words share one row."""

from hashlib import blake2b

from cachetools import LRUCache

from db import personal
from db.columns import scope_key
from db.database import Database, Statement
from engine.pool import Pool
from engine.scope import Scope

_EVERYONES = 0
_LETTERS_IN_MEMORY = 2_000_000

# An id is a digest of what its row holds, so a copy is never out of date.
_cache: LRUCache[int, Pool] = LRUCache(_LETTERS_IN_MEMORY, lambda pool: min(pool.size, _LETTERS_IN_MEMORY))


async def store(database: Database, owner: Scope | None, pool: Pool) -> tuple[int, Pool]:
    """Stores the pool, and returns its id and the copy to use. The operator's packs have no owner."""
    scope = scope_key(owner) if owner else _EVERYONES
    digest = blake2b(
        f"{scope}\n{pool.words}\n{pool.definitions}\n{pool.spellings}".encode(), digest_size=8
    ).digest()
    pool_id = int.from_bytes(digest, signed=True)
    if not await database.read("SELECT 1 FROM pools WHERE id = :pool", pool=pool_id):
        sql = """
            INSERT INTO pools (id, scope, words, definitions, spellings)
            VALUES (:pool, :scope, :words, :definitions, :spellings)
            ON CONFLICT DO NOTHING
        """
        texts = {"words": pool.words, "definitions": pool.definitions, "spellings": pool.spellings}
        await database.write(Statement(sql, {"pool": pool_id, "scope": scope, **texts}))
    return pool_id, _cache.setdefault(pool_id, pool)


async def load(database: Database, pool_id: int) -> Pool:
    """Loads a pool. One that was pruned is empty, which is enough for a finished game."""
    if pool := _cache.get(pool_id):
        return pool
    sql = "SELECT words, definitions, spellings FROM pools WHERE id = :pool"
    found = await database.read_as(Pool, sql, pool=pool_id)
    return _cache.setdefault(pool_id, found[0]) if found else Pool.of({})


def prune(scope: Scope, now: int) -> Statement:
    """Deletes the pools of a server's removed packs, but for those that can still be played."""
    return Statement(
        """
        DELETE FROM pools WHERE scope = :scope AND id NOT IN (
            SELECT p.pool_id FROM puzzles p
            WHERE p.scope = :scope AND p.pool_id IS NOT NULL AND (
                p.pack IN (SELECT name FROM packs WHERE server_id = :scope)
                OR p.closes_at > :now
                OR EXISTS (SELECT 1 FROM games g WHERE g.puzzle_id = p.id AND g.finished_at IS NULL)
            )
        )
        """,
        {"scope": scope_key(scope), "now": now},
    )


def erase_scope(scope: Scope) -> Statement:
    return personal.delete_scope("pools", scope)
