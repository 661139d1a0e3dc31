"""How each level of bot picks its move."""

from typing import NamedTuple

from tablee.ai.brain import LEVELS
from tablee.ai.compiler import inline
from tablee.ai.rng import Words
from tablee.ai.vectors import Blocks
from tablee.core.game import AnyGame
from tablee.games.time_splicers.ai.network import shipped_network
from tablee.games.time_splicers.ai.planning import Style
from tablee.games.time_splicers.ai.search import Search, search_move

# The lower levels are held back by eagerness more than by noise, which would make games drag.
_STYLES = {
    "easy": Style(slip=1.0, greed=3.0, zeal=2.0),
    "medium": Style(slip=0.05, greed=0.3, zeal=0.25),
}
_EFFORT = 10_000
"""The expert's, for each rival, since the search has to play all of their turns."""


class Workspace(NamedTuple):
    net: Blocks
    search: Search
    styles: tuple[Style, ...]
    """By level."""


def workspace(game: AnyGame, budget: float = 1.0) -> Workspace:
    expert = Style(effort=int(min(_EFFORT * (game.players - 1) * budget, 2**62)))
    styles = tuple(_STYLES.get(level, expert) for level in LEVELS)
    return Workspace(shipped_network(), Search.blank(), styles)


@inline
def decide(seen: Words, level: int, work: Workspace, rng: Words) -> int:
    return search_move(work.net, seen, work.search, rng, work.styles[level])
