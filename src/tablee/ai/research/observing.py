"""Observations for a policy that plays from views. Importing this loads no compiler."""

from functools import lru_cache
from typing import TYPE_CHECKING

from tablee.ai.bots.encodings import Encoding
from tablee.core.game import AnyGame
from tablee.core.view import View

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def observe(game: AnyGame, view: View) -> "NDArray[np.float32]":
    """The observation that the reinforcement learning interfaces give for this view."""
    return _encoding(game).observe(view)


@lru_cache(maxsize=16)
def _encoding(game: AnyGame) -> Encoding:
    from tablee.ai.research.environments import encoding_of

    return encoding_of(game)
