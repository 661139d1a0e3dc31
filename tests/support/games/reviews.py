"""Reviews with no expert behind them: every move is a mistake, and the first other one is best."""

from unittest.mock import patch

from tablee.ai.bots.brain import MoveValue
from tablee.ai.review import analysis, judging
from tablee.tables.thinking import review_queue


def harsh_review(record):
    def evaluate(_game, view, _budget, _moves):
        ply = len(view.moves)
        made = record["moves"][ply]
        best, *others = (move for move in view.legal if move != made)
        close = [MoveValue(move, 0.61, 4.0) for move in others[:1]]
        bad = [MoveValue(move, 0.4 - ply / 10**5, -13.0) for move in (made, *others[1:])]
        return [MoveValue(best, 0.62, 4.5), *close, *bad]

    def chances(_brain, state, _left):
        seats = range(state.game.players)
        winners = state.winners or seats
        return [(seat in winners) / len(winners) for seat in seats]

    with (
        patch.object(judging, "evaluate", evaluate),
        patch.object(judging, "measure", lambda *_arguments: []),
        patch.object(judging.Judge, "_is_same_slip", lambda *_arguments: False),
        patch.object(analysis, "_chances", chances),
    ):
        return analysis.review(record)


async def store_review(site, table_id, review=None):
    """As if the reviewer had just finished."""
    review = review or harsh_review(await site.tables.record(table_id))
    await site.db.write(lambda c: review_queue.enqueue(c, table_id, "test", site.node.uptime.now()))
    await site.reviewer._save(table_id, review_queue.ReviewJob("done", 1.0, review))
    return review
