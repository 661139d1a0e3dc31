"""The review of a game. A move is judged from its player's view alone."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypedDict

from msgspec.structs import replace

from tablee.ai.bots.brain import Brain, MoveValue
from tablee.ai.bots.loading import brain_of
from tablee.ai.review.evaluation import evaluate
from tablee.ai.review.grades import THRESHOLDS, Grade, Scale, accuracy
from tablee.ai.review.hints import rival_of
from tablee.core.game import OTHER, AnyGame, AnyState
from tablee.core.records import positions, replay
from tablee.core.view import Departure, View, seats_of

LONG_GAME = 700
"""A game of more moves than this shares the search of that many among them."""
CANDIDATES = 4

OnProgress = Callable[[int, int], None]


class Candidate(TypedDict):
    move: str
    chance: float
    lead: float
    rank: int


class Decision(TypedDict):
    ply: int
    seat: int
    move: str
    best: str
    before: float
    after: float
    cost: float
    points: float
    grade: Grade
    kind: str | None
    """What went wrong, for an inaccuracy or worse."""
    legal: int
    candidates: list[Candidate]
    """The best few moves, and the one compared with the best. After an error, all good ones too."""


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
    """Each seat's chance of winning with all hands known, before each move and at the end."""
    seats: list[Swing]
    decisions: list[Decision]
    accuracy: list[float]
    budget: float


class _Cost(NamedTuple):
    """The chance that a seat gave up by a move, or by leaving."""

    ply: int
    seat: int
    cost: float


def review(record: Mapping[str, Any], progress: OnProgress | None = None) -> Review:
    """A grade for each decision, the chances through the game, and how much of it was luck."""
    last = replay(record)
    game, moves = last.game, last.view(None).moves
    brain, scale, budget = brain_of(game), Scale.of(game), min(1.0, LONG_GAME / max(len(moves), 1))
    chances: list[list[float]] = []
    decisions: list[Decision] = []
    costs: list[_Cost] = []
    for state in positions(record):
        view = state.view(state.turn)
        chances.append(_chances(brain, state, view.left))
        costs += [
            _Cost(gone.ply, gone.seat, _chances(brain, state, view.left[:earlier])[gone.seat])
            for earlier, gone in enumerate(view.left)
            if gone.ply == state.ply
        ]
        if state.ply < len(moves) and len(view.legal) > 1 and view.turn not in seats_of(view.left):
            decisions.append(_judge(game, view, moves[state.ply], budget))
        if progress:
            progress(state.ply + 1, len(moves) + 1)
    costs += [_Cost(each["ply"], each["seat"], each["cost"]) for each in decisions]
    return {
        "chances": [[round(chance, 4) for chance in row] for row in chances],
        "seats": _swings(chances, costs),
        "decisions": decisions,
        "accuracy": [
            accuracy([scale.loss(*best_and_made(d)) for d in decisions if d["seat"] == seat])
            for seat in range(game.players)
        ],
        "budget": budget,
    }


def values_of(decision: Decision) -> list[MoveValue]:
    return [
        MoveValue(each["move"], each["chance"], each["lead"]) for each in decision["candidates"]
    ]


def best_and_made(decision: Decision) -> tuple[MoveValue, MoveValue]:
    values = values_of(decision)
    return values[0], next(value for value in values if value.move == decision["move"])


def _judge(game: AnyGame, view: View, move: str, budget: float) -> Decision:
    values, scale = evaluate(game, view, budget), Scale.of(game)
    best, made = values[0], next(value for value in values if value.move == move)
    grade, kind = scale.grade(best, made), None
    compared = rival_of(game, view, values) if made is best else made
    if grade in THRESHOLDS:
        reason = game.compare_moves(view, best.move, move)
        kind = reason.kind if reason else OTHER
    return {
        "ply": len(view.moves),
        "seat": view.turn,
        "move": move,
        "best": best.move,
        "before": best.chance,
        "after": made.chance,
        "cost": round(best.chance - made.chance, 4),
        "points": round(max(0.0, best.lead - made.lead), 2),
        "grade": grade,
        "kind": kind,
        "legal": len(values),
        "candidates": [
            {"move": value.move, "chance": value.chance, "lead": value.lead, "rank": rank}
            for rank, value in enumerate(values, 1)
            if rank <= CANDIDATES or value is compared or (kind and scale.is_close(best, value))
        ],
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


def _swings(chances: Sequence[Sequence[float]], costs: Sequence[_Cost]) -> list[Swing]:
    """A choice's cost goes to the others, by their chances at the time. The rest is luck."""
    count = len(chances[0])
    paid, received = [0.0] * count, [0.0] * count
    for ply, mover, cost in costs:
        before = chances[ply]
        paid[mover] += cost
        others = [seat for seat in range(count) if seat != mover]
        pool = sum(before[seat] for seat in others)
        for seat in others:
            received[seat] += cost * (before[seat] / pool if pool else 1 / len(others))
    swings: list[Swing] = []
    shares = [_with_even_cards(received[seat] - paid[seat], count) for seat in range(count)]
    for seat in range(count):
        deserved = shares[seat] / sum(shares)
        ungifted = min(_with_even_cards(-paid[seat], count), deserved)
        parts = ungifted - 1 / count, deserved - ungifted, chances[-1][seat] - deserved
        choices, gifts, luck = (round(part, 4) + 0.0 for part in parts)
        swings.append({"choices": choices, "gifts": gifts, "luck": luck})
    return swings


def _with_even_cards(edge: float, players: int) -> float:
    """A fair share plus an edge, bent along a logistic curve so that it stays a chance."""
    fair = 1 / players
    if fair == 1:
        return fair
    odds = fair / (1 - fair) * math.exp(max(-30, min(edge / (fair * (1 - fair)), 30)))
    return odds / (1 + odds)
