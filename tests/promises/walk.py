"""Three people who do things at random, in two channels and in their DMs."""

from itertools import permutations

from simcord.results import ResponseMessage

from tests.promises.referee import Referee
from tests.promises.rule import ASKS_FOR_HELP, CHATTER, NO_TURN, OFFER, PRIVATE_REPLY, SMALL_TALK

# The actions of the controls that start or resume a game, and show its board.
OPENING = ("play", "daily", "again", "another", "coop", "anothercoop", "enter", "rematch")
TURNING = ("join", "hard")  # those that join or resume the game that they name


class Walk:
    def __init__(self, world, chance, unused_words, dictionary):
        """`unused_words` has a list for each length. None is dealt twice, so a leak can be traced."""
        self.world, self.chance, self.unused_words = world, chance, unused_words
        self.channels = [world.channel, world.server.create_text_channel("lounge")]
        self.people = [world.alice, world.bob, world.join("carol")]
        self.referee = Referee(world, self.channels, dictionary)
        self.rule, self.judge = self.referee.rule, self.referee.judge
        self._person = world.alice
        self._typo_endings = ((*three, "S") for three in permutations("ABCDEFGHIJKLMNOP", 3))
        self._forms = []  # those that are open, each with its person, its board and its game at the time
        self._offered = {}  # the words typed since the bot started, by their messages' ids

    async def step(self):
        while self.rule.is_on_the_edge():
            await self.referee.wait(10)
        if self.chance.random() < 0.3:
            self._person = self._somebody()
        weights = {
            self.start: 12,
            self.say: 30,
            self.mention: 6,
            self.reply: 5,
            self.guess: 12,
            self.press: 25,
            self.submit: 4,
            self.wait: 4,
            self.restart: 0.5,
        }
        [action] = self.chance.choices(list(weights), list(weights.values()))
        await action(self._person)

    def _somebody(self):
        person = self.chance.choice(self.people)
        [channel] = self.chance.choices([*self.channels, None], [6, 2, 2])
        return person.at(channel) if channel else person.in_dm()

    def _word(self, person):
        """Picks something to type, mostly of the length of one of their games."""
        games = self.rule.open_games(person)
        game = self.chance.choice(games) if games else None
        fresh = self.unused_words[len(game.answer) if game else 5].pop()
        typo = "QX" + "".join(next(self._typo_endings))[: len(fresh) - 2]
        talk, chatter = self.chance.choice(SMALL_TALK), self.chance.choice(CHATTER)
        answer = game.answer if game else fresh
        [word] = self.chance.choices([fresh, answer, typo, talk, chatter], [9, 2, 2, 4, 1])
        return word if self.chance.random() < 0.2 else word.lower()

    def _private_word(self, person):
        word = self._word(person).upper()
        if word not in (*SMALL_TALK, *CHATTER):
            self.referee.secrets.add(word)
        return word

    async def start(self, person):
        commands = [("wordle", {})] * 4 + [("daily", {})] * 2 + [("wordle", {"length": 6})]
        if person.channel.guild:
            commands += [("wordle", {"private": True}), ("wordle", {"private": False})]
            commands += [("coop", {})] * 4 + [("coop", {"length": 6}), ("race", {}), ("challenge", {})]
        command, options = self.chance.choice(commands)
        if command == "challenge":
            return await self.judge(person, "/challenge", self._set_challenge(person))
        action = person.actor.slash(*person.place, command, **options)
        return await self.judge(person, f"/{command} {options}", action, opens=True)

    async def _set_challenge(self, person):
        form = await person.actor.slash(person.channel, "challenge")
        if form.modal:  # a member may post only so many
            await person.submit(form, self.unused_words[5].pop(), "")

    async def say(self, person):
        if not person.channel.guild:
            return await self.mention(person)
        typed = self._word(person)
        return await self._send(person, typed, typed, self.rule.in_chat(person, typed))

    async def mention(self, person):
        typed = (
            self.chance.choice(ASKS_FOR_HELP).lower() if self.chance.random() < 0.1 else self._word(person)
        )
        text = f"{self.world.mention} {typed}" if person.channel.guild else typed
        await self._send(person, text, typed, self.rule.addressed(person, typed))

    async def reply(self, person):
        boards = [post for post in self._in_sight(person) if post.board_of and not post.only_for]
        if boards and person.channel.guild:  # simcord has no replies in DMs
            board, typed = self.chance.choice(boards[-3:]), self._word(person)
            game = self.rule.games.get(board.board_of)
            has_gone_private = game and game.is_private
            expected = NO_TURN if has_gone_private else self.rule.in_its_own_game(person, game, typed.upper())
            await self._send(person, typed, typed, expected, reply_to=self._message(board))

    async def _send(self, person, text, typed, expected, **options):
        word = typed.upper()
        if person.channel.guild and not any(game.is_private for game in self.rule.open_games(person)):
            self.referee.published.add(word)
        elif expected.kind == OFFER and word not in SMALL_TALK:
            self.referee.secrets.add(word)
        what = f"{text!r}, in reply to {options['reply_to'].id}" if options else repr(text)
        await self.judge(person, what, person.say(text, **options), expected, word)
        self._offered[person.last_said.id] = word
        if expected.kind == OFFER:
            await self._let_crewmates_press(person, self._in_sight(person)[-1])

    async def _let_crewmates_press(self, author, offer):
        """Only they could play another's word in public, which chance alone would seldom try."""
        for custom_id in offer.controls:
            game = self.rule.games[int(custom_id.rpartition(":")[2])]
            for person in self.people:
                if person.id != author.id and person.id in game.players:
                    await self._use(person.at(author.channel), offer, custom_id)

    async def guess(self, person):
        word = self._private_word(person)
        action = person.actor.slash(*person.place, "guess", word=word.lower())
        await self.judge(person, f"/guess {word}", action, self.rule.by_command(person, word), word)

    async def press(self, person):
        """Uses any button or menu that they can see, most often one of the last few."""
        posts = [post for post in self._in_sight(person) if post.controls]
        if not posts:
            return
        post = self.chance.choice(posts[-self.chance.choice([1, 1, 1, 3, 8, len(posts)]) :])
        await self._use(person, post, self.chance.choice(list(post.controls)))

    async def _use(self, person, post, custom_id):
        if values := post.controls[custom_id]:
            lengths = [value for value in values if value in ("5", "6")]  # the games that the model knows
            action = person.actor.select(
                self._message(post), [self.chance.choice(lengths or values)], custom_id=custom_id
            )
        else:
            action = person.actor.click(self._message(post), custom_id=custom_id)
        name, *arguments = custom_id.split(":")
        expected, word = self._outcome_of_press(person, name, arguments)
        before = self.rule.games
        game = before.get(int(arguments[0])) if name in (*TURNING, "dm", "sharereview") else None
        result = await self.judge(
            person,
            f"[{custom_id}]",
            action,
            expected,
            word,
            opens=game if name in TURNING else name in OPENING,
            reviews=game if name == "sharereview" else None,
        )
        self._check_other_games(person, custom_id, before)
        if name == "dm" and game.is_open and person.id in game.players:
            self.rule.turn_to(person.in_dm(), game)
        if result.modal:
            self._forms.append((person, result, post, self.rule.games[post.board_of]))
            if self.chance.random() < 0.7:
                await self.submit(person)

    def _outcome_of_press(self, person, name, arguments):
        if name == "word":
            game_id, word = arguments
        elif name == "offer":
            author_id, message_id, game_id = arguments
            if int(author_id) != person.id or int(message_id) not in self._offered:
                return PRIVATE_REPLY, None
            word = self._offered[int(message_id)]
        else:
            return NO_TURN, None
        return self.rule.in_its_own_game(person, self.rule.games.get(int(game_id)), word), word

    def _check_other_games(self, person, custom_id, before):
        """A control changes only its own game, and nobody's but its presser's."""
        for old in before.values():
            new = self.rule.games.get(old.id)
            is_theirs = str(old.id) in custom_id and person.id in old.players
            if not is_theirs and old.is_open:
                assert new, f"{old} is gone"
                assert (new.is_private, new.is_hard) == (old.is_private, old.is_hard), f"{old} has changed"
                assert new.ending != "gave up", f"{old} has ended"
                assert new.players - {person.id} == old.players - {person.id}, f"{old} has other players"

    async def submit(self, _):
        if not self._forms:
            return
        person, form, board, game_then = self._forms.pop()
        if board.id not in self.referee.posts:  # simcord cannot send the form of a deleted message
            return
        word, game = self._private_word(person), self.rule.games.get(game_then.id)
        if len(word) > len(game_then.answer):
            return
        is_outdated = game and game.mode == "coop" and game.rows != game_then.rows
        expected = NO_TURN if is_outdated else self.rule.in_its_own_game(person, game, word)
        [box] = [part["component"]["custom_id"] for part in form.modal["components"] if "component" in part]
        action = person.actor.submit_modal(form, {box: word})
        await self.judge(person, f"form of {game} {word}", action, expected, word)

    async def wait(self, _):
        [minutes] = self.chance.choices([2, 11, 31, 25 * 60], [3, 2, 5, 1])
        self.referee.log.append(f"{minutes} minutes pass")
        await self.referee.wait(60 * minutes)

    async def restart(self, _):
        self.referee.log.append("the bot restarts")
        self._offered.clear()
        await self.referee.restart()

    def _in_sight(self, person):
        here = (post for post in self.referee.posts.values() if post.channel_id == person.channel.id)
        return [post for post in here if post.only_for in (None, person.id)]

    def _message(self, post):
        return ResponseMessage(self.world.env, self.world.env.backend.get_message(post.channel_id, post.id))
