import re
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from bot.cli.app import app
from tests.world import MISSES


@pytest.fixture
def guildle(monkeypatch):
    Path("mine.csv").write_text("word,pack\nabide,\nsnell,campus\ndog,")
    monkeypatch.setenv("GUILDLE_WORDS", "mine.csv")
    return lambda *arguments, typed="", **options: CliRunner().invoke(app, arguments, input=typed, **options)


def test_a_game_through_a_pipe(guildle):
    result = guildle("play", typed="y\nxqzzy\ncrane\naudio\nabide\n")
    assert result.exit_code == 0
    for line in [
        "hard mode?",
        "Not in the word list",
        " C   R  (A)  N  [E]",
        "5th letter must be E",
        "in 2 guesses",
    ]:
        assert line in result.output
    assert "abide: " in result.output, "an operator's word borrows the shipped definition"
    assert "\x1b" not in result.output


def test_colours(guildle):
    result = guildle("play", "--hard", typed="crane\n", color=True)
    assert f" C   R  {click.style('(A)', fg='magenta')}  N  {click.style('[E]', fg='green')}" in result.output
    assert "hard mode?" not in result.output


@pytest.mark.parametrize("typed", ["\n".join(MISSES), "crane\n"])
def test_a_loss_or_the_end_of_input_reveals_the_word(guildle, typed):
    assert "The word was SNELL." in guildle("play", "--no-hard", "--pack", "Campus", typed=typed).output


@pytest.fixture
def rhymes(guildle):
    Path("mine.csv").write_text("word\nbatch\ncatch\nplanet")
    return guildle


def test_a_length_that_the_file_has_is_played_from_it(rhymes):
    shown = rhymes("play", "--no-hard", "--length", "6", typed="planet").output.splitlines()
    assert (shown[0], shown[5]) == (
        "Find the 6-letter word in 6 guesses.",
        "Congratulations! You found PLANET in 1 guess.",
    )


def test_two_words_get_a_line_each_until_they_are_found(rhymes):
    shown = rhymes("play", "--variant", "double", typed="batch\ncatch").output
    assert shown.startswith("Find the 2 5-letter words in 7 guesses.")
    assert sorted(re.findall(r"[12]: (.* \[H\])", shown)) == [
        " B  [A] [T] [C] [H]",
        "[B] [A] [T] [C] [H]",
        "[C] [A] [T] [C] [H]",
    ]
    assert "The coach's review" in shown


def test_an_evasive_word_dodges(rhymes):
    shown = rhymes("play", "--no-hard", "--variant", "evasive", typed="batch\ncatch").output
    assert "Congratulations! You found CATCH in 2 guesses." in shown.splitlines()


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--variant", "double", "--hard"], "Error: Hard mode needs one answer, and double has several."),
        (["--variant", "quad"], "This game needs 4 words of the same length"),
        (["--length", "9"], "The pack default has no 9-letter words."),
    ],
)
def test_options_that_cannot_be_played_say_why(rhymes, options, reason):
    result = rhymes("play", *options)
    assert (bool(result.exit_code), reason in result.stderr) == (True, True)


def test_an_unknown_pack_lists_the_known_ones(guildle):
    result = guildle("play", "--pack", "nope")
    assert result.exit_code == 2
    assert "default, campus" in result.stderr


def test_words_prints_words_and_reports_the_rest(guildle):
    result = guildle("words", "mine.csv")
    assert (result.stdout, result.stderr) == (
        "ABIDE\nSNELL\n",
        'row 4: skipped "dog", which has 3 letters, not 5\n'
        "--length any prints the words of other lengths too.\n",
    )


@pytest.mark.parametrize(
    ("name", "cause"), [("missing.csv", "No such file"), ("book.xlsx", "save it as CSV")]
)
def test_words_refuses_with_the_cause(guildle, name, cause):
    Path("book.xlsx").write_bytes(b"PK\x03\x04" + bytes(2_000_000))
    result = guildle("words", name)
    assert (result.exit_code, result.stdout) == (78, "")
    assert cause in result.stderr


def test_piped_guesses_need_not_answer_the_question(guildle):
    assert "in 2 guesses" in guildle("play", typed="crane\nabide\n").output


def test_a_game_ends_with_its_review(guildle):
    output = guildle("play", "--no-hard", typed="crane\nabide\n").output
    assert output.partition("The coach's review\n\n")[2].splitlines()[:12] == [
        "Won in 2 guesses.",
        "Skill 99 of 99, average luck",
        "",
        "Well played",
        "Every guess was a strong one.",
        "",
        " C   R  (A)  N  [E]",
        "    Skill 99, 1 word left",
        "    Left: ABIDE",
        "[A] [B] [I] [D] [E]",
        "    Skill 99, solved",
        "",
    ]


def test_solve_shows_a_line():
    assert CliRunner().invoke(app, ["solve", "crane"]).output.splitlines()[-2] == "[C] [R] [A] [N] [E]"
    for arguments in (["xqzzy"], [], ["crane", "--all"]):
        assert CliRunner().invoke(app, ["solve", *arguments]).exit_code == 2


@pytest.mark.parametrize(("options", "target"), [([], 3.4319), (["--hard"], 3.5233)])
@pytest.mark.slow
def test_solve_all_meets_its_targets_on_classic(options, target):
    *_, over_six, last = CliRunner().invoke(app, ["solve", "--all", *options]).stdout.splitlines()
    average, worst = re.fullmatch(r"average (\d\.\d{4}), worst (\d+)", last).groups()
    assert float(average) <= target
    assert int(worst) <= 6
    assert over_six == "games over six: 0"
