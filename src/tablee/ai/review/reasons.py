"""Why one move beats another: where their paired playouts differ, and the fact that causes it."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from tablee.ai.bots.loading import brain_of
from tablee.ai.review.comparison import Comparison, Difference
from tablee.core.game import OTHER, AnyGame, Reason
from tablee.core.text import Text, _
from tablee.core.view import View, seats_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

FIRST_DEAL = 1_000_000
"""Past those that confirm a mistake, which were picked for showing one."""
BATCH, FEWEST_DEALS, MOST_DEALS = 32, 96, 1600
WORK = 2.0
"""In full searches. Playouts stop sooner if the leading part is `CLEAR`, and go on for up to
`PATIENCE` times as long while it is not even `PLAIN`.
"""
PATIENCE = 4
CLEAR, PLAIN, REAL = 12, 5, 3
"""Changes, in standard errors. One that is not `REAL` may be luck, and is never shown."""
MARKS, MARKED_SHARE = 4, 0.3
"""The board shows so many parts at most, each with this share of the leading part's change."""

Evidence = Sequence[Difference]
"""The part to name, then others that changed much. Empty if none stands out."""


class Mark(msgspec.Struct, frozen=True):
    part: str
    text: Text
    is_loss: bool
    """For the mover, after the worse move."""


class Explanation(NamedTuple):
    kind: str
    text: Text
    clue: Text | None
    """As much of it as does not give the better move away."""
    marks: Sequence[Mark] = ()
    fact: Text | None = None


def measure(game: AnyGame, view: View, better: str, worse: str, budget: float = 1.0) -> Evidence:
    """The same for the same arguments, so that a review, a drill and the board agree."""
    comparison = _comparison(game, view, better, worse)
    if comparison is None or comparison.decisive_cause():
        return []
    import numpy as np

    brain, spent = brain_of(game), 0.0
    batches: list[NDArray[np.float64]] = []
    while True:
        first = FIRST_DEAL + BATCH * len(batches)
        batch, work = brain.measure_parts(view, [better, worse], first, BATCH)
        batches.append(batch)
        found, spent = ranked(comparison, np.concatenate(batches)), spent + work
        deals, errors = BATCH * len(batches), abs(found[0].change) / found[0].error
        errors *= loss_in(comparison, found[0]) >= comparison.least_loss
        is_spent = spent >= WORK * budget * (1 if errors >= PLAIN else PATIENCE)
        if is_spent or deals >= MOST_DEALS or (errors >= CLEAR and deals >= FEWEST_DEALS):
            return _telling(comparison, found)


def ranked(comparison: Comparison, measures: "NDArray[np.float64]") -> list[Difference]:
    """From measures by deal, move and part: every part, the costliest for the worse move first."""
    means, changes = measures.mean(axis=0).round(3), measures[:, 1, :, 0] - measures[:, 0, :, 0]
    # As if one more deal had differed by 1, or a rare outcome would pass for an impossible one.
    errors = ((changes.var(axis=0, ddof=1) + 1 / len(changes)) / len(changes)) ** 0.5
    better, worse = means.tolist()
    found = (
        Difference(part, tuple(better[part]), tuple(worse[part]), round(float(errors[part]), 4))
        for part in range(len(comparison.parts))
    )
    return sorted(found, key=lambda each: -loss_in(comparison, each))


def loss_in(comparison: Comparison, found: Difference) -> float:
    """What a part's change takes from the mover's lead."""
    return -found.change * comparison.parts[found.part].worth


def _telling(comparison: Comparison, found: list[Difference]) -> Evidence:
    """Of the parts that cannot be told from the costliest, one that a fact explains is named."""
    real = [each for each in found if abs(each.change) > REAL * each.error]
    losses = [each for each in real if loss_in(comparison, each) >= comparison.least_loss]
    if not losses:
        return []
    most = loss_in(comparison, top := losses[0])
    doubt = math.sqrt(2) * top.error * abs(comparison.parts[top.part].worth)
    equal = (each for each in losses if loss_in(comparison, each) >= most - doubt)
    named = next((each for each in equal if any(comparison.causes(each))), top)
    large = [each for each in real if abs(loss_in(comparison, each)) >= MARKED_SHARE * most]
    large.sort(key=lambda each: -abs(loss_in(comparison, each)))
    # Two parts may share a place on the board, as the two owners of a stone do.
    by_place = {comparison.parts[named.part].key: named}
    for each in large:
        by_place.setdefault(comparison.parts[each.part].key, each)
    return [*by_place.values()][:MARKS]


def needs_evidence(game: AnyGame) -> bool:
    return isinstance(game, MeasuredReasons)


def explain(
    game: AnyGame, view: View, better: str, worse: str, evidence: Evidence
) -> Explanation | None:
    """`evidence` is from `measure`. A game that names no parts gives its own reason, if any."""
    if not needs_evidence(game):
        reason = game.compare_moves(view, better, worse)
        return Explanation(reason.kind, reason.text, None, fact=reason.text) if reason else None
    if (comparison := _comparison(game, view, better, worse)) is None:
        return None
    if cause := comparison.decisive_cause():
        text = sentences(cause.fact, cause.advice)
        return Explanation(cause.kind, text, cause.advice, fact=cause.fact)
    if not evidence:
        return None
    named = evidence[0]
    effect = _(
        "After “{move}”, {effect}.", move=game.describe(worse), effect=comparison.effect(named)
    )
    marks = [
        Mark(comparison.parts[each.part].key, comparison.mark(each), loss_in(comparison, each) > 0)
        for each in evidence
    ]
    if (cause := next(comparison.causes(named), None) or comparison.indirect_cause()) is None:
        return Explanation(OTHER, effect, effect, marks)
    text = sentences(effect, cause.fact, cause.advice)
    clue = sentences(effect, cause.advice) if cause.tells_better else text
    return Explanation(cause.kind, text, clue, marks, cause.fact)


def no_single_cause(game: AnyGame, better: str, worse: str) -> Explanation:
    moves = {"better": game.describe(better), "worse": game.describe(worse)}
    text = _("The expert prefers “{better}” to “{worse}”, but finds no one cause.", **moves)
    return Explanation(OTHER, text, None)


def why(game: AnyGame, view: View, better: str, worse: str) -> Explanation | None:
    return explain(game, view, better, worse, measure(game, view, better, worse))


def sentences(first: Text, *more: Text | None) -> Text:
    for text in filter(None, more):
        first = _("{first} {second}", first=first, second=text)
    return first


def _comparison(game: AnyGame, view: View, better: str, worse: str) -> Comparison | None:
    if (
        isinstance(game, MeasuredReasons)
        and better != worse
        and view.turn not in seats_of(view.left)
    ):
        return game.comparison(view, better, worse)
    return None


class MeasuredReasons:
    """A mixin for a `Game` whose brain can `measure_parts`."""

    def comparison(self, view: Any, better: str, worse: str) -> Comparison:
        raise NotImplementedError

    def compare_moves(self: Any, view: Any, better: str, worse: str) -> Reason | None:
        found = why(self, view, *(str(self.parse_move(move)) for move in (better, worse)))
        return Reason(found.kind, found.text) if found else None
