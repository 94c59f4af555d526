"""Which ladder a game is on, and what each ladder is called."""

from bot.play.core import Core
from bot.render.notices import Refused
from bot.render.rule_names import rules_name
from bot.text.catalogue import Text
from db import totals
from engine.board import Puzzle
from engine.language import Language
from engine.ranking import AnyLadder, Ladder, SideLadder, ladder_named
from engine.rules import STANDARD_RULES, Rules
from engine.scope import Scope
from engine.variants import VARIANTS

_NAMES = {
    Ladder.DAILY: Text("daily games"),
    Ladder.FREE: Text("free games"),
    Ladder.NYT: Text("the Times' puzzle"),
}


def ladder_name(ladder: AnyLadder) -> Text | None:
    if isinstance(ladder, SideLadder):
        return rules_name(_rules_of(ladder, STANDARD_RULES.language))
    return _NAMES.get(ladder)


def _rules_of(ladder: SideLadder, language: Language) -> Rules:
    return Rules(language, ladder.length, VARIANTS[ladder.variant])


class Ladders:
    def __init__(self, core: Core) -> None:
        self._core, self._usual = core, core.words.rules

    async def of_puzzle(self, puzzle: Puzzle) -> AnyLadder | None:
        """A daily is the server's own game at any length, so a change of length breaks no streak."""
        ladder, rules = self._core.games.mode_of(puzzle).ladder, puzzle.rules
        if ladder is not Ladder.FREE or await self._is_servers_own(puzzle):
            return ladder
        return SideLadder(rules.length, rules.variant.name)

    async def _is_servers_own(self, puzzle: Puzzle) -> bool:
        """Whether `/wordle` alone gives such a game. A default pack may lack the usual length."""
        core, rules = self._core, puzzle.rules
        if rules.variant is not self._usual.variant:
            return False
        if rules.length == self._usual.length:
            return True
        if not puzzle.ranked:
            return False
        pack = await core.shelf.find(await core.settings.get(puzzle.scope), puzzle.pack)
        if pack is None or self._usual.length in pack.sizes:
            return False
        return not puzzle.length_chosen or len(pack.sizes) == 1

    def rules_on(self, ladder: AnyLadder) -> Rules:
        if isinstance(ladder, SideLadder):
            return _rules_of(ladder, self._usual.language)
        return STANDARD_RULES if ladder is Ladder.NYT else self._usual

    def named(self, typed: str) -> AnyLadder:
        ladder = ladder_named(typed)
        if ladder is None:
            raise Refused(Text("There is no leaderboard with that name. Pick one from the list."))
        if isinstance(ladder, Ladder):
            return ladder
        rules = self.rules_on(ladder)
        if not rules.variant.can_rank:
            raise Refused(Text("That game has no leaderboard, since its word dodges your guesses."))
        return Ladder.FREE if rules == self._usual else ladder

    async def offered_in(self, scope: Scope, season: int | None = None) -> list[AnyLadder]:
        """The usual ones, and the others that have been played in that season, or the running one."""
        season = season or (await self._core.settings.get(scope)).season
        played = map(ladder_named, await totals.ladders_played(self._core.database, scope, season))
        others = [ladder for ladder in played if isinstance(ladder, SideLadder)]
        return [*Ladder, *sorted(others, key=lambda one: (list(VARIANTS).index(one.variant), one.length))]
