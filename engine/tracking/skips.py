"""Why something that looks like a result does not count."""

from enum import StrEnum


class Skip(StrEnum):
    """A reason for leaving a result out. The values are stored, so they never change."""

    ARCHIVE = "archive"
    QUOTED = "quoted"  # or forwarded
    OTHER_GAME = "other_game"
    NO_GRID = "no_grid"
    WRONG_GRID = "wrong_grid"  # it disagrees with its score
    SEVERAL = "several"  # one message holds different results
    DELETED = "deleted"  # its player's account
    NO_WINNER = "no_winner"  # a recap whose players may not have finished
    EARLY = "early"  # its puzzle had not opened anywhere
    LATE = "late"  # it was posted or edited more than a day after its puzzle's date
    EXCLUDED = "barred"  # its player has opted out, or had their results cleared since its puzzle opened
