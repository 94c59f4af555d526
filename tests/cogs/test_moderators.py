import csv
import io
from zipfile import ZipFile

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.ui.files import within
from bot.ui.message import File
from tests.world import labels, lines


@pytest.fixture
def mod(world):
    return world.moderator()


async def stored_settings(world):
    return await world.database.read("SELECT * FROM servers"), await world.count("packs")


async def test_the_bot_checks_manage_server_itself(world, mod):
    question = await mod.slash("moderate season")
    before = await stored_settings(world)
    for command in await world.bot.tree.fetch_commands():
        world.server.set_command_permissions(command, {world.server.default_role: True})
    world.env.backend.remove_member_role(world.server.id, mod.id, world.server.roles["mods"].id)
    for command in ("settings show", "packs list", "moderate export"):
        assert "Manage Server" in (await mod.slash(command)).content
    assert "Manage Server" in (await mod.click(question, "Start")).content
    assert await stored_settings(world) == before


async def test_a_bad_option_names_its_cause_in_private_and_changes_nothing(world, mod):
    here, words = world.channel, ("a.csv", b"husky")
    mute, quiet = world.channel_denying_bot(send_messages=False), world.server.create_role("quiet")
    cases = [
        ("settings timezone", {"zone": "narnia"}, "don't know that time zone"),
        ("settings channels", {"remove": here}, "not one of the game channels"),
        ("settings channels", {"add": here, "everywhere": True}, "cannot be combined"),
        ("settings recap", {"hour": 3}, "`channel`"),
        ("settings recap", {"channel": mute}, "Send Messages"),
        ("settings recap", {"channel": here, "role": world.server.default_role}, "not everyone"),
        ("settings recap", {"channel": here, "role": quiet}, "cannot ping"),
        ("settings recap", {"channel": here, "off": True}, "cannot be combined"),
        ("settings recap", {"channel": here, "ping": True}, "`role`"),
        ("settings today", {}, "`channel`"),
        ("settings today", {"channel": mute}, "Send Messages"),
        ("settings today", {"channel": here, "off": True}, "cannot be combined"),
        ("packs show", {"name": "nope"}, "no pack with that name"),
        ("settings pack", {"name": "nope"}, "no pack with that name"),
        ("packs add", {"name": "Classic", "file": words}, "already"),
        ("packs add", {"name": "a:b @everyone", "file": words}, "letters, digits"),
        ("packs add", {"name": "new", "file": ("a.csv", b"1,2")}, "no words of 3 to 12 letters"),
        ("packs add", {"name": "new", "file": ("a.xlsx", b"PK\x03\x04")}, "save it as CSV"),
        (
            "packs add",
            {"name": "new", "file": ("a.csv", "\n".join(list(world.words.rules.dictionary)[:5001]).encode())},
            "5,000",
        ),
        ("packs remove", {"name": "classic"}, "no pack of its own"),
        ("moderate block", {"word": "ox"}, "not a word of 3 to 12 letters"),
        ("moderate unblock", {"word": "crane"}, "not blocked"),
        ("moderate remove", {"player": world.alice}, "no results"),
    ]
    world.limit_bot(mention_everyone=False)
    before = await stored_settings(world)
    for command, options, cause in cases:
        refusal = await mod.slash(command, **options)
        assert cause in refusal.content, command
        assert refusal.ephemeral
    assert await stored_settings(world) == before


async def test_settings_are_kept_and_shown(world, mod):
    assert (await mod.suggestions("settings timezone", "zone", "new y"))[0] == "New York · 19:00"
    await mod.slash("settings timezone", zone="new york")
    await mod.slash("settings channels", add=world.channel_denying_bot(attach_files=False))
    await mod.slash("settings recap", channel=world.channel, hour=7)
    await mod.slash("settings pack", name="campus")
    await mod.slash("settings hard", required=True)
    await world.restart(message_content=False)
    shown = (await mod.slash("settings show")).content
    for part in (
        "New\\_York",
        "19:00",
        "07:00",
        "campus",
        "required",
        "Attach Files",
        "Message Content",
    ):
        assert part in shown
    assert "off" in (await mod.slash("settings recap", off=True)).content


async def test_the_ladder_and_tracked_channels_are_kept_and_a_deleted_one_leaves(world, mod):
    hidden, gone = world.server.create_text_channel("hidden"), world.server.create_text_channel("gone")
    assert "daily word" in (await mod.slash("settings leaderboard", game="daily")).content
    for channel in (hidden, gone):
        await mod.slash("settings track", channel=channel)
    await world.stop()
    world.env.backend.delete_channel(gone.id)
    denied = discord.Permissions(view_channel=True).value
    world.env.backend.set_overwrite(hidden.id, Overwrite(world.bot.user.id, 1, deny=denied))
    await world.restart(message_content=False)
    shown = lines(await mod.slash("settings show"))
    assert shown[5:8] == [
        "Today post: **off**",
        f"NYT Wordle tracking: {hidden.mention}",
        "Main game: **The daily word**",
    ]
    assert shown[-2:] == [
        "⚠️ Without that intent, I cannot read the results in tracked channels.",
        f"⚠️ I need View Channel in {hidden.mention}.",
    ]


async def test_games_keep_to_their_channels_and_threads(world, mod):
    general = world.server.create_text_channel("general")
    alice = world.alice.at(general)
    board = await alice.slash("wordle")
    await mod.slash("settings channels", add=world.channel)
    await alice.say("crane")
    assert await world.count("guesses") == 0
    for refusal in (
        await alice.guess("crane"),
        await alice.slash("daily"),
        await alice.click(board, "Guess"),
    ):
        assert world.channel.mention in refusal.content
    await world.bot.get_channel(world.channel.id).create_thread(
        name="t", type=discord.ChannelType.public_thread
    )
    assert "Guess" in labels(await alice.at(world.channel.threads[0]).slash("wordle"))
    await mod.slash("settings recap", channel=general)
    assert "Guess" in labels(await alice.slash("daily"))
    await mod.slash("settings channels", everywhere=True)
    assert "Guess" in labels(await alice.slash("wordle"))


async def test_required_hard_mode(world, mod):
    earlier = await world.bob.slash("wordle", hard=True)
    await mod.slash("settings hard", required=True)
    for command in ("wordle", "daily"):
        board = await world.alice.slash(command, hard=False)
        assert "**alice** · hard mode" in board.content
        assert "requires hard mode" in board.content
        assert not [label for label in labels(board) if "mode" in label]
    assert "requires hard mode" in (await world.bob.click(earlier, "Normal mode")).content


async def test_blocking_a_word_gives_no_answer_away(world, mod):
    await world.alice.slash("daily")
    told = [(await mod.slash("moderate block", word=word)).content[5:] for word in ("abide", "crane")]
    assert told[0] == told[1]
    assert "You won" in (await world.alice.guess("abide")).content
    assert "is blocked" in (await world.alice.slash("wordle")).content
    assert await mod.suggestions("moderate unblock", "word", "") == ["ABIDE", "CRANE"]
    await mod.slash("moderate unblock", word="abide")
    assert "Guess" in labels(await world.alice.slash("wordle"))


async def test_removing_results_asks_first_and_spares_everyone_else(world, mod):
    for player in (world.alice, world.bob, there := world.elsewhere(world.alice)):
        await player.play(1)
    await mod.click(await mod.slash("moderate remove", player=world.alice), "Cancel")
    assert await world.count("results") == 3
    await mod.click(await mod.slash("moderate remove", player=world.alice), "Remove")
    for period in ("today", "week", "month", "all"):
        shown = (await mod.slash("leaderboard", period=period, game="free")).content
        assert ("alice" in shown, "bob" in shown) == (False, True)
    assert "alice" in (await there.slash("leaderboard")).content


async def test_a_new_season_keeps_old_results_and_the_export_is_safe(world, mod):
    joker = world.join("joker", nick='=1+1;"@x')
    await joker.play(7)
    questions = [await mod.slash("moderate season") for _ in range(2)]
    for question in questions:
        await mod.click(question, "Start")
    await world.alice.play(2, "daily", hard=True)
    shown = (await mod.slash("leaderboard")).content
    assert ("season 2" in shown, "1+1" in shown) == (True, False)
    assert "Played **1**" in (await joker.slash("stats")).content
    export = await mod.slash("moderate export")
    assert export.ephemeral
    assert list(csv.reader(io.StringIO(world.download(export).decode("utf-8-sig")))) == [
        ["user", "name", "season", "day", "game", "pack", "hard", "ranked", "won", "guesses", "word"],
        [
            f"<@{world.alice.id}>",
            "alice",
            "2",
            "2026-01-01",
            "daily",
            "classic",
            "yes",
            "yes",
            "yes",
            "2",
            "",
        ],
        [
            f"<@{joker.id}>",
            "'=1+1;\"@x",
            "1",
            "2026-01-01",
            "free",
            "classic",
            "no",
            "yes",
            "no",
            "",
            "ABIDE",
        ],
    ]


def test_an_export_too_large_for_discord_is_zipped():
    file = within(1000, File("a.csv", b"row\n" * 1000))
    assert (file.name, ZipFile(io.BytesIO(file.data)).read("a.csv")) == ("a.csv.zip", b"row\n" * 1000)


@pytest.mark.parametrize(
    ("typed", "zone", "time"),
    [
        ("Delhi", "**Asia\\/Kolkata**", "05:30"),
        ("Boston", "**America\\/New\\_York**", "19:00"),
        ("São Paulo", "**America\\/Sao\\_Paulo**", "21:00"),
        ("UTC+2", "**UTC+2**", "02:00"),
    ],
)
async def test_time_zones_as_people_type_them(mod, typed, zone, time):
    shown = (await mod.slash("settings timezone", zone=typed)).content
    assert zone in shown
    assert time in shown


async def test_a_place_that_could_be_several_is_asked_about(world, mod):
    question = await mod.slash("settings timezone", zone="Portland")
    assert await world.database.read("SELECT zone FROM servers WHERE zone IS NOT NULL") == []
    [maine] = [label for label in labels(question) if label.endswith("· 19:00")]
    assert "New\\_York" in (await mod.click(question, maine)).content


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_deleted_game_channel_locks_no_games(world, mod, while_down):
    gone = world.server.create_text_channel("gone")
    await mod.slash("settings channels", add=gone)
    await mod.slash("settings recap", channel=gone)
    if while_down:
        await world.stop()
    world.env.backend.delete_channel(gone.id)
    if while_down:
        await world.restart()
    await world.wait(seconds=1)
    assert "Guess" in labels(await world.alice.slash("wordle"))
    shown = lines(await mod.slash("settings show"))
    assert "Games: **in every channel**" in shown
    assert "`/settings recap`" in shown[-1]


async def test_a_stale_season_button_reports_the_season_that_it_is(mod):
    stale = await mod.slash("moderate season")
    for _ in range(2):
        await mod.click(await mod.slash("moderate season"), "Start")
    assert lines(await mod.click(stale, "Start")) == ["Nothing changed: season 3 has begun already."]
