"""Answers interactions with rendered messages."""

from typing import Any

import discord

from bot.delivery.layout import parts_of
from bot.ui.message import Form, Message
from engine.ids import MessageId

_FILLED = "filled"


async def respond(interaction: discord.Interaction[Any], message: Message) -> MessageId | None:
    """Posts a new message, and returns its id."""
    try:
        message_id = await _post(interaction, message)
    except discord.HTTPException as error:
        message_id = await _post(interaction, _without_picture(message, error))
    if message.sequel:
        await respond(interaction, message.sequel)
    return MessageId(message_id) if message_id else None


def _without_picture(message: Message, error: discord.HTTPException) -> Message:
    """What to try next, if it may have been the picture that Discord refused."""
    in_words = message.without_picture()
    if in_words is None or isinstance(error, discord.NotFound):
        raise error
    return in_words


async def _post(interaction: discord.Interaction[Any], message: Message) -> int | None:
    if _is_still_thinking(interaction):  # Discord has deprecated filling that by a follow-up
        message_id: int | None = await _edit_original(interaction, parts_of(message, is_edit=True))
    elif interaction.response.is_done():
        sent: discord.WebhookMessage = await interaction.followup.send(
            **parts_of(message), ephemeral=message.private, wait=True
        )
        message_id = sent.id
    else:
        message_id = (
            await interaction.response.send_message(**parts_of(message), ephemeral=message.private)
        ).message_id
    return message_id


async def update(interaction: discord.Interaction[Any], message: Message) -> None:
    """Replaces the message whose button or form was used."""
    try:
        await _replace_source(interaction, message)
    except discord.HTTPException as error:
        await _replace_source(interaction, _without_picture(message, error))
    if message.sequel:
        await respond(interaction, message.sequel)


async def _replace_source(interaction: discord.Interaction[Any], message: Message) -> None:
    source = interaction.message
    assert source
    parts = parts_of(message, is_edit=True, was_a_card=source.flags.components_v2)
    if source.attachments or source.flags.components_v2:  # a card does not list the pictures in it
        parts.setdefault("attachments", [])
    if interaction.response.is_done():
        await _edit_original(interaction, parts)
    else:
        await interaction.response.edit_message(**parts)


async def revise(interaction: discord.Interaction[Any], message: Message) -> None:
    """Replaces the answer that was given, with one that is a card only if that was."""
    await _edit_original(interaction, parts_of(message, is_edit=True))


def _is_still_thinking(interaction: discord.Interaction[Any]) -> bool:
    is_deferred = interaction.response.type is discord.InteractionResponseType.deferred_channel_message
    return is_deferred and _FILLED not in interaction.extras


async def _edit_original(interaction: discord.Interaction[Any], parts: dict[str, Any]) -> int:
    """If Discord refuses it, a deferred reply is left for the apology to fill."""
    edited = await interaction.edit_original_response(**parts)
    interaction.extras[_FILLED] = True
    return edited.id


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
