"""Checks requests against Discord's OpenAPI description, which TEST_DISCORD_OPENAPI names.

It allows unknown keys and knows no limit that spans fields, so the simulators keep their own checks.
"""

import gzip
import json
import os
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import unquote

import jsonschema_rs
from simcord.http import router

from bench.wire import rest

VARIABLE = "TEST_DISCORD_OPENAPI"
# Resolved now, as each test runs in a folder of its own.
FILE = Path(os.environ[VARIABLE]).resolve() if os.environ.get(VARIABLE) else None
UNCHECKED = f"requests are not checked against Discord's OpenAPI description: {VARIABLE} names no file"
_MEDIA_CHANNEL = 16
_MOST_CAUSES = 5


class Description:
    def __init__(self, file):
        with (gzip.open if file.suffix == ".gz" else open)(file, "rb") as source:
            document = json.load(source)
        self._components = document["components"]
        _allow_what_discord_takes(self._components["schemas"])
        # A literal wins over a parameter, as in /users/@me and /users/{user_id}.
        self._routes = [
            (re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", template)), template, route)
            for template, route in sorted(document["paths"].items(), key=lambda path: path[0].count("{"))
        ]
        self._validators = {}

    def faults(self, method, path, query, body):
        """What is wrong with a request, a line each."""
        for pattern, template, route in self._routes:
            if (operation := route.get(method.lower())) and (found := pattern.fullmatch(unquote(path))):
                request = {"path": found.groupdict(), "query": _typed(query, operation)}
                if body is not None:
                    request["body"] = json.loads(json.dumps(body))  # simcord gets Python's own objects
                return self._check(f"{method} {template}", route, operation, request)
        return [f"{method} {path}: Discord has no such route"]

    def _check(self, name, route, operation, request):
        if name not in self._validators:
            schema = _request_schema(route, operation) | {"components": self._components}
            self._validators[name] = jsonschema_rs.Draft202012Validator(schema)
        causes = [cause for error in self._validators[name].iter_errors(request) for cause in _causes(error)]
        return [f"{name}: {_place(cause)}: {cause.message}" for cause in causes[:_MOST_CAUSES]]


def _allow_what_discord_takes(schemas):
    """discord.py sends some ids as numbers, and names media channels, which only Discord's docs have."""
    schemas["SnowflakeType"]["type"] = ["string", "integer"]
    channel_types = schemas["ChannelTypes"]["oneOf"]
    if all(kind["const"] != _MEDIA_CHANNEL for kind in channel_types):
        channel_types.append({"const": _MEDIA_CHANNEL})


def _request_schema(route, operation):
    """One schema for a request's path, query and body."""
    parameters = route.get("parameters", []) + operation.get("parameters", [])
    parts = {
        place: {
            "properties": {one["name"]: one["schema"] for one in parameters if one["in"] == place},
            "required": [one["name"] for one in parameters if one["in"] == place and one.get("required")],
            "additionalProperties": False,
        }
        for place in ("path", "query")
    }
    body = operation.get("requestBody", {})
    kinds = body.get("content", {})
    kind = kinds.get("application/json") or kinds.get("multipart/form-data")
    parts["body"] = kind["schema"] if kind else False
    return {"properties": parts, "required": ["body"] if body.get("required") else []}


def _typed(query, operation):
    """A query is text on the wire, where Discord takes 1 and 0 for true and false."""
    kinds = {one["name"]: one["schema"].get("type") for one in operation.get("parameters", [])}
    typed = {name: str(value) for name, value in query.items()}
    for name, text in typed.items():
        with suppress(KeyError, ValueError):  # it stays text, which the schema refuses
            if kinds[name] == "boolean":
                typed[name] = {"true": True, "1": True, "false": False, "0": False}[text.lower()]
            elif kinds[name] == "integer":
                typed[name] = int(text)
    return typed


def _causes(error):
    """Where no choice of a union fits, the faults of the nearest: its type fits, or they lie deepest."""
    if not (choices := getattr(error.kind, "context", None)):
        return [error]

    def nearness(faults):
        is_other_type = any(fault.instance_path == [*error.instance_path, "type"] for fault in faults)
        return not is_other_type, max((len(fault.instance_path) for fault in faults), default=0)

    by_choice = [[cause for fault in choice for cause in _causes(fault)] for choice in choices]
    nearest = max(by_choice, key=nearness)
    return nearest if any(cause.instance_path != error.instance_path for cause in nearest) else [error]


def _place(error):
    return ".".join(map(str, error.instance_path)) or "request"


@cache
def description():
    return Description(FILE)


def watch(monkeypatch):
    """Checks each request that simcord or a stand-in gets, and gives the list that the faults go to."""
    faults, check = [], description().faults
    dispatch, read = router.dispatch, rest._read

    def checked_dispatch(backend, method, path, **request):
        faults.extend(check(method, path, request.get("params") or {}, request.get("json")))
        return dispatch(backend, method, path, **request)

    async def checked_read(request):
        body, files = await read(request)
        path = f"/{request.match_info['path']}"
        faults.extend(check(request.method, path, request.query, body if request.body_exists else None))
        return body, files

    monkeypatch.setattr(router, "dispatch", checked_dispatch)
    monkeypatch.setattr(rest, "_read", checked_read)
    return faults
