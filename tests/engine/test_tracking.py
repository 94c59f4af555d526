"""Reading pastes and the activity's messages, and placing its recaps."""

import random
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import discord
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.outcome import Outcome
from engine.tracking.activity import DELETED_USER_ID, Recap, read_playing, read_recap, read_share
from engine.tracking.numbers import day_of, puzzle_on, timing_fault
from engine.tracking.pastes import SharedResult, read_paste
from engine.tracking.recap_days import SeenRecap, place_recaps, possible_puzzles
from engine.tracking.skips import Skip

GRID = "⬛🟨⬛⬛🟩\n🟩⬛🟨⬛🟩\n🟩🟩🟩🟩🟩"
PASTE = f"Wordle 1,835 3/6\n\n{GRID}"
RESULT = SharedResult(1835, Outcome(True, 3, 6), False, ("-Y--G", "G-Y-G", "GGGGG"))
LOSS = Outcome(False, 6, 6)
STREAK = "**Your group is on an 18 day streak!** 🔥 Here are yesterday's results:"


def won(guesses):
    return Outcome(True, guesses, 6)


def moment(text):
    return int(datetime.fromisoformat(f"{text}+00:00").timestamp())


def score_of(outcome):
    return outcome.guesses if outcome.won else "X"


outcomes = st.sampled_from([*map(won, range(1, 7)), LOSS])


@st.composite
def results(draw):
    outcome = draw(outcomes)
    miss = st.text("GY-", min_size=5, max_size=5).filter(lambda row: row != "GGGGG")
    rows = [draw(miss) for _ in range(outcome.guesses - outcome.won)] + ["GGGGG"] * outcome.won
    return SharedResult(draw(st.integers(0, 12000)), outcome, draw(st.booleans()), tuple(rows))


@st.composite
def pasted(draw, result):
    def one_of(*options):
        return draw(st.sampled_from(options))

    number = f"{result.puzzle:,}".replace(
        ",", one_of(",", ".", " ", "\u00a0", "\u202f", "\u2009", "'", "\u2019", "")
    )
    header = f"Wordle {number}{one_of('', ' 🎉')} {score_of(result.outcome)}/6{'*' * result.hard}"
    squares = dict(zip("GY-", one_of("🟩🟨", "🟧🟦") + one_of("⬛", "⬜"), strict=True))
    selector, row_form = one_of("", "\ufe0f"), one_of("{}", "||{}||", "{} ||CRANE||", "  {}")
    rows = [row_form.format("".join(squares[mark] + selector for mark in row)) for row in result.rows]
    talk = draw(st.text(st.characters(exclude_characters=">|" + "".join("🟩🟧🟨🟦⬛⬜")), max_size=20))
    before = one_of("", "<@123> ", "phew ", "||", "   ", f"{talk}\n")
    after = one_of("", "||", " at last", f"\n{talk}", "\n\nWordleBot\nSkill 88/99\nLuck 41/99")
    return before + one_of("\n", "\r\n").join([header, *one_of([""], []), *rows]) + after


@given(st.data(), results())
def test_every_form_of_a_paste_gives_its_result(data, result):
    assert read_paste(data.draw(pasted(result))) == result


@given(st.data(), results(), outcomes)
def test_a_paste_with_any_other_score_does_not_count(data, result, claimed):
    reading = read_paste(data.draw(pasted(result._replace(outcome=claimed))))
    assert reading == (result if claimed == result.outcome else Skip.WRONG_GRID)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("good morning", None),
        ("Wordle was hard, 5/6 for me", None),
        (f"Guildle #12 3/6\n{GRID}", None),
        (f"Archive October 1, 2026\n{PASTE}", Skip.ARCHIVE),
        (f"look: Archive October 1, 2026\r\n\r\n{PASTE}", Skip.ARCHIVE),
        (f"Archive October 1, 2026 {PASTE}", Skip.ARCHIVE),
        (f"I never play the Archive\n{PASTE}", RESULT),
        (f"Wordle puzzle created by Ann 3/6\n\n{GRID}", Skip.OTHER_GAME),
        (f"Wordle auf Deutsch 362 3/6\n\n{GRID}", Skip.OTHER_GAME),
        (f"Wordle #283 3/6\n\n{GRID}", Skip.OTHER_GAME),
        (f"SWordle 1,835 3/6\n\n{GRID}", Skip.OTHER_GAME),
        (f"Wordle ١٨٣٥ 3/6\n\n{GRID}", RESULT),
        (f"Wordle \u200f\u0661\u066c\u0668\u0663\u0665 3/6\n\n{GRID}", RESULT),
        (PASTE.lower(), RESULT),
        (f"Wordle 1,835 3/60\n\n{GRID}", Skip.OTHER_GAME),
        ("> " + PASTE.replace("\n", "\n> "), Skip.QUOTED),
        (f">>> she wrote\n{PASTE}", Skip.QUOTED),
        (f"> how did it go?\n{PASTE}", RESULT),
        (f"> Wordle 1,835 1/6\n> 🟩🟩🟩🟩🟩\n{PASTE}", RESULT),
        ("I got Wordle 200 X/6 today", Skip.NO_GRID),
        ("Wordle 1,835 1/6\n🟩🟩🟩🟩🟩🟩", Skip.NO_GRID),
        ("Wordle 1,835 2/6\n🟩🟩🟩🟩🟩\n🟩🟩🟩🟩🟩", Skip.WRONG_GRID),
        (f"{PASTE}\n🟩🟩🟩🟩🟩", Skip.WRONG_GRID),
        (f"{PASTE}\n\nConnections\nPuzzle #9\n🟨🟨🟨🟨\n🟩🟩🟩🟩", RESULT),
        (f"{PASTE}\n{PASTE}", RESULT),
        (f"{PASTE}\nWordle 1,835 1/6\n🟩🟩🟩🟩🟩", Skip.SEVERAL),
        (f"**Wordle 1,835 3/6**\n{GRID}", RESULT),
        (f"**Wordle 1,835 3/6***\n{GRID}", RESULT._replace(hard=True)),
        (f"Wordle 1,835 3/6\\*\n{GRID}", RESULT._replace(hard=True)),
        (f"*Wordle 1,835 3/6*\n{GRID}", RESULT),
        (f"```\n{PASTE}\n```", RESULT),
    ],
)
def test_what_a_message_counts_as(text, reading):
    assert read_paste(text) == reading


def test_numbers_and_dates():
    assert (day_of(0), day_of(1000)) == (date(2021, 6, 19), date(2024, 3, 15))
    assert puzzle_on(date(2024, 3, 15)) == 1000


@pytest.mark.parametrize(("zone", "puzzles"), [("UTC", [999, 1000, 1001]), ("Asia/Tokyo", [1000, 1001])])
def test_a_paste_is_in_time_from_its_puzzles_first_opening_until_the_day_after(zone, puzzles):
    posted_at = moment("2024-03-15T23:59")
    assert [puzzle for puzzle in range(990, 1010) if not timing_fault(puzzle, posted_at, zone)] == puzzles


names = st.text("aZ9 _*~|:.\\é🙂@", min_size=1, max_size=32).filter(
    lambda name: name == name.strip() and " @" not in name
)


@given(
    st.dictionaries(
        st.one_of(st.integers(1, 2**63 - 1).filter(DELETED_USER_ID.__ne__), names),
        outcomes,
        min_size=1,
        max_size=8,
    ),
    st.integers(1, 2000),
    st.sampled_from(["a", "an"]),
    st.sampled_from(["🔥", "🔥🔥🔥"]),
    st.sampled_from(["'", "\u2019"]),
)
def test_every_form_of_a_recap_gives_its_players(players, streak, article, fire, apostrophe):
    def written(player):
        is_id = isinstance(player, int)
        return f"<@{player}>" if is_id else "@" + discord.utils.escape_markdown(player, ignore_links=False)

    lines = [
        f"{score_of(outcome)}/6: " + " ".join(written(one) for one in players if players[one] == outcome)
        for outcome in sorted(set(players.values()), key=lambda outcome: outcome.score)
    ]
    heading = f"**Your group is on {article} {streak:,} day streak!** {fire} Here are yesterday{apostrophe}s"
    assert read_recap(f"{heading} results:\n👑 " + "\n".join(lines)) == Recap(
        streak,
        {player: outcome for player, outcome in players.items() if isinstance(player, int)},
        {player: outcome for player, outcome in players.items() if isinstance(player, str)},
    )


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("Ann is playing", None),
        ("Nobody got yesterday\u2019s Wordle... but today is a new day 🌞 <@5>", Skip.NO_WINNER),
        (f"{STREAK}\r\n👑 3/6: @4/6: Bo <@!5>\r\n", Recap(18, {5: won(3)}, {"4/6: Bo": won(3)})),
        (f"{STREAK}\n3/6*: <@5>\n4/6\\*: @Bo", Recap(18, {5: won(3)}, {"Bo": won(4)}, {5, "Bo"})),
        (f"{STREAK}\n:crown: 3/6: <@5>", Recap(18, {5: won(3)}, {})),
        (f"{STREAK}\n👑 3/6: @Sam <@5> <@6>\n4/6: @Sam <@5>", Recap(18, {6: won(3)}, {})),
        (f"{STREAK}\n3/6: <@99999999999999999999> <@0> @ @{'x' * 33}", Recap(18, {}, {})),
        (f"{STREAK}\n3/6: @\\<@5\\>", Recap(18, {}, {"<@5>": won(3)})),
        (f"{STREAK}\n3/6: @a>@b <@5>@c", Recap(18, {5: won(3)}, {"a>@b": won(3), "c": won(3)})),
        (f"{STREAK}\n3/6: @a\x00b @\ud83d", Recap(18, {}, {})),
    ],
)
def test_what_a_recap_counts_as(text, reading):
    assert read_recap(text) == reading


def test_shares_and_notices():
    assert read_share("Wordle 1835 4/6") == SharedResult(1835, won(4), False, ())
    assert read_share("**Wordle 1,835 X/6**") == SharedResult(1835, LOSS, False, ())
    assert read_share("Play Wordle 1835 4/6") is None
    assert read_playing("UNDER\\_SCORE is playing") == "UNDER_SCORE"
    assert read_playing("Tom and Jerry was playing") == "Tom and Jerry"
    assert read_playing("Tom was playing\n1 finished game") == "Tom"
    assert read_playing("Tom and Jerry were playing") is None


def streak_of_recaps(first_puzzle, hours, zone="UTC"):
    """Each is posted at its hour on the day after its puzzle. Its message id is its true puzzle."""
    recaps = []
    for index, hour in enumerate(hours):
        puzzle = first_puzzle + index
        midnight = datetime.combine(day_of(puzzle + 1), datetime.min.time(), ZoneInfo(zone))
        recaps.append(SeenRecap(puzzle, int((midnight + timedelta(hours=hour)).timestamp()), index + 1))
    return recaps


def errors(recaps, zone):
    """How many days each is placed from its true puzzle."""
    return [placed and placed - true for true, placed in sorted(place_recaps(recaps, zone).items())]


def test_a_recaps_time_leaves_two_or_three_puzzles_possible():
    assert list(possible_puzzles(moment("2024-03-16T09:00"))) == [999, 1000]
    assert list(possible_puzzles(moment("2024-03-16T10:30"))) == [999, 1000, 1001]
    assert list(possible_puzzles(moment("2024-03-16T12:00"))) == [1000, 1001]


@pytest.mark.parametrize(
    ("hours", "home", "setting", "expected"),
    [
        ([8], "UTC", "UTC", [0]),
        ([8], "UTC", None, [None]),
        ([1, 2, 1], "Asia/Tokyo", None, [None] * 3),
        ([22], "UTC", "UTC", [None]),
        ([22, 8, 23], "UTC", "UTC", [0, 0, 0]),
        ([0.1, 7, 0.2], "Europe/Berlin", "UTC", [0, 0, 0]),
        ([7, 7, 7], "Australia/Sydney", "UTC", [None] * 3),
        ([7, 7, 7], "Australia/Sydney", "Australia/Sydney", [0, 0, 0]),
        ([6, 18], "America/Los_Angeles", "UTC", [None, None]),
        ([0.1, 23.9], "Australia/Sydney", "UTC", [0, 0]),
    ],
)
def test_placing_a_streak(hours, home, setting, expected):
    assert errors(streak_of_recaps(1000, hours, home), setting) == expected


def test_players_own_numbers_outweigh_a_zone_that_is_wrong():
    recaps = streak_of_recaps(1000, [0.1] * 3, "Australia/Sydney")
    assert errors([one._replace(support={one.message_id: 1}) for one in recaps], "UTC") == [0] * 3
    assert errors([one._replace(support={one.message_id - 1: -1}) for one in recaps], "UTC") == [None] * 3


def test_a_recap_that_is_posted_twice_is_of_one_puzzle():
    (recap,) = streak_of_recaps(1000, [19])
    again = recap._replace(message_id=1, posted_at=recap.posted_at + 6 * 3600)
    assert place_recaps([recap, again], "UTC") == {1000: None, 1: None}


@pytest.mark.parametrize("zone", ["UTC", "Pacific/Auckland", "Asia/Kolkata", "America/Los_Angeles"])
def test_in_the_groups_own_zone_no_recap_is_misplaced_in_any_order_or_with_gaps(zone):
    chance = random.Random(zone)
    recaps, puzzle = [], puzzle_on(datetime(2025, 1, 1, tzinfo=UTC).date())
    for _ in range(100):
        hours = [chance.triangular(0, 23.9, 7) for _ in range(chance.choice([1, 2, 5, 30]))]
        recaps += [one for one in streak_of_recaps(puzzle, hours, zone) if chance.random() < 0.9]
        puzzle += len(hours) + chance.choice([1, 1, 4])
    placed = errors(recaps, zone)
    assert set(placed) <= {0, None}
    assert placed.count(0) > 0.98 * len(recaps)
    assert place_recaps(chance.sample(recaps, len(recaps)), zone) == place_recaps(recaps, zone)


def test_an_at_sign_between_spaces_does_not_cut_a_name_down_to_someone_elses():
    recap = read_recap("**Your group is on a 2 day streak!**\n3/6: @Bo @ Work @Cy @\n4/6: <@7>@Di")
    assert (list(recap.named), list(recap.mentioned)) == (["Bo @ Work", "Cy @", "Di"], [7])
