"""The real bot in simcord, with a server, a channel and two players."""

import asyncio
import random
import re
from collections import defaultdict
from datetime import datetime, timedelta

import discord
import simcord

from bot.client import Guildle

MISSES = ["birds", "lamps", "cakes", "hours", "vines", "frogs"]


_TILE = re.compile(r"<:([a-z_]+?)_(placed|misplaced|absent|untried|empty)(?:_orange|_blue)?:\d+>")
_MARKS = {"placed": "G", "misplaced": "Y", "absent": "-", "untried": "?", "empty": "."}


def parts(message):
    """Every component of a message, however deep."""

    def walk(components):
        for component in components:
            yield component
            yield from walk(getattr(component, "children", ()))

    return list(walk(getattr(message, "message", message).components))


def labels(message):
    return [part.label for part in parts(message) if isinstance(part, discord.Button)]


def text_of(message):
    """Its content or, of a card, its text."""
    return message.content or "\n".join(part.content for part in parts(message) if hasattr(part, "content"))


def lines(message):
    """A run of tiles reads as [CRANE --Y-G], or as [--Y-G] without letters. ? is untried, and . empty."""

    def spelled(run):
        tiles = _TILE.findall(run[0])
        letters = "".join(letter.upper() for letter, _ in tiles if letter != "square")
        return f"[{letters} {''.join(_MARKS[look] for _, look in tiles)}]".replace("[ ", "[")

    return re.sub(f"(?:{_TILE.pattern})+", spelled, text_of(message)).splitlines()


def rows(message):
    """The marks of each row of a board."""
    marks = {"🟩": "G", "🟨": "Y", "⬜": "-"}
    squares = ("".join(marks.get(char, "") for char in line) for line in lines(message))
    tiles = re.findall(r"(?m)^\[[A-Z]{5} ([GY-]{5})\]", "\n".join(lines(message)))
    return tiles or [line for line in squares if len(line) == 5]


def send_locales(monkeypatch, backend):
    """simcord tells the bot that everyone speaks English. With this, `backend.locales` says who does not."""
    backend.locales, in_english = defaultdict(lambda: "en-US"), simcord.interactions.base_payload

    def localised(*arguments, user_id, **options):
        record, payload = in_english(*arguments, user_id=user_id, **options)
        return record, payload | {"locale": backend.locales[user_id]}

    monkeypatch.setattr(simcord.interactions, "base_payload", localised)


def refuse_tiles(env):
    env.inject_error("GET", "/applications/*/emojis", status=403, times=None)


class WordPicker:
    """Chooses the bot's answers: those that a test has queued, and otherwise one of a seeded series."""

    def __init__(self):
        self.queued, self.picked, self.candidates = [], [], []
        self._chance = random.Random(1)

    def __call__(self, candidates):
        self.candidates = list(candidates)
        word = self.queued.pop(0) if self.queued else self._chance.choice(candidates)
        assert word in candidates, f"the bot could not have drawn {word}"
        self.picked.append(word)
        return word


class Person:
    """Each action returns the message that the bot showed for it, or None. Any more are in `sequels`."""

    def __init__(self, world, actor, channel):
        self.world, self.actor, self.channel, self.id = world, actor, channel, actor.id
        self.place = () if channel.guild is None else (channel,)
        self._scope = actor.id if channel.guild is None else channel.guild.id
        self.sequels = []

    def at(self, channel):
        return Person(self.world, self.actor, channel)

    def speaking(self, locale):
        """Sets the language of their Discord."""
        self.world.env.backend.locales[self.id] = locale
        return self

    def in_dm(self):
        return Person(self.world, self.actor.user, self.actor.user.dm_channel)

    async def slash(self, command, /, **options):
        options = {name: getattr(value, "actor", value) for name, value in options.items()}
        result = await self._noting_answer(command, self.actor.slash(*self.place, command, **options))
        first, *self.sequels = [result.response, *result.followups]
        return first

    async def _noting_answer(self, command, action):
        picker, before = self.world.picker, len(self.world.picker.picked)
        result = await action
        if len(picker.picked) > before:
            self.world.answers[self._scope, command] = picker.picked[-1]
        return result

    async def suggestions(self, command, option, typed):
        return [
            choice["name"] for choice in await self.actor.autocomplete(*self.place, command, option, typed)
        ]

    async def say(self, text, **options):
        send = self.actor.send if self.place else self.actor.send_dm
        self.last_said = await send(*self.place, text, **options)
        answers = [message for message in self.channel.history() if message.id > self.last_said.id]
        first, *self.sequels = answers or [None]
        return first

    async def click(self, message, label):
        """If the bot posts in the channel as well as answering, that post is what is returned."""
        before = max((old.id for old in self.channel.history()), default=0)
        result = await self.actor.click(message, label=label)
        if result.modal:
            return result
        posted = [new for new in self.channel.history() if new.id > before and not new.interaction_metadata]
        answered = [] if result.deferred and result.followups else [result.response]
        first, *self.sequels = [*posted[-1:], *filter(None, answered), *result.followups]
        return first

    async def submit(self, form, *texts):
        boxes = [part["component"]["custom_id"] for part in form.modal["components"] if "component" in part]
        result = await self.actor.submit_modal(form, dict(zip(boxes, texts, strict=False)))
        self.sequels = result.followups
        return result.response

    async def guess(self, *words):
        for word in words:
            shown = await self.slash("guess", word=word)
        return shown

    async def play(self, score, command="wordle", **options):
        """A whole game, won in `score` guesses or lost if that is 7."""
        await self.slash(command, **options)
        return await self.guess(*[*MISSES[: score - 1], self.answer(command)][:6])

    async def challenge(self, word, hint=""):
        return await self.submit(await self.actor.slash(self.channel, "challenge"), word, hint)

    async def add_pack(self, name, data, **options):
        preview = await self.slash("packs add", name=name, file=("words.csv", data), **options)
        return await self.click(preview, "Keep")

    def answer(self, command="wordle"):
        """The word that was last drawn for that command, in this server or DM."""
        return self.world.answers[self._scope, command]


class World:
    def __init__(self, env, database, words):
        self.env, self.database, self.words = env, database, words
        self.picker, self.answers = words.pick, {}
        self.server = env.create_guild()
        self.channel = self.server.create_text_channel("games")
        self.alice, self.bob = self.join("alice"), self.join("bob")

    @property
    def bot(self):
        return self.env.bot

    @property
    def mention(self):
        return self.bot.user.mention

    def join(self, name, **options):
        return Person(self, self.server.add_member(self.env.create_user(name), **options), self.channel)

    def moderator(self):
        role = self.server.create_role("mods", permissions=discord.Permissions(manage_guild=True))
        return self.join("mod", roles=[role])

    def as_it_is_now(self, message):
        """A message from the chat is a copy, which does not follow edits."""
        return next(one for one in self.channel.history() if one.id == message.id)

    def public_text(self):
        return "\n".join(
            text_of(message) for message in self.channel.history() if not message.flags.ephemeral
        )

    def download(self, message):
        return self.env.backend.cdn.get(message.attachments[0].url)

    async def wait_until(self, moment, minutes=0):
        await self.wait(
            seconds=(datetime.fromisoformat(f"{moment}+00:00") - self.env.now()).total_seconds()
            + 60 * minutes
        )

    def limit_bot(self, **permissions):
        """Changes what the bot's role may do in the whole server."""
        role = self.bot.get_guild(self.server.id).me.top_role
        changed = role.permissions
        changed.update(**permissions)
        self.env.backend.edit_role(self.server.id, role.id, {"permissions": changed.value})

    def keep_old_boards(self):
        """As when the bot has no request to spare for deleting them."""
        self.env.inject_error("DELETE", "/channels/*/messages/*", status=403, times=None)

    async def stop(self):
        await self.env.restart_bot(discord.Client(intents=discord.Intents(guilds=True)))

    async def be_down_until(self, moment):
        await self.stop()
        await self.wait_until(moment)
        await self.restart()

    def elsewhere(self, person):
        """The same person in another server."""
        server = self.env.create_guild("Another")
        return Person(self, server.add_member(person.actor.user), server.create_text_channel("games"))

    def channel_denying_bot(self, **permissions):
        overwrites = {self.bot.user: discord.PermissionOverwrite(**permissions)}
        return self.server.create_text_channel("locked", overwrites=overwrites)

    async def wait(self, **time):
        """A millisecond more, so that what is due at that very moment runs."""
        steps, rest = divmod(timedelta(**time), step := timedelta(hours=4))
        for _ in range(steps):  # each must settle in time, which days of hourly jobs may not
            await self.env.advance_time(step.total_seconds())
        await self.env.advance_time(rest.total_seconds() + 0.001)

    async def restart(self, words=None, **options):
        await self.env.restart_bot(Guildle(self.database, words or self.words, **options))

    async def as_the_bot(self, work):
        """Called from a test, the bot's code would see the real clock and set timers that outlive the bot."""
        with self.env._bot_scope():
            task = asyncio.create_task(work)
        await self.env.settle()
        return await task

    async def count(self, table):
        return (await self.database.read(f"SELECT COUNT(*) FROM {table}"))[0][0]
