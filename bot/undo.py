"""How an extension takes back what it has registered, when it is unloaded."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

Undo = Callable[[], object]
Member = TypeVar("Member")


def add_to(members: list[Member], member: Member) -> Undo:
    """Appends the member, and returns what removes it again."""
    members.append(member)
    return partial(members.remove, member)
