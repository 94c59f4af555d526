"""Places where the bot is no member: a server with only its commands, and wherever a person brings it."""

import sqlite3
from collections import deque
from contextlib import closing

import pytest

from bench.wire import payloads as p
from bench.wire.player import Player
from bench.wire.portal import USER_INSTALL, Portal, UserInstaller
from tests.process.waiting import eventually

PERSONAL = ["daily", "giveup", "guess", "help", "preferences", "privacy", "review", "stats", "wordle"]
SLASH, IN_A_MESSAGES_MENU = 1, 3
GROUPINGS = (1, 2)  # the types of option that are a command or a group


@pytest.fixture
async def portal():
    async with Portal() as discord:
        (discord.folder / "one.csv").write_text("abide")
        yield discord
        assert discord.violations == []


def launch(portal):
    return portal.launch(GUILDLE_WORDS="one.csv")


def invite_link(channel):
    return (
        f"<https://discord.com/oauth2/authorize?client_id={p.APP_ID}&scope=bot+applications.commands"
        f"&permissions=274878024768&guild_id={channel['guild_id']}>"
    )


def is_refusal(output):
    """Whether it is a private notice, and neither a form nor a board. The log would show an apology."""
    return output.kind == "message" and output.private and "Give up" not in output.buttons


async def guess_in_form(player, board, word):
    return await player.submit(await player.click(board, "Guess"), word)


async def test_a_server_without_the_bot_plays_by_commands_and_is_told_what_it_lacks(portal):
    channel = portal.add_foreign_channel(1, has_commands=True)
    alice, mod = (
        Player(portal, channel, "alice", patience=15),
        Player(portal, channel, admin=True, patience=15),
    )
    await launch(portal)

    fresh = await alice.slash("wordle")
    assert invite_link(channel) in fresh.text
    played = await guess_in_form(alice, fresh, "birds")
    assert (played.rows, invite_link(channel) in played.text) == (["YY-G-"], False)
    board = await alice.slash("guess", word="lamps")
    await alice.click(await alice.click(board, "Give up"), "Give up")
    lost = await alice.next()
    assert (lost.private, lost.buttons) == (False, ["Play again", "Review", "Share"])

    await alice.slash("daily")
    won = await alice.slash("guess", word="abide")
    await alice.next()  # the text to copy
    await alice.click(won, "Share")
    post = await alice.next()
    assert (post.private, post.rows) == (False, ["GGGGG"])
    assert "alice" in (await mod.slash("leaderboard")).text

    coop = await alice.slash("coop")
    await mod.click(coop, "Join")
    assert (await mod.slash("guess", word="birds")).rows == ["YY-G-"]
    assert (await alice.slash("guess", word="abide")).rows == ["YY-G-", "GGGGG"]

    refusals = [
        await alice.slash("race"),
        await alice.slash("challenge"),
        await mod.slash("settings recap", channel=channel),
        await mod.slash("settings channels", add=channel),
    ]
    assert [(one.private, invite_link(channel) in one.text) for one in refusals] == [(True, True)] * 4
    assert invite_link(channel) in (await mod.slash("settings show")).text


def leaves(commands, above=""):
    """Each command's whole name, with its options."""
    for command in commands:
        options = command.get("options") or []
        if any(option["type"] in GROUPINGS for option in options):
            yield from leaves(options, f"{above}{command['name']} ")
        else:
            yield above + command["name"], options


def controls(portal, output):
    components = portal.messages.get(output.message.get("id"), {}).get("components")
    return [part for part in p.walk(components) if "custom_id" in part and not part.get("disabled")]


@pytest.mark.parametrize("has_commands", [True, False], ids=["commands alone", "a user install"])
async def test_every_command_and_control_is_answered_without_the_bot(portal, has_commands):
    """The stand-in fails it for an error in the log, or for a request about the channel."""
    channel = portal.add_foreign_channel(1, has_commands=has_commands)
    mod = UserInstaller(portal, channel, admin=True, patience=15)
    await launch(portal)
    samples = {3: "abide", 4: 1, 5: True, 6: Player(portal, channel), 7: channel, 11: b"crane"}  # by type
    shown, used = deque(), set()

    async def note(answer):
        assert answer
        shown.extend([answer, *await mod.rest(0.01)])

    async def use(output, control):
        if "label" in control:
            return await mod.click(output, control["label"])
        value = control["options"][0]["value"] if "options" in control else channel["id"]
        return await mod.pick(output, control["custom_id"], value)

    offered = [portal.commands[name] for name in mod.commands()]
    pasted = p.message(channel, mod.user, {"content": "Wordle 1,000 1/6\n\n🟩🟩🟩🟩🟩"})
    for command in offered:
        if command["type"] == IN_A_MESSAGES_MENU:
            await note(await mod.use_on(pasted, command["name"]))
    for name, options in leaves(command for command in offered if command["type"] == SLASH):
        for chosen in ([one for one in options if one.get("required")], options):
            values = {
                one["name"]: one["choices"][0]["value"] if one.get("choices") else samples[one["type"]]
                for one in chosen
                if one["type"] in samples
            }
            await note(await mod.slash(name, **values))
        while shown:
            output = shown.popleft()
            if output.kind == "modal":
                await note(await mod.submit(output, "abide"))
                continue
            for control in controls(portal, output):
                action = control["custom_id"].split(":")[0]
                if action not in used and control in controls(portal, output):
                    used.add(action)
                    await note(await use(output, control))
    assert used >= {"again", "share", "style"}


async def test_a_person_takes_their_games_anywhere_and_nothing_of_the_place_is_stored(portal):
    home, foreign = portal.add_channel(), portal.add_foreign_channel(1)
    alice = UserInstaller(portal, foreign, "alice", admin=True, patience=15)
    alice.permissions |= p.USE_EXTERNAL_APPS
    bob, carol = p.user(p.snowflake(), "bob"), p.user(p.snowflake(), "carol")
    with_bob, in_group = alice.at(portal.add_dm(bob)), alice.at(portal.add_dm(bob, carol))
    with_bot = alice.at(portal.add_dm(p.BOT))
    bot = await launch(portal)
    assert [one.commands() for one in (alice, with_bob, in_group)] == [PERSONAL] * 3

    await with_bot.slash("wordle")
    board = await alice.slash("guess", word="birds")
    assert (board.private, board.rows) == (False, ["YY-G-"])
    assert len((await guess_in_form(alice, board, "lamps")).rows) == 2
    assert await alice.rest() == []
    assert len((await in_group.slash("guess", word="cakes")).rows) == 3
    assert len((await with_bot.say("hours")).rows) == 4
    assert (await alice.at(home).slash("wordle")).rows == [], "a server that has Guildle has its own games"
    onlooker = UserInstaller(portal, foreign, "dan", patience=15)
    assert is_refusal(await onlooker.click(board, "Guess"))

    shown = [await alice.slash("daily")]
    shown += [await with_bob.slash("guess", word="birds"), await in_group.slash("guess", word="abide")]
    shown += [await in_group.next(), await in_group.slash("review")]
    assert [one.private for one in shown] == [True] * 5
    await in_group.click(shown[2], "Share")
    post = await in_group.next()
    assert (post.private, post.rows, "ABIDE" in post.text) == (False, ["YY-G-", "GGGGG"], False)
    for command in ("stats", "help", "preferences", "privacy export"):
        assert await alice.slash(command)

    await portal.stop(bot)
    with closing(sqlite3.connect(portal.database)) as database:
        stored = "\n".join(database.iterdump())
    assert home["id"] in stored
    traces = [foreign["guild_id"], foreign["id"], with_bob.channel["id"], in_group.channel["id"], bob["id"]]
    assert [trace for trace in traces if trace in stored] == []
    assert stored.count("'nickname'") == 1, "the one in the server that has Guildle"


async def test_boards_where_a_server_bars_outside_apps_and_when_it_adds_or_removes_guildle(portal):
    channel = portal.add_foreign_channel(1)
    alice = UserInstaller(portal, channel, "alice", patience=15)
    await launch(portal)

    own = await alice.slash("wordle")
    portal.messages[own.message["id"]]["flags"] |= p.EPHEMERAL  # as Discord does without Use External Apps
    assert (await guess_in_form(alice, own, "birds")).kind == "edit"
    assert await alice.rest() == []

    portal.servers_without_bot.add(channel["guild_id"])
    assert is_refusal(await alice.click(own, "Guess"))
    servers, coop = await alice.slash("wordle"), await alice.slash("coop")

    portal.servers_without_bot.clear()
    assert is_refusal(await alice.click(servers, "Guess"))
    assert is_refusal(await alice.click(coop, "Join"))


async def test_commands_name_no_user_install_while_the_app_has_none_and_an_entry_point_stays(portal):
    del portal.installs[USER_INSTALL]
    entry_point = p.command(
        {"name": "launch", "type": 4, "handler": 2, "integration_types": [0], "contexts": [0]}
    )
    portal.commands["launch"] = entry_point
    await launch(portal)
    await eventually(lambda: "wordle" in portal.commands)
    assert portal.commands.pop("launch") == entry_point
    assert UserInstaller(portal, portal.add_foreign_channel(1)).commands() == []
    assert portal.commands["wordle"]["contexts"] == [0, 1]
