"""How values that SQL has no type for are stored."""

from datetime import date

from engine.scope import Scope


def scope_key(scope: Scope) -> int:
    return -scope.owner_id if scope.personal else scope.owner_id


def scope_from(key: int) -> Scope:
    return Scope(abs(key), personal=key < 0)


def day_text(day: date | None) -> str | None:
    return day.isoformat() if day else None


def day_from(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None


def one_a_line(parts: tuple[str, ...]) -> str:
    return "\n".join(parts)


def lines_from(text: str) -> tuple[str, ...]:
    return tuple(text.split("\n"))
