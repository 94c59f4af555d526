"""Guesses and tracked results in chat. All else that people say is dropped here, unstored and unlogged."""

import re
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.caller import Caller
from bot.cog import Cog
from bot.delivery import events, permissions
from bot.games.chat_replies import Heard
from bot.games.verdicts import ChatVerdict, HelpWanted
from bot.ui import actions
from engine.ids import ChannelId, MessageId, UserId
from engine.scope import Scope
from engine.spelling import could_be_one_word

Judge = Callable[[Caller], Awaitable[ChatVerdict | HelpWanted | None]]

_MENTION = re.compile(r"<@[!&]?(\d+)>[,:]?")
_SPOKEN = (discord.MessageType.default, discord.MessageType.reply)


class Chat(Cog):
    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.hear = self._hear

    def _hear(self, message: discord.Message) -> None:
        self.bot.sight.note_message(message.channel.id, message.id)
        self.bot.typed_words.note_message(message.author.id, message.channel.id, message.content)
        if judge := self._judge_for(message):
            self.bot.background.start(self._answer(message, judge))

    def _judge_for(self, message: discord.Message) -> Judge | None:
        """What decides on the message, or None if it is ordinary chat."""
        if message.type not in _SPOKEN or message.webhook_id or message.attachments or message.stickers:
            return None
        without_mention = self._without_mention(message) if "<@" in message.content else None
        text, mentions_bot = (message.content, False) if without_mention is None else (without_mention, True)
        quoted = message.reference.resolved if message.reference else None
        is_one_word = could_be_one_word(text, self.bot.words.rules.language)
        if (
            message.reference
            and is_one_word
            and (judge := self._judge_for_reply(message, text, mentions_bot=mentions_bot))
        ):
            return judge
        server_id = events.server_of(message)
        if mentions_bot or server_id is None:
            return (
                partial(self.bot.addressed_words.mention_or_dm, text=text) if mentions_bot or text else None
            )
        if not is_one_word or (message.reference and not self._is_like_a_typed_word(message, quoted)):
            return None
        place = Scope.of_server(server_id), UserId(message.author.id), ChannelId(message.channel.id)
        if self.bot.typed_words.is_worth_a_look(text, *place):
            return partial(self.bot.typed_words.overhear, text=text)
        return None

    def _judge_for_reply(self, message: discord.Message, text: str, *, mentions_bot: bool) -> Judge | None:
        """A board names its game, even a deleted one. So does what the bot said of the author's word."""
        assert message.reference
        ours = message.reference.resolved
        if not isinstance(ours, discord.Message):
            gone = self.bot.live_boards.game_of_deleted(MessageId(message.reference.message_id or 0))
            reply_to_board = self.bot.addressed_words.reply_to_board
            return (
                partial(reply_to_board, game_id=gone, text=text, mentions_bot=mentions_bot) if gone else None
            )
        if ours.author != self.bot.user:
            return None
        addressed, addressee = (
            self.bot.addressed_words,
            self.bot.chat_replies.addressee_of(MessageId(ours.id)),
        )
        is_addressee = addressee is not None and addressee.user_id == message.author.id
        if game_id := addressee.game_id if addressee and is_addressee else events.game_shown_in(ours):
            return partial(addressed.reply_to_board, game_id=game_id, text=text, mentions_bot=mentions_bot)
        if puzzle_id := events.puzzle_offered_in(ours):
            return partial(addressed.reply_to_post, puzzle_id=puzzle_id, text=text)
        return None

    def _is_like_a_typed_word(self, message: discord.Message, quoted: object) -> bool:
        """A reply to oneself, a question or an answer that several share names no game. Others are talk."""
        if not isinstance(quoted, discord.Message):  # a deleted one may be a board from before a restart
            return isinstance(quoted, discord.DeletedReferencedMessage)
        if quoted.author != self.bot.user:
            return quoted.author == message.author
        own_prompt = self.bot.prompts.standing(UserId(message.author.id), ChannelId(message.channel.id))
        return quoted.id == own_prompt or actions.MY_BOARD.on() in events.button_ids(quoted)

    def _without_mention(self, message: discord.Message) -> str | None:
        """The rest of a message that mentions the bot, or its role, which has the same name."""
        for found in _MENTION.finditer(message.content):
            role = message.guild and message.guild.self_role
            if int(found[1]) in (self.bot.user and self.bot.user.id, role and role.id):
                return message.content.replace(found[0], "", 1).strip()
        return None

    async def _answer(self, message: discord.Message, judge: Judge) -> None:
        bot, allowed = self.bot, permissions.in_channel_of(message)
        access = permissions.chat_access(self.bot, message.channel, allowed)
        # A guess that cannot be answered must not cost a turn.
        if access.missing_permission or not self.bot.claim_event(message.id):
            return
        caller = events.author_of(message)
        heard = Heard(caller, may_quote=bool(allowed and allowed.read_message_history))
        try:
            verdict = await judge(caller)
            if verdict is None:
                return
            reader = await bot.presenter.reader(caller, access)
            if isinstance(verdict, HelpWanted):
                self.bot.dispatch("help_wanted", heard, reader)
            else:
                await bot.chat_replies.show(heard, verdict, reader)
        except Exception as error:
            await bot.chat_replies.show_error(heard, error, bot.viewers.for_errors(caller))
