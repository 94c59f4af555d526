"""The check of requests against Discord's OpenAPI description can fail, on both simulators."""

import gzip
import io
import json
from contextlib import suppress

import aiohttp
import discord
import pytest
import simcord
from discord.http import Route

from tests import openapi

needs_description = pytest.mark.skipif(not openapi.FILE, reason=openapi.UNCHECKED)

POST = "POST /channels/{channel_id}/messages"
BUTTON = {"type": 2, "style": 1, "custom_id": "a", "label": "a" * 81}
BAD_CARD = {
    "flags": 1 << 15,
    "components": [{"type": 17, "components": [{"type": 1, "components": [BUTTON]}]}],
}
LONG_LABEL = (
    f'{POST}: body.components.0.components.0.components.0.label: "{"a" * 81}" is longer than 80 characters'
)


@needs_description
async def test_a_bad_request_to_simcord_is_caught(request_faults):
    async with simcord.run(discord.Client(intents=discord.Intents.none())) as env:
        with suppress(discord.HTTPException):
            await env.bot.http.request(Route("POST", "/channels/1/messages"), json=BAD_CARD)
    assert request_faults == [LONG_LABEL]
    request_faults.clear()


@needs_description
@pytest.mark.parametrize("with_file", [False, True])
async def test_a_bad_request_to_the_standin_is_caught(standin, request_faults, with_file):
    form = aiohttp.FormData({"payload_json": json.dumps(BAD_CARD), "files[0]": io.BytesIO(b"picture")})
    url = f"{standin.url}/api/v10/channels/{standin.add_channel()['id']}/messages"
    async with aiohttp.request("POST", url, **{"data": form} if with_file else {"json": BAD_CARD}):
        assert request_faults == [LONG_LABEL]
    request_faults.clear()


@needs_description
@pytest.mark.parametrize(
    ("request_line", "query", "body", "faults"),
    [
        ("POST /channels/1/messages", {}, {"message_reference": {"message_id": 5}}, []),
        ("POST /channels/1/messages", {}, None, ['request: "body" is a required property']),
        ("GET /channels/1/messages", {"limit": "100", "before": 7}, None, []),
        (
            "GET /channels/1/messages",
            {"limit": 101},
            None,
            ["query.limit: 101 is greater than the maximum of 100"],
        ),
        (
            "GET /channels/None/messages",
            {},
            None,
            ['path.channel_id: "None" does not match "^(0|[1-9][0-9]*)$"'],
        ),
        ("PUT /channels/1/messages", {}, None, ["Discord has no such route"]),
    ],
)
def test_the_route_the_query_and_the_body_all_count(request_line, query, body, faults):
    found = openapi.description().faults(*request_line.split(), query, body)
    assert [fault.partition(": ")[2] for fault in found] == faults


@pytest.mark.parametrize(("name", "pack"), [("openapi.json", bytes), ("openapi.json.gz", gzip.compress)])
def test_the_file_may_be_compressed(tmp_path, name, pack):
    tea = {"post": {"requestBody": {"content": {"application/json": {"schema": {"type": "object"}}}}}}
    schemas = {"SnowflakeType": {}, "ChannelTypes": {"oneOf": []}}
    document = {"paths": {"/tea": tea}, "components": {"schemas": schemas}}
    (tmp_path / name).write_bytes(pack(json.dumps(document).encode()))
    faults = openapi.Description(tmp_path / name).faults("POST", "/tea", {}, 1)
    assert faults == ['POST /tea: body: 1 is not of type "object"']
