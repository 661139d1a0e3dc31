"""The review of a game. A move is judged from its player's view alone."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypedDict

from msgspec.structs import replace

from tablee.ai.bots.brain import Brain, doubted
from tablee.ai.bots.loading import brain_of, check_budget
from tablee.ai.review.grades import Scale, accuracy
from tablee.ai.review.judging import Decision, Judge, best_and_made
from tablee.core.game import AnyGame, AnyState
from tablee.core.records import positions, replay
from tablee.core.view import Departure, seats_of

LONG_GAME = 700
"""A game of more moves than this shares the search of that many among them."""
SHORT_GAME = 40
"""A game of fewer moves than this gets only its share of the brain's `review_work`."""
SEARCH_SHARE = 0.25
"""Of the progress that is reported. The rest is playouts."""
STEPS = 1000

OnProgress = Callable[[int, int], None]
OnSettled = Callable[[list[Decision]], None]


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


def review(
    record: Mapping[str, Any],
    progress: OnProgress | None = None,
    budget: float = 1.0,
    settled: OnSettled | None = None,
    first_ply: int = 0,
) -> Review:
    """A grade for each decision, the chances through the game, and how much of it was luck.

    `budget` scales all the work. `settled` is given the decisions so far, as playouts go on.
    The moves before `first_ply` are not judged.
    """
    check_budget(budget)
    last = replay(record)
    game, moves = last.game, last.view(None).moves
    work = budget * brain_of(game).review_work * min(1.0, len(moves) / SHORT_GAME)
    budget *= min(1.0, LONG_GAME / max(len(moves), 1))
    brain, judge = brain_of(game), Judge(game, budget)
    report = progress or (lambda _done, _total: None)
    chances: list[list[float]] = []
    costs: list[_Cost] = []
    for state in positions(record):
        view = state.view(state.turn)
        chances.append(_chances(brain, state, view.left))
        costs += [
            _Cost(gone.ply, gone.seat, _chances(brain, state, view.left[:earlier])[gone.seat])
            for earlier, gone in enumerate(view.left)
            if gone.ply == state.ply
        ]
        has_choice = len(view.legal) > 1 and view.turn not in seats_of(view.left)
        if has_choice and first_ply <= state.ply < len(moves):
            judge.consider(view, moves[state.ply])
        report(int(STEPS * SEARCH_SHARE * state.ply / (len(moves) + 1)), STEPS)
    for share in judge.confirm(work):
        report(int(STEPS * (SEARCH_SHARE + (1 - SEARCH_SHARE) * share)), STEPS)
        if settled:
            settled(judge.decisions())
    report(STEPS, STEPS)
    decisions = judge.decisions()
    costs += [_Cost(each["ply"], each["seat"], each["cost"]) for each in decisions]
    return {
        "chances": [[round(chance, 4) for chance in row] for row in chances],
        "seats": _swings(chances, costs),
        "decisions": decisions,
        "accuracy": accuracies(game, decisions),
        "budget": budget,
    }


def accuracies(game: AnyGame, decisions: Sequence[Decision]) -> list[float]:
    scale, charged = Scale.of(game), [each for each in decisions if "counted_at" not in each]
    return [
        accuracy([scale.loss(*best_and_made(each)) for each in charged if each["seat"] == seat])
        for seat in range(game.players)
    ]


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
    shares = [weight and doubted(weight / sum(weights)) for weight in weights]
    return [share / sum(shares) for share in shares]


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
