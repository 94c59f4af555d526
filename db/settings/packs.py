"""The packs that servers upload."""

import json

from db import personal
from db.columns import scope_key
from db.database import Database, Statement
from engine.languages import language_named
from engine.packs import Pack
from engine.scope import Scope

_NAMED = "server_id = :scope AND name = :name"


async def load(database: Database, scope: Scope, name: str) -> Pack | None:
    sql = f"SELECT words, language, spellings, guess_lengths FROM packs WHERE {_NAMED}"
    for words, code, spellings, lengths in await database.read(sql, scope=scope_key(scope), name=name):
        return Pack(
            name, json.loads(words), language_named(code), json.loads(spellings), tuple(json.loads(lengths))
        )
    return None


async def guesses(database: Database, scope: Scope, name: str) -> str:
    """Returns the words of a pack's second file, with spaces between them."""
    sql = f"SELECT guesses FROM packs WHERE {_NAMED}"
    return await database.read_value(sql, scope=scope_key(scope), name=name) or ""


def add(scope: Scope, pack: Pack, guesses: str = "") -> Statement:
    return Statement(
        """
        INSERT INTO packs (server_id, name, words, language, spellings, guess_lengths, guesses)
        VALUES (:scope, :name, :words, :language, :spellings, :guess_lengths, :guesses)
        """,
        {
            "scope": scope_key(scope),
            "name": pack.name,
            "words": json.dumps(pack.definitions),  # unescaped, one emoji would make it four bytes a letter
            "language": pack.language.code,
            "spellings": json.dumps(pack.spellings, ensure_ascii=False),
            "guess_lengths": json.dumps(pack.guess_lengths),
            "guesses": guesses,
        },
    )


def remove(scope: Scope, name: str) -> Statement:
    return Statement(f"DELETE FROM packs WHERE {_NAMED}", {"scope": scope_key(scope), "name": name})


def erase_scope(scope: Scope) -> Statement:
    return personal.delete_scope("packs", scope, "server_id")
