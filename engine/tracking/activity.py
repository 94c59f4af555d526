"""Reads what Discord's Wordle activity posts: its recaps, its shares and its notices of who is playing.

Anyone can write these texts, so read them only from messages whose author is `ACTIVITY_ID`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from engine.ids import UserId
from engine.outcome import Outcome
from engine.tracking.numbers import outcome_of
from engine.tracking.pastes import HEADER, SharedResult, result_in
from engine.tracking.skips import Skip

ACTIVITY_ID = UserId(1211781489931452447)
# Discord shows every deleted account as this one user, so it is nobody's id.
DELETED_USER_ID = UserId(456226577798135808)
LARGEST_ID = 2**63 - 1

STREAK = re.compile(r"\W{0,4}Your group is on an? (?P<days>[0-9]{1,2},[0-9]{3}|[0-9]{1,5}) day streak")
NO_WINNER = re.compile(r"\W{0,4}Nobody got yesterday['\u2019]s Wordle")
SCORE = re.compile(r"(?::crown:)?\W{0,8}(?P<score>[1-6Xx])/6(?P<star>\\?\*)?:")
# A mention, or the @ that begins a plain name. An @ inside a word, or between spaces, is part of a name.
PLAYER_START = re.compile(r"(?<!\\)<@!?(?P<id>[0-9]{1,20})>|(?:(?<!\S)|(?<=[0-9]>))@(?=\S)")
MARKDOWN_ESCAPE = re.compile(r"\\([^\w\s]|_)")
# No name holds a control character or half of an emoji, and a database may refuse them.
NAME = re.compile(r"[^\x00-\x1f\ud800-\udfff]{1,32}")
PLAYING_ENDINGS = (" is playing", " was playing")


class Recap(NamedTuple):
    """The activity's list of yesterday's results. `recap_days` works out its puzzle."""

    streak: int
    mentioned: dict[UserId, Outcome]
    named: dict[str, Outcome]  # by display name, without the @ or escapes
    hard: frozenset[UserId | str] = frozenset()  # those of either kind whose score has a star


def read_recap(text: str) -> Recap | Skip | None:
    """Reads a recap, leaving out anyone who is given two scores, as two players of one name would be."""
    if NO_WINNER.match(text):
        return Skip.NO_WINNER
    streak = STREAK.match(text)
    if not streak:
        return None
    outcomes: defaultdict[UserId | str, set[Outcome]] = defaultdict(set)
    hard: set[UserId | str] = set()
    for line in text.split("\n")[1:]:
        if score := SCORE.match(line):
            for player in _players(line[score.end() :]):
                outcomes[player].add(outcome_of(score["score"]))
                if score["star"]:
                    hard.add(player)
    certain = {player: given.pop() for player, given in outcomes.items() if len(given) == 1}
    return Recap(
        streak=int(streak["days"].replace(",", "")),
        mentioned={player: outcome for player, outcome in certain.items() if not isinstance(player, str)},
        named={player: outcome for player, outcome in certain.items() if isinstance(player, str)},
        hard=frozenset(hard),
    )


def read_share(first_text: str) -> SharedResult | None:
    """Reads the first text of a share's components. Its player is whoever launched the activity."""
    header = HEADER.match(first_text.lstrip("#* "))
    return result_in(header) if header else None


def read_playing(text: str) -> str | None:
    """Reads the launcher's name in "NAME is playing". A notice about several players gives none."""
    first_line = text.partition("\n")[0]
    for ending in PLAYING_ENDINGS:
        if first_line.endswith(ending):
            return _name(first_line.removesuffix(ending))
    return None


def _players(text: str) -> Iterator[UserId | str]:
    starts = list(PLAYER_START.finditer(text))
    ends = [start.start() for start in starts[1:]] + [len(text)]
    for start, end in zip(starts, ends, strict=False):
        if start["id"] is None:
            if name := _name(text[start.end() : end]):
                yield name
        elif 0 < int(start["id"]) <= LARGEST_ID and int(start["id"]) != DELETED_USER_ID:
            yield UserId(int(start["id"]))


def _name(written: str) -> str | None:
    name = MARKDOWN_ESCAPE.sub(r"\1", written).strip()
    return name if NAME.fullmatch(name) else None
