"""Finds and puts right what a clock that was ahead has dated in the future."""

from datetime import date

from db.columns import scope_from, scope_key
from db.database import Database, Statement
from db.shards import Shards
from engine.game import Ending
from engine.scope import Scope


async def scopes_excused_since(database: Database, shards: Shards, day: date) -> list[Scope]:
    sql = f"SELECT DISTINCT scope FROM excused_days WHERE day >= :day AND {shards.own('scope')}"
    return list(map(scope_from, await database.read_column(sql, day=day.isoformat())))


def drop_excuses_after(scope: Scope, day: date) -> Statement:
    sql = "DELETE FROM excused_days WHERE scope = :scope AND day > :day"
    return Statement(sql, {"scope": scope_key(scope), "day": day.isoformat()})


def excuse_dailies_cut_short(shards: Shards, now: int) -> Statement:
    """Those with a board whose time ran out in the future, and which therefore cannot be finished."""
    return Statement(
        f"""
        INSERT INTO excused_days (scope, day)
        SELECT DISTINCT p.scope, p.day FROM puzzles p JOIN games g ON g.puzzle_id = p.id
        WHERE p.day IS NOT NULL AND {shards.own("p.scope")}
          AND g.ending = '{Ending.OUT_OF_TIME}' AND g.started_at <= :now AND g.finished_at > :now
        ON CONFLICT DO NOTHING
        """,
        {"now": now},
    )


def pull_back_endings(shards: Shards, now: int) -> Statement:
    """Or such a game would stay its player's latest."""
    scope = "(SELECT scope FROM puzzles p WHERE p.id = games.puzzle_id)"
    sql = f"UPDATE games SET finished_at = :now WHERE finished_at > :now AND {shards.own(scope)}"
    return Statement(sql, {"now": now})


def close_concluded(shards: Shards, now: int) -> Statement:
    """A post that has shown its answer takes no more players, though its deadline is ahead once more."""
    return Statement(
        f"""
        UPDATE puzzles SET closes_at = :now
        WHERE id IN (SELECT puzzle_id FROM posts WHERE concluded) AND closes_at > :now
          AND {shards.own("scope")}
        """,
        {"now": now},
    )


def pull_back_deadlines(shards: Shards, mode: str, now: int, lifetime: int) -> list[Statement]:
    """Of a mode's open puzzles, those that close later than any can are moved back whole, as if begun now."""
    misdated = f"""
        SELECT p.id FROM timers t JOIN puzzles p ON p.id = t.key
        WHERE t.kind = :mode AND p.day IS NULL AND p.closes_at > :latest AND {shards.own("t.scope")}
    """

    def excess(table: str) -> str:
        return f"(SELECT p.closes_at - :latest FROM puzzles p WHERE p.id = {table}.puzzle_id)"

    queries = [
        f"""
        UPDATE games
        SET started_at = started_at - {excess("games")}, closes_at = closes_at - {excess("games")}
        WHERE puzzle_id IN ({misdated}) AND started_at > :now
        """,
        f"""
        UPDATE races SET entries_close_at = entries_close_at - {excess("races")}
        WHERE puzzle_id IN ({misdated}) AND entries_close_at > :latest
        """,
        f"UPDATE puzzles SET closes_at = :latest WHERE id IN ({misdated})",
    ]
    return [Statement(sql, {"mode": mode, "now": now, "latest": now + lifetime}) for sql in queries]
