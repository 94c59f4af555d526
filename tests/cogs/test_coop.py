import pytest

from tests.world import labels, lines, rows


@pytest.fixture(autouse=True)
async def nothing_here_counts(world):
    yield
    assert await world.count("results") == await world.count("totals") == 0


async def test_a_coop(world):
    alice, bob = world.alice, world.bob
    board = await alice.slash("coop", hard=True)
    assert await bob.say("hello") is None
    assert labels(await bob.click(board, "Guess")) == ["Join"]
    assert "Playing: alice, bob" in (await bob.click(board, "Join")).content
    await alice.say("crane")
    await world.restart()
    assert "Hard mode: the 5th letter must be E." in lines(await bob.say("audio"))
    assert "Press Leave" in (await bob.slash("giveup")).content
    await world.wait(seconds=5)
    won = await bob.say("abide")
    assert "`CRANE` alice\n🟩🟩🟩🟩🟩 `ABIDE` bob" in won.content
    assert "\nSkill **" in (await alice.click(won, "Review")).content
    assert await alice.say("great") is None
    assert "hard mode" in (await bob.click(won, "Play again")).content


async def test_a_channel_has_one_coop_and_leaving_stops_the_guesses(world):
    alice, bob = world.alice, world.bob
    await alice.slash("coop")
    board = await bob.slash("coop")
    assert "Playing: alice, bob" in board.content
    assert (
        world.channel.mention in (await bob.at(world.server.create_text_channel("b")).guess("crane")).content
    )
    assert "Playing: alice\n" in (await bob.click(board, "Leave")).content
    assert await bob.say("crane") is None
    assert labels(await bob.guess("crane")) == ["Join"]
    await bob.click(board, "Join")
    assert len(rows(await bob.say("crane"))) == 1


async def test_a_coop_form_opened_before_the_latest_board_is_handed_back(world):
    world.keep_old_boards()
    await world.alice.slash("coop")
    form = await world.bob.click(await world.bob.slash("coop"), "Guess")
    await world.alice.say("crane")
    assert "changed before BIRDS arrived" in (await world.bob.submit(form, "birds")).content
    assert await world.count("guesses") == 1


async def test_an_abandoned_coop_ends_by_itself(world):
    quiet = world.bob.at(world.server.create_text_channel("quiet"))
    await quiet.slash("coop")
    await world.alice.slash("coop")
    await world.wait(minutes=20)
    await world.alice.say("crane")
    await world.restart()
    await world.wait(minutes=29)
    assert "ABIDE" not in world.public_text()
    await world.wait(minutes=1)
    assert lines(world.channel.last_message)[:2] == ["The co-op timed out.", "The word was **ABIDE**."]
    assert len(quiet.channel.history()) == 1
    assert rows(await world.alice.slash("coop")) == []


async def test_erasing_leaves_a_coop_to_its_other_players(world):
    await world.alice.slash("coop")
    await world.bob.slash("coop")
    live = await world.alice.say("crane")
    await world.alice.click(await world.alice.slash("privacy erase"), "Erase")
    await world.wait(seconds=1)
    assert lines(world.as_it_is_now(live))[1:3] == ["-# Playing: bob", "⬜⬜🟨⬜🟩 `CRANE`"]
    assert await world.database.read("SELECT word, user_id, event_id FROM guesses") == [("CRANE", None, None)]
    board = await world.bob.say("birds")
    assert (len(rows(board)), "alice" in board.content) == (2, False)


async def test_joining_and_leaving_on_an_old_message_show_on_the_newest_board(world):
    world.keep_old_boards()
    old = await world.alice.slash("coop")
    await world.alice.say("crane")
    await world.bob.click(old, "Join")
    assert lines(world.channel.last_message)[1] == "-# Playing: alice, bob"
    await world.alice.click(old, "Leave")
    assert lines(world.channel.last_message)[1] == "-# Playing: bob"


async def test_play_again_on_an_old_board_joins_the_open_coop_as_it_is(world):
    old = await world.alice.play(1, "coop", hard=True)
    await world.bob.slash("coop")
    assert lines(await world.alice.click(old, "Play again"))[:2] == ["🤝 **Co-op**", "-# Playing: alice, bob"]


async def test_a_finished_coop_belongs_to_those_who_guessed(world):
    alice, bob, carol = world.alice, world.bob, world.join("carol")
    for player in (alice, bob, carol):
        await player.slash("coop")
    await alice.click(await alice.say("birds"), "Leave")
    won = await bob.say("abide")
    assert ("alice, bob" in won.content, "carol" in won.content) == (True, False)
    assert "Share" in labels(await alice.click(won, "Review"))


async def test_a_timed_out_board_no_longer_looks_open(world):
    board = await world.alice.slash("coop")
    await world.wait(minutes=31)
    assert "Join" not in labels(world.as_it_is_now(board))
