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
    """Gives its id, and the copy to use. One from the operator's packs has no owner."""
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
    pool = _cache.get(pool_id)
    if pool is None:
        [pool] = await database.read_as(
            Pool, "SELECT words, definitions, spellings FROM pools WHERE id = :pool", pool=pool_id
        )
        _cache[pool_id] = pool
    return pool


def erase_scope(scope: Scope) -> Statement:
    return personal.delete_scope("pools", scope)
