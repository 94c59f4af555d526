"""Answers interactions with rendered messages."""

import io
from typing import Any

import discord

from bot.render.message import Button, Form, Message
from engine.ids import MessageId

_BUTTONS_IN_A_ROW = 5
_NO_PINGS = discord.AllowedMentions.none()


class _Buttons(discord.ui.View):
    """A stopped view, which discord.py sends and does not track: clicks are routed by custom id.

    It gives Discord's own form directly, since making discord.py's objects costs more than drawing a board.
    """

    def __init__(self, buttons: tuple[Button, ...]) -> None:
        super().__init__(timeout=None)
        self._buttons = buttons
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        payloads = [
            {
                "type": discord.ComponentType.button.value,
                "style": discord.ButtonStyle[style].value,
                "label": str(label),
                "custom_id": custom_id,
                "disabled": disabled,
            }
            for label, custom_id, style, disabled in self._buttons
        ]
        return [
            {
                "type": discord.ComponentType.action_row.value,
                "components": payloads[start : start + _BUTTONS_IN_A_ROW],
            }
            for start in range(0, len(payloads), _BUTTONS_IN_A_ROW)
        ]


def parts_of(message: Message) -> dict[str, Any]:
    """The arguments that every way of sending takes."""
    parts: dict[str, Any] = {
        "content": message.text,
        "view": _Buttons(message.buttons),
        "allowed_mentions": _NO_PINGS,
    }
    if message.file:
        parts["file"] = discord.File(io.BytesIO(message.file.data), message.file.name)
    if pings := message.pings:
        parts["allowed_mentions"] = discord.AllowedMentions(
            everyone=False,
            replied_user=False,
            users=list(map(discord.Object, pings.users)) or False,
            roles=list(map(discord.Object, pings.roles)) or False,
        )
    return parts


async def respond(interaction: discord.Interaction[Any], message: Message) -> MessageId | None:
    """Posts a new message, and returns its id."""
    parts = parts_of(message)
    parts["ephemeral"] = message.private
    if interaction.response.is_done():
        sent: discord.WebhookMessage = await interaction.followup.send(**parts, wait=True)
        message_id: int | None = sent.id
    else:
        message_id = (await interaction.response.send_message(**parts)).message_id
    if message.sequel:
        await respond(interaction, message.sequel)
    return MessageId(message_id) if message_id else None


async def update(interaction: discord.Interaction[Any], message: Message) -> None:
    """Replaces the message whose button or form was used."""
    parts = parts_of(message)
    if message.file or (interaction.message and interaction.message.attachments):
        parts["attachments"] = [parts.pop("file")] if message.file else []
    if interaction.response.is_done():
        await interaction.edit_original_response(**parts)
    else:
        await interaction.response.edit_message(**parts)
    if message.sequel:
        await respond(interaction, message.sequel)


async def take_time(interaction: discord.Interaction[Any]) -> None:
    """For work that may need more than Discord's three seconds. Its answer will be private."""
    await interaction.response.defer(ephemeral=True, thinking=True)


async def open_form(interaction: discord.Interaction[Any], form: Form) -> None:
    modal = discord.ui.Modal(title=str(form.title), custom_id=form.custom_id)
    if form.intro:
        modal.add_item(discord.ui.TextDisplay(form.intro))
    for name, label, length, required in form.boxes:
        box = discord.ui.TextInput[discord.ui.Modal](custom_id=name, max_length=length, required=required)
        modal.add_item(discord.ui.Label(text=label, component=box))
    modal.stop()  # as with views: a tracked form leaks when dismissed, and dies on restart
    await interaction.response.send_modal(modal)
