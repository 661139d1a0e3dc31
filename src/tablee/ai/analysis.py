"""Hints during a game, and the review after it. A move is judged from its player's view alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypedDict

from msgspec.structs import replace

from tablee.ai.bots import brain_of, seed_for
from tablee.ai.brain import Brain
from tablee.core.game import AnyGame, AnyState
from tablee.core.records import positions, replay
from tablee.core.text import Text, _
from tablee.core.view import Departure, View, seats_of

# The search for a whole review, in expert moves: shared among all decisions, then spent again
# on the few that look worst, because picking the worst of many noisy figures exaggerates them.
SURVEY_BUDGET = 30.0
SECOND_LOOKS = 12
MISTAKES_SHOWN = 6
SMALLEST_MISTAKE = 0.03

Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Hint:
    move: str
    chance: float
    reason: Text


class Mistake(TypedDict):
    ply: int
    seat: int
    move: str
    better: str
    cost: float


class _Loss(NamedTuple):
    """The chance that a seat gave up by a move, or by leaving."""

    ply: int
    seat: int
    cost: float


class Swing(TypedDict):
    """What moved a seat's chances from a fair share to the result. The three add up to that."""

    choices: float
    """What its own moves cost, and leaving if it left: zero or less."""
    gifts: float
    """What it gained from the others' mistakes."""
    luck: float
    """The rest: the deal and the draws."""


class Review(TypedDict):
    chances: list[list[float]]
    """Each seat's chance of winning, before each move and at the end."""
    mistakes: list[Mistake]
    seats: list[Swing]


def hint(game: AnyGame, view: View) -> Hint:
    """The expert's move, and why."""
    brain, seed = brain_of(game), seed_for(0, view)
    move = brain.choose(view, "expert", seed, 1.0)
    chance = brain.assess(view, seed, 0.5)[move]
    reason = game.explain(view, move) or _(
        "This gives the best chance of winning: about {percent}%.", percent=round(100 * chance)
    )
    return Hint(move, chance, reason)


def review(record: Mapping[str, Any], progress: Progress | None = None) -> Review:
    """Winning chances through a game, its costliest moves, and how much of it was luck."""
    last = replay(record)
    brain = brain_of(last.game)
    moves: list[str] = last.record()["moves"]
    report = progress or (lambda _done, _total: None)
    total = len(moves) + SECOND_LOOKS
    budget = min(1.0, SURVEY_BUDGET / max(len(moves), 1))

    chances: list[list[float]] = []
    verdicts: list[Mistake] = []
    departures: list[_Loss] = []
    for state in positions(record):
        left = state.view(None).left
        chances.append(_chances(brain, state, left))
        departures += [
            _Loss(gone.ply, gone.seat, _chances(brain, state, left[:earlier])[gone.seat])
            for earlier, gone in enumerate(left)
            if gone.ply == state.ply
        ]
        if state.ply < len(moves):
            verdicts.append(_judge(brain, state.view(state.turn), moves[state.ply], budget, look=0))
            report(len(verdicts), total)
    # The game is played again, since each view that was kept would hold all the moves before it.
    suspects = {verdict["ply"] for verdict in _costliest(verdicts, SECOND_LOOKS)}
    views = (state.view(state.turn) for state in positions(record) if state.ply in suspects)
    for done, view in enumerate(views, len(moves) + 1):
        ply = len(view.moves)
        verdicts[ply] = _judge(brain, view, moves[ply], 1.0, look=1)
        report(done, total)
    report(total, total)

    mistakes = _costliest(verdicts, MISTAKES_SHOWN)
    losses = [_Loss(verdict["ply"], verdict["seat"], verdict["cost"]) for verdict in verdicts]
    return {
        "chances": [[round(chance, 4) for chance in row] for row in chances],
        "mistakes": sorted(mistakes, key=lambda mistake: mistake["ply"]),
        "seats": _swings(chances, losses + departures),
    }


def _chances(brain: Brain[Any], state: AnyState, left: tuple[Departure, ...]) -> list[float]:
    """Each seat's chance, when these are the departures so far."""
    seats = range(state.game.players)
    views = [state.view(seat) for seat in seats]
    if state.winners and left == views[0].left:
        return [(seat in state.winners) / len(state.winners) for seat in seats]
    chances = brain.chances([replace(view, left=left, winners=None) for view in views])
    gone = seats_of(left)
    # A game's brain may ignore departures, and give all the chances to a seat that has left.
    weights = [0.0 if seat in gone else max(chance, 1e-9) for seat, chance in enumerate(chances)]
    return [weight / sum(weights) for weight in weights]


def _judge(brain: Brain[Any], view: View, move: str, budget: float, look: int) -> Mistake:
    better, cost = move, 0.0
    if len(view.legal) > 1 and view.turn not in seats_of(view.left):
        values = brain.assess(view, seed_for(look, view), budget)
        better = max(values, key=values.__getitem__)
        cost = round(float(values[better] - values[move]), 4)
    return {"ply": len(view.moves), "seat": view.turn, "move": move, "better": better, "cost": cost}


def _costliest(verdicts: Sequence[Mistake], count: int) -> list[Mistake]:
    costly = [verdict for verdict in verdicts if verdict["cost"] >= SMALLEST_MISTAKE]
    return sorted(costly, key=lambda verdict: -verdict["cost"])[:count]


def _swings(chances: Sequence[Sequence[float]], losses: Sequence[_Loss]) -> list[Swing]:
    """A choice's cost goes to the others, by their chances at the time. The rest is luck."""
    count = len(chances[0])
    choices, gifts = [0.0] * count, [0.0] * count
    for ply, mover, cost in losses:
        before = chances[ply]
        choices[mover] -= cost
        others = [seat for seat in range(count) if seat != mover]
        pool = sum(before[seat] for seat in others)
        for seat in others:
            gifts[seat] += cost * (before[seat] / pool if pool else 1 / len(others))
    return [
        {
            "choices": round(choices[seat], 4),
            "gifts": round(gifts[seat], 4),
            "luck": round(chances[-1][seat] - 1 / count - choices[seat] - gifts[seat], 4),
        }
        for seat in range(count)
    ]
