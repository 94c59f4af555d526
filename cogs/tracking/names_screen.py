"""What `/moderate names` shows: one name at a time, so that each takes a moderator one pick."""

from bot.ui.actions import Action
from bot.ui.message import Button, Menu, Message
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import Markup, bold, lines, listed, plain, small, user_mention
from bot.ui.text.viewer import Viewer
from cogs.tracking.assigning import Assigned, Assigning, PlainName
from cogs.tracking.sheet import OPEN_DAYS
from cogs.tracking.sightings import Person
from engine.scope import Scope
from engine.tracking.numbers import day_of

ASSIGN_NAME, UNASSIGN_NAME = Action("assign"), Action("unassign")
# Both show a name. They may lead to the same one, and no two buttons of a message may share an id.
SKIP_TO_NAME, BACK_TO_NAME = Action("nextname"), Action("lastname")

_MOST_BEARERS_SHOWN = 5


class NamesScreen:
    """For one answer to one moderator."""

    def __init__(self, assigning: Assigning, scope: Scope, names: list[PlainName], viewer: Viewer) -> None:
        self._assigning, self._scope, self._names, self._viewer = assigning, scope, names, viewer

    def find(self, wanted: str | int) -> PlainName:
        """By its digest, or by the name with or without its @."""
        for spelling in (wanted, str(wanted).removeprefix("@")):
            if found := next((one for one in self._names if spelling in (one.name, one.digest)), None):
                return found
        raise Refused(Text("No recap here gives that name. `/moderate names` shows those that wait."))

    async def find_to_assign(self, wanted: str) -> PlainName:
        """Also one whose lines are all deleted, or a wrong pick could never be put right."""
        name = wanted.removeprefix("@")
        if not any(one.name in (wanted, name) for one in self._names):
            self._names += filter(None, [await self._assigning.without_lines(self._scope, name)])
        return self.find(wanted)

    async def show(self, name: PlainName | None) -> Message:
        """Without a name, the first that waits."""
        name = name or next(iter(self._waiting), None)
        if name is None:
            text = self._viewer.say("No names are waiting. To change a match, use `/moderate names name:`.")
            return Message(text, private=True)
        say, following = self._viewer.say, self._after(name)
        menu = Menu(ASSIGN_NAME.on(name.digest), say("Who is this?"), members=True)
        buttons = [Button(say("Skip"), SKIP_TO_NAME.on(following.digest))] if following else []
        if name.owner:
            buttons.append(Button(say("Nobody"), UNASSIGN_NAME.on(name.digest)))
        return Message(await self._about(name), tuple(buttons), private=True, menus=(menu,))

    async def assign(self, name: PlainName, player: Person | None, now: int) -> Message:
        """Says what was done, above the next name that waits."""
        following = self._after(name)
        assigned = await self._assigning.assign(self._scope, name, player, now)
        self._names = await self._assigning.names(self._scope)
        if following:
            rest = await self.show(following)
        else:
            rest = Message(self._viewer.say("No other names are waiting."), private=True)
        change = Button(self._viewer.say("Change the last"), BACK_TO_NAME.on(name.digest))
        buttons = (*rest.buttons, change) if assigned.given or assigned.clashing else rest.buttons
        return rest._replace(text=f"{self._outcome(assigned)}\n\n{rest.text}", buttons=buttons)

    @property
    def _waiting(self) -> list[PlainName]:
        return [name for name in self._names if name.waiting]

    def _after(self, name: PlainName) -> PlainName | None:
        """The next that waits, going round."""
        place = self._names.index(name)
        return next((one for one in self._names[place + 1 :] + self._names[:place] if one.waiting), None)

    async def _about(self, name: PlainName) -> str:
        viewer = self._viewer
        if not name.waiting:
            return viewer.say("{name} is {player}.", name=_shown(name), player=user_mention(name.owner))
        seen = (await self._assigning.seen_with(self._scope, name.name))[:_MOST_BEARERS_SHOWN]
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
            len(self._waiting),
            days=OPEN_DAYS,
        )
        bearers = viewer.say("Seen with that name: {players}", players=listed(map(user_mention, seen)))
        return lines(question, bearers if seen else None, small(left))

    def _outcome(self, assigned: Assigned) -> str:
        count, name, player = self._viewer.count, _shown(assigned.plain), user_mention(assigned.user_id)
        if not assigned.user_id:
            return self._viewer.say("{name} is nobody, and waits.", name=name)
        given = count(
            "{name} is {player}: {count} result.",
            "{name} is {player}: {count} results.",
            assigned.given,
            name=name,
            player=player,
        )
        clashing = count(
            "{count} still waits: its recap lists that player as well.",
            "{count} still wait: their recaps list that player as well.",
            assigned.clashing,
        )
        barred = count(
            "{count} is deleted: that player has opted out, or their results were erased or removed.",
            "{count} are deleted: that player has opted out, or their results were erased or removed.",
            assigned.barred,
        )
        way_back = self._viewer.say(
            "If that was a slip, use `/moderate names name: player:`, and then `/moderate import`."
        )
        return lines(
            given,
            clashing if assigned.clashing else None,
            lines(barred, way_back) if assigned.barred else None,
        )


def _shown(name: PlainName) -> Markup:
    return bold(plain(name.name))
