"""Times a server in each language, and a pack with its own alphabet and a full file of guesses."""

import random
from collections import defaultdict
from statistics import median

from bench.meters import Figures, Meter, Table, launch, milliseconds
from bench.wire.output import Output
from bench.wire.player import Player
from bench.wire.standin import Standin
from bot.words import WordBank
from engine.language import Language
from engine.languages import LANGUAGES
from engine.rules import STANDARD_RULES
from engine.settings import MAX_PACK_WORDS
from engine.word_file import MAX_BYTES

GAMES = 10
LENGTH, TURNS = STANDARD_RULES.length, STANDARD_RULES.turns
_POLISH = "aąbcćdeęfghijklłmnńoóprsśtuwyzźż"


def _misses(words: WordBank, language: Language) -> list[str]:
    """Guesses that are never answers, so that every game goes to its last turn."""
    answers = words.find(words.default_name_in(language))
    assert answers
    taken = {*answers.of_length(LENGTH), *language.small_talk}
    return [word for word in language.everyday(LENGTH) if word not in taken]


async def _play(player: Player, misses: list[str], meter: Meter, **options: str) -> Figures:
    """Each game is guessed by turns in chat, by `/guess` and by the form, and then reviewed."""
    waits, chance, megabytes = defaultdict[str, list[float]](list), random.Random(1), meter.megabytes
    for _ in range(GAMES):
        waits["Start"].append(await milliseconds(player.slash("wordle", **options)))
        await meter.until_idle()  # the first one has tiles to upload
        board = await player.slash("wordle")
        for turn, word in enumerate(chance.sample(misses, TURNS)):
            assert board
            if turn == 0:
                form = await player.click(board, board.buttons[0])
                assert form
                waits["Form"].append(await milliseconds(player.submit(form, word)))
            elif turn % 2:
                waits["Chat"].append(await milliseconds(player.say(word)))
            else:
                waits["`/guess`"].append(await milliseconds(player.slash("guess", word=word)))
        waits["Review"].append(await milliseconds(player.slash("review")))
        await player.rest(0.05)
    return {
        "First start, ms": waits["Start"][0],
        **{f"{step} p50, ms": median(times) for step, times in waits.items()},
        "Slowest review, ms": max(waits["Review"]),
        "Memory rises, MB": meter.megabytes - megabytes,
    }


async def _play_own_alphabet(moderator: Player, meter: Meter) -> Figures:
    chance = random.Random(1)
    words = list(dict.fromkeys("".join(chance.choices(_POLISH, k=LENGTH)) for _ in range(MAX_BYTES // 8)))
    answers, guesses = words[:MAX_PACK_WORDS], words[MAX_PACK_WORDS:]
    files = {"file": "\n".join(answers).encode(), "guesses": "\n".join(guesses).encode()}
    previews: list[Output] = []

    async def upload() -> Output | None:
        preview = await moderator.slash("packs add", name="ours", language="other", **files)
        previews.extend(filter(None, [preview]))
        return preview

    figures = {"`/packs add`, ms": await milliseconds(upload())}
    figures["Keep, ms"] = await milliseconds(moderator.click(previews[0], "Keep"))
    return await _play(moderator, guesses, meter, pack="ours") | figures


async def every_language() -> Table:
    """English is first, so it pays for loading numpy."""
    words, table = WordBank.load(), {}
    async with Standin() as discord:
        meter = Meter(await launch(discord))
        await meter.until_idle()

        def moderator() -> Player:
            return Player(discord, discord.add_channel(0), admin=True, patience=30)

        for code in sorted(LANGUAGES, key=lambda code: code != STANDARD_RULES.language.code):
            await (player := moderator()).slash("settings language", language=code)
            table[f"`{code}`"] = await _play(player, _misses(words, LANGUAGES[code]), meter)
        await (player := moderator()).slash("settings language", language=STANDARD_RULES.language.code)
        table["`other`"] = await _play_own_alphabet(player, meter)
        assert not discord.violations, discord.violations[:3]
    return table
