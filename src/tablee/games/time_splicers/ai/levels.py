"""What sets the levels apart. Scores are in log-odds."""

from typing import NamedTuple

from tablee.ai import rng as random
from tablee.ai.compiled.afterstates import Level
from tablee.ai.compiler import inline
from tablee.ai.rng import Words
from tablee.games.time_splicers.ai import layout as at
from tablee.games.time_splicers.ai.greedy import CRYSTAL, TOKEN

_JUMP_PENALTY = 0.03
"""This keeps a bot from spending a token where the network sees no difference."""


class Style(NamedTuple):
    """A turn's score is a weighted sum of these."""

    network: float = 1.0
    greed: float = 0.0
    """For each crystal gained."""
    activity: float = 0.0
    """For putting down a card or gaining a crystal."""


# The lower levels are held back by eagerness more than by noise, which would make games drag.
LEVELS = {
    "beginner": Level(noise=1.5, style=Style(network=0.4, greed=3.0, activity=2.0)),
    "easy": Level(noise=1.0, style=Style(greed=3.0, activity=2.0)),
    "casual": Level(noise=0.3, style=Style(greed=1.0, activity=0.7)),
    "medium": Level(noise=0.05, style=Style(greed=0.3, activity=0.25)),
    "strong": Level(noise=0.02, style=Style(activity=0.03)),
    "expert": Level(effort=120_000, style=Style()),
}


@inline
def score_turn(start: Words, end: Words, style: Style, log_odds: float) -> float:
    seat = start[at.TURN]
    crystals = end[at.CRYSTALS + seat] - start[at.CRYSTALS + seat]
    tokens = end[at.TOKENS + seat] - start[at.TOKENS + seat]
    greed = style.greed * (crystals + tokens * TOKEN / CRYSTAL)
    activity = style.activity * (crystals > 0 or (end[at.TABLE] & ~start[at.TABLE]) != 0)
    return float(style.network * log_odds + greed + activity + _JUMP_PENALTY * tokens)


@inline
def noise(seen: Words, move: int, level: Level, rng: Words) -> float:
    """Only a main action that opens a turn is overrated, so a plan that is begun is finished."""
    opening = seen[at.LAST_VERB] == at.END or seen[at.LAST_VERB] == at.PORTAL
    is_free = move >> 6 == at.JUMP or move >> 6 == at.PUT_FREEZE
    return level.noise * abs(random.noise(rng)) if opening and not is_free else 0.0
