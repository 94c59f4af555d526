"""A simulated group of twenty who have played Wordle in one channel, and the truth about their results.

It uses none of the bot's code, so that what the bot makes of the channel can be checked against it.
"""

import random
from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

import discord

from bench.wire import payloads as p
from bench.wire.payloads import Json

LOSS = 7
ACTIVITY = p.user(1211781489931452447, "Wordle", bot=True)
IMPOSTOR = p.user(700_000_000_000_000_099, "Wordle", bot=True)
STRANGER = "Old Nickname"  # in recaps, and nobody's name now
TWIN = "Sam"  # two players are shown by it
NAMES = [
    *("Ada", "Bo Peep", "cy_ber", "Dee: 4", "Émile", "Fox 99", "Gus", "Hana", TWIN, TWIN),
    *("Ivo", "Jo", "Kit", "Lev", "Mo", "Nia", "Oz", "Pia", "Quin", "Rue"),
]
_BEDTIME = 22
_PASTERS, _LAUNCHERS = range(6, 20), range(12)  # six do both
_CHAT = ["morning", "that was hard", "Wordle time", "who picks these words?", "5/6 again, ugh", "lunch? " * 9]


class Player(NamedTuple):
    user: Json
    keenness: float
    hard: bool
    squares: str  # placed, misplaced, absent
    separator: str


class Played(NamedTuple):
    score: int
    hard: bool


class Group:
    """It lives where it is now late evening, so that today's play is over and today has an hour to run."""

    def __init__(self, days: int, *, chat_a_day: int = 3, seed: int = 1) -> None:
        self._chance = random.Random(seed)
        now = datetime.now(UTC)
        hours_west = (now.hour - _BEDTIME + 12) % 24 - 12
        self.zone = f"Etc/GMT{hours_west:+}"
        self.today = now.astimezone(ZoneInfo(self.zone)).date()
        self.players = [self._player(index, name) for index, name in enumerate(NAMES)]
        self.messages: list[Json] = []
        self.truth: dict[tuple[str, date], Played] = {}  # by user id and the puzzle's date
        self.not_counted: Counter[str] = Counter()  # messages, by why
        self._streak = 0
        for player in self.players:
            self._post(self.today - timedelta(days), player.user, "hello")
        for days_ago in reversed(range(days)):
            day = self.today - timedelta(days_ago)
            self._play(day, is_recapped=days_ago > 0)
            self._misbehave(day)
            for _ in range(chat_a_day):
                self._post(day, self._anyone().user, self._chance.choice(_CHAT))

    def _player(self, index: int, name: str) -> Player:
        chance = self._chance
        user = p.user(700_000_000_000_000_000 + index, f"user{index}") | {"global_name": name}
        squares = chance.choice(["🟩🟨⬛", "🟩🟨⬜", "🟧🟦⬛", "🟧🟦⬜"])
        separator = [",", ".", " ", "\u00a0", "\u202f", ""][index % 6]
        return Player(user, chance.uniform(0.5, 0.98), chance.random() < 0.3, squares, separator)

    def _anyone(self) -> Player:
        return self._chance.choice(self.players)

    def _post(
        self,
        day: date,
        author: Json,
        content: str,
        hours: tuple[int, int] = (8, _BEDTIME),
        /,
        **fields: object,
    ) -> None:
        """As history gives it: with no server and no member."""
        midnight = datetime.combine(day, time(), ZoneInfo(self.zone))
        posted = (midnight + timedelta(hours=self._chance.uniform(*hours))).astimezone(UTC)
        message_id = discord.utils.time_snowflake(posted) + len(self.messages) % (1 << 22)
        dated = {"id": str(message_id), "timestamp": posted.isoformat()}
        self.messages.append(p.message({"id": "0"}, author, {"content": content}) | dated | fields)

    def _play(self, day: date, *, is_recapped: bool) -> None:
        chance, in_activity = self._chance, list[tuple[Player, int]]()
        activity_is_used = chance.random() > 0.04
        for index, player in enumerate(self.players):
            if chance.random() > player.keenness:
                continue
            score = chance.choices(range(1, LOSS + 1), [1, 6, 23, 33, 24, 10, 3])[0]
            if index in _PASTERS and (index not in _LAUNCHERS or chance.random() < 0.5):
                self._paste(day, player, score)
            if index in _LAUNCHERS and activity_is_used:
                self._launch(day, player, score)
                in_activity.append((player, score))
        has_winner = any(score < LOSS for _, score in in_activity)
        self._streak = self._streak + 1 if has_winner else 0
        if is_recapped and has_winner:
            self._recap(day, in_activity)
        elif is_recapped:
            text = f"Nobody got yesterday's Wordle... but today is a new day <@{self._anyone().user['id']}>"
            self._post(day + timedelta(1), ACTIVITY, text, (0, 8))
            self.not_counted["no winner"] += 1

    def _count(self, day: date, player: Player, played: Played) -> None:
        """Notes a result. A paste comes before the activity's word, and stays where they agree."""
        self.truth.setdefault((player.user["id"], day), played)

    def _paste(self, day: date, player: Player, score: int) -> None:
        chance = self._chance
        before = chance.choice(["", "", "", "phew\n", "<@700000000000000001> ", "  "])
        after = chance.choice(["", "", "", "\nso close", "\n\nWordleBot\nSkill 88/99\nLuck 41/99"])
        self._post(day, player.user, before + self._grid(day, player, score) + after, (8, 12))
        self._count(day, player, Played(score, player.hard))
        if chance.random() < 0.02:  # a second go, knowing the word
            self._post(day, player.user, self._grid(day, player, 1), (21, _BEDTIME))

    def _grid(self, day: date, player: Player, score: int) -> str:
        chance, (placed, misplaced, absent) = self._chance, tuple(player.squares)
        misses = [[absent, *chance.choices([placed, misplaced, absent], k=4)] for _ in range(score - 1)]
        rows = [*misses, [placed] * 5][:6]
        selector, form = chance.choice(["", "\ufe0f"]), chance.choice(["{}", "{}", "||{}||", "{} ||CRANE||"])
        number = f"{_number(day):,}".replace(",", player.separator) + " 🎉" * (_number(day) % 100 == 0)
        header = f"Wordle {number} {_shown(score)}/6{'*' * player.hard}"
        drawn = [form.format("".join(square + selector for square in row)) for row in rows]
        return chance.choice(["\n", "\n", "\r\n"]).join([header, "", *drawn])

    def _launch(self, day: date, player: Player, score: int) -> None:
        launched = {
            "interaction_metadata": {
                "id": "1",
                "type": 2,
                "user": player.user,
                "authorizing_integration_owners": {},
            }
        }
        if self._chance.random() < 0.3 or (player.user["id"], day - timedelta(1)) not in self.truth:
            self._post(day, ACTIVITY, f"{_escaped(player)} was playing", **launched)
        if self._chance.random() < 0.1:
            text = {"type": 10, "content": f"Wordle {_number(day)} {_shown(score)}/6"}
            components = [{"type": 17, "components": [text]}]
            self._post(day, ACTIVITY, "", (12, 20), components=components, flags=p.COMPONENTS_V2, **launched)
            self._count(day, player, Played(score, hard=False))

    def _recap(self, day: date, scores: list[tuple[Player, int]]) -> None:
        chance, by_score = self._chance, dict[int, list[str]]()
        for player, score in scores:
            is_plain = chance.random() < 0.25
            by_score.setdefault(score, []).append(
                f"@{_escaped(player)}" if is_plain else f"<@{player.user['id']}>"
            )
            if not (is_plain and player.user["global_name"] == TWIN):
                self._count(day, player, Played(score, hard=False))
        if chance.random() < 0.05:
            by_score.setdefault(6, []).append(f"@{STRANGER}")
        lines = [f"{_shown(score)}/6: {' '.join(who)}" for score, who in sorted(by_score.items())]
        heading = f"**Your group is on a {self._streak:,} day streak!** 🔥 Here are yesterday's results:"
        # Within a streak, a late first player does no harm. Alone, such a recap would be doubtful.
        hours = (20, _BEDTIME) if self._streak > 3 and chance.random() < 0.1 else (0, 8)
        self._post(day + timedelta(1), ACTIVITY, f"{heading}\n👑 " + "\n".join(lines), hours)

    def _misbehave(self, day: date) -> None:
        """Posts what must not count."""
        chance, player = self._chance, self._anyone()
        ace = self._grid(day, player, 1)
        texts = {
            "late": self._grid(day - timedelta(3), player, 1),
            "archive": f"Archive {day:%B} {day.day}, {day.year}\n{ace}",
            "quoted": "> " + ace.replace("\n", "\n> "),
            "other game": ace.replace("Wordle", chance.choice(["Wordle auf Deutsch", "Wordle #"])),
            "no grid": f"I got Wordle {_number(day)} 1/6 today",
            "wrong grid": ace.replace(" 1/6", " 2/6"),
        }
        why = chance.choice(list(texts))
        self._post(day, player.user, texts[why], (1, 7))
        self.not_counted[why] += 1
        if chance.random() < 0.1:
            forged = "**Your group is on a 9 day streak!** 🔥 Here are yesterday's results:\n👑 1/6: <@{}>"
            self._post(day, chance.choice([IMPOSTOR, player.user]), forged.format(player.user["id"]), (1, 7))
            self._post(day, IMPOSTOR, ace, (1, 7))
            self._post(day, player.user, "", (1, 7), **_forward_of(ace))
            self.not_counted["quoted"] += 1


def _forward_of(content: str) -> Json:
    original = p.message({"id": "0"}, IMPOSTOR, {"content": content})
    reference = {"type": 1, "channel_id": "0", "message_id": original["id"]}
    return {"message_snapshots": [{"message": original}], "message_reference": reference}


def _number(day: date) -> int:
    return (day - date(2021, 6, 19)).days


def _shown(score: int) -> str:
    return "X" if score == LOSS else str(score)


def _escaped(player: Player) -> str:
    return discord.utils.escape_markdown(player.user["global_name"])
