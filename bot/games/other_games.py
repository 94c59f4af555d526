"""The menu with which a finished board offers the other lengths and variants."""

from bot.games.options import LENGTHS_ON_OFFER, Options
from bot.ui.message import Menu, Message
from bot.ui.notices import OUTDATED, Refused
from bot.ui.text.catalogue import Plural, Text
from bot.ui.text.viewer import Viewer
from engine.board import Board
from engine.language import Language
from engine.languages import LANGUAGES
from engine.rules import STANDARD_RULES, Rules
from engine.variants.classic import CLASSIC
from engine.variants.double import DOUBLE
from engine.variants.evasive import EVASIVE
from engine.variants.quad import QUAD

# Their values live on in old messages, so they never change.
_OFFERS: dict[str, tuple[Text, Options]] = {
    **{
        str(length): (
            Plural("{count} letter", "{count} letters", length),
            Options(None, None, length, CLASSIC),
        )
        for length in LENGTHS_ON_OFFER
    },
    DOUBLE.name: (Text("Double: two words at once"), Options(variant=DOUBLE)),
    QUAD.name: (Text("Quad: four words at once"), Options(variant=QUAD)),
    EVASIVE.name: (Text("Evasive: the word dodges you"), Options(variant=EVASIVE)),
}


def with_other_games(
    message: Message,
    board: Board,
    custom_id: str,
    viewer: Viewer,
    servers: Language,
    chosen: Language | None = None,
) -> Message:
    """Adds the menu to a finished board, in the language that the player has `chosen` or the server's."""
    if not board.game.over:
        return message
    placeholder, offers = _offers_after(board.game.rules, viewer, servers, chosen)
    return message._replace(menus=(Menu(custom_id, placeholder, offers, is_aside=True),))


def options_chosen(values: list[str]) -> Options:
    offer, _, code = "".join(values).partition(" ")
    if len(values) != 1 or offer not in _OFFERS or code not in ("", *LANGUAGES):
        raise Refused(OUTDATED)
    _, options = _OFFERS[offer]
    return options._replace(language=LANGUAGES.get(code))


def _offers_after(
    rules: Rules, viewer: Viewer, servers: Language, chosen: Language | None
) -> tuple[str, tuple[tuple[str, str], ...]]:
    """Lists the games that the language has, but for the one that Play again gives."""
    language = chosen or servers
    offers = tuple(
        (value if language is servers else f"{value} {language.code}", viewer.label(name))
        for value, (name, options) in _OFFERS.items()
        if options.length in (None, *language.lengths)
        and (options.length or STANDARD_RULES.length, options.variant) != (rules.length, rules.variant)
    )
    return viewer.say("Try another game"), offers
