"""Carries out steps against the real bot, and holds each one to the promises."""

from tests.promises import promises
from tests.promises.learning import learn
from tests.promises.model import Model, Player
from tests.promises.rule import Rule
from tests.promises.screen import Screen
from tests.promises.situations import situations_of
from tests.promises.step import Row

_SECONDS_A_STEP = 3  # long enough for a message that a busy channel holds back


class Table:
    """Three players, two of whom go by the same name, and two channels."""

    def __init__(self, world, dictionary):
        self.world, self.screen, self._dictionary = world, Screen(world), dictionary
        self.channels = [world.channel, world.server.create_text_channel("lounge")]
        people = {
            "alice": world.alice,
            "sam": world.join("sam", nick="Sam"),
            "samuel": world.join("samuel", nick="Sam"),
        }
        self.model = Model([Player(name, person.actor, world.channel) for name, person in people.items()])
        self.trace, self.reached = [], set()
        self._rows, self._said = set(), 0

    @property
    def now(self):
        return int(self.world.env.now().timestamp())

    def rule_for(self, player):
        return Rule(player, self.model, self.screen, self.now)

    async def take(self, step, action):
        """Awaits `action`, which is what `step` describes, and returns its result."""
        picked, step.at = self.world.picker.picked, self.now
        answers_drawn = len(picked)
        step.standing = step.player.standing_prompts(self.screen.posts, step.at)
        try:
            result = await action
            await self.world.env.advance_time(_SECONDS_A_STEP)
            step.new, step.edited, step.deleted = self.screen.look()
        finally:
            self.trace.append(f"{self.world.env.now():%d %H:%M:%S} {step}")
        step.rows, step.form = await self._new_rows(), getattr(result, "modal", None)
        if len(picked) > answers_drawn:
            step.drawn = tuple(picked[answers_drawn:])
        self._said += step.is_chat
        self._check(step)
        return result

    async def _new_rows(self):
        stored = await self.world.database.read("SELECT game_id, turn, user_id, word FROM guesses")
        before, self._rows = self._rows, set(map(tuple, stored))
        assert before <= self._rows, "a row was lost"
        return [Row(game_id, user_id, word) for game_id, _, user_id, word in self._rows - before]

    def _check(self, step):
        model, screen = self.model, self.screen
        promises.small_talk_is_let_be(step)
        promises.word_goes_where_it_was_meant(step, self._dictionary)
        promises.length_draws_no_complaint_from_another_game(step)
        promises.guess_is_answered(step)
        promises.hint_comes_once(step)
        promises.dialog_changes_nothing(step)
        learn(model, step)
        model.pass_time(self.now)
        promises.private_games_stay_private(step, model)
        promises.share_text_comes_alone(step, model)
        promises.newest_board_is_current(step, model, screen)
        promises.only_what_is_outdated_is_deleted(step, screen, self._said)
        promises.boards_are_true(step, model)
        promises.everything_names_its_game(step, model)
        self.reached.update(situations_of(step, model))
