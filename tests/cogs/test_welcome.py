import discord
import pytest

from bot.cli.demo_sandbox import add_bot_to
from engine.ranking import Ladder
from engine.scope import Scope
from tests.world import labels, lines, parts, text_of


@pytest.fixture
def with_tiles(request):
    return getattr(request, "param", False)


@pytest.fixture
async def hello(world):
    await add_bot_to(world.env, world.server)
    [message] = world.channel.history()
    return message


@pytest.fixture
def mod(world):
    return world.moderator()


async def pick(person, panel, menu, *channels):
    return (await person.actor.select(panel, channels, custom_id=f"setup-{menu}")).response


async def type_zone(person, panel, typed):
    return await person.submit(await person.click(panel, "3. Time zone"), typed)


def values(panel):
    return [line for line in lines(panel) if not line.startswith(("-#", "⚙️", "📋"))]


@pytest.mark.parametrize(
    ("with_tiles", "heading"), [(False, []), (True, ["## [GUILDLE GGGY-GG]"])], indirect=["with_tiles"]
)
async def test_the_hello(hello, heading):
    assert [line for line in lines(hello) if line.startswith("##")] == heading
    assert "NYT Wordle" in text_of(hello)
    assert labels(hello) == ["Play", "Daily", "Set up"]


async def test_its_buttons_start_games_and_set_up_is_for_moderators(world, hello):
    assert "Guess" in labels(await world.alice.click(hello, "Play"))
    daily = await world.bob.click(hello, "Daily")
    assert daily.ephemeral
    assert "Guess" in labels(daily)
    refusal = await world.alice.click(hello, "Set up")
    assert (lines(refusal), refusal.ephemeral) == (
        ["You need the Manage Server permission to do that."],
        True,
    )


async def test_it_is_said_once(world, hello):
    await world.restart()
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.server.id), "unavailable": True})
    await add_bot_to(world.env, world.server)
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.server.id)})
    await world.wait(days=1)
    await add_bot_to(world.env, world.server)
    assert [message.id for message in world.channel.history()] == [hello.id]


@pytest.mark.parametrize(
    ("names", "system", "greeted"),
    [
        ("lobby wordle", "lobby", ["lobby"]),
        ("locked lobby general word-games", "locked", ["word-games"]),
        ("bot-news lobby music", None, ["lobby"]),
        ("locked bot-news", None, ["bot-news"]),
        ("locked", "locked", []),
    ],
)
async def test_where_it_is_said(world, names, system, greeted):
    server, bot = world.env.create_guild("New"), world.bot.user
    may, may_not = (discord.PermissionOverwrite(send_messages=allowed) for allowed in (True, False))
    overwrites = {"locked": {bot: may_not}, "bot-news": {server.default_role: may_not, bot: may}}
    channels = {
        name: server.create_text_channel(name, overwrites=overwrites.get(name)) for name in names.split()
    }
    world.env.backend.edit_guild(server.id, {"system_channel_id": system and channels[system].id})
    await add_bot_to(world.env, server)
    assert [name for name, channel in channels.items() if channel.history()] == greeted


@pytest.mark.parametrize("with_tiles", [False, True], indirect=True)
async def test_set_up_stores_each_choice_and_outlives_a_restart(world, hello, mod):
    here, other = world.channel, world.server.create_text_channel("other")
    panel = await mod.click(hello, "Set up")
    assert panel.ephemeral
    assert values(panel) == [
        "1️⃣ Games: **in every channel**",
        "2️⃣ Today post: **off**",
        "Recap: **off**",
        "3️⃣ Time zone: **UTC**",
    ]
    panel = await pick(mod, panel, "games", here, other)
    await world.restart()
    panel = await type_zone(mod, await pick(mod, panel, "recap", other), "tokyo")
    assert (
        values(panel)
        == values(await mod.click(hello, "Set up"))
        == [
            f"1️⃣ Games: <#{here.id}>, <#{other.id}>",
            f"2️⃣ Today post: in <#{other.id}>",
            f"Recap: in <#{other.id}> at **09:00**",
            r"3️⃣ Time zone: **Asia\/Tokyo**",
        ]
    )
    games_menu = next(part for part in parts(panel) if isinstance(part, discord.SelectMenu))
    assert [int(chosen.id) for chosen in games_menu.default_values] == [here.id, other.id]
    panel = await mod.click(await pick(mod, panel, "games"), "Stop posts")
    assert values(panel)[:3] == ["1️⃣ Games: **in every channel**", "2️⃣ Today post: **off**", "Recap: **off**"]


@pytest.mark.parametrize("with_tiles", [False, True], indirect=True)
async def test_an_old_card_changes_only_the_channels_that_were_changed_in_it(world, hello, mod):
    kept, dropped, newer, picked, closed = map(world.server.create_text_channel, "abcde")
    for channel in (kept, dropped, closed):
        await mod.slash("settings channels", add=channel)
    old_card = await mod.click(hello, "Set up")
    await mod.slash("settings channels", add=newer, remove=closed)
    panel = await pick(mod, old_card, "games", kept, closed, picked)
    assert values(panel)[0] == f"1️⃣ Games: <#{kept.id}>, <#{newer.id}>, <#{picked.id}>"


async def test_a_bad_pick_loses_nothing(world, hello, mod):
    await mod.slash("settings recap", channel=world.channel, hour=7)
    await mod.slash("settings timezone", zone="tokyo")
    panel = await mod.click(hello, "Set up")
    before, locked = values(panel), world.channel_denying_bot(send_messages=False)
    assert values(await pick(mod, panel, "recap", locked)) == [
        *before,
        f"⚠️ I cannot post in <#{locked.id}>. I need Send Messages there.",
    ]
    assert values(await type_zone(mod, panel, "qqqqq")) == [
        *before,
        "⚠️ I don't know that time zone. Type a large city, a country, or an offset such as `UTC+2`.",
    ]
    assert values(await mod.click(await type_zone(mod, panel, "usa"), "Back")) == before
    other = world.server.create_text_channel("other")
    moved = await pick(mod, panel, "recap", other)
    assert values(moved)[2] == f"Recap: in <#{other.id}> at **07:00**"


async def test_a_country_with_several_zones_asks_which(hello, mod):
    question = await type_zone(mod, await mod.click(hello, "Set up"), "usa")
    panel = await mod.click(question, "USA (Chicago) · 18:00")
    assert values(panel)[3] == r"3️⃣ Time zone: **America\/Chicago**"


async def test_one_pick_tracks_a_channel_offers_its_import_and_asks_for_the_main_game(world, hello, mod):
    step = await pick(mod, await mod.click(hello, "Set up"), "track", world.channel)
    await world.alice.say("Wordle 1,657 1/6\n\n🟩🟩🟩🟩🟩")
    assert await world.count("results") == 1
    assert f"import:{world.channel.id}" in [getattr(part, "custom_id", None) for part in parts(step)]

    await mod.submit(await mod.click(step, "Time zone"), "tokyo")
    step = await pick(mod, step, f"game:{world.channel.id}", "nyt")
    settings = await world.bot.settings.get(Scope.of_server(world.server.id))
    assert (settings.calendar.zone, settings.ladder) == ("Asia/Tokyo", Ladder.NYT)
    assert labels(step) == ["Import", "Back"]
    assert world.channel.mention in text_of(await mod.click(step, "Back"))


async def test_a_channel_that_the_bot_cannot_see_is_not_tracked(world, hello, mod):
    hidden = world.channel_denying_bot(view_channel=False)
    panel = await pick(mod, await mod.click(hello, "Set up"), "track", hidden)
    assert hidden.mention in lines(panel)[-1]
    assert (await world.bot.settings.get(Scope.of_server(world.server.id))).tracked_channels == ()


async def test_the_real_bot_cannot_skip_a_day(world):
    assert world.bot.tree.get_command("tomorrow") is None
