"""Sparse inputs. A fact is one cell of a small grid, such as tokens × number of players."""

import numpy as np
from numpy.typing import NDArray

from tablee.ai.compiler import inline
from tablee.ai.rng import mix

Inputs = NDArray[np.int16]
Grid = tuple[int, int, int, int]
"""The number of a grid's first fact, and its three sides."""


class Numbering:
    """Numbers the cells of grids in turn. Weights go by these numbers, so add new grids last."""

    def __init__(self) -> None:
        self.size = 0

    def grid(self, first: int, second: int = 1, third: int = 1) -> Grid:
        start, self.size = self.size, self.size + first * second * third
        return start, first, second, third


@inline
def fact(grid: Grid, first: int, second: int, third: int) -> int:
    """A cell's number. No coordinate may be negative; one past its side counts as the last."""
    row = min(first, grid[1] - 1) * grid[2] + min(second, grid[2] - 1)
    return grid[0] + row * grid[3] + min(third, grid[3] - 1)


@inline
def add_fact(facts: Inputs, grid: Grid, first: int, second: int, third: int) -> None:
    """Append to a list of facts, whose length is in its first cell. A full list only counts."""
    facts[0] += 1
    facts[np.uint16(min(facts[0], len(facts) - 1))] = fact(grid, first, second, third)


@inline
def fingerprint(facts: Inputs, seed: int) -> int:
    """A hash of a list of facts, by which what was made of them can be remembered."""
    key = np.uint64(seed)
    for index in range(facts[0]):
        key = (key ^ np.uint64(facts[1 + index])) * np.uint64(0x9E3779B97F4A7C15)
    return mix(key)
