"""Where views and text meet the compiled code. Importing this loads the compiler."""

import math
from collections.abc import Sequence

import numpy as np

from tablee.ai.chance import Words
from tablee.core.view import seats_of
from tablee.games.time_splicers.ai import layout as at
from tablee.games.time_splicers.ai.network import CHANCE, shipped_network
from tablee.games.time_splicers.ai.planning import Style
from tablee.games.time_splicers.ai.playouts import Scores, play_games, play_randomly
from tablee.games.time_splicers.ai.search import Search, decide, forecast
from tablee.games.time_splicers.game import TimeSplicers
from tablee.games.time_splicers.view import TimeSplicersView

# The lower levels are held back by eagerness more than by noise, which would make games drag.
_STYLES = {
    "random": Style(slip=math.inf),
    "easy": Style(slip=1.0, greed=3.0, zeal=2.0),
    "medium": Style(slip=0.05, greed=0.3, zeal=0.25),
    "expert": Style(effort=10_000),
}
_FORECAST_DEALS = 8
# Each seat's forecast knows one hand. Together they know more, so the leader's lead is widened.
# Fitted with benchmarks/reviews.py, on other games than those that it measures.
_SHARPNESS = 1.17


def choose(game: TimeSplicers, view: TimeSplicersView, level: str, seed: int, budget: float) -> str:
    seen, style = at.state_seen(game, view), _style(game, level, budget)
    code = decide(shipped_network(), seen, Search.blank(), _generator(seed), style)
    return next(move for move in view.legal if at.move_code(move) == code)


def assess(
    game: TimeSplicers, view: TimeSplicersView, seed: int, budget: float
) -> dict[str, float]:
    if view.turn in seats_of(view.left):
        return dict.fromkeys(view.legal, 0.0)
    seen, search = at.state_seen(game, view), Search.blank()
    decide(shipped_network(), seen, search, _generator(seed), _style(game, "expert", budget))
    count = len(view.legal)
    values = search.values[:count, CHANCE].clip(0, 1).tolist()
    by_code = dict(zip(search.moves[:count].tolist(), values, strict=True))
    return {move: by_code[at.move_code(move)] for move in view.legal}


def chances(game: TimeSplicers, views: Sequence[TimeSplicersView]) -> list[float]:
    known, search = at.state_seen(game, views[0]), Search.blank()
    known[at.HAND : at.HAND + game.players] = [at.pile_of(view.hand) for view in views]
    # The same deals for each seat, and at each move, keep a chart of these from trembling.
    net, gone = shipped_network(), seats_of(views[0].left)
    hopes = [
        0.0 if seat in gone else forecast(net, known, search, _generator(0), seat, _FORECAST_DEALS)
        for seat in range(game.players)
    ]
    weights = [hope**_SHARPNESS for hope in hopes]
    return [weight / sum(weights) for weight in weights]


def play_out(
    game: TimeSplicers, levels: Sequence[str], seed: int, first: int, scores: Scores
) -> int:
    state, rng = at.blank_state(game), _generator(0)
    if set(levels) == {"random"}:
        return play_randomly(state, rng, seed, first, scores)
    # Always as many styles, because each length of tuple would be compiled anew.
    styles = tuple(_style(game, levels[seat % len(levels)], 1) for seat in range(at.MOST_SEATS))
    net, seen = shipped_network(), state.copy()
    return play_games(net, Search.blank(), styles, state, seen, rng, seed, first, scores)


def _generator(seed: int) -> Words:
    # Alone on its cache line, so that two threads' generators never contend for one.
    return np.full(16, seed % 2**63)[8:9]


def _style(game: TimeSplicers, level: str, budget: float) -> Style:
    """The effort is for each rival, since the search has to play all of their turns."""
    style = _STYLES[level]
    return style._replace(effort=int(min(style.effort * (game.players - 1) * budget, 2**62)))
