"""Responses in the forms that Discord gives them."""

import json
import math
from typing import Any

from aiohttp import web


def refuse(status: int, code: int, why: str) -> web.Response:
    return answer({"code": code, "message": why}, status)


def answer(data: Any, status: int = 200) -> web.Response:
    # discord.py compares the content type to the letter, so no charset may follow it.
    return web.Response(body=json.dumps(data).encode(), status=status, content_type="application/json")


def too_many_requests(wait: float, *, is_global: bool = False, code: int = 0) -> web.Response:
    body = {"message": "You are being rate limited.", "retry_after": wait, "global": is_global, "code": code}
    response = answer(body, 429)
    response.headers["Via"] = "1.1 standin"  # without it, discord.py takes a 429 for a ban
    response.headers["Retry-After"] = str(math.ceil(wait))
    if is_global:
        response.headers["X-RateLimit-Global"] = "true"
    return response
