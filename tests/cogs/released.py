"""Puts back the Discord that the first release left: its server, people, messages and open forms.

v1-in-play.sqlite and v1-in-play.json were saved together from that release, played in simcord from
Thursday 1 January 2026 until 08:00 on Monday the 5th, with the bot down all Saturday. Neither may change.
"""

import json
from datetime import datetime
from unittest.mock import patch

import discord
from simcord.backend.models.message import EPHEMERAL_FLAG

from tests.db.stored import SCHEMAS
from tests.world import Person, World

DATABASE = SCHEMAS / "v1-in-play.sqlite"
SAVED = json.loads((SCHEMAS / "v1-in-play.json").read_text("utf-8"))
ANSWERS = SAVED["answers"]


class UpgradedWorld(World):
    def __init__(self, env, database, words):
        self.env, self.database, self.words = env, database, words
        self.picker, self.answers = words.pick, {}
        stopped_for = datetime.fromisoformat(SAVED["stopped_at"]) - env.now()
        env.backend.advance_clock(stopped_for.total_seconds() + 1)

        self.server = env.create_guild(id=SAVED["server"])
        self.channels = {name: self._channel(name) for name in ("games", "lounge", "news")}
        self.channel = self.channels["games"]
        mods = self.server.create_role("mods", permissions=discord.Permissions(manage_guild=True))
        self.people = {name: self._person(name, [mods] if name == "mod" else []) for name in SAVED["users"]}
        self.alice, self.bob = self.people["alice"], self.people["bob"]
        with self._next_id(SAVED["channels"]["dm"]):
            self.channels["dm"] = self.alice.in_dm().channel
        for saved in sorted(SAVED["messages"].values(), key=lambda saved: saved["id"]):
            self._post(saved)

    def _next_id(self, saved_id):
        return patch.object(self.env.backend, "snowflake", return_value=saved_id)

    def _channel(self, name):
        with self._next_id(SAVED["channels"][name]):
            return self.server.create_text_channel(name)

    def _person(self, name, roles):
        with self._next_id(SAVED["users"][name]):
            user = self.env.create_user(name)
        return Person(self, self.server.add_member(user, roles=roles), self.channel)

    def _post(self, saved):
        backend, reader = self.env.backend, saved["only_for"]
        buttons = [
            {"type": 2, "style": 2, "label": label, "custom_id": custom_id}
            for label, custom_id in saved["buttons"].items()
        ]
        privately = reader and {
            "flags": EPHEMERAL_FLAG,
            "interaction_metadata": {
                "id": str(saved["id"] - 1),
                "type": 2,
                "user": {
                    "id": str(SAVED["users"][reader]),
                    "username": reader,
                    "discriminator": "0",
                    "avatar": None,
                },
            },
        }
        with self._next_id(saved["id"]):
            backend.create_message(
                SAVED["channels"][saved["channel"]],
                backend.bot_user.id,
                "\n".join(saved["lines"]),
                components=[{"type": 1, "components": buttons}],
                broadcast=False,
                **(privately or {}),
            )

    def person(self, name, channel="games"):
        person = self.people[name]
        return person.in_dm() if channel == "dm" else person.at(self.channels[channel])

    def old(self, name):
        """One of the release's messages, as it is now."""
        saved = SAVED["messages"][name]
        reader = saved["only_for"] and self.people[saved["only_for"]].actor
        history = self.channels[saved["channel"]].history(viewer=reader)
        return next(message for message in history if message.id == saved["id"])

    async def press(self, name, message, label):
        """Presses a button on one of the release's messages, which must still carry the release's id."""
        saved, shown = SAVED["messages"][message], self.old(message)
        assert saved["buttons"][label] in [one.custom_id for row in shown.components for one in row.children]
        return await self.person(name, saved["channel"]).click(shown, label)

    async def submit_old_form(self, name, opened, form, *texts):
        """Simcord submits only a form that it has seen opened, so the saved one takes that one's place."""
        opened._interaction.modal = SAVED["forms"][form]
        return await self.person(name).submit(opened, *texts)
