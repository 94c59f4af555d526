"""The real bot under a pseudo-locale, whose whole definition is in pseudo_locale.py."""

import logging
import re
from importlib import import_module
from pathlib import Path

import discord
import pytest

from bot.ui.text.markup import plain
from engine.languages import LANGUAGES
from engine.variants import VARIANTS
from tests.growth import tour
from tests.growth.pseudo_locale import LOCALE, PseudoLocale, audiences_of, readable
from tests.growth.room import require_room
from tests.world import refuse_tiles

for leg in sorted(Path(__file__).parent.glob("tour_*.py")):  # each adds its stops
    import_module(f"tests.growth.{leg.stem}")

# The texts that the tour cannot put on a screen, by how they start. The terminal's own are left out too.
OUT_OF_REACH = {
    "1,000.5": "a sample, from which the separators are read",
    "help how rules": "read in players' messages, and never shown",
    "help": "likewise",
    "{count} pack": "for the operator's log",
    "{length}-letter words": "for the terminal: an upload may have any length",
    "The file has words in more than one column": "for the terminal: in Discord, buttons ask which",
    "guessed that the words are in": "for the operator's own word file",
    "A hint has at most": "Discord's form takes no longer hint",
    "A server can block": "it takes a thousand commands",
    "{names} and {count} more": "it takes a recap of over sixty players",
    "The export is larger": "it takes ten megabytes of results, zipped",
    "The coach would have lost": "it wins every game of the tour",
    "That game is over.": "the rules' own refusal, which the bot forestalls with a longer one",
    **dict.fromkeys(
        ("Guesses", "Average", "Skill", "Daily words", "Best"), "a title that is drawn inside a picture"
    ),
}
# No catalogue translates these: the names of the product and of commands, and the tour's time zones.
PROPER_NAMES = ["Guildle", "nyt", "UTC", "CST", "Chicago", "Mexico City", "Shanghai"]
PROPER_NAMES += ["Count my result", "USA", "Denver", "Los Angeles", "New York", "Phoenix"]
PROPER_NAMES += [language.name for language in LANGUAGES.values()]


@pytest.fixture(scope="module")
def pseudo():
    return PseudoLocale()


def shown_in(payload):
    """Each string of a request's body that Discord shows. Of a description, that is its translation."""
    if isinstance(payload, list):
        for part in payload:
            yield from shown_in(part)
    elif isinstance(payload, dict):
        yield from filter(None, map(payload.get, ("content", "label", "title", "placeholder")))
        if "description" in payload:
            yield payload.get("description_localizations", {}).get(LOCALE, payload["description"])
        if "value" in payload:  # a choice
            yield from filter(None, [payload.get("name_localizations", {}).get(LOCALE)])
        yield from shown_in(list(payload.values()))


def names_in(commands):
    for command in commands:
        yield command.get("value", command["name"])
        yield from names_in([*command.get("options", []), *command.get("choices", [])])


class EnglishFinder:
    """Finds the lines that hold a word in ASCII letters, other than those that a locale cannot change."""

    def __init__(self, words, commands):
        cut_names = [f"{name[:length]}…" for name in tour.NAMES for length in range(1, len(name))]
        names = "|".join([*PROPER_NAMES, *tour.NAMES, *cut_names])
        played = "|".join([*tour.WORDS, *tour.RHYMES])
        quoted_headings = "|".join(f'"{heading}"|{heading.upper()}' for heading in tour.HEADINGS)
        self._words, self._command_words = words, {*names_in(commands), "false"}
        self._allowed = re.compile(f"(?<![A-Za-z])({names}|(?i:{played})|{quoted_headings})(?![A-Za-z])")

    def lines_of(self, text):
        is_review, text = text.startswith("🎓"), re.sub(r"<:\w+:\d+>", "", text)  # a tile's name is not shown
        return [line for line in text.splitlines() if self._is_english(line, is_review)]

    def _is_english(self, line, is_review):
        if re.fullmatch(r"> \*\*\w+\*\*: \[[^A-Za-z]+\]\(<https://\S+>\)", line):  # a word to look up
            return False
        if defined := re.fullmatch(r"> \*\*(\w+)\*\*: (.*)", line):
            packs = self._words.packs.values()
            return defined[2] not in [plain(pack.definitions.get(defined[1].upper(), "")) for pack in packs]
        line = re.sub("`([^`]+)`", lambda code: "" if self._is_command_or_letters(code[1]) else code[0], line)
        line = re.sub(r"\*\*([A-Z]+)\*\*", lambda bold: "" if self._is_an_answer(bold[1]) else bold[0], line)
        # Single letters are clues, columns and the X of a loss.
        words = set(re.findall("[A-Za-z]{2,}", self._allowed.sub("", line)))
        return bool(words - self._words.rules.dictionary if is_review else words)  # the coach plays any word

    def _is_an_answer(self, word):
        return word in self._words.packs["full"].definitions

    def _is_command_or_letters(self, code):
        untried_letters = code.isupper() and list(code) == sorted(set(code))
        return untried_letters or set(re.findall("[A-Za-z]+", code)) <= self._command_words


def watch_audiences(world, monkeypatch):
    """Gives the list of the messages that are, or ever were, in the wrong one of the two languages."""
    strays, backend = [], world.env.backend

    def watched(write):
        def write_and_check(*arguments, **options):
            message = write(*arguments, **options)
            text = "\n".join(shown_in([{"content": message.content}, message.components]))
            server_id = backend.get_channel(message.channel_id).guild_id
            if server_id and not world.bot.get_guild(server_id):  # on a visit, it is all the player's own
                return message
            is_public = server_id and not message.flags & discord.MessageFlags.ephemeral.flag
            if audiences_of(text) - {"server" if is_public else "reader"}:
                strays.append(f"{'public' if is_public else 'private'}: {readable(text)}")
            return message

        return write_and_check

    for name in ("commit_message", "edit_message"):
        monkeypatch.setattr(backend, name, watched(getattr(backend, name)))
    return strays


async def visit(stops, world, words, catalogues):
    for walk in stops:
        server = tour.TourWorld(world.env, world.database, words, catalogues)
        await world.env.settle()
        bot = world.bot
        await walk(server)
        if world.bot is not bot:  # it may have been started otherwise
            await world.restart(words, catalogues=catalogues)


@pytest.mark.parametrize("with_tiles", [True])
async def test_no_screen_has_english_left_and_the_tour_sees_them_all(world, pseudo, monkeypatch, caplog):
    for variant in tour.VARIANTS:
        monkeypatch.setitem(VARIANTS, variant.name, variant)
    words, requests = tour.with_tour_packs(world.words), world.env.http_requests
    requests.clear()
    world.env.backend.locales.default_factory = lambda: LOCALE
    strays = watch_audiences(world, monkeypatch)
    await world.restart(words, catalogues=pseudo.catalogues)
    [commands] = [request.json for request in requests if request.path.endswith("/commands")]
    await visit(tour.STOPS_WITH_TILES, world, words, pseudo.catalogues)
    refuse_tiles(world.env)
    await world.restart(words, catalogues=pseudo.catalogues)
    await visit(tour.STOPS, world, words, pseudo.catalogues)

    errors = [str(record.exc_info[1]) for record in caplog.records if record.levelno >= logging.ERROR]
    assert errors == [f"400 Bad Request (error code: 0): {tour.MISHAP}"]
    caplog.clear()
    assert not strays, "\n\n".join(dict.fromkeys(strays))

    texts = set(shown_in([request.json for request in requests]))
    in_discord = {key for key, files in pseudo.files.items() if not all("bot/cli/" in one for one in files)}
    unseen = in_discord - pseudo.keys_shown_in("".join(texts))
    excused = {
        start: [start] if start in unseen else [key for key in unseen if key.startswith(start)]
        for start in OUT_OF_REACH
    }
    assert unseen.difference(*excused.values()) == set(), "take the tour past these texts"
    assert {start: keys for start, keys in excused.items() if len(keys) != 1} == {}

    finder = EnglishFinder(words, commands)
    english = sorted({readable(line) for text in texts for line in finder.lines_of(text)})
    assert not english, "\n".join(english)
    require_room([request.json for request in requests], commands, pseudo)


async def test_plurals_have_three_forms(world, pseudo):
    await world.restart(catalogues=pseudo.catalogues)
    await world.alice.slash("wordle")
    boards = [await world.alice.guess(word) for word in ("birds", "lamps", "cakes", "hours", "vines")]
    assert [readable(board.content).splitlines()[row] for row, board in enumerate(boards, 3)] == [
        "5 guesses left③",
        "4 guesses left②",
        "3 guesses left②",
        "2 guesses left②",
        "1 guess left①",
    ]


async def test_numbers_have_the_locales_separators(world, pseudo):
    await world.restart(catalogues=pseudo.catalogues)
    await world.alice.play(2)
    assert readable((await world.bob.slash("leaderboard")).content).splitlines()[2:4] == [
        "`#1` **alice** · 4,27",
        "-# 1 game① · 100% won · avg 2,00",
    ]
    assert readable((await world.moderator().slash("packs list")).content).splitlines()[-1] == (
        "-# Up to 10 packs of your own, each a CSV of up to 1 MB and 5.000 words."
    )
