"""The words of one walk. None is dealt twice, so a word that shows up in public can be traced."""

from bot.words import WordBank
from engine.packs import Pack

SMALL_TALK = {
    4: ("OKAY", "NICE", "COOL", "SURE"),
    5: ("HELLO", "SORRY", "RIGHT", "NIGHT", "MAYBE", "GREAT"),
    6: ("THANKS", "PLEASE", "REALLY", "INDEED"),
}
USUAL_LENGTH = 5
NOISES = ("LMAOO", "HAHAH", "NOOOO")
SENTENCES = ("how is everyone", "brb", "that was a hard one", "lol", "what's for lunch?")
_PACK_SIZE = 600


class Dealer:
    """Chooses the bot's answers, and none twice."""

    def __init__(self):
        self.picked = []

    def __call__(self, candidates):
        self.picked.append(next(word for word in candidates if word not in self.picked))
        return self.picked[-1]


class Vocabulary:
    def __init__(self, shipped, chance, lengths):
        self._chance, self.lengths = chance, lengths
        language = shipped.rules.language
        self._chat = language.small_talk
        self.dictionary = {word for length in lengths for word in language.dictionary(length)}
        self._unused = {
            length: [word for word in language.dictionary(length) if word not in self._chat]
            for length in lengths
        }
        for words in self._unused.values():
            chance.shuffle(words)

        answers = [self.fresh(length) for length in lengths for _ in range(_PACK_SIZE)]
        pack = Pack("classic", dict.fromkeys(answers, "a word"))
        self.bank = WordBank(shipped.rules, {"classic": pack}, "classic", {}, [], Dealer())

    def fresh(self, length):
        return self._unused[length].pop()

    def typo(self, length):
        """Its letters all differ, so it cannot be read as a drawn-out word."""
        while True:
            first, second, third, *rest = self.fresh(length)
            slip = "".join([first, third, second, *rest])
            if len(set(slip)) == len(slip) and slip not in self.dictionary and slip not in self._chat:
                return slip
