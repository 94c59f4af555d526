from datetime import date

from engine.outcome import Outcome
from engine.ranking import Period
from engine.stats import Record


def record(scores):
    return Record.of([Outcome(score < 7, min(score, 6), 6) for score in scores])


def test_neither_luck_nor_volume_wins():
    lucky, steady, busy = (record(scores).totals.rating(4.5) for scores in ([2], [3] * 30, [6] * 100))
    assert steady == 3.375
    assert steady < lucky < busy


def test_a_record():
    played = record([3, 4, 4, 7, 2])
    assert (played.totals.points, played.totals.win_rate, played.totals.average) == (15, 0.8, 4)
    assert (played.streak, played.wins_by_guesses) == ((1, 3), {2: 1, 3: 1, 4: 2})


def test_periods_follow_the_calendar():
    sunday = date(2027, 1, 3)
    assert {period.value: (str(period.start(sunday)), str(period.end(sunday))) for period in Period} == {
        "today": ("2027-01-03", "2027-01-03"),
        "week": ("2026-12-28", "2027-01-03"),
        "last-week": ("2026-12-21", "2026-12-27"),
        "month": ("2027-01-01", "2027-01-31"),
        "last-month": ("2026-12-01", "2026-12-31"),
        "all": ("0001-01-01", "9999-12-31"),
    }
