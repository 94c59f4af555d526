"""What `/moderate names` shows: one name at a time, so that each takes a moderator one pick."""

from typing import NamedTuple

from bot.ui.actions import Action
from bot.ui.message import Button, Menu, Message
from bot.ui.text.markup import Markup, bold, lines, listed, plain, small, user_mention
from bot.ui.text.viewer import Viewer
from cogs.tracking.store import WAITING_DAYS
from engine.ids import UserId
from engine.tracking.numbers import day_of
from engine.tracking.reports import NOBODY

ASSIGN_NAME, UNASSIGN_NAME = Action("assign"), Action("unassign")
# Both show a name. They may lead to the same one, and no two buttons of a message may share an id.
SKIP_TO_NAME, BACK_TO_NAME = Action("nextname"), Action("lastname")

_MOST_PLAYERS_SHOWN = 5


class PlainName(NamedTuple):
    """A name that recaps give without a mention."""

    name: str
    digest: int  # which stands for it in a button
    waiting: int = 0  # results
    owner: UserId = NOBODY  # of its latest counted result
    last_puzzle: int = 0


class Assigned(NamedTuple):
    """What became of a name's results when a moderator assigned it."""

    name: PlainName
    user_id: UserId
    given: int  # to that player, or to nobody
    clashing: int  # still wait, since the player is in those recaps already
    deleted: int  # since the player is excluded


def after(name: PlainName, waiting: list[PlainName]) -> PlainName | None:
    """Returns the next name that waits, going round."""
    place = waiting.index(name) if name in waiting else -1
    return next((one for one in waiting[place + 1 :] + waiting if one.name != name.name), None)


def none_waiting(viewer: Viewer) -> Message:
    text = viewer.say("No names are waiting. To change a match, use `/moderate names name:`.")
    return Message(text, private=True)


def about(name: PlainName, seen_with: list[UserId], waiting: list[PlainName], viewer: Viewer) -> Message:
    """Asks whose a name is, or says whose it is if none of its results wait."""
    buttons = []
    if following := after(name, waiting):
        buttons.append(Button(viewer.say("Skip"), SKIP_TO_NAME.on(following.digest)))
    if name.owner:
        buttons.append(Button(viewer.say("Nobody"), UNASSIGN_NAME.on(name.digest)))
    if name.waiting:
        text = _question(name, seen_with[:_MOST_PLAYERS_SHOWN], len(waiting), viewer)
    else:
        text = viewer.say("{name} is {player}.", name=_shown(name), player=user_mention(name.owner))
    menu = Menu(ASSIGN_NAME.on(name.digest), viewer.say("Who is this?"), members=True)
    return Message(text, tuple(buttons), private=True, menus=(menu,))


def assigned(done: Assigned, next_name: Message | None, viewer: Viewer) -> Message:
    """Says what was done, above the next name that waits."""
    rest = next_name or Message(viewer.say("No other names are waiting."), private=True)
    change = Button(viewer.say("Change the last"), BACK_TO_NAME.on(done.name.digest))
    buttons = (*rest.buttons, change) if done.given or done.clashing else rest.buttons
    return rest._replace(text=f"{_outcome(done, viewer)}\n\n{rest.text}", buttons=buttons)


def _question(name: PlainName, seen_with: list[UserId], names_waiting: int, viewer: Viewer) -> str:
    question = viewer.count(
        "Who is {name}? {count} result waits, from {day}.",
        "Who is {name}? {count} results wait, up to {day}.",
        name.waiting,
        name=_shown(name),
        day=day_of(name.last_puzzle),
    )
    left = viewer.count(
        "{count} name waits, for up to {days} days.",
        "{count} names wait, for up to {days} days.",
        names_waiting,
        days=WAITING_DAYS,
    )
    seen = viewer.say("Seen with that name: {players}", players=listed(map(user_mention, seen_with)))
    return lines(question, seen if seen_with else None, small(left))


def _outcome(done: Assigned, viewer: Viewer) -> str:
    if done.user_id == NOBODY:
        return viewer.say("{name} is nobody, and waits.", name=_shown(done.name))
    given = viewer.count(
        "{name} is {player}: {count} result.",
        "{name} is {player}: {count} results.",
        done.given,
        name=_shown(done.name),
        player=user_mention(done.user_id),
    )
    clashing = viewer.count(
        "{count} still waits: its recap lists that player as well.",
        "{count} still wait: their recaps list that player as well.",
        done.clashing,
    )
    deleted = viewer.count(
        "{count} is deleted: that player has opted out, or their results were erased or removed.",
        "{count} are deleted: that player has opted out, or their results were erased or removed.",
        done.deleted,
    )
    way_back = viewer.say(
        "If that was a slip, use `/moderate names name: player:`, and then `/moderate import`."
    )
    return lines(
        given, clashing if done.clashing else None, lines(deleted, way_back) if done.deleted else None
    )


def _shown(name: PlainName) -> Markup:
    return bold(plain(name.name))
