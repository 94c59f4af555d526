"""What can be seen from outside the bot: its messages, and the games that it has stored."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from engine.scoring import score


class Post(NamedTuple):
    id: int
    channel_id: int
    text: str  # with its buttons' labels
    controls: dict[str, list[str]]  # the custom ids of its buttons and menus, with a menu's values
    only_for: int | None  # the reader of a private message

    def ids_for(self, *actions):
        """Gives the arguments of each control with one of those actions."""
        split = (custom_id.split(":") for custom_id in self.controls)
        return [arguments for action, *arguments in split if action in actions]

    @property
    def board_of(self):
        return next((int(arguments[0]) for arguments in self.ids_for("guess", "share")), None)

    @property
    def offered_games(self):
        return {int(arguments[-1]) for arguments in self.ids_for("offer")}

    @property
    def words(self):
        return set(re.findall("[A-Z]{5,}", " ".join([self.text, *self.controls])))


def read_posts(world):
    posts = {}
    for channel in world.env.backend.messages.values():
        for message in channel.values():
            if message.author_id == world.bot.user.id:
                parts = list(_parts(message.components))
                texts = [message.content, *(part.get("content") or part.get("label") for part in parts)]
                controls = {
                    part["custom_id"]: [option["value"] for option in part.get("options", [])]
                    for part in parts
                    if "custom_id" in part and not part.get("disabled")
                }
                reader = int(message.interaction_metadata["user"]["id"]) if message.is_ephemeral else None
                text = "\n".join(filter(None, texts))
                posts[message.id] = Post(message.id, message.channel_id, text, controls, reader)
    return posts


def _parts(components):
    for part in components:
        yield part
        yield from _parts(part.get("components", []))


class Game(NamedTuple):
    id: int
    puzzle_id: int
    scope: int  # a server's id or, for a DM, minus the player's
    mode: str
    answer: str
    closes_at: int | None
    wished_private: bool
    is_hard: bool
    ending: str | None
    players: frozenset[int]
    rows: tuple[str, ...]

    @property
    def is_open(self):
        return self.ending is None

    @property
    def has_rivals(self):
        return self.mode in ("daily", "race", "challenge")

    @property
    def is_private(self):
        return self.scope > 0 and (self.has_rivals or self.wished_private)

    def fits_every_clue(self, word):
        return all(score(row, word) == score(row, self.answer) for row in self.rows)

    def breaks_hard_mode(self, word):
        for row in self.rows if self.is_hard else ():
            marks = score(row, self.answer)
            found = Counter(letter for letter, mark in zip(row, marks, strict=True) if mark != "-")
            moved = any(mark == "G" and old != new for old, new, mark in zip(row, word, marks, strict=True))
            if moved or found - Counter(word):
                return True
        return False

    def __repr__(self):
        return f"<{self.mode} {self.id}>"


async def read_games(database):
    players, rows = defaultdict(set), defaultdict(list)
    for game_id, user_id in await database.read("SELECT game_id, user_id FROM seats WHERE NOT departed"):
        players[game_id].add(user_id)
    for game_id, word in await database.read("SELECT game_id, word FROM guesses ORDER BY turn"):
        rows[game_id].append(word)
    stored = await database.read(
        "SELECT games.id, puzzle_id, scope, mode, answers, puzzles.closes_at, private, hard, ending"
        " FROM games JOIN puzzles ON puzzles.id = puzzle_id"
    )
    return {row[0]: Game(*row, frozenset(players[row[0]]), tuple(rows[row[0]])) for row in stored}
