"""All that a board's message depends on, other than the board."""

from typing import NamedTuple

from bot.caller import Caller
from bot.ui.fitting import WHOLE, Layout
from bot.ui.text.catalogue import Text
from bot.ui.text.viewer import Viewer
from engine.settings import ScopeSettings


class ChatAccess(NamedTuple):
    """What keeps the bot from taking typed guesses in a channel."""

    missing_permission: Text | None = None
    needs_mention: bool = False
    is_absent: bool = False  # the bot is no member here, so it can do nothing but answer interactions
    may_attach: bool = True


class Reader(NamedTuple):
    """The player that a board is drawn for."""

    caller: Caller
    viewer: Viewer  # for what the channel sees, unless it is `in_private`
    private_viewer: Viewer
    settings: ScopeSettings
    access: ChatAccess
    types_guesses: bool  # by their preferences
    usual_pack: str  # the one that goes without saying
    layout: Layout = WHOLE
    offers_dm: bool = False  # whether this process gets the bot's DMs, so that a board can go there
    server_name: str | None = None  # of a server's game that is shown in a DM
    takes_any_letters: bool = False  # the game does, so typed words do not reach it

    def in_private(self) -> "Reader":
        """Gives the reader of a message that only they see."""
        return self._replace(viewer=self.private_viewer)
