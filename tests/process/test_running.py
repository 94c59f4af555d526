"""The real process, against the stand-in for Discord."""

import asyncio
import os
import pty
import re
import signal

import pytest

from bench.wire.log import check_errors
from bench.wire.player import Player
from bench.wire.rest import TOKEN
from bench.wire.standin import GUILDLE, Standin
from tests.process.waiting import eventually


async def test_a_game_and_its_open_form_survive_kill_9(standin, alice):
    bot = await standin.launch()
    await alice.slash("wordle")
    board = await alice.say("birds")
    form = await alice.click(board, "Guess")
    await standin.stop(bot, signal.SIGKILL)
    await standin.launch()
    assert len((await alice.say("lamps")).rows) == 2
    assert (await alice.submit(form, "cakes")).rows[:1] == board.rows
    assert len((await alice.slash("wordle")).rows) == 3
    assert not standin.violations


async def test_a_repeated_event_counts_once_even_after_a_restart(standin, alice):
    bot = await standin.launch()
    await alice.slash("wordle")
    await alice.slash("guess", word="lamps")
    await standin.gateway.dispatch("INTERACTION_CREATE", alice.last_interaction)
    guess = await alice.type("birds")
    await standin.gateway.deliver(guess)
    assert len((await alice.next()).rows) == 2
    await alice.click(await alice.slash("giveup"), "Give up")
    assert len((await alice.next()).rows) == 2
    assert (await alice.slash("wordle")).rows == [], "and nothing else came before it"
    await standin.stop(bot, signal.SIGKILL)
    await standin.launch()
    await standin.gateway.deliver(guess)
    assert len((await alice.say("cakes")).rows) == 1
    assert not standin.violations


@pytest.mark.parametrize("delay", [0, 0.2])  # behind a slow request, answers share a message
async def test_simultaneous_guesses_are_taken_and_answered_in_order(standin, alice, delay):
    await standin.launch()
    await alice.slash("wordle")
    standin.delay = delay
    words = ["BIRDS", "LAMPS", "CAKES", "HOURS"]
    for word in words:
        await alice.type(word)
    answers = "".join(output.text for output in await alice.until("HOURS"))
    assert sorted(words, key=answers.index) == words
    turns_left = re.findall(r"(\d) (?:guesses )?left", answers)
    assert turns_left == ["5", "4", "3", "2"], "each turn is answered once"
    board = await alice.slash("wordle")
    assert len(board.rows) == 4
    assert sorted(words, key=board.text.index) == words


async def test_a_question_in_the_chat_is_deleted_once_it_is_answered(standin, alice):
    await standin.launch()
    await alice.slash("wordle")
    await alice.slash("daily")
    question = await alice.say("birds")
    board = await alice.click(question, "Wordle")
    assert (question.private, board.private, len(board.rows)) == (False, False, 1)
    await eventually(lambda: question.message["id"] not in standin.messages)
    assert not standin.violations


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_stops_it_cleanly_after_answering(standin, alice, how):
    bot = await standin.launch()
    await alice.slash("wordle")
    standin.delay = 0.3
    await alice.type("birds")
    await alice.type("lamps")
    await eventually(lambda: standin.requests["POST channels/_/messages"])
    assert await standin.stop(bot, how) == 0
    assert len((await alice.rest(0.01))[-1].rows) == 2
    assert TOKEN not in standin.log.read_text()


async def test_it_starts_without_the_message_content_intent():
    async with Standin(message_content=False) as discord:
        alice = Player(discord, discord.add_channel(), patience=10)
        await discord.launch()
        assert "Message Content" in (await alice.slash("wordle")).text
        assert "Message Content is off" in discord.log.read_text()


@pytest.mark.parametrize(
    ("variables", "advice"),
    [
        ({"DISCORD_TOKEN": ""}, "put it in .env"),
        ({"DISCORD_TOKEN": "wrong.secret.token"}, "Discord refused the token"),
        ({"DISCORD_TOKEN": "my\nsecret"}, "not a bot token"),
        ({"GUILDLE_WORDS": "missing.csv"}, "check its path"),
        ({"GUILDLE_SHARD_COUNT": "2", "GUILDLE_SHARD_IDS": "1"}, "SQLite serves one process"),
        ({"GUILDLE_SHARD_COUNT": "2", "GUILDLE_SHARD_IDS": "1-2"}, "below GUILDLE_SHARD_COUNT"),
        ({"GUILDLE_HEALTH_PORT": "eighty"}, "from 0 to 65535"),
        ({"GUILDLE_DATABASE": "."}, "set GUILDLE_DATABASE"),
        ({"GUILDLE_DATABASE": "mysql://me:secret@localhost/db"}, "GUILDLE_DATABASE"),
    ],
)
async def test_a_bad_setting_ends_in_one_sentence(standin, variables, advice):
    assert await (await standin.spawn(**variables)).wait() == 78
    [sentence] = standin.log.read_text().splitlines()
    assert advice in sentence
    assert "secret" not in sentence


async def test_the_guided_setup():
    async with Standin(message_content=False) as discord:
        keyboard, terminal = pty.openpty()
        bot = await asyncio.create_subprocess_exec(
            *GUILDLE,
            env=discord.environment(DISCORD_TOKEN=""),
            cwd=discord.folder,
            stdin=terminal,
            stdout=terminal,
            stderr=terminal,
            start_new_session=True,
        )
        os.close(terminal)
        screen = ""

        async def answer(prompt, typed):
            nonlocal screen
            start = len(screen)
            while prompt not in screen[start:]:
                screen += (await asyncio.to_thread(os.read, keyboard, 4096)).decode()
            os.write(keyboard, f"{typed}\n".encode())

        try:
            async with asyncio.timeout(30):
                await answer("Token:", "wrong.secret.token")
                await answer("Token:", TOKEN)
                await answer("Switch it on?", "")
                await answer("Ready as", "")
                rules, channel = discord.add_channel(), discord.add_channel()
                read_only = {"id": rules["guild_id"], "type": 0, "allow": "0", "deny": str(1 << 11)}
                await discord.gateway.add_bot_to(rules | {"permission_overwrites": [read_only]}, channel)
                await answer(f"guildle doctor --live {channel['id']}", "")
        finally:
            await discord.stop(bot)
            os.close(keyboard)
        check_errors(screen.replace("\r\n", "\n"))
        assert "does not work" in screen
        assert "permissions=274878024768" in screen
        assert TOKEN not in screen
        assert discord.gateway.message_content
        assert (discord.folder / ".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"
