"""The buttons under a player's own review, and who may post one."""

from bot.client import Interaction
from bot.delivery.events import caller_of
from bot.delivery.permissions import user_may_post
from bot.ui.message import Button, Message
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text
from bot.ui.text.viewer import Viewer


def with_buttons(summary: Message, details_id: str, share_id: str, viewer: Viewer) -> Message:
    buttons = (Button(viewer.say("Details"), details_id), Button(viewer.say("Share"), share_id))
    return summary._replace(buttons=buttons, private=True)


async def require_may_share(interaction: Interaction) -> None:
    if not user_may_post(interaction):
        raise Refused(
            Text("You cannot post in this channel. Use `/review` in another, and share from there.")
        )
    await interaction.client.settings.require_game_channel(caller_of(interaction), private=True)
