"""Chooses what the players do next, at random but so that several games are usually open."""

from typing import NamedTuple

from tests.promises.model import DAY, HOUR, MINUTE, TURNS, Game, Player
from tests.promises.rule import Answer, Due
from tests.promises.screen import Button, Post
from tests.promises.step import Step
from tests.promises.vocabulary import NOISES, SENTENCES, SMALL_TALK, USUAL_LENGTH

_WAITS = {2 * MINUTE: 4, 11 * MINUTE: 3, 29 * MINUTE: 2, 31 * MINUTE: 8, 3 * HOUR: 1, DAY: 1}
_IN_SIGHT = 5  # posts


class OpenForm(NamedTuple):
    player: Player
    channel: object
    source: Post
    game: Game
    rows: int
    shown: object  # simcord's handle on it


class Walk:
    def __init__(self, table, vocabulary, chance):
        self._table, self._words, self._chance = table, vocabulary, chance
        self._model, self._screen = table.model, table.screen
        self._player = self._model.players[0]
        self._forms, self._has_options = [], len(vocabulary.lengths) > 1
        self._weights = {
            self.open_a_game: 17,
            self.try_another_game: 2 * self._has_options,
            self.set_a_challenge: 1,
            self.enter_a_contest: 4,
            self.guess_by_command: 13,
            self.type_a_word: 16,
            self.make_small_talk: 6,
            self.insist_on_small_talk: 2,
            self.chatter: 3,
            self.type_under_a_crewmates_board: 1.5,
            self.reply: 7,
            self.reply_to_a_refusal: 2,
            self.mention: 5,
            self.press_any_button: 9,
            self.answer_a_question: 2,
            self.open_a_form: 5,
            self.submit_a_form: 3,
            self.think_of_giving_up: 3,
            self.review: 0.5,
            self.switch_chat: 1,
            self.wait: 3,
            self.restart: 1,
        }

    async def go_on(self):
        if self._happens(0.3):
            self._player = self._chance.choice(self._model.players)
        if self._happens(0.12):
            self._player.channel = self._chance.choices(self._table.channels, [2, 1])[0]
        newest_post = max(self._screen.posts, default=0)
        await self._weighted(self._weights)()
        offered = self._buttons("word", "share", "sharereview", "again", "coop", "rematch")
        if self._happens(0.35):
            await self._press_one_of([(post, button) for post, button in offered if post.id > newest_post])

    # Commands

    async def open_a_game(self):
        command, options = self._weighted({"wordle": 5, "coop": 4, "daily": 3, "race": 1.5}), {}
        if self._has_options and command != "daily":
            if self._happens(0.8):
                options["length"] = self._any_length()
            if self._happens(0.5):
                options["variant"] = self._chance.choice(list(TURNS))
        await self._slash(command, **options)

    async def set_a_challenge(self):
        form, word = await self._slash("challenge"), self._words.fresh(self._any_length())
        step = Step(self._player, f"sets {word}", Due("a challenge"), drawn=(word,))
        await self._table.take(step, self._player.actor.submit_modal(form, {"word": word}))

    async def guess_by_command(self):
        latest = self._latest_game()
        is_sent_again = latest and latest.words and self._happens(0.4 if latest.is_over else 0.05)
        word = latest.words[-1] if is_sent_again else self._word_for(self._game_in_mind())
        step = Step(self._player, f"/guess {word}", self._rule.for_sent_word(word, by_mention=False), word)
        await self._table.take(
            step, self._player.actor.slash(self._player.channel, "guess", word=word.lower())
        )

    async def think_of_giving_up(self):
        if self._happens(0.5):
            await self._slash("giveup")
        else:
            await self._press_one_of(self._buttons("giveup"))
        if self._happens(0.8):
            await self._press_one_of(self._buttons("cancel" if self._happens(0.6) else "resign")[-1:])

    async def review(self):
        await self._slash("review")

    async def switch_chat(self):
        """Whoever has turned it off turns it on again, so that it is mostly on."""
        self._player = next((one for one in self._model.players if not one.types_guesses), self._player)
        self._player.types_guesses = not self._player.types_guesses
        await self._slash("preferences", chat=self._player.types_guesses)
        await self.type_a_word()

    # The chat

    async def type_a_word(self):
        word = self._word_for(self._game_in_mind())
        due = self._rule.at_length(len(word)).for_typed_word(is_typo=word not in self._words.dictionary)
        await self._say(self._as_typed(word), due, word)

    async def type_under_a_crewmates_board(self):
        player, crewmate = self._player, self._someone_else()
        await self._slash("coop")
        await self._slash("wordle")
        self._pass_to(crewmate)
        await self._slash("coop")
        self._pass_to(player)
        await self._chance.choice([self.type_a_word, self.type_a_word, self.mention, self.guess_by_command])()

    async def make_small_talk(self):
        word = self._small_talk()
        await self._say(self._as_typed(word), self._rule.at_length(len(word)).for_small_talk(), word)
        return word

    async def insist_on_small_talk(self):
        if self._happens(0.5):
            word = text = self._small_talk()
        else:
            word = await self.make_small_talk()
            text = word.lower()
        await self._say(text, self._rule.at_length(len(word)).for_typed_word(), word)

    async def chatter(self, lines=None):
        for _ in range(lines or self._chance.randint(1, 4)):
            text = self._chance.choice([*SENTENCES, *NOISES]).lower()
            await self._say(text, Due("chatter", answer=Answer.SILENCE))

    async def reply(self):
        if boards := self._screen.public_boards(self._player.channel.id):
            await self._reply_to(self._recent_or_any(boards[::-1]))

    async def reply_to_a_refusal(self):
        """A typo gets a message of its own only once chat has buried the board."""
        await self._slash(self._chance.choice(["wordle", "coop"]))
        await self.chatter(lines=3)
        typo = self._words.typo(_length_of(self._latest_game()))
        await self._say(typo.lower(), self._rule.at_length(len(typo)).for_typed_word(is_typo=True), typo)
        newest = self._screen.posts[max(self._screen.posts)]
        if newest.id in self._model.refusals:
            if self._happens(0.6):
                self._pass_to(self._someone_else())
            await self._reply_to(newest)

    async def _reply_to(self, post):
        game = self._model.games.get(post.board_of) or self._model.refusals[post.id]
        is_small_talk = self._happens(0.35)
        meant = self._game_in_mind() if post.board_of and self._has_options and self._happens(0.4) else game
        word = (
            self._small_talk(game)
            if is_small_talk
            else self._good_word_for(meant if _length_of(meant) != game.length else game)
        )
        if len(word) != game.length:
            due = Due("reply: a word of another length")
        elif post.board_of or post.addressee_id == self._player.id:
            due = self._rule.for_reply(game, is_small_talk=is_small_talk)
        else:
            due = Due("reply: someone else's refusal", answer=Answer.SILENCE)
        await self._say(word.lower(), due, word, reply_to=post)

    async def mention(self):
        is_small_talk = self._happens(0.25)
        word = self._small_talk() if is_small_talk else self._good_word_for(self._game_in_mind())
        due = self._rule.for_sent_word(word, by_mention=True, is_small_talk=is_small_talk)
        await self._say(f"{self._table.world.mention} {word.lower()}", due, word)

    # Buttons and forms

    async def press_any_button(self):
        await self._press_one_of(self._buttons())

    async def try_another_game(self):
        player = self._player
        posts = [post for post in self._screen.seen_by(player.id, player.channel.id) if post.menu]
        if not posts:
            return
        post = self._recent_or_any(posts)
        playable = [value for value in post.menu.values if value in (*TURNS, *map(str, self._words.lengths))]
        value, menu_id = self._chance.choice(playable), post.menu.custom_id
        step = Step(
            player, f"chooses {value} on {_briefly(post)}", Due("menu"), button=Button(value, menu_id, True)
        )
        await self._table.take(
            step, player.actor.select(self._screen.message(post), [value], custom_id=menu_id)
        )

    async def enter_a_contest(self):
        await self._press_one_of(self._buttons("enter"))

    async def answer_a_question(self):
        await self._press_one_of(self._buttons("word"))

    async def open_a_form(self):
        await self._press_one_of(self._buttons("guess"))

    async def submit_a_form(self):
        # simcord cannot submit one whose message has been deleted, so tests/process does that.
        self._forms = [form for form in self._forms if form.source.id in self._screen.posts]
        if self._forms:
            await self._submit(self._forms.pop(), "late form")

    async def _press_one_of(self, choices):
        if not choices:
            return
        post, button = self._recent_or_any(choices)
        player, due, word = self._player, Due(f"button: {button.action}"), None
        if button.action == "word":
            game, word = self._model.games[button.subject], button.word
            if len(word) == game.length:
                due = self._rule.for_named_game(game, "button")
        step = Step(player, f"presses [{button.label}] on {_briefly(post)}", due, word, button=button)
        click = player.actor.click(self._screen.message(post), custom_id=button.custom_id)
        result = await self._table.take(step, click)
        if result.modal:
            game = self._model.games[button.subject]
            form = OpenForm(player, player.channel, post, game, len(game.words), result)
            if self._happens(0.5):
                await self._submit(form, "form")
            elif self._happens(0.6):
                self._forms.append(form)

    async def _submit(self, form, way):
        self._player, form.player.channel = form.player, form.channel
        word = self._word_for(form.game)
        text, due = f"submits {word} from {_briefly(form.source)}", self._rule.for_named_game(form.game, way)
        step = Step(form.player, text, due, word, rows_in_form=form.rows)
        await self._table.take(step, form.player.actor.submit_modal(form.shown, {"word": word.lower()}))

    def _buttons(self, *actions):
        """Those that the player can press here, oldest first. Only the standard style's rows can be read."""
        return [
            (post, button)
            for post in self._screen.seen_by(self._player.id, self._player.channel.id)
            for button in post.buttons
            if button.is_enabled and button.action != "style" and (not actions or button.action in actions)
        ]

    # Time

    async def wait(self):
        seconds = self._weighted(_WAITS)
        step = Step(self._player, f"waits {seconds // MINUTE} minutes", Due("a wait"))
        await self._table.take(step, self._table.world.env.advance_time(seconds))

    async def restart(self):
        await self._table.take(Step(self._player, "sees a restart", Due("a restart")), self._stop_and_start())

    async def _stop_and_start(self):
        """simcord's restart alone is a crash, which may lose track of the last minute's boards."""
        await self._table.world.bot.close()
        await self._table.world.restart()

    # What the steps share

    @property
    def _rule(self):
        return self._table.rule_for(self._player)

    async def _slash(self, command, **options):
        player = self._player
        step = Step(player, f"/{command} {options or ''}", Due(f"/{command}"), command=command)
        return await self._table.take(step, player.actor.slash(player.channel, command, **options))

    async def _say(self, text, due, word=None, reply_to=None):
        player = self._player
        player.last_said[player.channel.id] = word
        told = f"says {text!r}" + (f" in reply to {_briefly(reply_to)}" if reply_to else "")
        sending = player.actor.send(
            player.channel, text, reply_to=reply_to and self._screen.message(reply_to)
        )
        await self._table.take(Step(player, told, due, word, is_chat=True), sending)

    def _someone_else(self):
        return self._chance.choice([other for other in self._model.players if other is not self._player])

    def _pass_to(self, player):
        """The next step is theirs, in the same channel."""
        player.channel, self._player = self._player.channel, player

    def _latest_game(self):
        return self._player.seats[0].game if self._player.seats else None

    def _game_in_mind(self):
        """The latest or, where a word's length can tell them apart, any open one."""
        seats = self._player.open_seats
        is_any = self._has_options and seats and self._happens(0.5)
        return self._chance.choice(seats).game if is_any else self._latest_game()

    def _any_length(self):
        return self._chance.choice(self._words.lengths)

    def _word_for(self, game):
        return self._words.typo(_length_of(game)) if self._happens(0.12) else self._good_word_for(game)

    def _good_word_for(self, game):
        unfound = game.words_to_find if game in self._player.games else []
        if unfound and self._happens(0.12 * len(game.puzzle.answers)):
            return unfound[0]
        return self._words.fresh(_length_of(game))

    def _small_talk(self, about=None):
        """Never what was just said or played, since a word that is sent again is no chat."""
        games = [about] if about else [seat.game for seat in self._player.seats]
        just_sent = [
            self._player.last_said.get(self._player.channel.id),
            *(game.words[-1] for game in games if game.words),
        ]
        talk = SMALL_TALK[about.length if about else self._any_length()]
        return self._chance.choice([word for word in talk if word not in just_sent])

    def _as_typed(self, word):
        return self._chance.choice([word.lower(), word.lower(), word.capitalize(), f"{word.capitalize()}."])

    def _recent_or_any(self, choices):
        return self._chance.choice(choices[-_IN_SIGHT:] if self._happens(0.75) else choices)

    def _weighted(self, weights):
        return self._chance.choices(list(weights), list(weights.values()))[0]

    def _happens(self, probability):
        return self._chance.random() < probability


def _length_of(game):
    return game.length if game else USUAL_LENGTH


def _briefly(post):
    return f"<{'public' if post.is_public else 'private'} {post.heading!r}, {len(post.rows)} rows>"
