"""The packs that servers upload."""

import json

from db import personal
from db.columns import scope_key
from db.database import Database, Statement
from engine.packs import Pack
from engine.scope import Scope

_NAMED = "server_id = :scope AND name = :name"


async def load(database: Database, scope: Scope, name: str) -> Pack | None:
    words = await database.read_value(
        f"SELECT words FROM packs WHERE {_NAMED}", scope=scope_key(scope), name=name
    )
    return Pack(name, json.loads(words)) if words else None


def add(scope: Scope, pack: Pack) -> Statement:
    return Statement(
        "INSERT INTO packs (server_id, name, words) VALUES (:scope, :name, :words)",
        {
            "scope": scope_key(scope),
            "name": pack.name,
            "words": json.dumps(pack.definitions, ensure_ascii=False),
        },
    )


def remove(scope: Scope, name: str) -> Statement:
    return Statement(f"DELETE FROM packs WHERE {_NAMED}", {"scope": scope_key(scope), "name": name})


def erase_scope(scope: Scope) -> Statement:
    return personal.delete_scope("packs", scope, "server_id")
