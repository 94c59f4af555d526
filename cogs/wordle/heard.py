"""Picks out the messages that may be guesses, and reads what the bot needs of them."""

import re
from typing import NamedTuple

import discord

from bot.caller import Caller
from bot.client import Guildle
from bot.delivery import events, permissions
from bot.ui import actions
from bot.ui.reader import ChatAccess
from cogs.wordle.offers import Offers
from engine.ids import ChannelId, GameId, PuzzleId
from engine.spelling import could_be_one_word

_MENTION = re.compile(r"<@[!&]?(\d+)>[,:]?")
_SPOKEN = (discord.MessageType.default, discord.MessageType.reply)


class Heard(NamedTuple):
    """A message that is a lone word, or is addressed to the bot."""

    caller: Caller
    text: str  # without the bot's mention
    is_one_word: bool
    is_addressed: bool  # by a mention, or in a DM
    replied_game_id: GameId | None  # if it is a lone word in reply to a board
    replied_puzzle_id: PuzzleId | None  # or to the post of a race or challenge
    access: ChatAccess
    may_quote: bool


def hear(bot: Guildle, message: discord.Message, offers: Offers) -> Heard | None:
    """Reads a message. None is ordinary chat, or a word that the bot could not answer."""
    if message.author.bot or message.type not in _SPOKEN or message.attachments or message.stickers:
        return None
    without_mention = _without_mention(bot, message)
    text = message.content if without_mention is None else without_mention
    in_dm = events.server_of(message) is None
    if in_dm:  # where "crane?" is a guess, since there is nobody else to ask
        text = text.rstrip("?!")
    is_one_word = could_be_one_word(text, bot.words.rules.language)
    is_addressed = without_mention is not None or (in_dm and message.content != "")
    game_id, puzzle_id = _replied_to(bot, message) if is_one_word else (None, None)
    is_lone_word = is_one_word and not _answers_someone_else(bot, message, offers)
    if not (is_addressed or is_lone_word or game_id or puzzle_id):
        return None
    allowed = permissions.in_channel_of(message)
    access = permissions.chat_access(bot, message.channel, allowed)
    # A guess that cannot be answered must not cost a turn.
    if access.missing_permission or not bot.outbox.can_answer_in(ChannelId(message.channel.id)):
        return None
    may_quote = bool(allowed and allowed.read_message_history)
    caller = events.author_of(message)
    return Heard(caller, text, is_one_word, is_addressed, game_id, puzzle_id, access, may_quote)


def _without_mention(bot: Guildle, message: discord.Message) -> str | None:
    """Gives the rest of a message that mentions the bot, or its role, which has the same name."""
    for found in _MENTION.finditer(message.content):
        role = message.guild and message.guild.self_role
        if int(found[1]) in (bot.user and bot.user.id, role and role.id):
            return message.content.replace(found[0], "", 1).strip()
    return None


def _replied_to(bot: Guildle, message: discord.Message) -> tuple[GameId | None, PuzzleId | None]:
    """Names the game whose board the message replies to, or the puzzle whose post it does."""
    if message.reference is None:
        return None, None
    quoted = message.reference.resolved
    if not isinstance(quoted, discord.Message):
        return bot.live_boards.game_of_deleted(message.reference.message_id or 0), None
    if quoted.author != bot.user:
        return None, None
    return events.game_shown_in(quoted), events.puzzle_offered_in(quoted)


def _answers_someone_else(bot: Guildle, message: discord.Message, offers: Offers) -> bool:
    """Whether it is a reply, other than to its author's own message or to the bot's answer to them."""
    if message.reference is None:
        return False
    quoted = message.reference.resolved
    if not isinstance(quoted, discord.Message):  # a deleted one may be a board from before a restart
        return not isinstance(quoted, discord.DeletedReferencedMessage)
    if quoted.author != bot.user:
        return quoted.author != message.author
    is_merged_answer = actions.MY_BOARD.on() in events.button_ids(quoted)
    return not (is_merged_answer or offers.is_reply_to(message.author.id, message.channel.id, quoted.id))
