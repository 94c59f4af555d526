"""What the tests of tracking share: pastes, and a Wordle activity that posts in simcord."""

import itertools
from unittest.mock import patch

from db.tracking import tracked
from engine.scope import Scope
from engine.tracking.activity import ACTIVITY_ID
from engine.tracking.numbers import day_of, puzzle_on
from engine.tracking.reports import standing

TODAY = 1657  # the puzzle of 1 January 2026, when simcord's clock starts
COMPONENTS_V2 = 1 << 15


def paste(score, puzzle=TODAY, star=""):
    """7 is a loss."""
    rows = ["⬛🟨⬛⬛🟩"] * (score - 1) + ["🟩🟩🟩🟩🟩"]
    return f"Wordle {puzzle:,} {'X' if score == 7 else score}/6{star}\n\n" + "\n".join(rows[:6])


def today_in(world):
    return puzzle_on(world.env.now().date())


def recap_text(streak, *lines):
    return "\n".join(
        [f"**Your group is on a {streak} day streak!** 🔥 Here are yesterday's results:", *lines]
    )


class Activity:
    """Each post returns its message's id."""

    def __init__(self, world):
        self.world, self.backend = world, world.env.backend
        with patch.object(self.backend, "snowflake", return_value=ACTIVITY_ID):
            world.env.create_user("Wordle", bot=True)

    async def post(self, text="", launcher=None, author_id=ACTIVITY_ID, **parts):
        if launcher:
            user = {
                "id": str(launcher.id),
                "username": launcher.actor.name,
                "discriminator": "0",
                "avatar": None,
            }
            parts["interaction_metadata"] = {
                "id": "1",
                "type": 2,
                "user": user,
                "authorizing_integration_owners": {},
            }
        message = self.backend.create_message(self.world.channel.id, author_id, text, **parts)
        await self.world.env.settle()
        return message.id

    async def edit(self, message_id, text):
        self.backend.edit_message(self.world.channel.id, message_id, {"content": text})
        await self.world.env.settle()

    async def recap(self, *lines):
        """Of yesterday, on a streak that began a week before simcord's clock."""
        return await self.post(recap_text(today_in(self.world) - TODAY + 8, *lines))

    async def playing(self, name, launcher):
        return await self.post(f"{name} was playing", launcher)

    async def share(self, text, launcher):
        card = {"type": 17, "components": [{"type": 10, "content": text}]}
        return await self.post(launcher=launcher, components=[card], flags=COMPONENTS_V2)


async def ranked(world):
    """Each result on the ladder, as (name, puzzle, score), checked against the reports."""
    rows = await world.database.read(
        """
        SELECT p.name, r.day, CASE WHEN r.won THEN r.guesses ELSE 7 END FROM results r
        JOIN players p ON p.scope = r.scope AND p.user_id = r.user_id
        WHERE r.ladder = 'nyt' AND r.scope = :scope
        """,
        scope=world.server.id,
    )
    puzzles = {day_of(puzzle).isoformat(): puzzle for puzzle in range(TODAY - 3, TODAY + 70)}
    on_ladder = sorted((name, puzzles[day], score) for name, day, score in rows)
    reports = await tracked.on_puzzles(world.database, Scope.of_server(world.server.id), 0, TODAY + 70)
    standing_scores = [(puzzle, report.score) for (_, puzzle), report in standing(reports).items()]
    assert sorted(one[1:] for one in on_ladder) == sorted(standing_scores)
    return on_ladder


async def pick(moderator, screen, person):
    return (await moderator.actor.select(screen, [person.actor])).response


async def count_mine(person, message):
    result = await person.actor.context_menu(person.channel, "Count my result", message)
    return result.response


async def opt_out(person):
    return await person.click(await person.slash("privacy tracking"), "Opt out")


async def leave_rows(world, subject):
    """A row in each of tracking's tables. All but those of recaps and marks are about the person."""
    moderator = world.moderator()
    await moderator.slash("settings track")
    today = today_in(world)
    await subject.say(paste(3, today))
    await Activity(world).recap(f"4/6: <@{subject.id}> @a stranger")
    await remove(moderator, subject)
    await moderator.slash("moderate result", player=subject, puzzle=today, score="3/6")


async def erase(person):
    return await person.click(await person.slash("privacy erase"), "Erase")


async def remove(moderator, person):
    return await moderator.click(await moderator.slash("moderate remove", player=person), "Remove")


async def start_tracking(world):
    """Tracks the world's channel in a server that has chosen UTC, and returns its moderator."""
    moderator = world.moderator()
    await moderator.slash("settings timezone", zone="UTC")
    await moderator.slash("settings track")
    await world.wait(seconds=2)
    return moderator


def ticked(world):
    return [message.content for message in world.channel.history() if message.reactions]


def said_by_the_bot(world):
    public = [one for one in world.channel.history() if not one.flags.ephemeral]
    return [one.content for one in public if one.author.id == world.bot.user.id]


def fail_writes(world, monkeypatch, *, after=0):
    """Lets so many commits through, and then fails them all as a full disk would."""
    commit, commits = world.database._commit, itertools.count()

    async def commit_or_fail(statements):
        if next(commits) >= after:
            raise OSError("disk full")
        await commit(statements)

    monkeypatch.setattr(world.database, "_commit", commit_or_fail)
