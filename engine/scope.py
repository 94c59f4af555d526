"""Whose games, results and settings these are: a server's, or one person's."""

from typing import NamedTuple, Self

from engine.ids import ServerId, UserId


class Scope(NamedTuple):
    owner_id: int
    personal: bool

    @classmethod
    def of_server(cls, server_id: ServerId) -> Self:
        return cls(server_id, personal=False)

    @classmethod
    def of_person(cls, user_id: UserId) -> Self:
        return cls(user_id, personal=True)
