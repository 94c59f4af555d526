"""Players' preferences."""

from db import personal
from db.database import Database, Statement
from engine.ids import UserId
from engine.preferences import Preferences, Style

_DEFAULTS = Preferences()  # one for all who have chosen nothing


async def load(database: Database, user_id: UserId) -> Preferences:
    rows = await database.read(
        "SELECT style, hard, chat, language, hard_set_by FROM preferences WHERE user_id = :user", user=user_id
    )
    return next((Preferences(Style(style), *others) for style, *others in rows), _DEFAULTS)


def save(user_id: UserId, preferences: Preferences) -> Statement:
    return Statement(
        """
        INSERT INTO preferences (user_id, style, hard, chat, language, hard_set_by)
        VALUES (:user, :style, :hard, :chat, :language, :hard_set_by)
        ON CONFLICT (user_id) DO UPDATE
        SET style = :style, hard = :hard, chat = :chat, language = :language, hard_set_by = :hard_set_by
        """,
        preferences._asdict() | {"user": user_id, "style": preferences.style.value},
    )


def erase_player(user_id: UserId) -> list[Statement]:
    return personal.about_player(user_id, "DELETE FROM preferences WHERE user_id = :user")
