"""Grading a game's moves: which are suspects, where playouts are spent, and what each one cost."""

from collections.abc import Iterator
from statistics import NormalDist
from typing import Any, NotRequired, TypedDict

import msgspec

from tablee.ai.bots.brain import MoveValue
from tablee.ai.bots.loading import brain_of
from tablee.ai.review.confirmation import Gap, is_counted, play_batch, with_gaps
from tablee.ai.review.evaluation import evaluate
from tablee.ai.review.grades import THRESHOLDS, Grade, grade, is_close, makes_up_for
from tablee.ai.review.hints import rival_of
from tablee.ai.review.reasons import Explanation, explain, measure
from tablee.core.game import OTHER, AnyGame
from tablee.core.view import View

CANDIDATES = 4
SUSPECT = 0.02
"""A move that may lose this much is played out. One that loses less reads as good anyway."""
MOST_SUSPECTS = 300
PRECISION, RELATIVE_PRECISION = 0.012, 0.1
"""The standard error that is small enough: in chance, or as a share of a large suspected loss."""
ROUGHEST, PLAIN = 0.03, 5
"""A loss is stated if its standard error is at most the first, or if it is this many errors."""
SUSPICION_ERROR = 0.05
"""How far off the evaluation's gap is taken to be, when playouts are shared out."""
MOST_DEALS = 2000
INACCURACY, MISTAKE = THRESHOLDS["inaccuracy"] / 100, THRESHOLDS["mistake"] / 100


class Candidate(TypedDict):
    move: str
    chance: float
    lead: float
    rank: int
    exact: NotRequired[bool]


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
    """The best few moves, and the one compared with the best. After a slip, its remedies too."""
    counted_at: NotRequired[int]
    """If the best move was put off for several turns, the ply that is charged for it instead."""
    unchecked: NotRequired[bool]
    """A suspect that the playouts did not measure. Its candidates are the evaluation's own."""
    evidence: NotRequired[list[dict[str, Any]]]
    """For a slip, where its playouts differ from the best move's: each is a `Difference`."""


def values_of(decision: Decision) -> list[MoveValue]:
    return msgspec.convert(decision["candidates"], list[MoveValue])


def best_and_made(decision: Decision) -> tuple[MoveValue, MoveValue]:
    values = values_of(decision)
    return values[0], next(value for value in values if value.move == decision["move"])


class Suspect:
    """A move that the evaluation doubts, and what fresh deals have said of it so far."""

    def __init__(self, view: View, values: list[MoveValue], made: MoveValue) -> None:
        self.view, self.values, self.move, self.gap = view, values, made.move, Gap()
        self.suspected = values[0].chance - made.chance

    @property
    def doubt(self) -> float:
        """How many times too large the error still is. At 1 or less, the move is settled.

        Only an acquittal comes early: to stop whenever a loss looks large would overstate it.
        """
        if self.is_cleared or self.gap.deals >= MOST_DEALS:
            return 0.0
        return self.gap.error / min(max(PRECISION, RELATIVE_PRECISION * self.suspected), ROUGHEST)

    @property
    def is_cleared(self) -> bool:
        gap = self.gap
        return gap.mean + gap.error < INACCURACY and gap.mean + 2 * gap.error < MISTAKE

    @property
    def is_measured(self) -> bool:
        """Of rough estimates, only those that luck has swollen would pass for losses."""
        return self.gap.error <= max(ROUGHEST, self.gap.mean / PLAIN)

    @property
    def urgency(self) -> float:
        """Playouts go to the likeliest mistakes until those are measured, and then by error."""
        weight, prior = self.gap.error**-2, SUSPICION_ERROR**-2
        loss = (weight * self.gap.mean + prior * self.suspected) / (weight + prior)
        is_mistake = 1 - NormalDist(loss, (weight + prior) ** -0.5).cdf(MISTAKE)
        return (is_mistake + 0.01) * (min(self.gap.error, ROUGHEST) if self.is_measured else 0.1)


class Judge:
    """Is shown each move of a game in turn, and then confirms the losses that it suspects."""

    def __init__(self, game: AnyGame, budget: float) -> None:
        self._game, self._brain, self._budget = game, brain_of(game), budget
        self._suspects: list[Suspect] = []
        self._settled: dict[int, Decision] = {}
        self._plies: list[list[int]] = [[] for _seat in range(game.players)]
        self._only_put_off: dict[int, str | None] = {}
        """The slips that any other way of waiting would have made too, with their reasons."""

    def consider(self, view: View, move: str) -> None:
        values = evaluate(self._game, view, self._budget, [move])
        best, made = values[0], next(value for value in values if value.move == move)
        self._plies[view.turn].append(len(view.moves))
        # A chance that is already tiny, or still huge, leaves nothing to lose.
        room = min(best.chance, 1 - made.chance)
        likely = min(best.chance - made.chance + 2 * made.error, 2 * room)
        if made is best or is_counted(made) or (likely < SUSPECT and is_close(best, made)):
            self._settle(view, move, values)
            return
        self._suspects.append(Suspect(view, values, made))
        if len(self._suspects) > MOST_SUSPECTS:
            self._close(min(self._suspects, key=lambda suspect: suspect.suspected))

    def confirm(self, work: float) -> Iterator[float]:
        """Spend about this much work at most. After each batch, yield the share that is done."""
        costs = {suspect: self._brain.playout_cost(suspect.view) for suspect in self._suspects}
        spent = 0.0
        while self._suspects and spent < work:
            suspect = max(self._suspects, key=lambda each: each.urgency)
            best, gaps = suspect.values[0].move, {suspect.move: suspect.gap}
            spent += costs[suspect] * play_batch(self._brain, suspect.view, best, gaps)
            if suspect.doubt <= 1:
                self._close(suspect)
            yield min(1.0, max(spent / work, 1 - len(self._suspects) / len(costs)))
        while self._suspects:
            self._close(self._suspects[0])

    def decisions(self) -> list[Decision]:
        """Those that are settled, in order. A move put off for several turns is charged once."""
        found = dict(self._settled)
        for run in self._runs():
            charged = max(run, key=lambda each: THRESHOLDS[each["grade"]])
            for each in run:
                if each is not charged:
                    found[each["ply"]] = {**_uncharged(each), "counted_at": charged["ply"]}
        return [found[ply] for ply in sorted(found)]

    def _runs(self) -> list[list[Decision]]:
        """The slips in which a seat, at one decision after another, put off the same move."""
        runs: list[list[Decision]] = []
        for plies in self._plies:
            last = None
            for ply in plies:
                this = self._settled[ply] if ply in self._only_put_off else None
                if this and last and self._is_same_slip(last, this):
                    runs[-1].append(this)
                elif this:
                    runs.append([this])
                last = this
        return runs

    def _is_same_slip(self, earlier: Decision, later: Decision) -> bool:
        """The earlier best move is still good, or another is best for the very same reason."""
        values = values_of(later)
        still_good = [value.move for value in values if is_close(values[0], value)]
        reason, next_reason = (self._only_put_off[each["ply"]] for each in (earlier, later))
        is_same_reason = reason is not None and reason == next_reason
        return earlier["kind"] == later["kind"] and (
            earlier["best"] in still_good or is_same_reason
        )

    def _close(self, suspect: Suspect) -> None:
        self._suspects.remove(suspect)
        view, move = suspect.view, suspect.move
        if suspect.is_measured or suspect.is_cleared:
            self._settle(view, move, with_gaps(suspect.values, {move: suspect.gap}))
        else:
            decision = _decision(self._game, view, move, suspect.values)
            self._settled[decision["ply"]] = {**_uncharged(decision), "unchecked": True}

    def _settle(self, view: View, move: str, values: list[MoveValue]) -> None:
        ply, best = len(view.moves), values[0]
        decision = self._settled[ply] = _decision(self._game, view, move, values)
        if decision["kind"]:
            reason = self._explain(view, decision)
            waiting = max(value.chance for value in values if not is_close(best, value))
            good = sum(is_close(best, value) for value in values)
            if waiting - decision["after"] < MISTAKE and good <= len(values) / 2:
                self._only_put_off[ply] = str(reason.fact) if reason and reason.fact else None

    def _explain(self, view: View, slip: Decision) -> Explanation | None:
        moves = slip["best"], slip["move"]
        evidence = measure(self._game, view, *moves, self._budget)
        reason = explain(self._game, view, *moves, evidence)
        slip["kind"] = reason.kind if reason else OTHER
        slip["evidence"] = msgspec.json.decode(msgspec.json.encode(evidence))
        return reason


def _uncharged(decision: Decision) -> Decision:
    return {
        **decision,
        "after": decision["before"],
        "cost": 0.0,
        "points": 0.0,
        "grade": "good",
        "kind": None,
    }


def _is_better_try(made: MoveValue, best: MoveValue, other: MoveValue) -> bool:
    return is_close(best, other) or makes_up_for(made, best, other)


def _decision(game: AnyGame, view: View, move: str, values: list[MoveValue]) -> Decision:
    best, made = values[0], next(value for value in values if value.move == move)
    given = grade(best, made)
    kind = OTHER if given in THRESHOLDS else None
    compared = rival_of(game, view, values) if made is best else made
    return {
        "ply": len(view.moves),
        "seat": view.turn,
        "move": move,
        "best": best.move,
        "before": best.chance,
        "after": made.chance,
        "cost": round(best.chance - made.chance, 4),
        "points": round(max(0.0, best.lead - made.lead), 2),
        "grade": given,
        "kind": kind,
        "legal": len(values),
        "candidates": [
            {"move": v.move, "chance": v.chance, "lead": v.lead, "rank": rank, "exact": v.exact}
            for rank, v in enumerate(values, 1)
            if rank <= CANDIDATES or v is compared or (kind and _is_better_try(made, best, v))
        ],
    }
