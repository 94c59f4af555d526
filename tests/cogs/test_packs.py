import csv
import io

import discord
import pytest

from db.games import pools
from engine.word_file import UPLOAD_ROOM
from tests.world import labels, lines


@pytest.fixture
def mod(world):
    return world.moderator()


def upload(mod, text, name="ours", encoding="utf-8"):
    return mod.slash("packs add", name=name, file=("words.csv", text.encode(encoding)))


async def whole_pack(world, mod, name="ours"):
    data = world.download(await mod.slash("packs show", name=name))
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


async def test_an_upload_is_shown_before_it_is_kept(world, mod):
    preview = await upload(
        mod, "Word;Meaning\r\nzzyzx;=a *café*\r\n<@1>;\r\nsueño;\r\n", "Our Words", "cp1252"
    )
    assert preview.ephemeral
    assert lines(preview) == [
        '**our words** · 2 words · column A, "Word"',
        "-# ZZYZX, SUENO",
        "1 word has a definition.",
        '⚠️ row 3: skipped "\\<@\u200b1\\>", as a word may use only A to Z',
        '⚠️ row 4: changed "sueño" to SUENO',
        "Keep this pack?",
    ]
    assert await world.count("packs") == 0
    assert (await mod.click(preview, "Keep")).content.startswith("Added **our words**, with 2 words. Play it")
    assert await whole_pack(world, mod, "our words") == [
        ["word", "definition"],
        ["ZZYZX", "'=a *café*"],
        ["SUENO", ""],
    ]


@pytest.mark.parametrize("end", ["cancel", "restart", "wait"])
async def test_a_preview_that_is_not_confirmed_keeps_nothing(world, mod, end):
    preview = await upload(mod, "husky")
    if end == "cancel":
        assert lines(await mod.click(preview, "Cancel")) == ["Nothing changed."]
    else:
        await (world.restart() if end == "restart" else world.wait(minutes=16))
        assert lines(await mod.click(preview, "Keep")) == [
            "I no longer have that file. Upload it again with `/packs add`."
        ]
    assert await world.count("packs") == 0


async def test_it_asks_which_column_holds_the_words(world, mod):
    question = await upload(mod, "palabra,definición\nseñal,signo\nperro,animal")
    assert lines(question) == [
        "Which column holds the words?",
        '• column A, "palabra": SENAL, PERRO',
        '• column B, "definición": SIGNO',
    ]
    assert labels(question) == ['column A, "palabra"', 'column B, "definición"', "every cell", "Cancel"]
    await mod.click(await mod.click(question, 'column A, "palabra"'), "Keep")
    assert [word for word, _ in await whole_pack(world, mod)] == ["word", "SENAL", "PERRO"]


async def test_a_long_report_comes_as_a_file(world, mod):
    preview = await upload(
        mod, "husky\n" + "*" * 30 + "\n" + "\n".join(f"no{number}" for number in range(30))
    )
    assert lines(preview)[-2] == "-# And 23 more, in the file below."
    assert len(world.download(preview).splitlines()) == 31
    assert (await mod.click(preview, "Keep")).attachments == []


async def test_a_servers_own_pack(world, mod):
    alice = world.alice
    await mod.add_pack("Our Words", "word,definition\nzzyzx,a *café*".encode())
    await world.restart()
    assert lines(await mod.slash("packs list"))[0] == "**our words** · 1 word · 5 letters · this server's"
    assert await alice.suggestions("wordle", "pack", "our") == ["our words"]
    stranger = world.elsewhere(alice)
    assert await stranger.suggestions("wordle", "pack", "our") == []
    assert "no pack" in (await stranger.slash("wordle", pack="our words")).content

    await mod.slash("settings pack", name="our words")
    assert lines(await alice.slash("wordle"))[1] == "-# Wordle · pack our words"
    question = await mod.slash("packs remove", name="our words")
    assert await world.count("packs") == 1
    assert lines(await mod.click(question, "Remove")) == [
        "Removed **our words**. The default pack is **classic**."
    ]
    assert await world.count("packs") == 0
    assert "> **zzyzx**: a \\*café\\*" in lines(await alice.guess("zzyzx"))


async def test_limits_are_checked_before_downloading_and_again_before_keeping(world, mod, monkeypatch):
    for number in range(9):
        await mod.add_pack(f"pack {number}", b"husky")
    with monkeypatch.context() as patch:
        patch.setattr(discord.Attachment, "read", None)
        assert "1 MB" in (await mod.slash("packs add", name="big", file=("a.csv", bytes(1_000_001)))).content
    slower_mod = world.moderator()
    late = await upload(slower_mod, "husky")
    await mod.add_pack("tenth", b"husky")
    monkeypatch.setattr(discord.Attachment, "read", None)
    for refusal in (await upload(mod, "husky"), await slower_mod.click(late, "Keep")):
        assert lines(refusal) == ["A server can have 10 packs of its own. Remove one first."]


TEACHERS_LIST = "Spelling\ncat\nwhale\nelephant\ntiger\nhippopotamus"


@pytest.mark.parametrize(
    ("button", "kept", "entry"),
    [
        ("Keep all 6", "SPELLING CAT WHALE ELEPHANT TIGER HIPPOPOTAMUS", "6 words · 3, 5, 8 or 12 letters"),
        ("Only 5 letters", "WHALE TIGER", "2 words · 5 letters"),
    ],
)
async def test_the_preview_offers_the_other_lengths(world, mod, button, kept, entry):
    preview = await upload(mod, TEACHERS_LIST)
    assert lines(preview)[:3] == [
        "**ours** · 6 words",
        "2 words of 5 letters: WHALE, TIGER",
        "4 words of 3, 8 or 12 letters: SPELLING, CAT, ELEPHANT, HIPPOPOTAMUS",
    ]
    await mod.click(preview, button)
    assert [word for word, _ in await whole_pack(world, mod)][1:] == kept.split()
    assert lines(await mod.slash("packs list"))[0] == f"**ours** · {entry} · this server's"


async def test_a_file_with_no_five_letter_word_shows_every_word_before_it_is_kept(world, mod):
    words = list(world.words.rules.language.dictionary(12))[:40]
    preview = await upload(mod, "\n".join([*words, *["*" * 30] * 8]))
    assert lines(preview)[1:3] == [
        f"40 words of 12 letters: {', '.join(words[:30])}",
        "-# And 10 more, in the file below.",
    ]
    assert world.download(preview).decode().splitlines()[8:] == words
    assert (await mod.click(preview, "Keep")).content.startswith("Added **ours**, with 40 words.")


@pytest.mark.parametrize("others", [5_000, 30_000])
async def test_a_list_too_long_for_a_pack_gives_its_five_letter_words(world, mod, others):
    words = list(world.words.rules.language.dictionary(8))[:others]
    rows = ["word,definition", "apple,", *words, 'sueño,"a\nnap\nor so"', "mango,a fruit"]
    preview = await upload(mod, "\r\n".join(rows))
    assert "5-letter" in lines(preview)[2]
    await mod.click(preview, "Keep")
    assert (await whole_pack(world, mod))[1:] == [
        ["APPLE", ""],
        ["SUENO", "a nap or so"],
        ["MANGO", "a fruit"],
    ]


async def test_a_file_with_too_many_rows_is_refused(mod):
    assert "12,000" in (await upload(mod, "husky\n" * (UPLOAD_ROOM.rows + 1))).content


async def test_a_moderator_has_one_file_read_at_a_time(world, mod):
    async with world.bot.cogs["Packs"].queue.turn(mod.id):
        assert labels(await upload(mod, "husky")) == []
    assert "Keep" in labels(await upload(mod, "husky"))


async def test_a_new_upload_replaces_only_that_moderators_last(world, mod):
    other = world.moderator()
    others = await upload(other, "husky", "others")
    older, newer = [await upload(mod, "corgi", name) for name in ("older", "newer")]
    for person, preview in ((mod, older), (mod, newer), (other, others)):
        await person.click(preview, "Keep")
    assert await world.database.read_column("SELECT name FROM packs ORDER BY name") == ["newer", "others"]


async def test_removing_a_pack_prunes_the_evasive_pools_that_no_game_needs(world, mod):
    for name, word in (("kept", "akita"), ("over", "corgi"), ("open", "husky")):
        await mod.add_pack(name, word.encode())
        await world.alice.slash("wordle", pack=name, variant="evasive")
        if name != "open":
            finished = await world.alice.guess(word)
    for name in ("open", "over"):
        await mod.click(await mod.slash("packs remove", name=name), "Remove")
    assert await world.database.read_column("SELECT words FROM pools ORDER BY words") == ["AKITA", "HUSKY"]

    pools._cache.clear()  # as in a new process
    await world.restart()
    assert "🟩🟩🟩🟩🟩" in "".join(lines(await world.alice.click(finished, "Share")))
    await world.alice.guess("husky")
    assert await world.count("games WHERE ending = 'won'") == 3
