"""Two players use every command and button once, and each answer is timed."""

import itertools
import time
from collections.abc import Awaitable

from bench.meters import GUESSES
from bench.wire.output import Output
from bench.wire.player import Player
from cogs.wordle.mode import PLAY_ANOTHER
from engine.ranking import Ladder, Order, Period

PACK = "\n".join(map("".join, itertools.islice(itertools.product("ABCDEF", repeat=5), 5000))).encode()
_BLOCKED_BY_AUTOMOD = (400, 200000)
_SETTLE_SECONDS = 0.015

Times = dict[str, list[float]]  # milliseconds, by what was timed


class Stopwatch:
    """Times one player's actions. Each names a text of its answer, so that no refusal is timed by mistake."""

    def __init__(self, player: Player, times: Times) -> None:
        self.player, self._times = player, times

    async def slash(self, command: str, shows: str, /, *, timed_as: str = "", **options: object) -> Output:
        return await self.time(timed_as or f"`/{command}`", self.player.slash(command, **options), shows)

    async def click(self, output: Output, label: str, shows: str, *, timed_as: str = "") -> Output:
        return await self.time(timed_as or label, self.player.click(output, label), shows)

    async def click_to_post(self, output: Output, label: str, shows: str, *, timed_as: str) -> Output:
        """For a button whose answer is a message of its own in the channel."""
        began = await self._begin()
        first = await self.player.click(output, label)
        post = first if first and shows in first.text else await self.wait_for(shows)
        return self._note(timed_as, began, post)

    async def say(self, text: str, shows: str, *, timed_as: str) -> Output:
        began = await self._begin()
        await self.player.type(text)
        return self._note(timed_as, began, await self.wait_for(shows))

    async def time(self, name: str, interaction: Awaitable[Output | None], shows: str) -> Output:
        """Until its first answer. What earlier actions still post or edit is passed over."""
        began = await self._begin()
        output = await interaction
        while output and output.answers != self.player.last_interaction["id"]:
            output = await self.player.next()
        assert output, f"no answer to {name}"
        assert shows in (output.text if output.kind in ("message", "edit") else str(output.body)), (
            f"{name} did not show {shows!r}, but {output.body}"
        )
        return self._note(name, began, output)

    async def wait_for(self, shows: str) -> Output:
        return (await self.player.until(shows))[-1]

    async def _begin(self) -> float:
        """What the last action does after its answer should not be charged to this one."""
        await self.player.rest(_SETTLE_SECONDS)
        return time.perf_counter()

    def _note(self, name: str, began: float, output: Output) -> Output:
        self._times.setdefault(name, []).append((output.at - began) * 1e3)
        return output


class Tour:
    def __init__(self, player: Player, rival: Player, times: Times) -> None:
        self._me, self._rival, self._times = Stopwatch(player, times), Stopwatch(rival, times), times

    async def everything(self, recap: Output) -> None:
        """It ends by erasing its first player."""
        await self._me.slash("moderate block", "SORRY", word="sorry")  # so that guessing it ends no game
        await self._chat()  # first, while the channel is too quiet for its messages to be paced
        await self._solo()
        await self._daily()
        await self._after_the_recap(recap)
        await self._coop()
        await self._contests()
        await self._rankings()
        await self._settings()
        await self._packs()
        await self._removals()

    async def once_a_server(self) -> None:
        rival = self._rival
        await rival.slash("moderate export", "results")
        question = await rival.slash("moderate season", "season")
        await rival.click(question, "Start", "Season 2", timed_as="Start a season")
        await rival.wait_for("Winners of season 1")
        for ladder, hard in itertools.product(Ladder, (False, True)):
            name = "`/leaderboard season:`"
            await rival.slash("leaderboard", "season 1", timed_as=name, season=1, game=ladder, hard=hard)

    async def _chat(self) -> None:
        me = self._me
        board = await me.slash("wordle", "6 guesses left")
        board = await me.click(board, "Hard mode", "hard mode")
        board = await me.click(board, "Normal mode", "6 guesses left", timed_as="Hard mode")
        form = await me.click(board, "Guess", "Guess 1 of 6")
        await me.time("A guess in the form", me.player.submit(form, "frogs"), "5 guesses left")
        await me.say("birds", "4 guesses left", timed_as="A guess in chat")
        await me.say("xqzzy", "Not in the word list", timed_as="A refused word in chat")
        board = await me.say("sorry", "SORRY used no turn", timed_as="Small talk, held")
        await me.click(board, "Guess SORRY", "3 guesses left")

        me.player.discord.failures.append(_BLOCKED_BY_AUTOMOD)  # the shortest way to a My board button
        await me.player.type("lamps")
        await me.click(await me.wait_for("blocked my answer"), "My board", "2 guesses left")

        await me.slash("daily", "6 guesses left")
        question = await me.say("cakes", "Which game", timed_as="The which-game question")
        board = await me.click(question, "Wordle", "1 guess left", timed_as="Its button")
        await me.click(
            await me.slash("giveup", "give up?"), "Keep playing", "Nothing changed", timed_as="Cancel"
        )
        await self._give_up(me, await me.click(board, "Give up", "give up?"))

    async def _solo(self) -> None:
        me = self._me
        await me.slash("wordle", "6 guesses left")
        board = await self._lose(timed_as="`/guess`")
        review = await me.click(board, "Review", "BIRDS")
        await me.click_to_post(review, "Share", "BIRDS", timed_as="Share a review")
        await me.click(board, "Share", "X/6", timed_as="Share a public game")
        await me.slash("review", "BIRDS")
        another = me.player.pick(board, PLAY_ANOTHER.on(False), "double")
        await me.time("Try another game", another, "7 guesses left")
        await self._give_up(me, await me.slash("giveup", "give up?"))
        await me.click(board, "Play again", "6 guesses left")
        await me.click(await me.slash("help", "/wordle"), "Play", "6 guesses left")

    async def _daily(self) -> None:
        me = self._me
        await me.slash("daily", "6 guesses left")
        board = await self._lose(timed_as="`/guess`, daily")
        await me.wait_for("X/6")  # the share text
        await me.click(board, "Others", "finished board")
        await me.click(board, "Share", "The word was")

    async def _after_the_recap(self, recap: Output) -> None:
        discord = self._me.player.discord
        channel = discord.channels[recap.message["channel_id"]]
        newcomer = Stopwatch(Player(discord, channel, patience=self._me.player.patience), self._times)
        await newcomer.click(recap, "Play", "6 guesses left", timed_as="The recap's Play")
        gallery = await newcomer.click(recap, "All boards", "finished board")
        if "Next" in gallery.buttons:
            await newcomer.click(gallery, "Next", "finished board", timed_as="The next page of boards")

    async def _coop(self) -> None:
        me, rival = self._me, self._rival
        board = await me.slash("coop", "Co-op")
        await rival.click(board, "Join", rival.player.user["username"], timed_as="Join a co-op")
        await rival.click(board, "Leave", "Co-op")
        board = await self._lose(timed_as="`/guess`, co-op")
        await me.click(board, "Play again", "6 guesses left", timed_as="Play a co-op again")

    async def _contests(self) -> None:
        me, rival = self._me, self._rival
        post = await me.slash("race", "you are invited", opponent=rival.player)
        await me.wait_for("6 guesses left")  # the host's own board
        await rival.click(post, "Join", "6 guesses left", timed_as="Join a race")
        await me.click(post, "My board", "6 guesses left", timed_as="My board in a race")
        for racer in (me, rival):
            await self._give_up(racer, await racer.slash("giveup", "give up?"))
        await me.wait_for("Nobody found it")
        await me.click(post, "Rematch", "you are invited")

        form = await me.slash("challenge", "word")
        post = await me.time("A challenge's form", me.player.submit(form, "crane"), "Challenge")
        await rival.click(post, "Try it", "6 guesses left")

    async def _rankings(self) -> None:
        me = self._me
        for period, order, ladder, hard in itertools.product(Period, Order, Ladder, (False, True)):
            name = f"leaderboard {period} {order} {ladder} {hard}"
            await me.slash(
                "leaderboard", "Leaderboard", timed_as=name, period=period, by=order, game=ladder, hard=hard
            )
        first_page = await me.slash("leaderboard", "Leaderboard")
        if "Next" in first_page.buttons:
            await me.click(first_page, "Next", "Leaderboard")
        await me.slash("stats", self._rival.player.user["username"], player=self._rival.player)

    async def _settings(self) -> None:
        me = self._me
        preferences = await me.slash("preferences", "ard mode", hard=False)
        await me.click(preferences, "standard", "ard mode", timed_as="Choose a style")
        await me.click(await me.slash("help", "/wordle"), "Set up", "Time zone")
        await me.slash("settings show", "Time zone")
        suggestions = me.player.begin_typing("settings timezone", "zone", "sao pa")
        await me.time("Time zone suggestions", suggestions, "America/Sao_Paulo")
        await me.slash("settings timezone", "UTC", zone="utc")
        await me.slash("settings channels", "every channel", everywhere=True)
        await me.slash("settings recap", me.player.channel["id"], channel=me.player.channel)
        await me.slash("settings pack", "classic", name="classic")
        await me.slash("settings daily", "5 letters", length=5)
        await me.slash("settings hard", "optional", required=False)

    async def _packs(self) -> None:
        me = self._me
        await me.click(
            await me.slash("packs add", "Keep this pack?", name="large", file=PACK), "Keep", "large"
        )
        await me.slash("packs list", "large")
        await me.slash("packs show", "large", name="large")
        question = await me.slash("packs remove", "large", name="large")
        await me.click(question, "Remove", "large", timed_as="Remove a pack")

    async def _removals(self) -> None:
        me = self._me
        await me.slash("moderate unblock", "SORRY", word="sorry")
        await me.slash("moderate season", "season")
        await me.slash("privacy export", "Your data")
        question = await me.slash("moderate remove", "Remove", player=me.player)
        await me.click(question, "Remove", "emoved", timed_as="Remove results")
        await me.click(await me.slash("privacy erase", "Erase"), "Erase", "is erased")

    async def _lose(self, *, timed_as: str) -> Output:
        for word in [*GUESSES, "frogs"]:
            board = await self._me.slash("guess", word.upper(), timed_as=timed_as, word=word)
        return board

    async def _give_up(self, who: Stopwatch, question: Output) -> None:
        await who.click(question, "Give up", "ave up", timed_as="Give up, confirmed")
