import csv
import io

import discord
import pytest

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
        '**our words**: 2 words, from column A, "Word"',
        "-# ZZYZX, SUENO",
        "1 has a definition.",
        '⚠️ row 3: skipped "\\<@\u200b1\\>", not just the letters A to Z',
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
    assert lines(await mod.slash("packs list"))[0] == "**our words** · 1 word · this server's"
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
    late = await upload(mod, "husky")
    await mod.add_pack("tenth", b"husky")
    monkeypatch.setattr(discord.Attachment, "read", None)
    for refusal in (await upload(mod, "husky"), await mod.click(late, "Keep")):
        assert lines(refusal) == ["A server can have 10 packs of its own. Remove one first."]
