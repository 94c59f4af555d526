"""Writes a file under a name of its own, so that it appears whole or not at all."""

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

_SUFFIX = ".guildle.partial"
_ABANDONED_SECONDS = 3600


@asynccontextmanager
async def draft_of(target: Path) -> AsyncIterator[Path]:
    """Gives an empty, private file, which becomes `target` if the block ends well."""
    draft = target.with_name(target.name + _SUFFIX)
    _discard(draft)
    draft.touch(0o600)
    try:
        yield draft
        with draft.open("r+b") as file:
            await asyncio.to_thread(os.fsync, file.fileno())
        await move(draft, target)
    finally:
        _discard(draft)


async def move(file: Path, target: Path) -> None:
    """Renames a file in one step, which a power cut cannot undo once this has returned."""
    file.replace(target)  # noqa: ASYNC240
    if sys.platform != "win32":  # which cannot open a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            await asyncio.to_thread(os.fsync, folder)
        finally:
            os.close(folder)


def clear(folder: Path, targets: str) -> None:
    """Removes what killed processes left, in a folder of ours, of the files that match `targets`."""
    for draft in folder.glob(f"{targets}.partial*"):
        draft.unlink(missing_ok=True)


def clear_abandoned(folder: Path) -> None:
    """Removes old drafts from the operator's folder, where another backup may be under way."""
    for draft in folder.glob(f"*{_SUFFIX}"):
        with suppress(OSError):  # it has just been finished, or it is another user's
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                _discard(draft)


def _discard(draft: Path) -> None:
    """Deletes a draft. SQLite's journal for it goes first, so that none is ever left alone."""
    Path(f"{draft}-journal").unlink(missing_ok=True)
    draft.unlink(missing_ok=True)
