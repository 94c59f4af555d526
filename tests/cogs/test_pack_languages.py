"""A server's own packs, in a language that ships or in any other."""

import pytest

from tests.cogs.reading import line_with
from tests.world import labels, lines, rows, text_of

POLISH = "żółty\nłódka\nkotek\n"


async def upload(world, text, language="other", guesses=None, encoding="utf-8"):
    files = {"guesses": ("guesses.txt", guesses.encode(encoding))} if guesses is not None else {}
    world.mod, file = world.moderator(), ("words.csv", text.encode(encoding))
    return await world.mod.slash("packs add", name="ours", file=file, language=language, **files)


async def play(world, text, answer, **options):
    preview = await upload(world, text, **options)
    await world.mod.click(preview, labels(preview)[0])
    await world.restart()
    world.picker.queued.append(answer)
    return await world.alice.slash("wordle", pack="ours")


async def test_a_spanish_pack_has_spanish_letters_guesses_and_headings(world):
    board = await play(world, "palabra;definición\nsueño;ganas de dormir\nárbol;\n", "SUEÑO", language="es")
    assert lines(board)[1] == "-# Wordle · Español · pack ours · unranked"
    assert lines(await world.alice.guess("crane"))[1] == "Not in the word list: CRANE."
    assert lines(await world.alice.say("mujer"))[2] == "⬜🟩⬜🟨⬜ `MUJER`"
    assert lines(await world.alice.say("sueño"))[-1] == "> **sueño**: ganas de dormir"
    download = world.download(await world.mod.slash("packs show", name="ours"))
    assert download.decode("utf-8-sig").replace('"', "").splitlines() == [
        "word,definition",
        "sueño,ganas de dormir",
        "árbol,",
    ]


async def test_a_pack_is_in_the_servers_language_unless_it_names_one(world):
    mod = world.moderator()
    await mod.slash("settings language", language="de")
    await mod.add_pack("ours", "Wort\nschön\nschon\nApfel\n".encode())
    await world.alice.slash("wordle", pack="ours")
    assert world.picker.candidates == ["SCHÖN", "SCHON", "APFEL"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
async def test_a_russian_file_is_read_as_its_spreadsheets_save_it(world, encoding):
    preview = await upload(world, "слово;значение\r\nактёр;играет\r\nкнига;\r\n", "ru", encoding=encoding)
    assert lines(preview)[1:4] == ["-# АКТЕР, КНИГА", "Language: **Русский**", "1 word has a definition."]


async def test_a_length_without_a_dictionary_takes_any_letters(world):
    assert "7 letters" in line_with(await upload(world, "ventana\nsueño\n", "es"), "`guesses`")
    await play(world, "ventana\nsueño\n", "VENTANA", language="es")
    assert "`ÑÑÑÑÑÑÑ`" in lines(await world.alice.guess("ñññññññ"))[2]


async def test_without_guesses_any_letters_count_but_never_from_chat(world):
    preview = await upload(world, POLISH)
    assert "A D E K O Ó T Y Ż Ł" in preview.content
    assert "5 letters" in line_with(preview, "`guesses`")
    alice, board = world.alice, await play(world, POLISH, "ŻÓŁTY")
    assert "`/guess`" in lines(board)[-1]
    hint = "That game has no dictionary, so please press Guess or use `/guess`."
    assert hint in lines(await alice.say("kotek"))
    await alice.say("KOTEK")
    assert hint in lines(await alice.say("kotek", reply_to=board))
    assert hint in lines(await alice.say(f"{world.mention} kotek"))
    assert await world.count("guesses") == 0
    assert lines(await alice.guess("pizza"))[1].endswith("letters A D E K O Ó T Y Ż Ł.")
    board = await alice.guess("ooóóó")
    assert lines(board)[2] == "⬜⬜🟨⬜⬜ `OOÓÓÓ`"
    won = await alice.submit(await alice.click(board, "Guess"), "żółty")
    assert (
        lines(won)[-1] == "> **żółty**: [Wiktionary](<https://en.wiktionary.org/wiki/%C5%BC%C3%B3%C5%82ty>)"
    )
    assert "Skill **" in text_of(await alice.click(won, "Review"))


async def test_a_second_file_gives_the_guesses_and_opens_the_chat(world):
    guesses = "3\npizza/AB\nkotka, dom\nслово\n"
    preview = await upload(world, POLISH, guesses=guesses)
    assert lines(preview)[2:4] == [
        "Its letters: A D E I K O Ó P T Y Z Ż Ł",
        "The second file gives 2 guesses.",
    ]
    await play(world, POLISH, "ŻÓŁTY", guesses=guesses)
    assert lines(await world.alice.guess("ooooo"))[1] == "Not in the word list: OOOOO."
    await world.restart()
    assert "`PIZZA`" in text_of(await world.alice.say("pizza"))
    assert "`ŁÓDKA`" in text_of(await world.alice.say("łódka"))


async def test_a_game_outlives_its_pack_and_its_list_of_guesses(world):
    await play(world, POLISH, "ŻÓŁTY", guesses="kotka")
    await world.mod.click(await world.mod.slash("packs remove", name="ours"), "Remove")
    assert "`KOTKA`" in text_of(await world.alice.guess("kotka"))
    await world.mod.add_pack("ours", b"crane")
    assert "`KOTEK`" in text_of(await world.alice.guess("kotek"))
    won = await world.alice.guess("żółty")
    assert "Skill **" in text_of(await world.alice.click(won, "Review"))


async def test_a_pack_with_its_own_alphabet_can_be_the_servers_daily(world):
    preview = await upload(world, POLISH)
    await world.mod.click(preview, "Keep")
    await world.mod.slash("settings pack", name="ours")
    await world.alice.play(1, "daily")
    assert "alice" in text_of(await world.bob.slash("leaderboard"))


@pytest.mark.parametrize(
    ("listed", "answer", "typed", "row"),
    [
        ("λόγος νόμος", "ΛΟΓΟΣ", "νομος", "⬜🟩⬜🟩🟩 `ΝΟΜΟΣ`"),
        ("kitap kırık", "KİTAP", "kirik", "🟩🟩⬜⬜⬜ `KİRİK`"),
        ("さくら すいか", "さくら", "くさら", "🟨く 🟨さ 🟩ら"),
    ],
    ids=["Greek capitals have no accents", "Turkish has two Is", "kana stand beside their marks"],
)
async def test_scripts_keep_their_habits(world, listed, answer, typed, row):
    await play(world, listed.replace(" ", "\n"), answer)
    assert lines(await world.alice.guess(typed))[2] == row


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("שלום\nספרים", {}, "right to left"),
        ("مدرسة\nكتاب", {}, "right to left"),
        ("किताब\nकमल", {}, "signs on other letters"),
        ("\n".join(chr(0x4E00 + number) * 4 for number in range(101)), {}, "The limit is 100."),
        (POLISH, {"encoding": "cp1250"}, "save it as CSV (UTF-8)"),
        ("λόγος\nνόμος\n", {"encoding": "cp1253"}, "save it as CSV (UTF-8)"),
        (POLISH, {"guesses": "dom\n"}, "`guesses` file. The file has no words of 5 letters"),
        (POLISH, {"guesses": "kotka " * 200_000}, "`guesses` file. The file is over the limit of 1 MB"),
    ],
    ids=["Hebrew", "Arabic", "Hindi", "Chinese", "cp1250", "cp1253", "no guesses", "too many guesses"],
)
async def test_what_cannot_be_played_is_refused_with_the_cause(world, text, options, cause):
    refusal = await upload(world, text, **options)
    assert (cause in text_of(refusal), labels(refusal)) == (True, [])


async def test_a_title_that_is_left_out_takes_its_letters_with_it(world):
    preview = await upload(world, "Vocabulary\nλόγος\nνόμος\nлoшка\n")
    assert '⚠️ row 4: skipped "лoшка", which is not a word in one alphabet' in lines(preview)
    await world.mod.click(preview, "Only 5 letters")
    await world.alice.slash("wordle", pack="ours")
    assert lines(await world.alice.guess("crane"))[1].endswith("letters Γ Λ Μ Ν Ο Σ.")


async def test_a_word_with_a_letter_that_the_pack_lacks_takes_no_turn_of_another_game(world):
    await world.alice.slash("daily")
    await world.alice.slash("coop")
    await play(world, POLISH, "ŻÓŁTY", guesses="kotka")
    await world.alice.guess("radio")
    await world.alice.say("radio")
    assert await world.count("guesses") == 0


@pytest.mark.parametrize(
    ("listed", "guesses", "answer", "typed", "row"),
    [
        ("lasta katta", "låsta", "LASTA", "låsta", "🟩⬜🟩🟩🟩 `LÅSTA`"),
        ("книга", "“гайка”, (лапка).", "КНИГА", "гайка", "🟨⬜⬜🟨🟩 `ГАЙКА`"),
        ("さくら りんご", "めがね", "さくら", "めがね", "⬜め ⬜が ⬜ね"),
        ("кни́га", "ла́пка", "КНИГА", "лапка", "⬜⬜⬜🟨🟩 `ЛАПКА`"),
    ],
    ids=["an accented letter", "punctuation", "voiced kana", "stress marks"],
)
async def test_guesses_bring_their_own_letters_to_the_chat(world, listed, guesses, answer, typed, row):
    await play(world, listed.replace(" ", "\n"), answer, guesses=guesses)
    assert lines(await world.alice.say(typed))[2] == row


async def test_only_the_words_tell_a_turkish_pack(world):
    preview = await upload(world, "word,definition\npizza,not from Diyarbakır\n")
    assert lines(preview)[1] == "-# PIZZA"
    await play(world, "KIRIK\nKİTAP\n", "KIRIK")
    assert lines(await world.alice.guess("kırık"))[-1].startswith("> **kırık**")


async def test_the_guesses_tell_a_turkish_pack_whose_answers_do_not(world):
    await play(world, "kitap\nkalem\n", "KİTAP", guesses="hızır kirli kırık")
    assert rows(await world.alice.guess("hızır", "kirli")) == ["-----", "GG---"]


async def test_a_dotless_i_never_passes_for_an_i(world):
    await play(world, "kitap\nhazir\n", "KITAP")
    await world.alice.guess("hızır")
    assert await world.count("guesses") == 0


async def test_a_pack_whose_only_i_has_no_dot_takes_it_as_typed(world):
    await play(world, "kırık\n", "KIRIK")
    assert rows(await world.alice.guess("kırık")) == ["GGGGG"]


async def test_one_turkish_name_among_the_guesses_changes_no_letter(world):
    await play(world, "tiger\n", "TIGER", guesses="İzmir " + "fiska bilar viska tider " * 5)
    assert rows(await world.alice.guess("tider")) == ["GG-GG"]


async def test_a_hint_blanks_the_answer_in_its_other_spellings(world):
    text = "Wort;Bedeutung\nGröße;die GRÖSSE oder Groesse messen\n"
    board = await play(world, text, "GRÖẞE", language="de")
    assert lines(await world.alice.click(board, "Hint")) == ["Hint: die … oder … messen"]


async def test_a_refusal_points_to_the_language_option_and_to_the_word_at_fault(world):
    assert text_of(await upload(world, "книга\n", "en")).endswith("`language`.")
    assert "ספרים" in text_of(await upload(world, "kotek\nספרים\n"))


async def test_an_alphabet_with_a_gap_is_named_in_full(world):
    await play(world, "bad\ndab\n", "BAD")
    assert lines(await world.alice.guess("cab"))[1].endswith("letters A B D.")


async def test_help_and_a_change_of_language_follow_a_default_pack_with_its_own_alphabet(world):
    preview = await upload(world, POLISH)
    await world.mod.click(preview, "Keep")
    await world.mod.slash("settings pack", name="ours")
    assert "own alphabet" in text_of(await world.alice.slash("help"))
    assert "Default pack: **classic (es)**" in lines(
        await world.mod.slash("settings language", language="es")
    )
