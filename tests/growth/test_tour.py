"""The bot's screens, in a made-up language and in each that ships."""

import io
import logging
import re
from gettext import GNUTranslations
from string import ascii_letters

import pytest
from babel.messages import Catalog

from bot.ui.text.catalogue import Catalogue, Catalogues
from engine.languages import LANGUAGES
from tests.growth.tour import take_tour
from tools.catalogue.checks import forms_of
from tools.catalogue.files import compiled
from tools.catalogue.source import gather, source_files

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("database", ["sqlite"], indirect=True)]

# Two made-up languages, each with letters of its own. An ASCII word on a screen was not translated.
READERS = str.maketrans(ascii_letters, "".join(chr(0x430 + ord(one) % 32) for one in ascii_letters))
SERVERS = str.maketrans(ascii_letters, "".join(chr(0x3B0 + ord(one) % 24) for one in ascii_letters))
IN_READERS, IN_SERVERS = re.compile("[\u0430-\u044f]{2}"), re.compile("[\u03b0-\u03c7]{2}")
# Names, the words and packs of the tests, and what Discord draws otherwise: code, links, mentions and emojis.
NAMES = [
    "Guildle",
    "Test Guild",
    "bob",
    "mod",
    "classic",
    "campus",
    "full",
    "abide",
    "crane",
    "sorry",
    "to put up with",
]
NAMES += [*LANGUAGES, *(language.name for language in LANGUAGES.values())]
NEVER_TRANSLATED = re.compile(rf"`[^`]+`|https://\S+|<[^>]+>|/[a-z]+|\b({'|'.join(NAMES)})\b")


def made_up(code, letters, template):
    catalog = Catalog("en", fuzzy=False)
    for entry in list(template)[1:]:
        translations = []
        for english in forms_of(entry.id):
            pieces = re.split(r"(\{\w+\}|`[^`]+`)", english)
            pieces[::2] = [piece.translate(letters) for piece in pieces[::2]]
            translations.append("".join(pieces))
        catalog.add(entry.id, translations if entry.pluralizable else translations[0])
    return Catalogue(code, GNUTranslations(io.BytesIO(compiled(catalog))))


def texts_in(payload):
    if isinstance(payload, list):
        for part in payload:
            yield from texts_in(part)
    elif isinstance(payload, dict):
        yield from filter(None, map(payload.get, ("content", "label", "title", "placeholder")))
        yield from texts_in(list(payload.values()))


@pytest.fixture
def shown(world, monkeypatch):
    """The text of each message as it is posted or edited, with whether it is private."""
    messages, backend = [], world.env.backend

    def watched(write):
        def write_and_note(*arguments, **options):
            message = write(*arguments, **options)
            if message.author_id == world.bot.user.id:
                text = "\n".join(texts_in([{"content": message.content}, message.components]))
                is_in_dm = backend.get_channel(message.channel_id).guild_id is None
                messages.append((text, message.is_ephemeral or is_in_dm))
            return message

        return write_and_note

    for name in ("commit_message", "edit_message"):
        monkeypatch.setattr(backend, name, watched(getattr(backend, name)))
    return messages


async def test_private_text_is_in_the_readers_language_and_public_text_in_the_servers(world, shown):
    template = gather(source_files())
    await world.restart(
        catalogues={"pl": made_up("pl", READERS, template), "en": made_up("en", SERVERS, template)}
    )
    world.bob.speaking("pl")
    await take_tour(world, world.moderator().speaking("pl"))

    assert {is_private for _, is_private in shown} == {True, False}
    assert [
        text for text, is_private in shown if (IN_SERVERS if is_private else IN_READERS).search(text)
    ] == []
    responses = [request.json for request in world.env.http_requests if request.path.endswith("/callback")]
    texts = {*(text for text, _ in shown), *texts_in(responses)}  # the responses hold the forms
    lines = {NEVER_TRANSLATED.sub("", line) for text in texts for line in text.splitlines()}
    english = [line for line in sorted(lines) if re.search("[a-z]{2}", line)]
    assert not english, "\n".join(english)


@pytest.mark.parametrize("code", sorted(set(LANGUAGES) - {"en"}))
async def test_discord_takes_every_screen_in_each_language(world, code, shown, caplog):
    """simcord refuses a label, a form or a message that is too long, and the bot then logs an error."""
    await world.restart(catalogues={"en": Catalogue("en", Catalogues()[code].translations)})
    await take_tour(world, world.moderator())
    assert shown
    assert [record for record in caplog.records if record.levelno >= logging.ERROR] == []
