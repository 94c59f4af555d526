"""How each part of the bot gives up and erases the data that it keeps."""

from db.changes import Changes
from engine.ids import UserId
from engine.scope import Scope


class DataKeeper:
    """A part of the bot that stores data about players or servers. Override what applies to it."""

    async def export_player(self, user_id: UserId) -> dict[str, object]:
        """Returns sections of the file for `/privacy export`. One that grows with play is `Batches`."""
        return {}

    async def erase_history(self, user_id: UserId, now: int) -> None:
        """Deletes in batches what would make `erase_player`, which follows, a long write.

        It holds no lock, so the player may play meanwhile. It may be cut short, and is then called again.
        """

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        """Adds what erases a player everywhere. All keepers' changes are stored in one transaction."""

    async def remove_results(self, changes: Changes, scope: Scope, user_id: UserId, now: int) -> None:
        """Adds what removes a player's results from one server, for `/moderate remove`."""

    async def erase_server(self, scope: Scope) -> None:
        """Deletes a server's data, in batches where it grows with play. If cut short, it is called again."""

    def forget_player(self, user_id: UserId | None) -> None:
        """Drops what memory holds of a player, or of everyone, so that it is read again."""
