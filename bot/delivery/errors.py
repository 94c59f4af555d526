"""Tells a user's mistake from a bug, in one place."""

import logging

import discord
from discord import app_commands

from bot.ui.notices import OUTDATED, Notice, Refused
from bot.ui.text.catalogue import Text
from db.database import RepeatedEvent

log = logging.getLogger(__name__)

_TOO_LATE, _ANSWERED_ALREADY = 10062, 40060


def explain(error: Exception, missing_bot: Text | None = None) -> Notice | None:
    """Says what to tell the user, if anything. A bug is logged with its traceback."""
    match error:
        case app_commands.CommandInvokeError():
            return explain(error.original)
        case Refused():
            return error.notice
        case RepeatedEvent():
            log.info("Ignored a repeated event")
            return None
        case discord.HTTPException() if error.code in (_TOO_LATE, _ANSWERED_ALREADY):
            log.warning("Discord no longer takes an answer to an interaction: %s", error)
            return None
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return Notice(OUTDATED)
        case app_commands.MissingPermissions():
            return Notice(Text("You need the Manage Server permission to do that."))
        case app_commands.NoPrivateMessage():
            return Notice(Text("That works only in a server that has added me."))
        case app_commands.TransformerError():  # without the bot, no channel can be looked up
            return Notice(missing_bot or Text("I cannot use that option here. Pick one from the list."))
    log.error("Unexpected error", exc_info=error)
    return Notice(Text("Sorry, something went wrong on my side. Please try again."))
