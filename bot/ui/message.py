"""A message or a form, in words and ready to send."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from bot.ui.fitting import is_drawn_whole
from bot.ui.text.markup import fits
from bot.ui.text.viewer import Viewer
from engine.ids import RoleId, UserId
from engine.paging import Page

ButtonStyle = Literal["primary", "secondary", "danger"]


class Button(NamedTuple):
    label: str
    custom_id: str
    style: ButtonStyle = "secondary"
    disabled: bool = False


class File(NamedTuple):
    name: str
    data: bytes
    alt_text: str | None = None  # a picture has one


class Menu(NamedTuple):
    """A list to choose from: its options or, if it has none, the server's channels."""

    custom_id: str
    placeholder: str
    options: tuple[tuple[str, str], ...] = ()  # each value, with its label
    channels: Literal["text", "any"] = "text"
    chosen: tuple[str, ...] = ()
    least: int = 1
    most: int = 1
    members: bool = False  # the server's members, rather than its channels
    is_aside: bool = False  # it goes under the buttons


class Pings(NamedTuple):
    users: tuple[UserId, ...] = ()
    roles: tuple[RoleId, ...] = ()


class Message(NamedTuple):
    text: str
    buttons: tuple[Button, ...] = ()
    private: bool = False
    file: File | None = None
    pings: Pings | None = None
    sequel: "Message | None" = None  # sent after it, as a message of its own
    accent: int | None = None  # with a colour, it is drawn as a card
    menus: tuple[Menu, ...] = ()
    in_words: "Message | None" = None  # its text and accent, should Discord refuse its picture

    def without_picture(self) -> "Message | None":
        """Returns what to send if the picture is refused, if there is anything."""
        words = self.in_words
        return words and self._replace(text=words.text, accent=words.accent, file=None, in_words=None)

    @property
    def fits(self) -> bool:
        """Whether Discord takes all of it and draws it. A long text is split, but never within a line."""
        is_short_enough = fits(self.text, card=self.accent is not None)
        return is_short_enough and all(map(is_drawn_whole, self.text.splitlines()))

    def with_disabled(self, custom_id: str) -> "Message":
        buttons = (one._replace(disabled=True) if one.custom_id == custom_id else one for one in self.buttons)
        return self._replace(buttons=tuple(buttons))

    def with_line(self, line: str | None) -> "Message":
        if not line:
            return self
        in_words = self.in_words and self.in_words.with_line(line)
        return self._replace(text=f"{self.text}\n{line}", in_words=in_words)


class TextBox(NamedTuple):
    name: str
    label: str
    max_length: int
    required: bool = True
    default: str = ""


class Form(NamedTuple):
    custom_id: str
    title: str
    intro: str
    boxes: tuple[TextBox, ...]


def page_buttons(page: Page, custom_id: Callable[[int], str], viewer: Viewer) -> tuple[Button, ...]:
    number, last, _ = page
    if last == 1:
        return ()
    return (
        Button(viewer.say("Previous"), custom_id(number - 1), disabled=number == 1),
        Button(f"{number}/{last}", custom_id(number), disabled=True),
        Button(viewer.say("Next"), custom_id(number + 1), disabled=number == last),
    )
