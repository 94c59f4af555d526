"""Finds the equal values in arrays, so that tables need room only for the values that occur."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.coach.words import Numbers


class Runs(NamedTuple):
    """The runs of equal values in the rows of a block. Both fields suit `np.add.reduceat`."""

    starts: NDArray[np.intp]  # indexes into the flattened block
    first_of_row: NDArray[np.intp]  # indexes into `starts`


def runs_in(sorted_rows: Numbers) -> Runs:
    is_start = np.ones_like(sorted_rows, np.bool_)
    is_start[:, 1:] = sorted_rows[:, 1:] != sorted_rows[:, :-1]
    starts = np.flatnonzero(is_start)
    return Runs(starts, starts.searchsorted(np.arange(0, is_start.size, sorted_rows.shape[1])))


def distinct(values: Numbers) -> tuple[Numbers, Numbers]:
    """Returns 0 and the values that occur, in order, and the index among them of each of `values`.

    For small numbers this is several times quicker than `np.unique`, which sorts.
    """
    occurs = np.zeros(int(values.max()) + 1, np.bool_)
    occurs[0] = occurs[values] = True
    [found] = occurs.nonzero()
    indexes = np.empty(len(occurs), values.dtype)
    indexes[found] = np.arange(len(found))
    return found.astype(values.dtype), indexes[values]


def first_of_each_division(table: Numbers) -> NDArray[np.intp]:
    """Finds the rows that group their columns as no earlier row does. It takes up to 256 columns."""
    by_column = np.ascontiguousarray(table.T)
    last_alike = np.zeros(by_column.shape, np.uint8)
    for column, values in enumerate(by_column):
        np.maximum(last_alike, (by_column == values) * np.uint8(column), out=last_alike)
    divisions = np.ascontiguousarray(last_alike.T).view(f"V{len(by_column)}").ravel()
    _, firsts = np.unique(divisions, return_index=True)
    return np.sort(firsts)
