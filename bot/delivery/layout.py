"""Puts a message into the form that Discord takes: plain content, or components that make a card."""

import io
from typing import Any

import discord

from bot.ui.message import Button, Menu, Message
from bot.ui.text.markup import DIVIDER

Json = dict[str, Any]

_BUTTONS_IN_A_ROW = 5
_NO_PINGS = discord.AllowedMentions.none()
_Type = discord.ComponentType
_Channel = discord.ChannelType
_CHANNEL_KINDS = {
    "text": [_Channel.text, _Channel.news],
    "any": [_Channel.text, _Channel.news, _Channel.voice, _Channel.forum],
}
_BUTTON_STYLES = {style.name: style.value for style in discord.ButtonStyle}


class _Components(discord.ui.View):
    """A stopped view, which discord.py sends and does not track: clicks are routed by custom id.

    It gives Discord's own form directly, since making discord.py's objects costs more than drawing a board.
    """

    def __init__(self, components: list[Json], *, hold_the_text: bool) -> None:
        super().__init__(timeout=None)
        self._components, self._hold_the_text = components, hold_the_text
        self.stop()

    def to_components(self) -> list[Json]:
        return self._components

    def has_components_v2(self) -> bool:
        return self._hold_the_text


def parts_of(message: Message, *, is_edit: bool = False, was_a_card: bool = False) -> dict[str, Any]:
    """The arguments that every way of sending takes. What was a card can never have content again."""
    parts: dict[str, Any] = {"allowed_mentions": _mentions(message)}
    controls = [
        *(_menu_row(menu) for menu in message.menus if not menu.is_aside),
        *_button_rows(message.buttons),
        *(_menu_row(menu) for menu in message.menus if menu.is_aside),
    ]
    if message.accent is None and not was_a_card:
        parts["content"] = message.text.replace(DIVIDER, "\n")
        parts["view"] = _Components(controls, hold_the_text=False)
    else:
        components = [*_text_and_files(message), *controls]
        if message.accent is not None:
            components = [
                {"type": _Type.container.value, "accent_color": message.accent, "components": components}
            ]
        parts["view"] = _Components(components, hold_the_text=True)
        if is_edit:
            parts["content"] = None
    if file := message.file:
        upload = discord.File(io.BytesIO(file.data), file.name, description=file.alt_text)
        parts |= {"attachments": [upload]} if is_edit else {"file": upload}
    return parts


def _mentions(message: Message) -> discord.AllowedMentions:
    if message.pings is None:
        return _NO_PINGS
    users, roles = (list(map(discord.Object, ids)) or False for ids in message.pings)
    return discord.AllowedMentions(everyone=False, replied_user=False, users=users, roles=roles)


def _text_and_files(message: Message) -> list[Json]:
    components: list[Json] = []
    for section in message.text.split(DIVIDER):
        if components:
            components.append({"type": _Type.separator.value})
        components.append({"type": _Type.text_display.value, "content": section})
    if file := message.file:
        media = {"url": f"attachment://{file.name}"}
        if file.alt_text:
            components.append(
                {"type": _Type.media_gallery.value, "items": [{"media": media, "description": file.alt_text}]}
            )
        else:
            components.append({"type": _Type.file.value, "file": media})
    return components


def _button_rows(buttons: tuple[Button, ...]) -> list[Json]:
    payloads = [
        {
            "type": _Type.button.value,
            "style": _BUTTON_STYLES[style],
            "label": label,
            "custom_id": custom_id,
            "disabled": disabled,
        }
        for label, custom_id, style, disabled in buttons
    ]
    return [
        _row(*payloads[start : start + _BUTTONS_IN_A_ROW])
        for start in range(0, len(payloads), _BUTTONS_IN_A_ROW)
    ]


def _menu_row(menu: Menu) -> Json:
    payload: Json = {
        "custom_id": menu.custom_id,
        "placeholder": menu.placeholder,
        "min_values": menu.least,
        "max_values": menu.most,
    }
    if menu.options:
        options = [
            {"label": label, "value": value, "default": value in menu.chosen} for value, label in menu.options
        ]
        return _row(payload | {"type": _Type.string_select.value, "options": options})
    if menu.members:
        return _row(payload | {"type": _Type.user_select.value})
    payload |= {
        "type": _Type.channel_select.value,
        "channel_types": [kind.value for kind in _CHANNEL_KINDS[menu.channels]],
    }
    return _row(payload | {"default_values": [{"id": chosen, "type": "channel"} for chosen in menu.chosen]})


def _row(*components: Json) -> Json:
    return {"type": _Type.action_row.value, "components": list(components)}
