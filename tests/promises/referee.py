"""Carries out each action against the real bot, and checks what came of it."""

from collections import Counter

from tests.promises.rule import NO_TURN, OFFER, PRIVATE_REPLY, REPLY, ROW, SILENCE, Rule
from tests.promises.screen import read_games, read_posts

SECONDS_AN_ACTION = 3  # enough for a message that a busy channel holds back


class Referee:
    def __init__(self, world, channels, dictionary):
        self.world, self.rule = world, Rule(dictionary)
        self.posts, self.log, self.seen = {}, [], Counter()
        self.secrets = set()  # words that the bot must not show in a server's channel
        self.published = set()  # those that their own players have made public
        self._channel_ids = {channel.id for channel in channels}
        self._offers_due = {}  # when each must be gone, by its id

    @property
    def games(self):
        return self.rule.games

    async def wait(self, seconds):
        await self.world.wait(seconds=seconds)
        await self._look()

    async def restart(self):
        await self.world.restart()
        self._offers_due.clear()  # those that are left say that they have run out
        await self._look()

    async def judge(self, person, what, action, expected=NO_TURN, word=None, *, opens=None, reviews=None):
        """Awaits the action, checks that it has the expected outcome, and returns its result.

        `opens` is the game that it joins or resumes, or True if it opens the board that it shows.
        `reviews` is the game whose review it shares.
        """
        where = getattr(person.channel, "name", None) or "a DM"
        self.log.append(f"{self.world.env.now():%d %X} {person.actor.name} in {where}: {what} -> {expected}")
        self.seen[expected.kind] += 1
        posts_before, games_before = self.posts, self.games
        result = await action
        await self.world.wait(seconds=SECONDS_AN_ACTION)
        posts, games = read_posts(self.world), await read_games(self.world.database)
        response = getattr(result, "response", None)
        answers = [
            post
            for post in posts.values()
            if (post.id not in posts_before or (response and post.id == response.id))
            and post.channel_id == person.channel.id
            and post.only_for in (None, person.id)
        ]
        self.log += [
            f"    {'private' if post.only_for else 'public'}: {list(post.controls)} {post.text[:150]!r}"
            for post in answers
        ]

        self._check_turns(expected, word, games_before, games)
        self._check_answers(expected, word, answers)
        if expected.kind == ROW:
            self.rule.turn_to(person, expected.game)
        elif opens:
            shown = [games.get(post.board_of) for post in answers] if opens is True else [games[opens.id]]
            for game in shown:
                if game and game.is_open and person.id in game.players:
                    self.rule.turn_to(person, game)
        if reviews:
            self._check_shared_review(person, reviews, answers)
        await self._look()
        return result

    def _check_shared_review(self, person, game, answers):
        """The coach names other words too, which may be somebody's secret by chance."""
        is_over_for_all = not game.has_rivals or self._is_revealed(game)
        for post in filter(self._is_public, answers):
            assert person.id in game.players or not game.is_private
            assert is_over_for_all or not post.words & {game.answer, *game.rows}
            self.posts = self.posts | {post.id: post}

    def _check_turns(self, expected, word, before, after):
        played = {
            game.id: game.rows[len(before[game.id].rows) if game.id in before else 0 :]
            for game in after.values()
        }
        wanted = {expected.game.id: (word,)} if expected.kind == ROW else {}
        assert {game_id: rows for game_id, rows in played.items() if rows} == wanted

    def _check_answers(self, expected, word, answers):
        public = [post for post in answers if self._is_public(post)]
        if expected.kind == ROW:
            boards = [post for post in answers if post.board_of == expected.game.id and word in post.words]
            assert boards, "a guess cost a turn, and its player was not shown the row"
        elif expected.kind == OFFER:
            [offer] = answers
            assert offer.offered_games == expected.offered
            self._offers_due[offer.id] = self.rule.now + 60 + SECONDS_AN_ACTION
        elif expected == SILENCE:
            assert not answers
        elif expected in (REPLY, PRIVATE_REPLY):
            assert answers, "the bot was silent"
            assert expected == REPLY or not public

    async def _look(self):
        """Reads the messages and the games anew, and checks what must hold at any moment."""
        before, self.posts = self.posts, read_posts(self.world)
        self.rule.games = await read_games(self.world.database)
        self.rule.now = self.world.env.now().timestamp()
        self._update_secrets()
        for post in self.posts.values():
            if self._is_public(post) and post != before.get(post.id):
                assert not post.words & (self.secrets - self.published), f"a private word is public: {post}"
            assert self._offers_due.get(post.id, self.rule.now) >= self.rule.now, "an offer has stayed"

    def _update_secrets(self):
        """A game's rows are secret while it is private, and its answer also while it is open."""
        games = self.games.values()
        for game in games:
            self.secrets.add(game.answer)
        for game in games:
            if self._is_revealed(game):
                self.secrets -= {game.answer, *game.rows}
            elif game.scope > 0 and not game.is_private:
                self.secrets -= set(game.rows)

    def _is_revealed(self, game):
        if game.mode in ("challenge", "daily"):
            return game.closes_at <= self.rule.now and not game.is_open
        if game.mode == "race":
            return not any(one.is_open for one in self.games.values() if one.puzzle_id == game.puzzle_id)
        return game.scope > 0 and not game.is_private and not game.is_open

    def _is_public(self, post):
        return post.only_for is None and post.channel_id in self._channel_ids
