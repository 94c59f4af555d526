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

ASSIGN_NAME, UNASSIGN_NAME, SKIP_TO_NAME = Action("assign"), Action("unassign"), Action("nextname")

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
    text = viewer.say("There are no names to match. To change a match, use `/moderate names name:`.")
    return Message(text, private=True)


def about(name: PlainName, seen_with: list[UserId], waiting: list[PlainName], viewer: Viewer) -> Message:
    """Asks whose a name is, or says whose it is if none of its results wait."""
    buttons = []
    if following := after(name, waiting):
        buttons.append(Button(viewer.say("Skip"), SKIP_TO_NAME.on(following.digest)))
    if name.owner:
        buttons.append(Button(viewer.say("Unmatch"), UNASSIGN_NAME.on(name.digest)))
    if name.waiting:
        text = _question(name, seen_with[:_MOST_PLAYERS_SHOWN], len(waiting), viewer)
    else:
        text = viewer.say(
            "{name} is matched to {player}. Pick someone else if that is wrong.",
            name=_shown(name),
            player=user_mention(name.owner),
        )
    menu = Menu(ASSIGN_NAME.on(name.digest), viewer.say("Who is this?"), members=True)
    return Message(text, tuple(buttons), private=True, menus=(menu,))


def assigned(done: Assigned, next_name: Message | None, viewer: Viewer) -> Message:
    """Says what was done, above the next name that waits."""
    rest = next_name or Message(viewer.say("There are no other names to match."), private=True)
    return rest._replace(text=f"{_outcome(done, viewer)}\n\n{rest.text}")


def _question(name: PlainName, seen_with: list[UserId], names_waiting: int, viewer: Viewer) -> str:
    question = viewer.count(
        "Who is {name}? The Wordle activity posted {count} result under that name, for {day}.",
        "Who is {name}? The Wordle activity posted {count} results under that name, the latest for {day}.",
        name.waiting,
        name=_shown(name),
        day=day_of(name.last_puzzle),
    )
    left = viewer.count(
        "{count} name is left to match. I keep unmatched results for {days} days.",
        "{count} names are left to match. I keep unmatched results for {days} days.",
        names_waiting,
        days=WAITING_DAYS,
    )
    seen = viewer.say("I have seen {players} use that name.", players=listed(map(user_mention, seen_with)))
    return lines(question, seen if seen_with else None, small(left))


def _outcome(done: Assigned, viewer: Viewer) -> str:
    if done.user_id == NOBODY:
        return viewer.say(
            "{name} is no longer matched to anyone, so those results do not count for now.",
            name=_shown(done.name),
        )
    given = viewer.count(
        "{name} is now matched to {player}, who gets {count} result.",
        "{name} is now matched to {player}, who gets {count} results.",
        done.given,
        name=_shown(done.name),
        player=user_mention(done.user_id),
    )
    clashing = viewer.count(
        "{count} result is still unmatched, because that player already has one in the same recap.",
        "{count} results are still unmatched, because that player already has one in the same recaps.",
        done.clashing,
    )
    deleted = viewer.count(
        "I deleted {count} result, because that player has opted out or had their results deleted.",
        "I deleted {count} results, because that player has opted out or had their results deleted.",
        done.deleted,
    )
    way_back = viewer.say(
        "If that was the wrong player, match the name again and then use `/moderate import`."
    )
    return lines(
        given, clashing if done.clashing else None, lines(deleted, way_back) if done.deleted else None
    )


def _shown(name: PlainName) -> Markup:
    return bold(plain(name.name))
