"""Lists, shows and removes the packs of a server."""

from bot.client import Guildle
from bot.ui.message import Message
from bot.ui.notices import Notice, Refused, confirmation
from bot.ui.text.catalogue import Text
from bot.ui.text.viewer import Viewer
from cogs.packs import messages
from engine.packs import pack_name
from engine.scope import Scope
from engine.settings import ScopeSettings


class Packs:
    def __init__(self, bot: Guildle) -> None:
        self._settings, self._shelf = bot.settings, bot.shelf

    async def listing(self, scope: Scope, viewer: Viewer) -> Message:
        settings, shelf = await self._settings.get(scope), self._shelf
        packs = {
            name: messages.Entry.of(await shelf.choose(settings, name)) for name in shelf.names(settings)
        }
        return messages.listing(settings, packs, shelf.default_name(settings), viewer)

    async def show(self, scope: Scope, typed_name: str, viewer: Viewer) -> Message:
        return messages.whole_pack(
            await self._shelf.choose(await self._settings.get(scope), typed_name), viewer
        )

    async def ask_to_remove(self, scope: Scope, typed_name: str) -> Notice:
        name = _own_name(await self._settings.get(scope), typed_name)
        question = Text("Remove the pack **{pack}** for good? Open games keep their word.", pack=name)
        return confirmation(question, Text("Remove"), messages.REMOVE_PACK.on(name))

    async def remove(self, scope: Scope, name: str) -> Notice:
        async with self._settings.editing(scope) as edit:
            self._shelf.remove(edit, _own_name(edit.settings, name))
        default = self._shelf.default_name(edit.settings)
        return Notice(
            Text("Removed **{pack}**. The default pack is **{default}**.", pack=name, default=default)
        )


def _own_name(settings: ScopeSettings, typed_name: str) -> str:
    name = pack_name(typed_name)
    if name not in settings.own_packs:
        raise Refused(Text("This server has no pack of its own with that name. `/packs list` shows them."))
    return name
