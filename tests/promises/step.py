"""One thing that a player did, and all that came of it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tests.promises.model import Player, Prompt
from tests.promises.rule import Due
from tests.promises.screen import Button, Post


class Row(NamedTuple):
    game_id: int
    user_id: int
    word: str


@dataclass
class Step:
    player: Player
    text: str  # for the trace
    due: Due
    word: str | None = None
    command: str | None = None
    button: Button | None = None
    is_chat: bool = False
    rows_in_form: int | None = None  # that the game had when the word's form was opened

    at: int = 0
    standing: list[Prompt] = field(default_factory=list)  # as it began
    new: list[Post] = field(default_factory=list)
    edited: list[Post] = field(default_factory=list)
    deleted: list[Post] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    form: dict | None = None
    drawn: tuple[str, ...] = ()  # the answers of a puzzle that it made

    @property
    def channel_id(self):
        return self.player.channel.id

    @property
    def action(self):
        return self.button and self.button.action

    @property
    def changed(self):
        return self.new + self.edited

    @property
    def answers(self):
        """The new posts that are for its player, rather than the work of a timer."""
        return [post for post in self.new if post.addressee_id == self.player.id]

    @property
    def prompts(self):
        return [post for post in self.answers if post.is_hint or post.is_question]

    @property
    def is_refused(self):
        return any(post.is_refusal for post in self.changed)

    @property
    def is_answered(self):
        """A timer may redraw a board meanwhile, so an edit counts only if it speaks of a word."""
        return bool(self.rows or self.answers or any(post.has_a_note for post in self.edited))

    def __str__(self):
        lines = [f"{self.player.name} in #{self.player.channel.name}: {self.text}  ({self.due.situation})"]
        lines += [f"    + {post}" for post in self.new] + [f"    ~ {post}" for post in self.edited]
        return "\n".join(lines + [f"    - {post}" for post in self.deleted])
