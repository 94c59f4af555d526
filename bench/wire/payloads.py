"""Discord's JSON objects, with the fields that client libraries read, and its message limits."""

import itertools
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from bench.wire.markdown import MOST_DRAWN, elements_in

Json = dict[str, Any]

APP_ID = 900_000_000_000_000_001
OWNER_ID = 900_000_000_000_000_002
EPHEMERAL, COMPONENTS_V2 = 1 << 6, 1 << 15
MANAGE_GUILD, SEND_MESSAGES, USE_EXTERNAL_APPS = 1 << 5, 1 << 11, 1 << 50
MESSAGE_CONTENT_FLAG = 1 << 19
# Add reactions, view, send, embed, attach, history, commands, and the three thread permissions.
MEMBER_PERMISSIONS = sum(1 << bit for bit in (6, 10, 11, 14, 15, 16, 31, 35, 36, 38))
JOINED = "2024-01-01T00:00:00+00:00"
DM, GROUP_DM = 1, 3
_ACTION_ROW = 1
_EPOCH_MILLISECONDS = 1_420_070_400_000
_serial = itertools.count()


def snowflake() -> int:
    return (int(time.time() * 1000) - _EPOCH_MILLISECONDS) << 22 | next(_serial) % (1 << 22)


def seconds_of(snowflake: int) -> float:
    """When an id was made, as `time.time` counts."""
    return ((snowflake >> 22) + _EPOCH_MILLISECONDS) / 1000


def user(user_id: int, name: str, *, bot: bool = False) -> Json:
    return {
        "id": str(user_id),
        "username": name,
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
        "bot": bot,
    }


BOT = user(APP_ID, "bot", bot=True)


def member(who: Json | None = None) -> Json:
    fields = {"roles": [], "joined_at": JOINED, "deaf": False, "mute": False, "flags": 0}
    return fields | {"user": who} if who else fields


def application(*, message_content: bool) -> Json:
    return {
        "id": str(APP_ID),
        "name": "bot",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(OWNER_ID, "owner"),
        "verify_key": "0",
        "summary": "",
        "flags": MESSAGE_CONTENT_FLAG * message_content,
        "bot": BOT,
    }


def command(registered: Json) -> Json:
    return {
        "id": str(snowflake()),
        "application_id": str(APP_ID),
        "version": "1",
        "description": "",
    } | registered


def guild_id(index: int) -> int:
    """Server 0 is on shard 0, server 1 on shard 1, and so on round the shards."""
    return (200_000_000_000 + index) << 22


def text_channel(channel_id: int, guild_id: int) -> Json:
    return {
        "id": str(channel_id),
        "guild_id": str(guild_id),
        "type": 0,
        "name": "games",
        "position": 0,
        "permission_overwrites": [],
        "nsfw": False,
        "parent_id": None,
    }


def private_channel(kind: int, *recipients: Json) -> Json:
    return {"id": str(snowflake()), "type": kind, "recipients": list(recipients), "last_message_id": None}


def guild(guild_id: int, channels: list[Json], permissions: int) -> Json:
    everyone = {
        "id": str(guild_id),
        "name": "@everyone",
        "permissions": str(permissions),
        "position": 0,
        "color": 0,
        "colors": {"primary_color": 0},
        "hoist": False,
        "managed": False,
        "mentionable": False,
        "flags": 0,
    }
    return {
        "id": str(guild_id),
        "name": "Server",
        "owner_id": str(OWNER_ID),
        "unavailable": False,
        "member_count": 1,
        "roles": [everyone],
        "members": [member(BOT)],
        "channels": channels,
        "threads": [],
        "emojis": [],
        "stickers": [],
        "features": [],
        "large": False,
        "preferred_locale": "en-US",
        "joined_at": JOINED,
    }


def message(channel: Json, author: Json, body: Json) -> Json:
    fields = {
        "id": str(snowflake()),
        "channel_id": channel["id"],
        "author": author,
        "type": 0,
        "content": body.get("content") or "",
        "embeds": body.get("embeds") or [],
        "components": body.get("components") or [],
        "flags": body.get("flags") or 0,
        "timestamp": datetime.fromtimestamp(time.time(), UTC).isoformat(),
        "edited_timestamp": None,
        "tts": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
        "pinned": False,
    }
    if "guild_id" in channel:
        fields |= {"guild_id": channel["guild_id"], "member": member()}
    return fields


def walk(components: list[Json] | None) -> Iterator[Json]:
    for component in components or []:
        yield component
        yield from walk(component.get("components"))
        yield from walk([component[key] for key in ("component", "accessory") if component.get(key)])


def embed_texts(embed: Json) -> list[tuple[str, int]]:
    """Each text of an embed, with Discord's limit for it."""
    texts = [
        (embed.get("author", {}).get("name"), 256),
        (embed.get("title"), 256),
        (embed.get("description"), 4096),
    ]
    for field in embed.get("fields") or []:
        texts += [(field["name"], 256), (field["value"], 1024)]
    texts.append((embed.get("footer", {}).get("text"), 2048))
    return [(text, limit) for text, limit in texts if text]


def visible_text(body: Json) -> str:
    parts = [body.get("content")]
    parts += [text for embed in body.get("embeds") or [] for text, _ in embed_texts(embed)]
    parts += [part.get("content") for part in walk(body.get("components"))]
    return "\n".join(filter(None, parts))


def undrawn_texts(body: Json) -> list[str]:
    """A line for each text of a message or form that Discord would take, and a client would cut short."""
    body = body.get("data") or body  # an interaction's answer wraps its message
    texts = [body.get("content"), *(part.get("content") for part in walk(body.get("components")))]
    return [
        f"a text of {count} markdown elements, of which clients draw {MOST_DRAWN}: {text[:60]!r}"
        for text in filter(None, texts)
        if (count := elements_in(text)) > MOST_DRAWN
    ]


def is_card(body: Json) -> bool:
    return bool((body.get("flags") or 0) & COMPONENTS_V2)


def edited(message: Json, body: Json) -> Json:
    """The message as an edit would leave it. What the edit does not name stays."""
    changes = {key: body[key] or type(message[key])() for key in ("content", "components") if key in body}
    return message | changes | {"flags": message["flags"] | COMPONENTS_V2 * is_card(body)}


def broken_by_edit(message: Json, body: Json) -> str | None:
    if is_card(message) and body.get("flags") is not None and not is_card(body):
        return "the Components V2 flag removed"
    return broken_limit(edited(message, body))


def broken_limit(body: Json) -> str | None:
    """The first of Discord's message limits that `body` breaks."""
    embeds = body.get("embeds") or []
    texts = [pair for embed in embeds for pair in embed_texts(embed)]
    parts = list(walk(body.get("components")))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    is_form = "title" in body
    broken = {
        "content over 2,000 characters": len(body.get("content") or "") > 2000,
        "an embed text over its limit": any(len(text) > limit for text, limit in texts),
        "embeds over 6,000 characters": sum(len(text) for text, _ in texts) > 6000,
        "over 10 embeds or 25 fields": len(embeds) > 10
        or any(len(e.get("fields") or []) > 25 for e in embeds),
        "over 40 components": len(parts) > 40,
        "text displays over 4,000 characters": sum(len(p.get("content") or "") for p in parts) > 4000,
        "a custom_id over 100 characters, or used twice": any(len(i) > 100 for i in ids)
        or len(set(ids)) < len(ids),
        "content or embeds beside Components V2": is_card(body) and bool(body.get("content") or embeds),
        "Components V2 without their flag": not (is_card(body) or is_form)
        and any(part["type"] != _ACTION_ROW for part in body.get("components") or []),
    }
    return next((why for why, found in broken.items() if found), None)
