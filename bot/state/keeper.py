"""How each part of the bot gives up and erases the data that it keeps."""

from db.changes import Changes
from engine.ids import UserId
from engine.scope import Scope


class DataKeeper:
    """Each method does nothing until it is overridden."""

    async def export_player(self, user_id: UserId) -> dict[str, object]:
        """Sections of the file that `/privacy export` gives. One that grows with play is `Batches`."""
        return {}

    async def erase_history(self, user_id: UserId, now: int) -> None:
        """Deletes in batches what would make `erase_player`, which follows, a long write.

        It holds no lock, so the player may play meanwhile. It may be cut short, and is then called again.
        """

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        """In every scope. All keepers' changes are stored together, in the order that wiring lists them."""

    async def remove_results(self, changes: Changes, scope: Scope, user_id: UserId, now: int) -> None:
        """For `/moderate remove`."""

    async def erase_server(self, scope: Scope) -> None:
        """In batches, where the rows grow with play. It may be cut short, and is then called again."""

    def forget_player(self, user_id: UserId | None) -> None:
        """Drops what memory holds of a player, or of everyone, so that it is read again."""
