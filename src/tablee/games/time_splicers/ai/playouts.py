"""A shortcut for random play."""

from tablee.ai.compiled.vectors import count_bits, nth_bit
from tablee.ai.compiler import inline
from tablee.ai.rng import Words, below
from tablee.games.time_splicers.ai.kernel import move_to, targets


@inline
def random_move(state: Words, rng: Words) -> int:
    """Uniform over the legal moves, without listing them."""
    groups = targets(state)
    total = 0
    for cards in groups:
        total += count_bits(cards)
    index = below(rng, total)
    group = skipped = passed = 0
    for cards in groups:
        passed += count_bits(cards)
        group += passed <= index
        skipped = passed if passed <= index else skipped
    return move_to(group, nth_bit(groups[group], index - skipped))
