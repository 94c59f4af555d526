"""Writes a review's lesson: a heading, and a few sentences about one guess."""

from typing import NamedTuple

from bot.ui.text.catalogue import Plural, Text
from engine.coach.review import Family, Fault, Lesson, Slip, Split, Step, Topic

_LARGEST_EXACT = 20


class Teaching(NamedTuple):
    heading: Text
    sentences: list[Text | None]


def teaching(lesson: Lesson) -> Teaching:
    step, word = lesson.step, lesson.step.word
    match lesson:
        case Lesson(Topic.TRAP, family=Family() as family):
            tried = Text("Instead of {word}, play a word that tests several of them at once.", word=word)
            return Teaching(_trap(family), [_look_alikes(family), tried, why_better(step)])
        case Lesson(Topic.WALKED_IN, family=Family() as family):
            way_in = Text("{word} led you there, and hard mode has no sure way out.", word=word)
            return Teaching(_trap(family), [_look_alikes(family), way_in, why_better(step)])
        case Lesson(Topic.IGNORED_CLUE, slip=Slip() as slip):
            return Teaching(Text("Use every clue"), [_slip(word, slip), why_better(step)])
        case Lesson(Topic.NEEDLESS_PROBE):
            no_chance = Text("{word} did not fit the clues, so it could not win.", word=word)
            return Teaching(Text("Go for the win"), [no_chance, why_better(step)])
        case Lesson(Topic.SURE_WORD):
            free_clues = Text("You have to play it anyway, and it gives clues for the other words.")
            passed_over = Text("You played {word} when one answer was already certain.", word=word)
            return Teaching(Text("Play a sure word first"), [passed_over, why_better(step), free_clues])
        case Lesson(Topic.WEAK_OPENER):
            return Teaching(Text("Try a stronger opener"), [_weak_opener(step), why_better(step)])
        case Lesson(Topic.FEW_NEW_LETTERS, Step(advice=Split() as advice)):
            tried = Plural(
                "{word} tried {count} new letter, but {better} would have tried {more}.",
                "{word} tried {count} new letters, but {better} would have tried {more}.",
                step.played.new_letters,
                word=word,
                better=advice.word,
                more=advice.new_letters,
            )
            return Teaching(Text("Try more new letters"), [tried, why_better(step)])
        case Lesson(Topic.WEAK_GUESS):
            weakest = Text("{word} risked leaving too many words.", word=word)
            return Teaching(Text("Rule out more words"), [weakest, why_better(step)])
        case Lesson(Topic.UNFINISHED):
            return Teaching(Text("Left unfinished"), [_unfinished(step)])
        case Lesson(Topic.GOOD_LUCK):
            return Teaching(Text("Luck lent a hand"), [_good_luck(step)])
        case Lesson(Topic.BAD_LUCK):
            return Teaching(Text("Plain bad luck"), [_bad_luck(step)])
        case Lesson(Topic.WELL_PLAYED):
            return Teaching(Text("Well played"), [Text("Every guess was a strong one.")])
    nearly = Text("{word} could have been a little better.", word=word) if step.advice else None
    return Teaching(Text("A solid game"), [Text("There was no big mistake."), nearly, why_better(step)])


def why_better(step: Step) -> Text | None:
    """Names the coach's word, and says how it would have done better."""
    advice = step.advice
    if advice is None:
        return None
    if step.board is None:
        return _reason(step, advice)
    if advice.is_certain and not step.played.is_certain:
        return Text("{word} was the only word left on its board.", word=advice.word)
    return Text("On board {number}, {reason}", number=step.board, reason=_reason(step, advice))


def _reason(step: Step, advice: Split) -> Text:
    values = {"word": advice.word, "words": _words(step.before)}
    if step.before == 1 and advice.can_win:
        return Text("{word} was the only word left.", word=advice.word)
    if step.turns_left == 1:
        return Text("{word} was one of the {words} that still fitted.", **values)
    if advice.largest == 1 and advice.can_win:
        return Text("{word} fitted the clues, and would have shown which of the {words} was right.", **values)
    if advice.largest == 1:
        return Text("{word} would have shown which of the {words} was right.", **values)
    return _comparison(advice, step.played)


def _comparison(advice: Split, played: Split) -> Text:
    """Quotes a figure in which the coach's word is ahead."""
    words = {"word": advice.word, "played": played.word}
    if _rounded(advice.usually_left) < _rounded(played.usually_left):
        return Text(
            "{word} was better. On average it leaves {few}, and {played} leaves {many}.",
            few=about(advice.usually_left),
            many=about(played.usually_left),
            **words,
        )
    if advice.largest < played.largest:
        return Text(
            "At worst, {word} leaves {few}, and {played} leaves {many}.",
            few=_words(advice.largest),
            many=_words(played.largest),
            **words,
        )
    if advice.can_win and not played.can_win:
        return Text("{word} fitted the clues, so it could also have won.", word=advice.word)
    return Text("{word} would have left words that are easier to tell apart.", word=advice.word)


def about(count: int) -> Text:
    """A number of words as people say it: 7 words, or about 60 words."""
    if count <= _LARGEST_EXACT:
        return _words(count)
    return Plural("about {count} word", "about {count} words", _rounded(count))


def _rounded(count: int) -> int:
    if count <= _LARGEST_EXACT:
        return count
    return round(count, -1 if count < 1000 else -2)


def _words(count: int) -> Text:
    return Plural("{count} word", "{count} words", count)


def _guesses(count: int) -> Text:
    return Plural("{count} guess", "{count} guesses", count)


def _trap(family: Family) -> Text:
    return Text("The {pattern} trap", pattern=family.pattern)


def _look_alikes(family: Family) -> Text:
    values = {
        "words": _words(family.among),
        "pattern": family.pattern,
        "guesses": _guesses(family.turns_left),
    }
    if family.size == family.among:
        return Text("{words} fitted {pattern}, with {guesses} to go.", **values)
    return Text(
        "{size} of the {words} left fitted {pattern}, with {guesses} to go.", size=family.size, **values
    )


def _slip(word: str, slip: Slip) -> Text:
    values = {"word": word, "letter": slip.letter, "earlier": slip.shown_by}
    match slip.fault:
        case Fault.RULED_OUT:
            return Text("{word} used {letter}, which {earlier} had ruled out.", **values)
        case Fault.SAME_PLACE:
            return Text("{word} put {letter} where {earlier} had shown that it does not go.", **values)
        case Fault.MOVED:
            return Text("{word} did not keep {letter} where {earlier} had placed it.", **values)
        case Fault.LEFT_OUT:
            return Text("{word} left out {letter}, which {earlier} had found.", **values)


def _weak_opener(step: Step) -> Text:
    word = step.word
    if step.advice and step.played.new_letters < step.advice.new_letters:
        return Text("{word} repeats a letter, so it tests fewer.", word=word)
    return Text("{word} usually reveals less than the best openers.", word=word)


def _unfinished(step: Step) -> Text:
    return Text("The game ended with {guesses} to go.", guesses=_guesses(step.turns_left - 1))


def _good_luck(step: Step) -> Text:
    values = {"word": step.word, "words": about(step.before), "left": _rounded(sum(step.left))}
    if len(step.left) > 1:
        return Text("{word} revealed more than it usually would.", word=step.word)
    if any(step.left):
        return Text("{word} cut {words} down to {left}. It would usually leave more.", **values)
    return Text("You picked {word} out of {words} that fitted.", **values)


def _bad_luck(step: Step) -> Text:
    values = {"word": step.word, "words": about(step.before), "left": _rounded(sum(step.left))}
    if len(step.left) > 1:
        return Text("{word} revealed less than it usually would.", word=step.word)
    if step.before == 2:
        return Text("{word} was a coin toss, and it fell the other way.", word=step.word)
    return Text("{word} left {left} of {words}. It would usually leave fewer.", **values)
