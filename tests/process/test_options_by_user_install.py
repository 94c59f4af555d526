"""A personal install plays the other games where the bot is no member."""

from bench.wire.portal import Portal, UserInstaller
from cogs.wordle.mode import PLAY_ANOTHER


async def test_a_user_install_chooses_a_length_and_then_another_game():
    async with Portal() as portal:
        (portal.folder / "words.csv").write_text("word\nabide\nnorth\n")
        alice = UserInstaller(portal, portal.add_foreign_channel(1), "alice", patience=15)
        await portal.launch(GUILDLE_WORDS="words.csv")
        await alice.slash("wordle", length=6)
        for word in ("plants", "tables", "houses", "chairs", "stones", "clouds"):
            lost = await alice.slash("guess", word=word)
        await alice.pick(lost, PLAY_ANOTHER.on(False), "double")
        await alice.slash("guess", word="abide")
        won = await alice.slash("guess", word="north")
        assert ("🎉" in won.text, "Guess" in won.buttons) == (True, False)
        assert portal.violations == []
