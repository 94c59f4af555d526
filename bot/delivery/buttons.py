"""Hands each button and form to its handler, by its custom id, with its arguments typed."""

import inspect
from collections.abc import Awaitable, Callable
from datetime import date
from typing import Any, NamedTuple, get_args

from bot.ui.actions import Action, split_custom_id
from bot.ui.notices import OUTDATED, Refused
from bot.undo import Undo

Handler = Callable[..., Awaitable[None]]
_Parser = Callable[[str], object]
_RETIRED = (Action("imports"), Action("lastname"))  # an old private message may still have one


class _Route(NamedTuple):
    handler: Handler
    parsers: list[_Parser]
    required: int  # how many arguments it cannot do without


class ButtonRoutes:
    """Routes buttons by their custom ids, so that each outlives the process that sent it."""

    def __init__(self) -> None:
        self._routes: dict[Action, _Route] = {}

    def add(self, action: Action, handler: Handler) -> Undo:
        """Registers a handler, which takes the interaction and then the action's typed arguments."""
        if action in self._routes:
            raise ValueError(f"Two handlers claim the action {action.name}.")
        _, *parameters = inspect.signature(handler).parameters.values()
        required = sum(parameter.default is parameter.empty for parameter in parameters)
        self._routes[action] = _Route(handler, [_parser(one.annotation) for one in parameters], required)
        return lambda: self._routes.pop(action)

    async def dispatch(self, interaction: object, custom_id: str) -> None:
        action, words = split_custom_id(custom_id)
        if action in _RETIRED:
            raise Refused(OUTDATED)
        route = self._routes.get(action)
        if route is None:  # it belongs to a view, or to another listener
            return
        if not route.required <= len(words) <= len(route.parsers):
            raise Refused(OUTDATED)
        try:
            arguments = [parse(word) for parse, word in zip(route.parsers, words, strict=False)]
        except ValueError:
            raise Refused(OUTDATED) from None
        await route.handler(interaction, *arguments)


def _parser(annotation: Any) -> _Parser:
    """Makes the parser for a bool, date, id, enum, int or str, any of which may be optional."""
    kind = next(iter(get_args(annotation)), annotation)
    if kind is bool:
        return lambda word: bool(int(word))
    if kind is date:
        return date.fromisoformat
    parser: _Parser = getattr(kind, "__supertype__", kind)
    return parser
