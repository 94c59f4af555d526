from dataclasses import replace

from engine.outcome import Outcome
from engine.race import MAX_RACERS, EntryRefusal, Race, Racer


def finished(user_id, guesses, milliseconds=0):
    return Racer(user_id, 600, Outcome(guesses < 7, min(guesses, 6), 6), milliseconds)


def test_places_go_by_guesses_then_time_and_only_to_those_who_found_the_word():
    racers = (finished(1, 3, 90), finished(2, 3, 20), finished(3, 2, 500), finished(4, 7), finished(5, 3, 20))
    assert Race(600, racers=racers).places() == {3: 1, 2: 2, 5: 2, 1: 4}
    assert Race(600, racers=(finished(1, 7), finished(2, 7))).places() == {}


def test_a_place_takes_a_rival_even_one_who_has_withdrawn():
    alone = Race(600, racers=(finished(1, 3),))
    assert (alone.places(), alone.is_over(0)) == ({}, False)
    assert (replace(alone, withdrawn=1).places(), replace(alone, withdrawn=1).is_over(0)) == ({1: 1}, True)


def test_everyone_gets_the_same_time():
    race = Race.start(1, frozenset(), now=0).join(2, now=580)
    assert [racer.deadline for racer in race.racers] == [600, 1180]
    assert [race.next_deadline(now) for now in (580, 600)] == [600, 1180]
    assert [race.is_over(now) for now in (600, 1179, 1180)] == [False, False, True]
    assert race.join(3, now=600) is EntryRefusal.TOO_LATE


def test_it_waits_for_the_invited_until_joining_closes():
    race = Race(600, frozenset({3}), (finished(1, 3), finished(2, 4)))
    assert [race.is_over(now) for now in (599, 600)] == [False, True]


def test_a_place_is_kept_for_the_invited():
    race = Race.start(0, frozenset({99}), now=0)
    for user_id in range(1, MAX_RACERS - 1):
        race = race.join(user_id, now=0)
    assert race.join(50, now=0) is EntryRefusal.FULL
    assert len(race.join(99, now=0).racers) == MAX_RACERS
