"""A walk past every screen of the bot. Each stop has a server of its own, and presses buttons by their
English labels. It asserts nothing: what the bot sent is judged afterwards.
"""

from dataclasses import replace
from unittest.mock import patch

import discord

from bot.cli.demo_sandbox import add_bot_to
from engine.packs import Pack
from engine.preferences import Style
from engine.variant import Variant
from tests.growth.pseudo_locale import readable, widened
from tests.world import MISSES, Person, World, labels

STOPS = []
# All that the tour itself brings to a screen.
NAMES = [
    "alice",
    "bob",
    "mod",
    "guest",
    "classic",
    "campus",
    "full",
    "rhymes",
    "spare",
    "mine",
    "Twins",
    "Own",
]
WORDS = [*MISSES, "abide", "blimp", "clamp", "climb", "crane", "naïve", "naive", "snell", "sorry", "zzzzz"]
WORDS += ["elder", "abc", "cat", "zzz", "zzzz"]
HEADINGS = ["word", "words"]  # in its uploads

MISHAP = "The one error that the bot should log"
RHYMES = ["BATCH", "CATCH", "HATCH", "LATCH", "MATCH", "PATCH", "WATCH", "GHOST"]


class OwnMarks(Variant):
    def mark(self, game, word):
        return super().mark(game, word)


VARIANTS = [Variant("twins", turns=7, par=5.5, answer_count=2), OwnMarks("own", turns=6, par=4.5)]


def stop(walk):
    STOPS.append(walk)
    return walk


def with_tour_packs(words):
    spares = {f"spare{number}": Pack(f"spare{number}", {"CRANE": ""}) for number in range(15)}
    rhymes = Pack("rhymes", dict.fromkeys(RHYMES, ""))
    return replace(words, packs={**words.packs, "rhymes": rhymes, **spares})


class Tourist(Person):
    def at(self, channel):
        return Tourist(self.world, self.actor, channel)

    async def click(self, message, label):
        [shown] = [shown for shown in labels(message) if readable(shown) == label]
        return await super().click(message, shown)

    async def give_up(self):
        return await self.click(await self.slash("giveup"), "Give up")

    async def upload(self, text, name="mine", **options):
        data = text.encode() if isinstance(text, str) else text
        return await self.slash("packs add", name=name, file=("words.csv", data), **options)


class TourWorld(World):
    def __init__(self, env, database, words, catalogues):
        super().__init__(env, database, words)
        self.catalogues, self.mod = catalogues, self.moderator()

    def join(self, name, **options):
        return Tourist(self, super().join(name, **options).actor, self.channel)

    def guests(self, count):
        return [self.join(f"guest{number}") for number in range(count)]

    async def restart(self, words=None, **options):
        await super().restart(words, catalogues=self.catalogues, **options)

    async def say_at_once(self, guesses):
        """Discord takes the bot's first answer only when all are stored, so the others queue behind it."""
        requests = self.bot.requests
        request, stored = requests.make, await self.count("guesses") + len(guesses)

        async def slow_request(*arguments, **options):
            while await self.count("guesses") < stored:
                pass
            await self.count("guesses")  # time for the last of them to be drawn
            return await request(*arguments, **options)

        with patch.object(requests, "make", slow_request):
            for person, word in guesses.items():
                self.env.backend.create_message(self.channel.id, person.id, word)
            await self.env.settle()


@stop
async def solo_games(world):
    alice, bob = world.alice, world.bob
    await alice.guess("crane")
    await alice.slash("review")
    board = await alice.click(await alice.slash("help"), "Play")
    await bob.click(board, "Guess")
    board = await alice.click(board, "Hard mode")
    await alice.submit(await alice.click(board, "Guess"), "birds")
    for word in ("12345", "cat", "zzzzz", "birds", "crane", "lords"):
        await alice.guess(word)
    board = await alice.slash("wordle", hard=False)
    await alice.click(await alice.click(board, "Give up"), "Keep playing")
    ended = await alice.give_up()
    await alice.guess("crane")
    await alice.slash("giveup")
    await alice.click(ended, "Play again")
    await alice.click(await alice.give_up(), "Review")
    for score in range(1, 8):
        await bob.play(score)
    await bob.slash("review")
    await bob.slash("wordle", pack="nowhere")
    await bob.click(await bob.play(1, pack="campus"), "Review")
    await bob.slash("stats")


@stop
async def sharing(world):
    alice = world.alice
    await alice.click(await alice.play(2), "Share")
    for review in [await alice.slash("review"), await alice.slash("review")]:
        await alice.click(review, "Share")
    await alice.click(await alice.play(2, private=True), "Share")
    await alice.click(await alice.click(await alice.play(2, "daily"), "Review"), "Share")


@stop
async def welcome(world):
    mod = world.mod
    await add_bot_to(world.env, world.server)
    panel = await mod.click(world.channel.last_message, "Set up")
    panel = await mod.click(await mod.submit(await mod.click(panel, "3. Time zone"), "usa"), "Back")
    await mod.actor.select(panel, [world.channel], custom_id="setup-recap")
    await mod.click(panel, "No posts")
    unknown = world.server.create_text_channel("unknown")
    await world.env.settle()
    with patch.object(discord.Guild, "get_channel", return_value=None):  # the bot has not heard of it yet
        await mod.actor.select(panel, [unknown], custom_id="setup-recap")
    await mod.slash("help")


@stop
async def typed_words(world):
    alice, bob = world.alice, world.bob
    await alice.say(f"{world.mention} {widened('help')}")
    await alice.slash("wordle")
    for word in ("zzzzz", "sorry", "birds"):
        await alice.say(word)
    await world.wait(minutes=31)
    await alice.click(await alice.say("lamps"), "Guess LAMPS")
    await alice.slash("daily")
    await alice.say("cakes")
    await alice.say("hours")
    await world.wait(minutes=31)
    await alice.click(await alice.guess("vines"), "Wordle")
    await bob.slash("daily")
    await bob.say("cakes")
    await world.mod.slash("wordle")
    await world.mod.play(1, "daily")
    await world.mod.say("cakes")
    await bob.slash("preferences", chat=False, hard=True)
    await bob.slash("wordle")
    await bob.in_dm().slash("leaderboard")
    await bob.in_dm().slash("daily")


@stop
async def a_busy_channel(world):
    """One game ends at a time: simcord cannot settle while a whole board queues behind one that is held."""
    *crowd, winner, loser = guests = world.guests(6)
    for guest in guests:
        await guest.slash("wordle")
    await loser.guess(*MISSES[:5])
    for word, ending in (("birds", {winner: "abide"}), ("lamps", {loser: "frogs"})):
        await world.say_at_once(dict.fromkeys(crowd, word) | ending)
        await world.wait(seconds=10)
    *_, merged = (one for one in world.channel.history() if "My board" in map(readable, labels(one)))
    await crowd[3].click(merged, "My board")


@stop
async def styles(world):
    alice = world.alice
    await alice.play(7)
    await alice.play(2, "daily")
    for style in Style:
        await alice.slash("preferences", style=style.value)
        await alice.slash("wordle")
        await alice.guess("birds", "abide")
        for command in ("help", "daily", "stats"):
            await alice.slash(command)


@stop
async def coops(world):
    alice, bob = world.alice, world.bob
    board = await alice.slash("coop")
    await bob.click(board, "Leave")
    await bob.click(await bob.guess("birds"), "Join")
    await alice.slash("giveup")
    await alice.at(world.server.create_text_channel("other")).guess("birds")
    stale_form = await bob.click(board, "Guess")
    world.env.inject_error(
        "DELETE", f"/channels/*/messages/{board.id}", status=403
    )  # simcord's form needs it
    await alice.say("birds")
    await bob.submit(stale_form, "lamps")
    board = await alice.click(await alice.guess("abide"), "Play again")
    board = await alice.guess("birds")
    await alice.click(board, "Leave")
    for guest in world.guests(21):
        await guest.click(board, "Join")
    await world.wait(minutes=31)


@stop
async def races(world):
    alice, bob, mod = world.alice, world.bob, world.mod
    await alice.slash("race", opponent=alice)
    await alice.slash("race", opponent=world.env.create_user("guest"))  # who is not in the server
    post = await alice.slash("race", opponent=bob)
    await alice.slash("race")
    await bob.click(post, "My board")
    await bob.click(post, "Join")
    await alice.guess("abide")
    await bob.give_up()
    await world.wait(seconds=5)
    await mod.click(post, "Rematch")
    await alice.slash("stats", player=bob)
    await alice.click(post, "Rematch")
    await bob.click(post, "Rematch")
    await alice.guess("abide")
    await bob.guess("abide")
    await world.wait(seconds=5)
    crowded = await alice.click(post, "Rematch")
    await mod.at(world.server.create_text_channel("other")).slash("race")
    await world.wait(minutes=5)
    for guest in world.guests(19):
        await guest.click(crowded, "Join")
    await world.wait(minutes=6)
    await bob.click(post, "Rematch")
    await alice.click(crowded, "My board")
    await world.wait(minutes=5)
    await alice.click(post, "All boards")
    await alice.slash("stats", player=bob)


@stop
async def challenges(world):
    alice, bob = world.alice, world.bob
    await world.mod.slash("moderate block", word="ghost")
    await alice.challenge("zzzzz")
    await alice.challenge("ghost")
    for hint in ("crane", "ghost", "1.2.3.4"):
        await alice.challenge("crane", hint)
    post = await alice.challenge("crane", "🐦")
    await alice.click(post, "Try it")
    await bob.click(post, "All boards")
    await bob.say("birds", reply_to=post)
    await bob.click(post, "Try it")
    await bob.click(await bob.give_up(), "Others")
    await bob.click(await bob.slash("privacy erase"), "Erase")
    await bob.click(post, "Try it")
    await world.mod.slash("moderate block", word="crane")
    await alice.click(await alice.slash("privacy erase"), "Erase")
    await world.wait(seconds=1)


@stop
async def rankings(world):
    alice = world.alice
    await alice.slash("leaderboard")
    for guest in [*world.guests(11), world.join("\u3164")]:
        await guest.play(1, "daily")
    await alice.click(await alice.slash("leaderboard"), "Next")
    await alice.play(1)
    await alice.slash("leaderboard", period="today", by="points", game="free")
    await alice.slash("leaderboard", period="week", by="streak", game="daily")
    await alice.slash("leaderboard", period="month", by="streak")


@stop
async def privacy(world):
    await world.alice.play(1, "daily")
    await world.alice.slash("privacy export")
    await world.alice.click(await world.alice.slash("privacy erase"), "Erase")
    await world.alice.slash("daily")


@stop
async def settings(world):
    alice, mod, channel = world.alice, world.mod, world.channel
    await mod.slash("settings show")
    for zone in ("UTC+2", "xyzzy", "CST"):
        await mod.slash("settings timezone", zone=zone)
    await mod.slash("settings hard", required=True)
    await alice.slash("wordle", hard=False)
    await mod.slash("settings pack", name="campus")
    quiet, loud = world.server.create_role("quiet"), world.server.create_role("loud", mentionable=True)
    world.limit_bot(mention_everyone=False)
    locked = world.channel_denying_bot(view_channel=False)
    doomed = world.server.create_text_channel("doomed")
    for options in (
        {"hour": 3},
        {"channel": locked},
        {"channel": channel, "ping": True},
        {"channel": channel, "role": quiet},
        {"channel": channel, "role": world.server.default_role},
        {"role": loud, "ping": False},
        {"off": True, "hour": 3},
        {"channel": doomed},
        {"role": loud},
    ):
        await mod.slash("settings recap", **options)
    world.env.backend.delete_channel(doomed.id)
    await mod.slash("settings show")
    await mod.slash("settings channels", remove=channel)
    for _ in range(26):
        bare = world.channel_denying_bot(embed_links=False, attach_files=False, read_message_history=False)
        await mod.slash("settings channels", add=bare)
    await alice.slash("wordle")
    await mod.slash("settings show")


@stop
async def missing_permissions(world):
    alice, mod = world.alice, world.mod
    locked = world.channel_denying_bot(send_messages=False, send_messages_in_threads=False)
    await alice.at(locked).slash("wordle")
    await mod.at(locked).slash("settings show")
    muted = {alice.actor: discord.PermissionOverwrite(send_messages=False)}
    reader = alice.at(world.server.create_text_channel("news", overwrites=muted))
    await reader.click(await reader.play(1, "daily"), "Share")
    private = discord.ChannelType.private_thread.value
    world.env.backend.create_thread(world.channel.id, "thread", alice.id, type=private, broadcast=False)
    await alice.at(world.channel.threads[0]).slash("wordle")
    question = await mod.slash("moderate season")
    await world.bot.http.remove_role(world.server.id, mod.id, world.server.roles["mods"].id)
    await mod.click(question, "Start")


@stop
async def moderation(world):
    alice, mod = world.alice, world.mod
    await mod.slash("moderate remove", player=alice)
    await alice.play(1)
    await mod.slash("moderate export")
    await mod.click(await mod.slash("moderate remove", player=alice), "Remove")
    for question in [await mod.slash("moderate season") for _ in range(2)]:
        await mod.click(question, "Start")
    await alice.slash("leaderboard")
    await mod.slash("moderate block", word="cat")
    await mod.slash("moderate block", word="abide")
    await alice.slash("wordle")
    for _ in range(2):
        await mod.slash("moderate unblock", word="abide")


@stop
async def packs(world):
    mod = world.mod
    await mod.upload("crane", name="?")
    await mod.upload("crane", name="campus")
    too_many = "\n".join(sorted(world.words.rules.dictionary)[:5001])
    for file in (
        b"PK\x03\x04",
        b"\0\1\2",
        "1" * 1_000_001,
        '"crane" "',
        f"word,pack\ncrane,{'1' * 33}",
        "",
        "1",
        too_many,
        "crane\nword,pack,ghost\nbirds,1\nlamps,2",
        "crane,definition\nbirds,1",
        "words\ncrane\nwords",
        f"word,definition\nnaïve,{'1' * 201}\nnaive\na\n" + "1\n" * 9,
    ):
        await mod.upload(file)
    await mod.click(await mod.upload("word," * 9 + "\n" + "crane," * 9), "every cell")
    await mod.click(await mod.upload("crane,1\nbirds,ghost\nlamps,2"), "column A")
    kept, twin = await mod.upload("crane"), await mod.upload("crane")
    await mod.click(kept, "Keep")
    await mod.slash("packs show", name="mine")
    await mod.slash("packs remove", name="campus")
    await mod.click(await mod.slash("packs remove", name="mine"), "Remove")
    for number in range(10):
        await mod.click(await mod.upload("crane", name=f"mine{number}"), "Keep")
    await mod.upload("crane")
    await mod.slash("packs list")
    await world.restart()
    await mod.click(twin, "Keep")


@stop
async def days_and_recaps(world):
    """From Thursday to the Monday that names the week's champions."""
    alice, bob, mod = world.alice, world.bob, world.mod
    await mod.slash("settings recap", channel=world.channel)
    await mod.slash("daily")
    finished = await alice.play(1, "daily")
    twin = await alice.slash("daily")
    for board in (finished, twin):
        await alice.click(board, "Share")
    for guest in [*world.guests(3), bob]:
        await guest.play(1, "daily")
    late = world.join("guest")
    await late.slash("daily")
    await world.be_down_until("2026-01-02 00:30")
    await late.guess("birds", "abide")
    await world.be_down_until("2026-01-05 09:00")


@stop
async def statistics(world):
    alice = world.alice
    await alice.play(2, "daily")
    await world.wait(days=2)
    await alice.play(2, "daily")
    for score in (2, 2, 7, 3, 3, 3):
        await alice.play(score)
    await alice.slash("stats")
    await alice.at(world.channel_denying_bot(attach_files=False)).slash("stats")


@stop
async def mishaps(world):
    alice = world.alice
    board = await alice.slash("wordle")
    world.env.inject_error("POST", "/channels/*/messages", status=400, code=200000)  # AutoMod
    await alice.say("lamps")
    world.env.inject_error("POST", "/interactions/*/callback", status=400, message=MISHAP)
    await alice.click(board, "Give up")
    retired = discord.ui.View().add_item(discord.ui.Button(label="?", custom_id="retired"))
    retired.stop()
    await alice.click(await world.bot.get_channel(world.channel.id).send(view=retired), "?")


@stop
async def other_variants_without_message_content(world):
    for variant, answers in zip(VARIANTS, (["MATCH", "GHOST"], ["WATCH"]), strict=True):
        rules = replace(world.words.rules, variant=variant)
        await world.restart(replace(world.words, rules=rules), message_content=False)
        world.picker.queued += answers
        await world.alice.slash("wordle", pack="rhymes")
        await world.alice.guess(*answers)
        await world.alice.slash("review")
    await world.mod.slash("settings show")


# The screens that are laid out otherwise once the bot has its tiles.
STOPS_WITH_TILES = [solo_games, sharing, welcome, styles, rankings]
