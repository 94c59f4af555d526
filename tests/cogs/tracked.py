"""What the tests of tracking share: pastes, and a Wordle activity that posts in simcord."""

from unittest.mock import patch

from db.tracking import tracked
from engine.scope import Scope
from engine.tracking.activity import ACTIVITY_ID
from engine.tracking.numbers import day_of, puzzle_on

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
    """Each result on the ladder, as (name, puzzle, score), checked against what a recap would be given."""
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
    scope = Scope.of_server(world.server.id)
    reported = await world.database.read_column("SELECT DISTINCT puzzle FROM tracked_reports")
    assert on_ladder == sorted(
        [
            (result.name, puzzle, result.outcome.score)
            for puzzle in reported
            for result in await tracked.results_on(world.database, scope, day_of(puzzle))
        ]
    )
    return on_ladder


async def pick(moderator, screen, person):
    return (await moderator.actor.select(screen, [person.actor])).response


async def count_mine(person, message):
    result = await person.actor.context_menu(person.channel, "Count my result", message)
    return result.response


async def opt_out(person):
    return await person.click(await person.slash("privacy tracking"), "Opt out")


async def leave_rows(world, subject):
    """A row in each of tracking's tables. All but those of tracked_recaps are about the person."""
    await world.moderator().slash("settings track")
    today = today_in(world)
    await subject.say(paste(3, today))
    await Activity(world).recap(f"4/6: <@{subject.id}> @a stranger")
    moderator = world.moderator()
    await moderator.click(await moderator.slash("moderate remove", player=subject), "Remove")
    await world.wait(seconds=1)
    await subject.say(paste(3, today))
