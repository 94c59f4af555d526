"""Games in the languages that ship, and a server's choice among them."""

import unicodedata

import pytest

from engine.languages import LANGUAGES
from tests.cogs.reading import is_refusal, menu_values, numbers, played
from tests.world import labels, lines, text_of

# An answer, as it is typed and as it is revealed, and an inflected guess with its row.
GAMES = {
    "es": ("ARBOL", "arbol", "árbol", "niños", "⬜⬜⬜🟩⬜ `NIÑOS`"),
    "fr": ("COEUR", "cœur", "cœur", "étais", "🟨⬜⬜⬜⬜ `ETAIS`"),
    "de": ("GRÖẞE", "GRÖßE", "Größe", "Bäume", "⬜⬜⬜⬜🟩 `BÄUME`"),
    "pt": ("NACAO", "NAÇÃO", "nação", "mãos", None),
    "nl": ("PRIJS", "prĳs", "prijs", "liepen", None),
    "ru": ("АКТЕР", "актер", "актёр", "домой", "⬜⬜⬜⬜⬜ `ДОМОЙ`"),
}


async def start(person, answer, command="wordle", **options):
    person.world.picker.queued.append(answer)
    return await person.slash(command, **options)


async def choose(world, code):
    return await world.moderator().slash("settings language", language=code)


# Words


async def test_german_may_be_typed_without_its_own_letters(world):
    await start(world.alice, "GRÖẞE", language="de")
    for typed in ("Wasser", "schoen", "Baeume", "SCHOEN"):  # no guess, and small talk
        await world.alice.say(typed)
    await world.alice.guess("GRÖSSE")
    stored = await world.database.read("SELECT word FROM guesses ORDER BY turn")
    assert [row[0] for row in stored] == ["BÄUME", "SCHÖN", "GRÖẞE"]


@pytest.mark.parametrize("code", GAMES)
async def test_a_game_is_typed_in_chat_and_ends_in_the_true_spelling(world, code):
    answer, typed, spelling, guess, row = GAMES[code]
    board = await start(world.alice, answer, language=code)
    assert LANGUAGES[code].name in lines(board)[1]
    await world.restart()
    if row:
        assert lines(await world.alice.say(guess))[2] == row
    won = await world.alice.say(typed)
    assert f"🟩🟩🟩🟩🟩 `{answer}`" in lines(won)
    assert lines(won)[-1].startswith(f"> **{spelling}**: [Wiktionary](<https://{code}.wiktionary.org/wiki/")
    assert "Share" in labels(await world.alice.click(won, "Review"))


async def test_a_loss_and_its_review_reveal_the_accents(world):
    await start(world.alice, "ARBOL", language="es")
    await world.alice.guess("mujer")
    lost = await world.alice.click(await world.alice.slash("giveup"), "Give up")
    assert "**ÁRBOL**" in lines(lost)[-2]
    assert lines(lost)[-1] == "> **árbol**: [Wiktionary](<https://es.wiktionary.org/wiki/%C3%A1rbol>)"
    assert "**ÁRBOL**" in text_of(await world.alice.click(lost, "Review"))


async def test_an_evasive_word_has_its_spelling_too(world):
    await world.alice.slash("wordle", language="de", variant="evasive")
    await world.restart()
    lost = await world.alice.click(await world.alice.slash("giveup"), "Give up")
    assert lines(lost)[-1].split("**")[1] in LANGUAGES["de"].answers()


@pytest.mark.parametrize("form", ["NFC", "NFD"])
async def test_each_language_has_its_own_letters_and_words(world, form):
    alice = world.alice
    await start(alice, "SUEÑO", language="es")
    assert "CRANE" in lines(await alice.guess("crane"))[1]
    assert "Ñ" in lines(await alice.guess("слово"))[1]
    assert lines(await alice.guess("sueno"))[2] == "🟩🟩🟩⬜🟩 `SUENO`"
    assert "🟩🟩🟩🟩🟩 `SUEÑO`" in lines(await alice.say(unicodedata.normalize(form, "sueño")))


async def test_an_english_definition_is_not_lent_to_another_language(world):
    await start(world.alice, "LARGE", language="fr")
    assert "Wiktionary" in lines(await world.alice.guess("large"))[-1]


async def test_small_talk_is_the_languages_own(world):
    alice = world.alice
    await start(alice, "ARBOL", language="es")
    assert await alice.say("jajaj") is None
    assert [labels(await alice.say(remark)) for remark in ("bueno", "sexto")] == [
        ["Guess BUENO"],
        ["Guess SEXTO"],
    ]


async def test_a_question_between_two_languages_keeps_the_letter_that_one_lacks(world):
    alice = world.alice
    await start(alice, "SUEÑO", language="es")
    await alice.slash("daily")
    question = await alice.say("sueño")
    assert "🟩🟩🟩🟩🟩 `SUEÑO`" in lines(await alice.click(question, "Wordle"))


async def test_play_again_and_the_menu_keep_the_language(world):
    await start(world.alice, "ARBOL", language="es")
    won = await world.alice.guess("árbol")
    assert menu_values(won) == ["double es", "quad es", "evasive es"]
    assert "Español" in lines(await world.alice.click(won, "Play again"))[1]


async def test_an_unplayed_game_takes_another_language_and_a_begun_one_does_not(world):
    alice = world.alice
    await alice.slash("wordle", pack="full", length=7)
    assert "Русский" in lines(await alice.slash("wordle", language="ru"))[1]
    begun = await alice.guess("домой")
    assert lines(await alice.slash("wordle", language="en"))[:-1] == lines(begun)


async def test_options_that_a_language_lacks_are_refused_with_the_cause(world):
    assert sorted(numbers(text_of(await world.alice.slash("wordle", language="es", length=7)))) == [5, 7]
    assert "English" in text_of(await world.alice.slash("wordle", language="es", pack="campus"))
    assert await world.count("games") == 0


@pytest.mark.parametrize("server", ["en", "es"])
async def test_a_blocked_word_is_blocked_in_its_own_alphabet(world, server):
    await choose(world, server)
    mod = world.moderator()
    for word, answer, code in [("sueño", "SUEÑO", "es"), ("актёр", "АКТЕР", "ru")]:
        assert answer in text_of(await mod.slash("moderate block", word=word))
        await world.alice.slash("wordle", language=code)
        assert answer not in world.picker.candidates
        await mod.slash("moderate unblock", word=word)
        await world.bob.slash("wordle", language=code)
        assert answer in world.picker.candidates


async def test_a_block_spares_the_word_that_differs_by_a_letter_of_the_servers(world):
    await choose(world, "de")
    await world.moderator().slash("moderate block", word="schön")
    await world.alice.slash("wordle")
    assert {"SCHÖN", "SCHON"} & set(world.picker.candidates) == {"SCHON"}


# The server's language


async def test_old_buttons_follow_the_servers_new_language(world):
    await world.alice.slash("coop", length=7)
    over = await world.alice.guess(world.alice.answer("coop"))
    await choose(world, "es")
    await world.alice.click(over, "Play again")
    assert "ARBOL" in world.picker.candidates


async def test_the_today_post_changes_language_at_once(world):
    await world.moderator().slash("settings today", channel=world.channel)
    await world.alice.play(2, "daily")
    await world.wait(minutes=1)
    assert "Spielen" not in labels(world.channel.last_message)
    await choose(world, "de")
    await world.wait(minutes=1)
    assert "Spielen" in labels(world.channel.last_message)


@pytest.mark.parametrize(("code", "typed", "spelling"), [("de", "Bäume", "Bäume"), ("es", "árból", "árbol")])
async def test_a_challenge_is_revealed_in_its_true_spelling(world, code, typed, spelling):
    await choose(world, code)
    assert is_refusal(await world.alice.challenge(typed, "baeume, arbol")), "the hint gives it away"
    post = await world.alice.challenge(typed)
    await world.bob.click(post, labels(post)[0])
    assert f"> **{spelling}**" in text_of(await world.bob.guess(typed))


async def test_the_daily_changes_language_from_the_next_puzzle(world):
    await world.alice.slash("daily")
    await choose(world, "es")
    await world.bob.slash("daily")
    assert "🟩🟩🟩🟩🟩 `ABIDE`" in lines(await world.bob.guess("abide"))
    await world.wait(days=1)
    assert "Español" in lines(await start(world.bob, "ARBOL", "daily"))[1]
    assert "🟩🟩🟩🟩🟩 `ARBOL`" in lines(await world.bob.guess("árbol"))


async def test_only_the_servers_language_ranks(world):
    await choose(world, "es")
    await start(world.alice, "ARBOL")
    await world.alice.guess("arbol")
    await world.bob.slash("wordle", language="en")
    await world.bob.guess("abide")
    leaders = text_of(await world.bob.slash("leaderboard"))
    assert ("alice" in leaders, "bob" in leaders) == (True, False)


async def test_races_coops_and_challenges_follow_the_server(world):
    await choose(world, "ru")
    for player, command in [(world.alice, "coop"), (world.join("carol"), "race")]:
        await start(player, "АКТЕР", command)
        assert "🟩🟩🟩🟩🟩 `АКТЕР`" in text_of(await player.guess("актёр"))
    assert "Русский" in text_of(await world.alice.challenge("crane"))
    post = await world.alice.challenge("актер")
    await world.bob.click(post, labels(post)[0])
    assert "> **актёр**" in text_of(await world.bob.guess("актер"))


async def test_the_default_pack_is_in_the_servers_language(world):
    mod = world.moderator()
    await mod.slash("settings pack", name="campus")
    assert "**classic (fr)**" in text_of(await choose(world, "fr"))
    assert "/settings language" in text_of(await mod.slash("settings pack", name="campus"))
    assert "**classic**" in text_of(await choose(world, "en"))


async def test_set_up_offers_the_moderators_own_language(world):
    mod = world.moderator().speaking("pt-BR")
    lesson = await mod.slash("help")
    set_up = await mod.click(lesson, labels(lesson)[-1])
    assert "4. Português" not in labels(await mod.click(set_up, "4. Português"))
    await world.restart()
    assert "**Português**" in text_of(await mod.speaking("en-GB").slash("settings show"))


# Text


async def test_a_private_message_is_in_its_readers_language_and_a_public_one_in_the_servers(world):
    alice = world.alice.speaking("de")
    assert labels(await alice.slash("wordle"))[0] == "Guess"
    assert labels(await alice.slash("daily"))[0] == "Raten"
    await choose(world, "fr")
    assert labels(await alice.slash("wordle"))[0] == "Proposer"
    assert labels(await world.bob.slash("daily"))[0] == "Guess"
    assert labels(await world.join("carol").speaking("ja").slash("daily"))[0] == "Proposer"


async def test_dms_keep_their_language_for_typed_words_and_reminders(world):
    alice = world.alice.speaking("de").in_dm()
    await alice.slash("wordle")
    await world.bob.speaking("de").slash("preferences", reminder="18:00")
    await world.restart()
    assert labels(await alice.say("birds"))[0] == "Raten"
    await world.wait(days=1)
    [reminder] = world.bob.in_dm().channel.history()
    assert "Nicht mehr erinnern" in labels(reminder)


async def test_help_is_asked_for_in_english_or_in_the_servers_language(world):
    await choose(world, "es")
    await start(world.alice, "ARBOL")
    for word in ("ayuda", "help"):
        assert menu_values(await world.alice.say(f"{world.mention} {word}"))
    assert await played(world) == []


@pytest.mark.slow
async def test_descriptions_are_translated_and_names_are_not(world):
    [commands] = [
        request.json
        for request in world.env.http_requests
        if request.method == "PUT" and request.path.endswith("/commands")
    ]
    assert not any(command.get("name_localizations") for command in commands)
    locales = {locale for command in commands for locale in command.get("description_localizations") or ()}
    assert locales == {"de", "es-ES", "es-419", "fr", "nl", "pt-BR", "ru"}


# Tiles


@pytest.mark.parametrize("with_tiles", [True])
async def test_an_alphabets_tiles_are_uploaded_when_it_is_first_played(world):
    async def emoji_count():
        return len(await world.bot.fetch_application_emojis())

    before = await emoji_count()
    await choose(world, "es")
    await world.alice.slash("help")
    assert await emoji_count() == before
    await start(world.alice, "ARBOL")
    await world.wait(seconds=1)
    assert await emoji_count() == before + 6
    await world.restart()
    assert "<:n_with_tilde_absent:" in text_of(await world.alice.say("niños"))
    assert await emoji_count() == before + 6
