"""Which ladder a game is on, and what each ladder is called."""

from bot.client import Guildle
from bot.ui.notices import Refused
from bot.ui.rule_names import rules_name
from bot.ui.text.catalogue import Text
from db.results import totals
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
    def __init__(self, bot: Guildle) -> None:
        self._bot, self._usual = bot, bot.words.rules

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
        season = season or (await self._bot.settings.get(scope)).season
        played = map(ladder_named, await totals.ladders_played(self._bot.database, scope, season))
        others = [ladder for ladder in played if isinstance(ladder, SideLadder)]
        return [*Ladder, *sorted(others, key=lambda one: (list(VARIANTS).index(one.variant), one.length))]
