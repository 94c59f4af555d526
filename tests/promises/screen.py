"""What the players see: the bot's messages, and which of them a step has added, changed or deleted."""

import re
from typing import NamedTuple

from simcord.results import ResponseMessage

WORDLE, DAILY, COOP, RACE, CHALLENGE = MODES = ("Wordle", "Daily word", "Co-op", "Race", "Challenge")

_ROW = re.compile(r"^[🟩🟨⬜]+ `([A-Z]+)`", re.MULTILINE)
_REFUSAL = re.compile(r"Not in the word list|was already played|Hard mode: |The board changed before")


def modes_named_in(text):
    return [mode for mode in MODES if re.search(rf"\b{mode}\b", text, re.IGNORECASE)]


class Button(NamedTuple):
    """Its id serves only to tell which game it is about, as a player tells by where it stands."""

    label: str
    custom_id: str
    is_enabled: bool

    @property
    def action(self):
        return self.custom_id.split(":")[0]

    @property
    def subject(self):
        """The id of its game or puzzle."""
        return int(self.custom_id.split(":")[1])

    @property
    def word(self):
        return self.custom_id.split(":")[2]


class Menu(NamedTuple):
    custom_id: str
    values: list[str]


class Post(NamedTuple):
    id: int
    channel_id: int
    text: str
    buttons: tuple[Button, ...]
    menu: Menu | None
    is_public: bool
    addressee_id: int | None  # whose command, button or message it first answered
    edited_at: str | None

    def buttons_for(self, *actions):
        return [button for button in self.buttons if button.action in actions]

    @property
    def is_hint(self):
        return [button.action for button in self.buttons] == ["guess"]

    @property
    def is_question(self):
        return {button.action for button in self.buttons} == {"word"}

    @property
    def is_refusal(self):
        return bool(_REFUSAL.search(self.text))

    @property
    def is_review(self):
        return self.text.startswith("🎓 **The coach's review**")

    @property
    def has_a_note(self):
        """About a word that used no turn."""
        return self.is_refusal or self.is_question or "💬" in self.text

    @property
    def board_of(self):
        """The id of the game that it shows, if it is a board."""
        buttons = self.buttons_for("guess", "share")
        return buttons[0].subject if buttons and not self.is_hint else None

    @property
    def shows_an_ending(self):
        return bool(self.buttons_for("share"))

    @property
    def rows(self):
        """The words played, each once however many grids show it."""
        return list(dict.fromkeys(_ROW.findall(self.text)))

    @property
    def heading(self):
        """A review that is shared has a line more, for its player."""
        is_shared_review = self.is_public and self.is_review
        return "\n".join(self.text.splitlines()[: 3 if is_shared_review else 2])

    @property
    def words(self):
        """Those that it prints as a guess, an answer or a definition's headword."""
        shown = " ".join([self.text, *(button.label for button in self.buttons)])
        headwords = re.findall(r"\*\*([a-z]{4,})\*\*", shown)
        return {*re.findall(r"\b[A-Z]{4,}\b", shown), *map(str.upper, headwords)}

    def __str__(self):
        labels = " ".join(f"[{button.label}]" for button in self.buttons)
        return f"{'public' if self.is_public else 'private'}: {' / '.join(self.text.splitlines())} {labels}"


class Screen:
    def __init__(self, world):
        self._env, self._bot_id = world.env, world.bot.user.id
        self.posts = {}  # by id, oldest first
        self.players_messages = set()  # their ids
        self.games_ever_shown = set()  # in public, as a channel's id and a game's

    def look(self):
        """The posts that are new since the last look, those that have been edited, and those deleted."""
        before = self.posts
        everything = [one for channel in self._env.backend.messages.values() for one in channel.values()]
        messages = {message.id: message for message in everything if message.author_id == self._bot_id}
        self.players_messages = {message.id for message in everything if message.id not in messages}
        self.posts, new, edited = {}, [], []
        for message_id, message in sorted(messages.items()):
            post = before.get(message_id)
            if post is None or post.edited_at != message.edited_timestamp:
                changed = edited if post else new
                post = _read(message)
                changed.append(post)
            self.posts[message_id] = post
        self.games_ever_shown |= {(one.channel_id, one.board_of) for one in new if one.is_public}
        return new, edited, [post for post in before.values() if post.id not in self.posts]

    def seen_by(self, user_id, channel_id):
        return [
            post
            for post in self.posts.values()
            if post.channel_id == channel_id and (post.is_public or post.addressee_id == user_id)
        ]

    def public_boards(self, channel_id):
        """Newest first."""
        posts = reversed(self.posts.values())
        return [post for post in posts if post.channel_id == channel_id and post.is_public and post.board_of]

    def message(self, post):
        """What simcord takes to press its buttons, or to reply to it."""
        return ResponseMessage(self._env, self._env.backend.get_message(post.channel_id, post.id))


def _read(message):
    controls = [control for row in message.components for control in row["components"]]
    buttons = tuple(
        Button(button["label"], button["custom_id"], not button.get("disabled"))
        for button in controls
        if "label" in button
    )
    menus = [
        Menu(menu["custom_id"], [option["value"] for option in menu["options"]])
        for menu in controls
        if "options" in menu
    ]
    interaction = message.interaction_metadata
    return Post(
        id=message.id,
        channel_id=message.channel_id,
        text=message.content,
        buttons=buttons,
        menu=menus[0] if menus else None,
        is_public=not message.is_ephemeral,
        addressee_id=int(interaction["user"]["id"]) if interaction else message.reply_author_id,
        edited_at=message.edited_timestamp,
    )
