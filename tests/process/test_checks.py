"""The checks that the other tests and the benchmarks rest on can fail."""

import sqlite3
import sys
from contextlib import closing

import pytest

from bench import crashes
from bench.wire import payloads
from bench.wire.limits import FixedWindow, GradualRefill
from bench.wire.log import errors_in
from bench.wire.markdown import elements_in
from bench.wire.standin import Standin
from db.drivers.sqlite import open_sqlite

LOGGING = "import discord, logging; discord.utils.setup_logging(); "


async def run_beside_a_standin(code, expected=None):
    async with Standin() as discord:
        if expected:
            discord.expect_error(expected)
        await (await discord.spawn((sys.executable, "-c", LOGGING + code))).wait()


async def test_an_error_in_a_log_fails_unless_it_is_the_expected_one():
    await run_beside_a_standin("logging.error('Out of tea')", "Out of tea$")
    with pytest.raises(AssertionError, match=r"(?s)the bot logged an error.*ZeroDivisionError"):
        await run_beside_a_standin("logging.error('Out of tea'); 1 / 0", "Out of tea$")
    with pytest.raises(AssertionError, match="the bot did not log 'Out of tea'"):
        async with Standin() as discord:
            discord.expect_error("Out of tea")


def test_errors_are_found_in_plain_and_coloured_logs():
    log = (
        "[2030-01-01 09:00:00] [WARNING ] bot: An ERROR was retried\n"
        "[2030-01-01 09:00:01] [ERROR   ] bot: Plain\n"
        "\x1b[30;1m2030-01-01 09:00:02\x1b[0m \x1b[31mERROR   \x1b[0m \x1b[35mbot\x1b[0m Coloured\n"
    )
    assert list(errors_in(log)) == [
        "[2030-01-01 09:00:01] [ERROR   ] bot: Plain",
        "2030-01-01 09:00:02 ERROR    bot Coloured",
    ]


def card(*texts):
    displays = [{"type": 10, "content": text} for text in texts]
    return {"flags": payloads.COMPONENTS_V2, "components": [{"type": 17, "components": displays}]}


@pytest.mark.parametrize(
    ("before", "edit", "broken"),
    [
        (card("a"), card(*["a" * 100] * 39), None),
        (card("a"), card(*"a" * 40), "over 40 components"),
        (card("a"), card("a" * 4000, "a"), "text displays over 4,000 characters"),
        (card("a"), {"content": "a"}, "content or embeds beside Components V2"),
        (card("a"), {"flags": 0, "components": []}, "the Components V2 flag removed"),
        ({"content": "a"}, card("a"), "content or embeds beside Components V2"),
        ({"content": "a"}, card("a") | {"content": None}, None),
        ({"content": "a"}, card("a") | {"flags": 0}, "Components V2 without their flag"),
    ],
)
def test_the_limits_of_a_card(before, edit, broken):
    message = payloads.message({"id": "1"}, payloads.BOT, before)
    assert payloads.broken_by_edit(message, edit) == broken


@pytest.mark.parametrize(
    ("text", "elements"),
    [
        ("🟩🟨⬜ `A_B` **pl\\*ay** · 5 left", 5),
        ("-# <@1> [a](https://a.b) <:a_b:1><t:1:R>", 5),
        ("## **🎉 *a* b**", 4),
        ("a\\_b, c_d 🇩🇪 1️⃣", 2),
    ],
)
def test_every_kind_of_markdown_element_counts_once(text, elements):
    assert elements_in(text) == elements


def test_each_text_of_a_card_has_its_own_199_elements():
    assert not payloads.undrawn_texts(card("🟩" * 199, "🟩" * 199))
    assert payloads.undrawn_texts(card("🟩" * 199 + "`A`"))
    assert payloads.undrawn_texts({"type": 4, "data": {"content": "🟩" * 200}})


@pytest.mark.parametrize(
    ("window", "first_back_at", "then_left"), [(FixedWindow, 5, 4), (GradualRefill, 1, 0)]
)
def test_an_allowance_comes_back_at_once_or_gradually(window, first_back_at, then_left):
    allowance = window()
    assert [allowance.spend(0).remaining for _ in range(5)] == [4, 3, 2, 1, 0]
    assert allowance.spend(0) == (first_back_at, 0, 5)
    assert allowance.spend(first_back_at) == (0, then_left, 5)


async def test_the_audit_notices_each_kind_of_damage(standin, alice):
    (standin.folder / "one.csv").write_text("abide")
    bot = await standin.launch(GUILDLE_WORDS="one.csv")
    await alice.slash("wordle")
    await alice.say("crane")
    await alice.say("abide")
    await standin.stop(bot)

    async def audit(shown=frozenset()):
        async with open_sqlite(standin.database) as database:
            return await crashes.audit(database, shown)

    assert await audit() == {"guesses answered": 0, "guesses stored": 2, "games finished": 1}
    with pytest.raises(AssertionError, match="answered but not stored"):
        await audit({(1, 1, "CRANE", "--Y-G")})
    sound = standin.database.read_bytes()
    for damage, finding in {
        "DELETE FROM guesses WHERE turn = 1": "a turn is missing",
        "UPDATE guesses SET word = 'ABIDE'": "stored twice",
        "UPDATE guesses SET marks = '----G' WHERE turn = 1": "wrong marks",
        "UPDATE games SET ending = NULL": "stored apart",
        "UPDATE seats SET playing = TRUE": "stored apart",
        "UPDATE results SET guesses = 3": "results differ",
    }.items():
        standin.database.write_bytes(sound)
        with closing(sqlite3.connect(standin.database)) as database, database:
            database.execute(damage)
        with pytest.raises(AssertionError, match=finding):
            await audit()
