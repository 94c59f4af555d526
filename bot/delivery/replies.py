"""Answers interactions with rendered messages."""

from typing import Any

import discord

from bot.delivery.layout import parts_of
from bot.render.message import Form, Message
from engine.ids import MessageId


async def respond(interaction: discord.Interaction[Any], message: Message) -> MessageId | None:
    """Posts a new message, and returns its id."""
    if (
        interaction.response.type is discord.InteractionResponseType.deferred_channel_message
        and not interaction.extras
    ):
        interaction.extras["filled"] = True  # only an edit can make a deferred reply a card
        message_id: int | None = (
            await interaction.edit_original_response(**parts_of(message, is_edit=True))
        ).id
    elif interaction.response.is_done():
        sent: discord.WebhookMessage = await interaction.followup.send(
            **parts_of(message), ephemeral=message.private, wait=True
        )
        message_id = sent.id
    else:
        message_id = (
            await interaction.response.send_message(**parts_of(message), ephemeral=message.private)
        ).message_id
    if message.sequel:
        await respond(interaction, message.sequel)
    return MessageId(message_id) if message_id else None


async def update(interaction: discord.Interaction[Any], message: Message) -> None:
    """Replaces the message whose button or form was used."""
    source = interaction.message
    assert source
    parts = parts_of(message, is_edit=True, was_a_card=source.flags.components_v2)
    if source.attachments:
        parts.setdefault("attachments", [])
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
