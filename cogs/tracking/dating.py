"""Files the lines of the activity's recaps under their puzzles, which later messages may reveal."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from cogs.tracking.posts import time_of
from cogs.tracking.store import Edit, ReportStore
from db.tracking import recaps, tracked
from db.tracking.recaps import StoredRecap
from engine.ids import ChannelId, MessageId
from engine.settings import ScopeSettings
from engine.tracking.recap_days import SeenRecap, place_recaps

_RECAPS_AT_ONCE = 20  # which make a short write


async def date_recaps(store: ReportStore, settings: ScopeSettings) -> None:
    """Files each recap under its puzzle, if that is now clear. Running this twice is harmless."""
    scope, zone = settings.scope, settings.calendar.zone if settings.zone_chosen else None
    stored, support = (
        await recaps.of_scope(store.database, scope),
        await recaps.support(store.database, scope),
    )
    moves = list(_moves(stored, support, zone))
    for start in range(0, len(moves), _RECAPS_AT_ONCE):
        async with store.editing(scope) as edit:
            for message_id, puzzle in moves[start : start + _RECAPS_AT_ONCE]:
                await _move(edit, message_id, puzzle)


def _moves(
    stored: list[StoredRecap], support: Mapping[MessageId, Mapping[int, int]], zone: str | None
) -> Iterator[tuple[MessageId, int]]:
    """Yields each recap that is undated or misdated, with its puzzle. Each channel has its own streak."""
    by_channel: defaultdict[ChannelId, list[SeenRecap]] = defaultdict(list)
    for message_id, channel_id, streak, *_ in stored:
        by_channel[channel_id].append(SeenRecap(message_id, time_of(message_id), streak, support[message_id]))
    filed_under = {recap.message_id: recap.puzzle for recap in stored if recap.dated}
    for seen in by_channel.values():
        for message_id, puzzle in place_recaps(seen, zone).items():
            if puzzle is not None and puzzle != filed_under.get(message_id):
                yield message_id, puzzle


async def _move(edit: Edit, message_id: MessageId, puzzle: int) -> None:
    recap = await recaps.get(edit.database, edit.scope, message_id)
    if recap is None:  # its import has just been undone
        return
    for line in await tracked.of_message(edit.database, edit.scope, recap.puzzle, message_id):
        await edit.replace(line, line._replace(puzzle=puzzle, dated=True))
    edit.changes.add(recaps.save(edit.scope, recap._replace(puzzle=puzzle, dated=True)))
