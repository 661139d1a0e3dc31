"""Do chances come true as often as they say?"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class Tenth(NamedTuple):
    said: float
    won: float
    cases: int


def by_tenth(chances: ArrayLike, results: ArrayLike) -> list[Tenth]:
    """For each tenth (0–10%, 10–20%…) that was given: its mean chance, and its share of wins."""
    said, won = np.asarray(chances), np.asarray(results)
    tenths = np.minimum(said * 10, 9).astype(int)
    return [
        Tenth(said[inside].mean(), won[inside].mean(), int(inside.sum()))
        for tenth in range(10)
        if (inside := tenths == tenth).any()
    ]
