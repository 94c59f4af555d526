"""The words of one walk. None is dealt twice, so a word that shows up in public can be traced."""

from bot.words import WordBank
from engine.packs import Pack
from tests.world import WordPicker

SMALL_TALK = ("HELLO", "SORRY", "RIGHT", "NIGHT", "MAYBE", "GREAT")
NOISES = ("LMAOO", "HAHAH", "NOOOO")
SENTENCES = ("how is everyone", "brb", "that was a hard one", "lol", "what's for lunch?")
_PACK_SIZE = 600


class Vocabulary:
    def __init__(self, shipped, chance):
        self._chance, self.dictionary = chance, shipped.rules.dictionary
        self._chat = shipped.rules.language.small_talk
        self._unused = sorted(word for word in self.dictionary if word not in self._chat)
        chance.shuffle(self._unused)

        answers, picker = [self.fresh() for _ in range(_PACK_SIZE)], WordPicker()
        picker.queued += answers
        pack = Pack("classic", dict.fromkeys(answers, "a word"))
        self.bank = WordBank(shipped.rules, {"classic": pack}, "classic", {}, [], picker)

    def fresh(self):
        return self._unused.pop()

    def typo(self):
        """Its letters all differ, so it cannot be read as a drawn-out word."""
        while True:
            first, second, third, *rest = self.fresh()
            slip = "".join([first, third, second, *rest])
            if len(set(slip)) == len(slip) and slip not in self.dictionary and slip not in self._chat:
                return slip
