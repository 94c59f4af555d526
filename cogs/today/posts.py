"""Keeps a daily's one Today post in its channel, whatever becomes of the bot or of a request."""

import zlib

from bot.delivery.directory import NONCE_SECONDS, Directory
from bot.delivery.letters import Sent, Undelivered
from bot.delivery.outbox import Outbox
from bot.ui.message import Message
from cogs.today.messages import button_ids
from db.database import Database
from db.results import today_posts
from db.results.today_posts import TodayPost


class Posts:
    """Each act returns why it failed, or None if it did not."""

    def __init__(self, database: Database, directory: Directory, outbox: Outbox) -> None:
        self._database, self._directory, self._outbox = database, directory, outbox

    async def send(self, post: TodayPost, message: Message, *, is_repeat: bool = False) -> Undelivered | None:
        if not self._directory.can_post_in(post.server_id, post.channel_id):
            return Undelivered.REFUSED
        await self._database.write(today_posts.save(post))
        nonce = f"today {post.puzzle_id} {post.sent_at}"
        delivery = await self._outbox.post(post.channel_id, message, nonce=nonce, can_wait=True)
        if isinstance(delivery, Sent):
            checksum = None if is_repeat else _checksum(message)  # Discord may have kept the first text
            sent = post._replace(message_id=delivery.message_id, checksum=checksum)
            await self._database.write(today_posts.save(sent))
            return None
        if delivery is Undelivered.REFUSED and not is_repeat:
            await self._database.write(today_posts.remove(post.puzzle_id))
        return delivery

    async def look_for(self, unconfirmed: TodayPost) -> TodayPost | Undelivered | None:
        """The post with its id, or None if it never arrived, or why there is no telling."""
        puzzle_id, server_id, channel_id, sent_at, *_ = unconfirmed
        found = await self._directory.find_post(server_id, channel_id, button_ids(puzzle_id), sent_at)
        if isinstance(found, Undelivered):
            return found
        post = unconfirmed._replace(message_id=found) if found else None
        await self._database.write(today_posts.save(post) if post else today_posts.remove(puzzle_id))
        return post

    async def edit(self, post: TodayPost, message: Message) -> Undelivered | None:
        assert post.message_id
        if post.checksum == _checksum(message):
            return None
        if not self._directory.can_post_in(post.server_id, post.channel_id):
            return Undelivered.REFUSED
        delivery = await self._outbox.edit(post.channel_id, post.message_id, message)
        if isinstance(delivery, Undelivered):
            return delivery
        await self._database.write(today_posts.save(post._replace(checksum=_checksum(message))))
        return None

    async def take_down(self, post: TodayPost) -> Undelivered | None:
        assert post.message_id
        failure = await self._directory.delete_post(post.server_id, post.channel_id, post.message_id)
        if failure is None:
            await self._database.write(today_posts.remove(post.puzzle_id))
        return failure


def is_safe_to_repeat(unconfirmed: TodayPost, now: int) -> bool:
    """Whether Discord would answer with the first message, if it has it, rather than post another."""
    return now - unconfirmed.sent_at < NONCE_SECONDS


def _checksum(message: Message) -> int:
    return zlib.crc32(f"{message.accent} {message.text}".encode())
