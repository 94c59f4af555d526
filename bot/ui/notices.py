"""Short private answers, as data: what was done, or why not and what to do instead."""

from typing import NamedTuple

from bot.ui import actions
from bot.ui.message import Button, ButtonStyle, Message
from bot.ui.text.catalogue import Text
from bot.ui.text.viewer import Viewer


class Offer(NamedTuple):
    """A button that is not in words yet."""

    label: Text
    custom_id: str
    style: ButtonStyle = "secondary"

    def button(self, viewer: Viewer) -> Button:
        return Button(viewer.show(self.label), self.custom_id, self.style)


class Notice(NamedTuple):
    text: Text
    offers: tuple[Offer, ...] = ()

    def message(self, viewer: Viewer) -> Message:
        return Message(
            viewer.show(self.text), tuple(offer.button(viewer) for offer in self.offers), private=True
        )


class Refused(Exception):
    """A user's mistake rather than a bug: they are shown the notice, and nothing is logged."""

    def __init__(self, text: Text, *offers: Offer) -> None:
        super().__init__(text.key)
        self.notice = Notice(text, offers)


PLAY = Offer(Text("Play"), actions.PLAY.on(), "primary")
PLAY_DAILY = Offer(Text("Play"), actions.PLAY_DAILY.on(), "primary")
CANCEL = Offer(Text("Cancel"), actions.CANCEL.on())

NO_GAME = Text("You have no game here. Start one with `/wordle` or `/daily`.")
GAME_OVER = Text("That game is over. `/wordle` shows your open game, or starts one.")
NOTHING_PLAYED = Text("That game is over, so nothing was played.")
OUTDATED = Text("That comes from another version of this bot. `/help` shows what it does now.")


def confirmation(question: Text, yes: Text, custom_id: str, no: Offer = CANCEL) -> Notice:
    """Asks before something that cannot be undone."""
    return Notice(question, (Offer(yes, custom_id, "danger"), no))
