"""Turns a message into discord.py's arguments: plain content with a view, or a layout that holds the text."""

import io
from typing import Any

import discord
from discord import ChannelType, ui

from bot.ui.fitting import is_drawn_whole, split_to_be_drawn
from bot.ui.message import Button, File, Menu, Message
from bot.ui.text.markup import DIVIDER, fits

Item = ui.Item[Any]

_BUTTONS_IN_A_ROW = 5
_NO_PINGS = discord.AllowedMentions.none()
_CHANNEL_TYPES = {
    "text": [ChannelType.text, ChannelType.news],
    "any": [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.forum],
}


def send_arguments(message: Message) -> dict[str, Any]:
    arguments = _text_and_view(message, as_layout=_needs_layout(message))
    if message.file:
        arguments["file"] = _upload(message.file)
    return arguments


def edit_arguments(message: Message, *, was_layout: bool = False) -> dict[str, Any]:
    """Returns the arguments that replace all of a message. A layout can never go back to plain content."""
    arguments = _text_and_view(message, as_layout=was_layout or _needs_layout(message))
    return {"content": None, "attachments": [_upload(message.file)] if message.file else []} | arguments


def text_displays(text: str) -> list[Item]:
    return [ui.TextDisplay(part) for part in split_to_be_drawn(text)]


def _needs_layout(message: Message) -> bool:
    return message.accent is not None or not (fits(message.text) and is_drawn_whole(message.text))


def _text_and_view(message: Message, *, as_layout: bool) -> dict[str, Any]:
    view = _layout(message) if as_layout else _controls_only(message)
    view.stop()  # so that discord.py does not track it: clicks are routed by custom id
    arguments = {"view": view, "allowed_mentions": _mentions(message)}
    return arguments if as_layout else arguments | {"content": message.text.replace(DIVIDER, "\n")}


def _controls_only(message: Message) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(_control_rows(message)):
        for control in row:
            control.row = number
            view.add_item(control)
    return view


def _layout(message: Message) -> ui.LayoutView:
    items: list[Item] = []
    for section in message.text.split(DIVIDER):
        if items:
            items.append(ui.Separator())
        items += text_displays(section)
    if message.file:
        items.append(_attachment(message.file))
    items += [ui.ActionRow(*row) for row in _control_rows(message)]
    if message.accent is not None:
        items = [ui.Container(*items, accent_colour=message.accent)]
    view = ui.LayoutView(timeout=None)
    for item in items:
        view.add_item(item)
    return view


def _control_rows(message: Message) -> list[list[Item]]:
    buttons = [_button(button) for button in message.buttons]
    return [
        *([_select(menu)] for menu in message.menus if not menu.is_aside),
        *(buttons[start : start + _BUTTONS_IN_A_ROW] for start in range(0, len(buttons), _BUTTONS_IN_A_ROW)),
        *([_select(menu)] for menu in message.menus if menu.is_aside),
    ]


def _button(button: Button) -> Item:
    style = discord.ButtonStyle[button.style]
    return ui.Button(label=button.label, custom_id=button.custom_id, style=style, disabled=button.disabled)


def _select(menu: Menu) -> Item:
    common: dict[str, Any] = {
        "custom_id": menu.custom_id,
        "placeholder": menu.placeholder,
        "min_values": menu.least,
        "max_values": menu.most,
    }
    if menu.options:
        options = [
            discord.SelectOption(label=label, value=value, default=value in menu.chosen)
            for value, label in menu.options
        ]
        return ui.Select(options=options, **common)
    if menu.members:
        return ui.UserSelect(**common)
    chosen = [discord.Object(channel_id) for channel_id in menu.chosen]
    return ui.ChannelSelect(channel_types=_CHANNEL_TYPES[menu.channels], default_values=chosen, **common)


def _attachment(file: File) -> Item:
    url = f"attachment://{file.name}"
    if file.alt_text:
        return ui.MediaGallery(discord.MediaGalleryItem(url, description=file.alt_text))
    return ui.File(url)


def _upload(file: File) -> discord.File:
    return discord.File(io.BytesIO(file.data), file.name, description=file.alt_text)


def _mentions(message: Message) -> discord.AllowedMentions:
    if message.pings is None:
        return _NO_PINGS
    users, roles = (list(map(discord.Object, ids)) or False for ids in message.pings)
    return discord.AllowedMentions(everyone=False, replied_user=False, users=users, roles=roles)
