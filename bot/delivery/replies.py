"""Answers interactions with rendered messages.

A message with a file is never the first answer, since its upload could outlast Discord's three seconds.
"""

from typing import Any

import discord

from bot.delivery.layout import edit_arguments, send_arguments, text_displays
from bot.delivery.permissions import user_may_post
from bot.ui.message import Form, Message
from engine.ids import MessageId

_FILLED = "filled"


async def respond(interaction: discord.Interaction[Any], message: Message) -> MessageId | None:
    """Posts a new message, and returns its id. It is private if the user could not post there."""
    if not user_may_post(interaction):
        message = message._replace(private=True, pings=None)
    if message.file and not interaction.response.is_done():
        await interaction.response.defer(ephemeral=message.private, thinking=True)
    try:
        message_id = await _post(interaction, message)
    except discord.HTTPException as error:
        message_id = await _post(interaction, _without_picture(message, error))
    if message.sequel:
        await respond(interaction, message.sequel)
    return MessageId(message_id) if message_id else None


async def update(interaction: discord.Interaction[Any], message: Message) -> None:
    """Replaces the message whose button or form was used."""
    if message.file and not interaction.response.is_done():
        await interaction.response.defer()
    try:
        await _replace_source(interaction, message)
    except discord.HTTPException as error:
        await _replace_source(interaction, _without_picture(message, error))
    if message.sequel:
        await respond(interaction, message.sequel)


async def revise(interaction: discord.Interaction[Any], message: Message) -> None:
    """Replaces the answer that was given. The new one must be a card if the old one was."""
    await _edit_original(interaction, edit_arguments(message))


async def defer(interaction: discord.Interaction[Any]) -> None:
    """Defers the answer, for work that may need more than three seconds. The answer will be private."""
    await interaction.response.defer(ephemeral=True, thinking=True)


async def open_form(interaction: discord.Interaction[Any], form: Form) -> None:
    modal = discord.ui.Modal(title=str(form.title), custom_id=form.custom_id)
    if form.intro:
        for display in text_displays(form.intro):
            modal.add_item(display)
    for box in form.boxes:
        text_input = discord.ui.TextInput[discord.ui.Modal](
            custom_id=box.name, max_length=box.max_length, required=box.required, default=box.default or None
        )
        modal.add_item(discord.ui.Label(text=box.label, component=text_input))
    modal.stop()  # as with views: a tracked form leaks when dismissed, and dies on restart
    await interaction.response.send_modal(modal)


async def _post(interaction: discord.Interaction[Any], message: Message) -> int | None:
    if _is_still_thinking(interaction):  # Discord has deprecated filling that by a follow-up
        return await _edit_original(interaction, edit_arguments(message))
    arguments = send_arguments(message)
    if interaction.response.is_done():
        sent: discord.WebhookMessage = await interaction.followup.send(
            **arguments, ephemeral=message.private, wait=True
        )
        return sent.id
    return (await interaction.response.send_message(**arguments, ephemeral=message.private)).message_id


async def _replace_source(interaction: discord.Interaction[Any], message: Message) -> None:
    assert interaction.message
    arguments = edit_arguments(message, was_layout=interaction.message.flags.components_v2)
    if interaction.response.is_done():
        await _edit_original(interaction, arguments)
    else:
        await interaction.response.edit_message(**arguments)


def _without_picture(message: Message, error: discord.HTTPException) -> Message:
    """Returns the message without its picture, or raises if that cannot be what Discord refused."""
    in_words = message.without_picture()
    if in_words is None or isinstance(error, discord.NotFound):
        raise error
    return in_words


def _is_still_thinking(interaction: discord.Interaction[Any]) -> bool:
    is_deferred = interaction.response.type is discord.InteractionResponseType.deferred_channel_message
    return is_deferred and _FILLED not in interaction.extras


async def _edit_original(interaction: discord.Interaction[Any], arguments: dict[str, Any]) -> int:
    """Edits the first answer. If Discord refuses that, a deferred one is left for the apology to fill."""
    edited = await interaction.edit_original_response(**arguments)
    interaction.extras[_FILLED] = True
    return edited.id
